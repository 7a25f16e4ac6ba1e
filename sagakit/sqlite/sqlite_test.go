package sqlite_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
	"github.com/tripsaga/tripsaga/sagakit/storetest"
)

func TestConformance(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Opener {
		path := filepath.Join(t.TempDir(), "test.db")
		return func(schemas ...store.Schema) (store.Store, error) { return sqlite.Open(t.Context(), path, schemas...) }
	})
}

func open(t *testing.T, path string) *sqlite.Store {
	t.Helper()
	db, err := sqlite.Open(t.Context(), path)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return db
}

func TestEveryCommitIsSynced(t *testing.T) {
	const full = 2
	require.NoError(t, open(t, filepath.Join(t.TempDir(), "test.db")).Update(t.Context(), func(tx store.Tx) error {
		level, err := store.Value[int](tx.QueryRow("PRAGMA synchronous"))
		assert.Equal(t, full, level)
		return err
	}))
}

func TestAnyFileNameIsUsedAsItIsAndKeptPrivate(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"what?.db", "a#b.db", "100%25 sure.db", "file:x.db", ":memory:", "旅.db"} {
		open(t, name)
		info, err := os.Stat(name + "-wal")
		require.NoError(t, err)
		assert.EqualValues(t, 0o600, info.Mode().Perm())
	}
}

func TestAFileHasOneEngineUnderAnyOfItsNames(t *testing.T) {
	t.Chdir(t.TempDir())
	open(t, "test.db")
	require.NoError(t, os.Symlink("test.db", "link.db"))
	for _, name := range []string{"test.db", "./test.db", "link.db"} {
		_, err := sqlite.Open(t.Context(), name)
		assert.ErrorContains(t, err, "another server is already using it")
	}
}

func TestTheLogIsCopiedBesideTheWriter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	db := open(t, path)
	const rows, bytesEach = 10_000, 100 // far too little for SQLite's own checkpoint
	exec := func(times int, query string) {
		require.NoError(t, db.Update(t.Context(), func(tx store.Tx) (err error) {
			for i := 0; i < times && err == nil; i++ {
				_, err = tx.Exec(query)
			}
			return err
		}))
	}
	exec(1, "CREATE TABLE notes (text BLOB)")
	exec(rows, fmt.Sprintf("INSERT INTO notes VALUES (zeroblob(%d))", bytesEach))
	testkit.Eventually(t, "the rows are in the database file", func() bool {
		exec(1, "SELECT 1")
		info, err := os.Stat(path)
		return err == nil && info.Size() > rows*bytesEach
	})
}
