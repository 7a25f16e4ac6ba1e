package relay

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
)

func FuzzBrokerMessage(f *testing.F) {
	f.Add([]byte(`{"id":"1","kind":"K","payload":{}}` + "\n" + `{"id":"\u0000","kind":"K","payload":1} [`))
	f.Fuzz(func(t *testing.T, parcel []byte) {
		for m, err := range codec.Stream[wireMessage](parcel) {
			if err == nil && m.check() == nil {
				text := m.ID + m.Kind + m.Flow + string(m.Payload)
				require.Equal(t, text, fault.Storable(text))
			}
		}
	})
}
