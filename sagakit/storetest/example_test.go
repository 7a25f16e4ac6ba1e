package storetest_test

import (
	"path/filepath"
	"testing"

	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
	"github.com/tripsaga/tripsaga/sagakit/storetest"
)

// A store's package has one such test.
func ExampleRun() {
	_ = func(t *testing.T) {
		storetest.Run(t, func(t *testing.T) storetest.Opener {
			path := filepath.Join(t.TempDir(), "empty.db")
			return func(schemas ...store.Schema) (store.Store, error) { return sqlite.Open(t.Context(), path, schemas...) }
		})
	}
}
