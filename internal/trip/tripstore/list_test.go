package tripstore

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

func FuzzList(f *testing.F) {
	db, err := sqlite.Open(f.Context(), testkit.Database(f, "sqlite"), Schema)
	require.NoError(f, err)
	defer db.Close()
	f.Add("12", "a-f", "F")
	f.Add("-1", "' OR 1=1 --", "\x00")
	f.Fuzz(func(t *testing.T, cursor, search, code string) {
		err := db.View(t.Context(), func(r store.Reader) error {
			_, _, err := list(r, Filter{Cursor: cursor, Search: search, Codes: []Code{{"flight", code}}, Status: trip.Pending, Limit: 1})
			return err
		})
		if bad, ok := errors.AsType[trip.InvalidError](err); !ok || bad.Field != "cursor" {
			require.NoError(t, err)
		}
	})
}
