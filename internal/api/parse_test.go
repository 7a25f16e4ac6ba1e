package api

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var waits = map[string]time.Duration{
	"wait=5": 5 * time.Second, ` respond-async , WAIT = "7"; x=1, wait=9`: 7 * time.Second, "wait=61": maxWait,
	"wait=99999999999999999999": maxWait, "wait=-1": 0, "wait=1.5": 0, "wait": 0, "await=5": 0, "": 0,
}

func TestParseWait(t *testing.T) {
	for header, want := range waits {
		assert.Equal(t, want, parseWait(header), header)
	}
}

func FuzzParseWait(f *testing.F) {
	for header := range waits {
		f.Add(header)
	}
	f.Fuzz(func(t *testing.T, header string) {
		wait := parseWait(header)
		require.True(t, wait >= 0 && wait <= maxWait)
	})
}

func FuzzBody(f *testing.F) {
	f.Add([]byte("\uFEFF{\"flightCode\": \"F\",\r\n\"hotelCode\": \"é\", \"details\": {\"hotel\": [1.0, 1e2, 12345678901234567890]}}"))
	f.Fuzz(func(t *testing.T, body []byte) {
		var request NewTrip
		if jsonFormat.Unmarshal(body, &request) != nil {
			return
		}
		_, _ = request.Command() // it may refuse, but not panic
		text, err := asUTF8(body)
		require.NoError(t, err)
		var spaced bytes.Buffer
		require.NoError(t, json.Indent(&spaced, text, "", "\t"))
		want, err := fingerprint(body)
		require.NoError(t, err)
		got, err := fingerprint(spaced.Bytes())
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	for _, cell := range []string{"=1+1", " @x", "-2", "\tx", "'", "007", " 7", "1.10", "1-2", "3/4", "(12)", "5%", "1E5", "TRUE", "MAR1", "1234567890123456"} {
		assert.Equal(t, "'"+cell, asText(cell))
	}
	for _, cell := range []string{"", "1138", "ORD-1138", "pi_3Nq", "hotel-2", "Zoë"} {
		assert.Equal(t, cell, asText(cell))
	}
}
