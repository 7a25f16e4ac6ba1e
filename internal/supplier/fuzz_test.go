package supplier

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/remote"
)

func storable(text string) bool { return utf8.ValidString(text) && !strings.ContainsRune(text, 0) }

func FuzzAnswer(f *testing.F) {
	f.Add(200, []byte(`{"status":"cancelled","fee":12,"reason":"\u0000","reference":"R"}`))
	f.Add(409, []byte(`{"status":"refused","reason":"`+strings.Repeat("é", 400)+`"}`))
	f.Fuzz(func(t *testing.T, code int, body []byte) {
		for _, c := range []call{putCall, getCall, deleteCall} {
			a := interpret(c, remote.Reply{Code: code, Body: body})
			require.True(t, a.fee >= 0 && storable(a.reason))
			require.True(t, a.verdict != booked || code == 200 && c != deleteCall && storable(a.reference))
		}
	})
}

func FuzzCallback(f *testing.F) {
	f.Add([]byte(`{"type":"booked","bookingId":"1-h","reference":"R"}`))
	f.Add([]byte(`{"type":"cancelled","code":"\u0000"}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		var c Callback
		if json.Unmarshal(body, &c) == nil && c.check() == nil {
			require.True(t, storable(c.BookingID+c.Code+c.Reference))
			require.True(t, c.BookingID != "" || c.Type == "cancelled" && c.Code != "")
		}
	})
}
