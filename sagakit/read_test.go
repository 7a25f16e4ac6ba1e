package sagakit_test

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

func TestASagaHoldsSeveralValuesOfAKeyAndIsReadInAUnitOrInBulk(t *testing.T) {
	groups := sagakit.Key[tally]{Name: "group", Each: func(s *tally) []string { return strings.Fields(s.Group) }}
	db, err := sqlite.Open(t.Context(), testkit.Database(t, "sqlite"))
	require.NoError(t, err)
	defer db.Close()
	engine := sagakit.New(db, sagakit.Config{})
	sagas := sagakit.Register(engine, sagakit.MustDefine("tally",
		sagakit.StartOn(func(e opened) string { return e.ID }, func(s *tally, _ *sagakit.Context, e opened) { s.Group = e.Group }),
		sagakit.OnKey(groups, func(e groupClosed) string { return e.Group }, func(s *tally, _ *sagakit.Context, e groupClosed) {
			s.Group, s.Sum = strings.ReplaceAll(s.Group, e.Group, ""), s.Sum+1
		})))
	require.NoError(t, engine.Start())
	defer func() { assert.NoError(t, engine.Stop(t.Context())) }()

	require.NoError(t, engine.Update(t.Context(), "", func(tx *sagakit.Tx) error {
		err := errors.Join(tx.Deliver(opened{ID: "1", Group: "a b b"}), tx.Deliver(opened{ID: "2", Group: "c"}), tx.Deliver(groupClosed{"b"}))
		in, getErr := sagas.Get(tx, "1")
		assert.Equal(t, []sagakit.Address{{Key: "group", Value: "a"}, {Key: "group", Value: "b"}}, in.Keys)
		return errors.Join(err, getErr)
	}))
	testkit.Eventually(t, "the first saga hears of its second group", func() bool {
		in, err := sagas.Load(t.Context(), "1")
		return err == nil && in.State.Sum == 1
	})
	require.NoError(t, engine.View(t.Context(), func(db store.Reader) error {
		all, err := sagas.LoadAll(db, []string{"1", "2", "3"})
		revisions, revisionsErr := sagas.Revisions(db, []string{"1", "2", "3"})
		assert.Equal(t, map[string]int64{"1": all["1"].Revision, "2": all["2"].Revision}, revisions)
		assert.Greater(t, all["1"].Revision, all["2"].Revision)
		for value, want := range map[string]bool{"a": true, "b": false} {
			held, err := sagas.Held(db, groups, value)
			assert.NoError(t, err)
			assert.Equal(t, want, held, value)
		}
		return errors.Join(err, revisionsErr)
	}))
}

func TestAConversionRunsBetweenItsMigrationsUntilItHasSucceeded(t *testing.T) {
	path, runs := testkit.Database(t, "sqlite"), 0
	schema := store.Schema{Name: "app", FS: fstest.MapFS{
		"001_old.sql": {Data: []byte("-- +goose Up\nCREATE TABLE old (n INT);")}, "002_new.sql": {Data: []byte("-- +goose Up\nDROP TABLE old;")},
	}, Before: map[int64]func(context.Context, *sql.DB) error{2: func(ctx context.Context, db *sql.DB) error {
		if runs++; runs == 1 {
			return errors.New("cut short")
		}
		_, err := db.ExecContext(ctx, "DELETE FROM old")
		return err
	}}}
	_, err := sqlite.Open(t.Context(), path, schema)
	require.ErrorContains(t, err, "cut short")
	for range 2 {
		db, err := sqlite.Open(t.Context(), path, schema)
		require.NoError(t, err)
		require.NoError(t, db.Close())
	}
	assert.Equal(t, 2, runs)
}
