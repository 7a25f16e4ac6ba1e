package records

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
)

func FuzzHistoryLine(f *testing.F) {
	f.Add("a\tb\n\"c\" \x00\xff é")
	f.Fuzz(func(t *testing.T, note string) {
		want := Line{Type: "event", Kind: "Kind", Note: note}
		text := string(want.AppendTo(nil))
		got, err := ParseLine(text)
		require.NoError(t, err)
		require.Equal(t, want, got)
		require.Equal(t, text, fault.Storable(text))
	})
}
