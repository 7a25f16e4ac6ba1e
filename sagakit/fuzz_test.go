package sagakit

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
)

func FuzzHistoryLine(f *testing.F) {
	f.Add("a\tb\n\"c\" \x00\xff é")
	f.Fuzz(func(t *testing.T, note string) {
		want := Entry{Type: EventEntry, Kind: "Kind", Note: note}
		line := string(want.appendLine(nil))
		got, err := parseLine(line, time.Time{})
		require.NoError(t, err)
		require.Equal(t, want, got)
		require.Equal(t, line, storable(line))
	})
}

func FuzzBrokerMessage(f *testing.F) {
	f.Add([]byte(`{"id":"1","kind":"K","payload":{}}` + "\n" + `{"id":"\u0000","kind":"K","payload":1} [`))
	f.Fuzz(func(t *testing.T, parcel []byte) {
		for m, err := range codec.Stream[wireMessage](parcel) {
			if err == nil && m.check() == nil {
				text := m.ID + m.Kind + m.Flow + string(m.Payload)
				require.Equal(t, text, storable(text))
			}
		}
	})
}

func FuzzStoredSaga(f *testing.F) {
	saga := MustDefine("counter", StartOn(func(Deadline) string { return "1" }, func(*int, *Context, Deadline) {}),
		OnDeadline("tick", func(n *int, _ *Context) { *n++ }))
	f.Add([]byte(`{"state":1,"deadlines":[{"name":"tick","at":5}],"keys":[["k","v"]]}`))
	f.Fuzz(func(t *testing.T, stored []byte) {
		if d, err := saga.Decide("1", stored, Deadline{Name: "tick"}, time.Now()); err == nil {
			again, err := saga.Open(d.Stored)
			require.NoError(t, err)
			require.Equal(t, d.State, again.State)
		}
	})
}
