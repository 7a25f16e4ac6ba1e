package sagakit_test

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/postgres"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// The saga under test is a tally: it adds up numbers until it is closed or its deadline passes.

type tally struct {
	Group string
	Sum   int
}

type (
	opened struct {
		ID, Group string
		For       time.Duration
	}
	added struct {
		ID string
		N  int
	}
	extended struct {
		ID  string
		For time.Duration
	}
	groupClosed struct{ Group string }
	totalled    struct {
		ID  string
		Sum int
	}
)

func (opened) Kind() string      { return "Opened" }
func (added) Kind() string       { return "Added" }
func (extended) Kind() string    { return "Extended" }
func (groupClosed) Kind() string { return "GroupClosed" }
func (totalled) Kind() string    { return "Totalled" }

const unlucky = 13

var byGroup = sagakit.Key[tally]{Name: "group", Of: func(s *tally) string { return s.Group }}

func closeTally(s *tally, c *sagakit.Context) {
	if s.Sum == unlucky {
		panic("an unlucky sum")
	}
	c.Publish(totalled{c.ID(), s.Sum})
	c.End()
}

var tallies = sagakit.MustDefine("tally",
	sagakit.StartOn(func(e opened) string { return e.ID }, func(s *tally, c *sagakit.Context, e opened) {
		s.Group = e.Group
		c.SetDeadline("close", c.Now().Add(e.For))
	}),
	sagakit.On(func(e added) string { return e.ID }, func(s *tally, _ *sagakit.Context, e added) { s.Sum += e.N }),
	sagakit.On(func(e extended) string { return e.ID }, func(_ *tally, c *sagakit.Context, e extended) {
		if c.ClearDeadline("close"); e.For > 0 {
			c.SetDeadline("close", c.Now().Add(e.For))
		}
	}),
	sagakit.OnKey(byGroup, func(e groupClosed) string { return e.Group }, func(s *tally, c *sagakit.Context, _ groupClosed) { closeTally(s, c) }),
	sagakit.OnDeadline("close", closeTally),
)

var notes = store.Schema{Name: "notes", FS: fstest.MapFS{
	"001_notes.sql": {Data: []byte("-- +goose Up\nCREATE TABLE notes (id TEXT NOT NULL, n BIGINT NOT NULL);")},
}}

// rig is one engine on one database, with a clock that the test can move.
type rig struct {
	*sagakit.Engine
	t       *testing.T
	db      store.Store
	tallies *sagakit.Repository[tally]
	ahead   atomic.Int64
	log     testkit.Output
}

func onEachStore(t *testing.T, test func(t *testing.T, location string)) {
	t.Parallel()
	for _, name := range testkit.Stores {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, testkit.Database(t, name))
		})
	}
}

func openStore(t testing.TB, location string) (db store.Store) {
	t.Helper()
	var err error
	if strings.HasPrefix(location, "postgres://") {
		db, err = postgres.Open(t.Context(), location, notes)
	} else {
		db, err = sqlite.Open(t.Context(), location, notes)
	}
	require.NoError(t, err)
	return db
}

func newRig(t *testing.T, db store.Store, broker sagakit.Broker) *rig {
	r := &rig{t: t, db: db}
	r.Engine = sagakit.New(db, sagakit.Config{
		Retry: sagakit.Backoff{Min: time.Millisecond, Max: 5 * time.Millisecond}, Logger: slog.New(slog.NewTextHandler(&r.log, nil)), Broker: broker,
		Now: func() time.Time { return time.Now().Add(time.Duration(r.ahead.Load())) },
	})
	t.Cleanup(r.close)
	return r
}

// newTallyRig runs the tally saga, and writes a note for each total. It is not started yet.
func newTallyRig(t *testing.T, location string) *rig {
	r := newRig(t, openStore(t, location), sagakit.Broker{})
	r.addTallies()
	return r
}

func (r *rig) addTallies() {
	r.tallies = sagakit.Register(r.Engine, tallies, sagakit.MaxAttempts(3))
	sagakit.Handle(r.Engine, "note totals", func(tx *sagakit.Tx, e totalled) error { return note(tx, e.ID, e.Sum) })
}

func note(tx *sagakit.Tx, id string, n int) error {
	_, err := tx.Exec("INSERT INTO notes (id, n) VALUES (?, ?)", id, n)
	return err
}

func (r *rig) start() *rig {
	require.NoError(r.t, r.Start())
	return r
}

func (r *rig) close() {
	impatient, cancel := context.WithCancel(context.Background())
	cancel()
	assert.NoError(r.t, r.Stop(impatient))
	assert.NoError(r.t, r.db.Close())
}

func (r *rig) publish(events ...sagakit.Message) {
	r.t.Helper()
	require.NoError(r.t, r.Publish(r.t.Context(), "", events...))
}

func (r *rig) deliver(events ...sagakit.Message) {
	r.t.Helper()
	for _, event := range events {
		require.NoError(r.t, r.Update(r.t.Context(), "", func(tx *sagakit.Tx) error { return tx.Deliver(event) }))
	}
}

func (r *rig) number(query string, args ...any) (n int) {
	r.t.Helper()
	require.NoError(r.t, r.View(r.t.Context(), func(db store.Reader) (err error) {
		n, err = store.Value[int](db.QueryRow(query, args...))
		return err
	}))
	return n
}

func (r *rig) exec(query string, args ...any) {
	r.t.Helper()
	require.NoError(r.t, r.Update(r.t.Context(), "", func(tx *sagakit.Tx) error {
		_, err := tx.Exec(query, args...)
		return err
	}))
}

// failure waits for a failure that has those words.
func (r *rig) failure(words string) (found sagakit.Failure) {
	r.t.Helper()
	testkit.Eventually(r.t, "a failure says "+words, func() bool {
		failures, _, err := r.Failures(r.t.Context(), sagakit.Failure{}, 100)
		require.NoError(r.t, err)
		i := slices.IndexFunc(failures, func(f sagakit.Failure) bool { return strings.Contains(f.Error, words) })
		if i >= 0 {
			found = failures[i]
		}
		return i >= 0
	})
	return found
}

func (r *rig) noted(id string, n int) {
	r.t.Helper()
	testkit.Eventually(r.t, "there is a note for "+id, func() bool { return r.number("SELECT count(*) FROM notes WHERE id = ? AND n = ?", id, n) == 1 })
}

// settle waits until no message is waiting and no deadline is due.
func (r *rig) settle() {
	r.t.Helper()
	testkit.Eventually(r.t, "the engine is idle", func() bool {
		return r.number("SELECT count(*) FROM sagakit_records WHERE due > 0 AND (kind <> '' OR failures > 0 OR due <= ?)", r.Now().UnixMilli()) == 0
	})
}

func (r *rig) failures() []sagakit.Failure {
	r.t.Helper()
	failures, total, err := r.Failures(r.t.Context(), sagakit.Failure{}, 100)
	require.NoError(r.t, err)
	require.Len(r.t, failures, total)
	return failures
}

func (r *rig) tally(id string) sagakit.Instance[tally] {
	r.t.Helper()
	in, err := r.tallies.Load(r.t.Context(), id)
	require.NoError(r.t, err)
	return in
}
