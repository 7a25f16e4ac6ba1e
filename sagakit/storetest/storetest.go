// Package storetest is the suite that every store must pass.
package storetest

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Opener opens one and the same database, with these schemas, each time that it is called.
type Opener func(schemas ...store.Schema) (store.Store, error)

// Run tests a store. fresh returns the Opener of a new, empty database.
func Run(t *testing.T, fresh func(t *testing.T) Opener) {
	for name, test := range map[string]func(*testing.T, store.Store){
		"a failed unit leaves no trace and spares those beside it": failuresAreIsolated,
		"a unit sees its own writes":                               seesOwnWrites,
		"a write that misses its row is a conflict":                missedWritesConflict,
		"hooks run after the commit, in its order":                 hooksFollowCommits,
		"values come back as they went in":                         valuesSurvive,
		"a view cannot write":                                      viewsOnlyRead,
		"a caller that gives up does not undo a unit":              cancellingChangesNothing,
	} {
		t.Run(name, func(t *testing.T) {
			db, err := fresh(t)(schema(1))
			require.NoError(t, err)
			defer func() { assert.NoError(t, db.Close()) }()
			test(t, db)
		})
	}
	t.Run("data outlives a reopening and a migration, and an older build is refused", func(t *testing.T) { migrates(t, fresh(t)) })
}

func schema(version int) store.Schema {
	files := fstest.MapFS{"001_items.sql": {Data: []byte("-- +goose Up\nCREATE TABLE items (id TEXT PRIMARY KEY, n BIGINT NOT NULL, data BYTEA);")}}
	if version > 1 {
		files["002_note.sql"] = &fstest.MapFile{Data: []byte("-- +goose Up\nALTER TABLE items ADD COLUMN note TEXT NOT NULL DEFAULT 'none';")}
	}
	return store.Schema{Name: "items", FS: files}
}

func insert(tx store.Tx, id string, n int64) error {
	return tx.Write(id, "INSERT INTO items (id, n) VALUES (?, ?)", id, n)
}

func increment(tx store.Tx, id string, from int64) error {
	return tx.Write(id, "UPDATE items SET n = n + 1 WHERE id = ? AND n = ?", id, from)
}

func value[T any](t *testing.T, db store.Store, query string, args ...any) (v T) {
	t.Helper()
	require.NoError(t, db.View(t.Context(), func(r store.Reader) (err error) {
		v, err = store.Value[T](r.QueryRow(query, args...))
		return err
	}))
	return v
}

// together runs n units that are all waiting when the writer next looks, so that they share a transaction.
func together(t *testing.T, db store.Store, n int, unit func(tx store.Tx, i int) error) []error {
	errs := make([]error, n)
	var started, done sync.WaitGroup
	started.Add(n)
	done.Go(func() {
		assert.NoError(t, db.Update(t.Context(), func(store.Tx) error { started.Wait(); return nil }))
	})
	for i := range n {
		done.Go(func() {
			started.Done()
			errs[i] = db.Update(t.Context(), func(tx store.Tx) error { return unit(tx, i) })
		})
	}
	done.Wait()
	return errs
}

func failuresAreIsolated(t *testing.T, db store.Store) {
	refusal, hooks := errors.New("no"), 0
	errs := together(t, db, 100, func(tx store.Tx, i int) error {
		id := fmt.Sprint(i)
		tx.AfterCommit(func() { hooks++ })
		if i%10 == 1 {
			return refusal
		}
		if err := errors.Join(insert(tx, id, 0), increment(tx, id, 0), increment(tx, id, 1)); err != nil {
			return err
		}
		switch i % 10 {
		case 2:
			return refusal
		case 3:
			panic("boom")
		case 4:
			_, err := tx.Exec("INSERT INTO nowhere VALUES (1)")
			return err
		case 5:
			return increment(tx, id, 99)
		}
		return nil
	})
	for i, err := range errs {
		switch i % 10 {
		case 1, 2:
			assert.ErrorIs(t, err, refusal)
		case 3:
			assert.ErrorContains(t, err, "boom")
		case 4:
			assert.ErrorContains(t, err, "nowhere")
			assert.NotErrorIs(t, err, store.ErrUnavailable)
		case 5:
			assert.ErrorIs(t, err, store.ErrConflict)
		default:
			assert.NoError(t, err)
		}
	}
	assert.Equal(t, 50, hooks)
	assert.Equal(t, 50, value[int](t, db, "SELECT count(*) FROM items"))
	assert.Equal(t, 50, value[int](t, db, "SELECT count(*) FROM items WHERE n = 2"))
}

