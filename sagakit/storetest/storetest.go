// Package storetest is the suite that every store must pass.
package storetest

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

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
		"an error rests only on what is committed":                 refusalsRestOnCommits,
		"a unit sees its own writes":                               seesOwnWrites,
		"a write that misses its row is a conflict":                missedWritesConflict,
		"hooks run once the outcome is known":                      hooksFollowCommits,
		"writes travel together, in the order of each row's":       writesTravelTogether,
		"a slow statement fails its own transaction":               slowStatementsTimeOut,
		"a statement may run inside a query's loop":                statementsNest,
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

// together runs n units at once. A store that runs them one by one has them all waiting, so they share a transaction.
func together(t *testing.T, db store.Store, n int, unit func(tx store.Tx, i int) error) []error {
	errs := make([]error, n)
	var started, done sync.WaitGroup
	started.Add(n)
	done.Go(func() {
		if err := db.Update(t.Context(), func(store.Tx) error { started.Wait(); return nil }); err != nil {
			assert.ErrorIs(t, err, store.ErrConflict, "the unit that holds the others back shares their transaction too")
		}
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
	refusal := errors.New("no")
	var hooks atomic.Int64
	errs := together(t, db, 100, func(tx store.Tx, i int) error {
		id := fmt.Sprint(i)
		tx.AfterCommit(func() { hooks.Add(1) })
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
	assert.EqualValues(t, 50, hooks.Load())
	assert.Equal(t, 50, value[int](t, db, "SELECT count(*) FROM items"))
	assert.Equal(t, 50, value[int](t, db, "SELECT count(*) FROM items WHERE n = 2"))
}

func refusalsRestOnCommits(t *testing.T, db store.Store) {
	taken := errors.New("it is there already")
	var all sync.WaitGroup
	for i := range 200 {
		all.Go(func() {
			id := fmt.Sprint(i / 4)
			err := db.Update(t.Context(), func(tx store.Tx) error {
				if there, err := store.Value[bool](tx.QueryRow("SELECT EXISTS (SELECT 1 FROM items WHERE id = ?)", id)); there || err != nil {
					return cmp.Or(err, taken)
				}
				return insert(tx, id, 0)
			})
			if errors.Is(err, taken) {
				assert.Equal(t, 1, value[int](t, db, "SELECT count(*) FROM items WHERE id = ?", id))
			}
		})
	}
	all.Wait()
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
	var committed, undone atomic.Int64
	together(t, db, 50, func(tx store.Tx, i int) error {
		tx.AfterCommit(func() { committed.Add(value[int64](t, db, "SELECT count(*) FROM items WHERE id = ?", fmt.Sprint(i))) })
		tx.AfterRollback(func() { undone.Add(1) })
		if err := insert(tx, fmt.Sprint(i), 0); err != nil || i%5 != 0 {
			return err
		}
		return errors.New("no")
	})
	assert.Equal(t, [2]int64{40, 10}, [2]int64{committed.Load(), undone.Load()})
}

var (
	insertMany = &store.Statement{
		One:  "INSERT INTO items (id, n, data) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
		Many: "INSERT INTO items (id, n, data) SELECT * FROM unnest($1::text[], $2::int8[], $3::bytea[]) ON CONFLICT DO NOTHING RETURNING id",
	}
	doubleMany = &store.Statement{
		One:  "UPDATE items SET n = 2 * n + ?2 WHERE id = ?1",
		Many: "UPDATE items i SET n = 2 * n + w.plus FROM unnest($1::text[], $2::int8[]) AS w (id, plus) WHERE i.id = w.id RETURNING i.id",
	}
)

func writesTravelTogether(t *testing.T, db store.Store) {
	writeAll := func(writes ...store.Write) error {
		return db.Update(t.Context(), func(tx store.Tx) error { return tx.WriteAll(writes...) })
	}
	require.NoError(t, writeAll(insertMany.With("a", "a", int64(0), nil)))
	require.NoError(t, writeAll(doubleMany.With("a", "a", 1), insertMany.With("b", "b", 1, []byte{0}), doubleMany.With("b", "b", 1),
		doubleMany.With("b", "b", 0), doubleMany.With("a", "a", 3)))
	assert.Equal(t, 56, value[int](t, db, "SELECT sum(CASE id WHEN 'a' THEN 10 * n ELSE n END) FROM items"))

	err := writeAll(insertMany.With("c", "c", 0, nil), insertMany.With("a", "a", 0, nil), doubleMany.With("b", "b", 0), doubleMany.With("d", "d", 0))
	assert.Equal(t, store.MissedError{1, 3}, err)
	assert.Equal(t, 11, value[int](t, db, "SELECT sum(n) + count(*) - 2 FROM items"), "nothing of it is kept")
}

func slowStatementsTimeOut(t *testing.T, db store.Store) {
	const endless = "WITH RECURSIVE r (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 2000000000) SELECT max(i) FROM r"
	unit := func(tx store.Tx, i int) error {
		err := insert(tx, fmt.Sprint(i), 0)
		if i%4 != 3 {
			return err
		}
		tx.SetTimeout(50 * time.Millisecond)
		if i == 3 {
			_, err = store.Value[int](tx.QueryRow(endless))
		} else {
			_, err = tx.Exec("UPDATE items SET n = (" + endless + ") WHERE id = '7'")
		}
		assert.NotErrorIs(t, err, store.ErrUnavailable)
		return nil // which saves nothing
	}
	for i, err := range together(t, db, 8, unit) {
		if i%4 == 3 {
			if errors.Is(err, store.ErrConflict) { // the other slow one took their transaction with it
				err = db.Update(t.Context(), func(tx store.Tx) error { return unit(tx, i) })
			}
			assert.ErrorIs(t, err, store.ErrTimeout)
		} else if err != nil {
			assert.ErrorIs(t, err, store.ErrConflict, "one that shared its transaction may have to run again")
		}
		assert.Equal(t, err == nil, value[bool](t, db, "SELECT EXISTS (SELECT 1 FROM items WHERE id = ?)", fmt.Sprint(i)))
	}
}

func statementsNest(t *testing.T, db store.Store) {
	require.NoError(t, db.Update(t.Context(), func(tx store.Tx) error {
		const all = "SELECT id FROM items WHERE n >= ? ORDER BY id"
		assert.NoError(t, errors.Join(insert(tx, "a", 0), insert(tx, "b", 0)))
		_, err := store.Collect(tx.Query(all, 0), func(row store.Row) (id string, err error) {
			inner, err := store.Collect(tx.Query(all, 0), store.Value[string])
			assert.Len(t, inner, 2)
			return id, errors.Join(err, row.Scan(&id), increment(tx, id, 0))
		})
		return err
	}))
	assert.Equal(t, 2, value[int](t, db, "SELECT sum(n) FROM items"))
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
