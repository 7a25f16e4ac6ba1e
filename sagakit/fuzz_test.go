package sagakit

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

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
