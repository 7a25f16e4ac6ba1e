package sagakit_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
)

var operable = []sagakit.Rule[tally]{
	joinsGroup, closes, sagakit.Label(func(s *tally) string { return s.Group }),
	sagakit.On(func(e added) string { return e.ID }, func(s *tally, _ *sagakit.Context, e added) { s.Sum += e.N }),
	sagakit.OnCancel(func(s *tally, c *sagakit.Context, _ string) error {
		if s.Sum > 0 {
			return errors.New("it has a sum")
		}
		closeTally(s, c)
		return nil
	}),
}

// listed takes small pages, so that it crosses their ends.
func (r *rig) listed(filter sagakit.Filter) (ids []string) {
	for filter.Limit = 2; ; {
		page, err := r.tallies.List(r.t.Context(), filter)
		require.NoError(r.t, err)
		if len(page) == 0 {
			return ids
		}
		for _, saga := range page {
			ids, filter.Cursor = append(ids, saga.ID), saga.Cursor
		}
	}
}

func TestSagasAreListedByStateAndIdlenessCancelledAndPruned(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := runRules(t, location, operable...).start()
		for i, group := range []string{"red", "blue", "red", "blue", "red"} {
			r.deliver(opened{ID: fmt.Sprint(i), Group: group})
			r.ahead.Add(int64(time.Hour))
		}
		r.deliver(added{"0", 1})
		assert.Equal(t, []string{"1", "2", "3", "4", "0"}, r.listed(sagakit.Filter{}))
		assert.Equal(t, []string{"2", "4", "0"}, r.listed(sagakit.Filter{State: "red"}))
		assert.Equal(t, []string{"1", "2"}, r.listed(sagakit.Filter{IdleFor: 150 * time.Minute}))

		require.NoError(t, r.tallies.Cancel(t.Context(), "1", "no longer wanted"))
		r.settle()
		r.ahead.Add(int64(time.Hour))
		require.NoError(t, r.tallies.Cancel(t.Context(), "2", "no longer wanted"))
		r.settle()
		assert.ErrorIs(t, r.tallies.Cancel(t.Context(), "2", ""), sagakit.ErrWrongAction)
		assert.ErrorContains(t, r.tallies.Cancel(t.Context(), "0", ""), "it has a sum")
		assert.ErrorIs(t, r.tallies.Cancel(t.Context(), "nobody", ""), sagakit.ErrNoSaga)
		assert.Equal(t, []string{"1", "2"}, r.listed(sagakit.Filter{Ended: true}))

		pruned, err := r.tallies.Prune(t.Context(), 30*time.Minute)
		require.NoError(t, err)
		assert.Equal(t, 1, pruned)
		counts, err := r.tallies.Counts(t.Context())
		require.NoError(t, err)
		var said []string
		for _, c := range counts {
			said = append(said, fmt.Sprint(c.State, " ", c.Ended, " ", c.Sagas))
		}

		assert.Equal(t, []string{"blue false 1", "red false 2", "red true 1"}, said)
	})
}

func BenchmarkListingStuckSagasAmongAMillion(b *testing.B) {
	for _, name := range testkit.Stores {
		b.Run(name, func(b *testing.B) {
			db := openStore(b, testkit.Database(b, name))
			defer db.Close()
			engine := sagakit.New(db, sagakit.Config{TxTimeout: time.Minute})
			sagas := sagakit.Register(engine, sagakit.MustDefine("tally", operable...))
			for batch := range 1000 {
				require.NoError(b, engine.Update(b.Context(), "", func(tx *sagakit.Tx) (err error) {
					for i := 0; i < 1000 && err == nil; i++ {
						err = tx.Deliver(opened{ID: fmt.Sprint(batch, "-", i), Group: fmt.Sprint("state ", i%10)})
					}
					return err
				}))
			}
			for b.Loop() {
				page, err := sagas.List(b.Context(), sagakit.Filter{IdleFor: 5 * time.Second})
				require.NoError(b, err)
				require.Len(b, page, 100)
			}
		})
	}
}
