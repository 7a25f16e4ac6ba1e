package typed

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestMoneyIsInItsCurrencyOrIsRefused(t *testing.T) {
	for text, want := range map[[2]string]int64{
		{"25", "EUR"}: 2500, {"25.00", "EUR"}: 2500, {" 25,5 ", "EUR"}: 2550, {"€25", "EUR"}: 2500, {"25 eur", "EUR"}: 2500, {"２５", "EUR"}: 2500,
		{"1,250.50", "EUR"}: 125050, {"1.250,50", "EUR"}: 125050, {"1\u00a0250", "EUR"}: 125000, {"0", "EUR"}: 0,
		{"2500", "JPY"}: 2500, {"1,250,000", "JPY"}: 1250000, {"1.250", "KWD"}: 1250, {"25", ""}: 25,
	} {
		got, err := Money(text[0], text[1])
		assert.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range [][2]string{
		{"1,250", "EUR"}, {"1.250", "EUR"}, {"1,250", "KWD"}, {"25.5", "JPY"}, {"$25", "EUR"}, {"-1", "EUR"}, {"", "EUR"}, {"1e3", "EUR"},
		{"2 5", "EUR"}, {"99999999999999999", "EUR"}, {"25.00", ""},
	} {
		_, err := Money(text[0], text[1])
		assert.Error(t, err, text)
	}
}

func TestATimeNeedsItsZoneAndNothingElse(t *testing.T) {
	for _, text := range []string{
		"2027-03-08T12:00:00+01:00", "2027-03-08 12:00:00+01:00", "2027-03-08T12:00:00+0100", " 2027-03-08 12:00 +01", "2027-03-08t11:00:00.000z", "2027-03-08 11:00 UTC",
	} {
		got, err := Time(text)
		assert.NoError(t, err, text)
		assert.Equal(t, time.Date(2027, 3, 8, 11, 0, 0, 0, time.UTC), got.UTC(), text)
	}
	for _, text := range []string{"2027-03-08 12:00:00", "2027-03-08", "08/03/2027 12:00Z", "2027-02-30T12:00Z"} {
		_, err := Time(text)
		assert.Error(t, err, text)
	}
}

func TestFoldingLeavesNoCaseOrAccent(t *testing.T) {
	for text, want := range map[string]string{
		"ZOË@MÜLLER.DE": "zoe@muller.de", "Zoe\u0308": "zoe", "Straße": "strasse", "ŁØKKE": "lokke", "İpek Işık": "ipek isik", "ΟΔΥΣΣΈΑΣ": "οδυσσεασ", "Ёлкин": "елкин",
	} {
		assert.Equal(t, want, Fold(text))
		assert.Equal(t, want, Fold(want))
	}
}
