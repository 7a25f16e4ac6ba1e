package remote

import (
	"net/http"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
)

func FuzzAnswer(f *testing.F) {
	f.Add(200, []byte(`{"status":"cancelled","fee":12,"currency":"\u0000","reason":"\u0000","reference":"R"}`))
	f.Add(200, []byte(`{"status":"held","expiresAt":"9999-12-31T23:59:59-12:00","cancellationFees":[{"fee":1.0}],"cost":7,"documents":{ }}`))
	f.Add(200, []byte(`{"status":"requires_action","action":{},"reference":12}`))
	f.Add(409, []byte(`{"status":"refused","reason":"`+strings.Repeat("é", 400)+`"}`))
	f.Fuzz(func(t *testing.T, code int, body []byte) {
		reply := Reply{Code: code, Body: body}
		for _, method := range []string{http.MethodPut, http.MethodGet, http.MethodPost, http.MethodDelete} {
			a, err := readBooking(method, reply)
			require.Equal(t, err != nil, a.Verdict == "")
			require.True(t, trip.Storable(a.Reference+a.Reason+a.Or(err).Problem))
			require.True(t, a.Fee == nil || a.Fee.Amount >= 0 && trip.Storable(a.Fee.Currency))
			require.True(t, a.Verdict != exchange.SaysConfirmed || code == 200 && method != http.MethodDelete)
			_, err = json.Marshal(a.Facts)
			require.NoError(t, err)
		}
		for _, m := range []meanings{ofAuthorize, ofCapture, ofVoid, ofRefund} {
			a, err := m.read(reply)
			require.Equal(t, err != nil, a.Verdict == "")
			require.True(t, trip.Storable(a.Reference+a.DeclineCode))
		}
	})
}

func FuzzCallback(f *testing.F) {
	f.Add([]byte(`{"type":"booked","bookingId":"1-h","reference":"R"}`))
	f.Add([]byte(`{"type":"cancelled","code":"\u0000"}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		var c SupplierCallback
		if json.Unmarshal(body, &c) != nil {
			return
		}
		if a, err := c.Read("id"); err == nil {
			require.True(t, trip.Storable(c.BookingID+c.Code+a.Reference))
			require.True(t, c.BookingID != "" || c.Type == "cancelled" && c.Code != "")
		}
	})
}