func seesOwnWrites(t *testing.T, db store.Store) {
	require.NoError(t, db.Update(t.Context(), func(tx store.Tx) error {
		_, err := store.Value[int](tx.QueryRow("SELECT n FROM items WHERE id = ?", "a"))
		assert.ErrorIs(t, err, sql.ErrNoRows)
		assert.NoError(t, errors.Join(insert(tx, "a", 1), insert(tx, "b", 2)))
		all, err := store.Collect(tx.Query("SELECT n FROM items WHERE id <> '?' ORDER BY id"), store.Value[int])
		assert.Equal(t, []int{1, 2}, all)
		assert.Zero(t, value[int](t, db, "SELECT count(*) FROM items"), "nobody else sees them yet")
		changed, execErr := tx.Exec("UPDATE items SET n = ?", 7)
		assert.EqualValues(t, 2, changed)
		return errors.Join(err, execErr)
	}))
	assert.Equal(t, 2, value[int](t, db, "SELECT count(*) FROM items WHERE n = 7"))
}

func missedWritesConflict(t *testing.T, db store.Store) {
	for _, write := range []func(store.Tx) error{
		func(tx store.Tx) error { return insert(tx, "a", 0) },
		func(tx store.Tx) error { return increment(tx, "a", 0) },
		func(tx store.Tx) error { return tx.Write("a", "DELETE FROM items WHERE id = ?", "a") },
	} {
		winners := 0
		for _, err := range together(t, db, 10, func(tx store.Tx, _ int) error { return write(tx) }) {
			if err == nil {
				winners++
			} else {
				assert.ErrorIs(t, err, store.ErrConflict)
			}
		}
		assert.Equal(t, 1, winners)
	}
}

func hooksFollowCommits(t *testing.T, db store.Store) {
	var order []int
	errs := together(t, db, 50, func(tx store.Tx, i int) error {
		before, err := store.Value[int](tx.QueryRow("SELECT count(*) FROM items"))
		tx.AfterCommit(func() {
			order = append(order, before)
			assert.Greater(t, value[int](t, db, "SELECT count(*) FROM items"), before)
		})
		return errors.Join(err, insert(tx, fmt.Sprint(i), 0))
	})
	require.NoError(t, errors.Join(errs...))
	assert.Len(t, order, 50)
	assert.IsIncreasing(t, order)
}

func valuesSurvive(t *testing.T, db store.Store) {
	texts := []string{"", "Zoë 東京 🧳", `'; DROP TABLE items; -- ? $1 \ "`, "{a,b}", "NULL", " spaced \r\n", "007"}
	blob := func(i int) []byte { return [][]byte{nil, {0, 255, byte(i)}}[i%2] }
	errs := together(t, db, len(texts), func(tx store.Tx, i int) error {
		return tx.Write(texts[i], "INSERT INTO items (id, n, data) VALUES (?, ?, ?)", texts[i], int64(1<<62+i), blob(i))
	})
	require.NoError(t, errors.Join(errs...))
	for i, text := range texts {
		assert.Equal(t, text, value[string](t, db, "SELECT id FROM items WHERE n = ?", int64(1<<62+i)))
		assert.Equal(t, blob(i), value[[]byte](t, db, "SELECT data FROM items WHERE id = ?", text))
	}
}

func viewsOnlyRead(t *testing.T, db store.Store) {
	assert.Error(t, db.View(t.Context(), func(r store.Reader) error {
		_, err := store.Value[string](r.QueryRow("INSERT INTO items (id, n) VALUES ('a', 1) RETURNING id"))
		return err
	}))
	assert.Zero(t, value[int](t, db, "SELECT count(*) FROM items"))
}

func cancellingChangesNothing(t *testing.T, db store.Store) {
	ctx, cancel := context.WithCancel(t.Context())
	require.NoError(t, db.Update(ctx, func(tx store.Tx) error {
		cancel()
		return insert(tx, "a", 1)
	}))
	assert.ErrorIs(t, db.Update(ctx, func(tx store.Tx) error { return insert(tx, "b", 1) }), context.Canceled)
	assert.Equal(t, 1, value[int](t, db, "SELECT count(*) FROM items"))
}

func migrates(t *testing.T, open Opener) {
	db, err := open(schema(1))
	require.NoError(t, err)
	require.NoError(t, db.Update(t.Context(), func(tx store.Tx) error { return insert(tx, "a", 1) }))
	require.NoError(t, db.Close())
	assert.ErrorIs(t, db.Update(t.Context(), func(store.Tx) error { return nil }), store.ErrUnavailable)

	db, err = open(schema(2))
	require.NoError(t, err)
	assert.Equal(t, "none", value[string](t, db, "SELECT note FROM items WHERE id = 'a'"))
	require.NoError(t, db.Close())

	_, err = open(schema(1))
	assert.ErrorContains(t, err, "a newer build wrote this database")
}
