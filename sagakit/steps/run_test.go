package steps_test

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/postgres"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/steps"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// newEngine's clock is an hour behind, as a database's may be.
func newEngine(t testing.TB) *sagakit.Engine {
	db, err := sqlite.Open(t.Context(), testkit.Database(t, "sqlite"))
	require.NoError(t, err)
	return engineOn(t, db)
}

func engineOn(t testing.TB, db store.Store) *sagakit.Engine {
	engine := sagakit.New(db, sagakit.Config{
		Retry: sagakit.Backoff{Min: time.Millisecond, Max: time.Millisecond}, Logger: slog.New(slog.DiscardHandler),
		Now: func() time.Time { return time.Now().Add(-time.Hour) },
	})
	t.Cleanup(func() { assert.NoError(t, errors.Join(engine.Stop(context.Background()), db.Close())) })
	return engine
}

func TestWhatAFunctionReturnsDecidesWhetherItIsUndone(t *testing.T) {
	flaky, no := errors.New("connection reset"), steps.Refuse(errors.New("sold out"))
	for name, c := range map[string]struct {
		answers      []error
		failed, undo bool
	}{
		"success":                            {answers: []error{nil}},
		"success in the end":                 {answers: []error{flaky, flaky, nil}},
		"a refusal":                          {answers: []error{no}, failed: true},
		"a refusal after an unknown outcome": {answers: []error{flaky, no}, failed: true, undo: true},
		"only unknown outcomes":              {answers: []error{flaky, flaky, flaky}, failed: true, undo: true},
	} {
		t.Run(name, func(t *testing.T) {
			var calls, undos int
			engine := newEngine(t)
			runner := steps.MustDefine("flow", room, steps.Func("step", func(context.Context, string, basket) error {
				calls++
				return c.answers[calls-1]
			}).Timeout(time.Minute).Undo(func(context.Context, string, basket) error {
				if undos++; undos < 25 {
					panic("an undo is retried whatever happens")
				}
				return nil
			})).Register(engine)
			require.NoError(t, engine.Start())
			state, err := runner.Run(t.Context(), "1", empty)
			require.NoError(t, err)
			assert.Equal(t, roomOnly, state.Data)
			assert.Equal(t, [2]bool{c.failed, c.undo}, [2]bool{state.Failed(), undos == 25})
			assert.Len(t, c.answers, calls)
		})
	}
}

func TestAFunctionThatTakesEffectAfterItsUndoIsUndoneAgain(t *testing.T) {
	var held atomic.Bool
	var undos atomic.Int64
	undone := make(chan struct{}, 2)
	engine := newEngine(t)
	runner := steps.MustDefine("flow", steps.Func("slow", func(context.Context, string, basket) error {
		<-undone
		held.Store(true)
		return nil
	}).Timeout(5*time.Second).Undo(func(context.Context, string, basket) error {
		held.Store(false)
		undos.Add(1)
		undone <- struct{}{}
		return nil
	})).Register(engine)
	require.NoError(t, engine.Start())
	state, err := runner.Run(t.Context(), "1", empty)
	require.NoError(t, err)
	assert.Equal(t, steps.Failure{Step: "slow", Reason: "timed out"}, state.Failure)
	testkit.Eventually(t, "it is undone twice", func() bool { return undos.Load() == 2 })
	assert.False(t, held.Load())
}

func TestAFunctionThatHangsFreesItsSlotAndIsStillUndoneWhenItReturns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var held atomic.Bool
		engine := newEngine(t)
		runner := steps.MustDefine("flow", steps.Func("slow", func(_ context.Context, id string, _ basket) error {
			if id == "hangs" {
				time.Sleep(time.Minute)
				held.Store(true)
			}
			return nil
		}).Timeout(5*time.Second).Undo(func(context.Context, string, basket) error {
			held.Store(false)
			return nil
		})).Register(engine, sagakit.Concurrency(1))
		require.NoError(t, engine.Start())
		state, err := runner.Run(t.Context(), "hangs", empty)
		require.NoError(t, err)
		assert.True(t, state.Failed())
		state, err = runner.Run(t.Context(), "returns", empty)
		require.NoError(t, err)
		assert.False(t, state.Failed())
		time.Sleep(time.Minute)
		assert.False(t, held.Load())
	})
}

func TestTwoSagasShareAParticipant(t *testing.T) {
	engine := newEngine(t)
	sagakit.Handle(engine, "seats", func(tx *sagakit.Tx, c holdSeat) error { return tx.Publish(seatHeld{c.ID, "4A"}) })
	first := steps.MustDefine("first", seat).Register(engine)
	steps.MustDefine("second", seat).Register(engine)
	_, err := first.Run(t.Context(), "1", empty)
	require.ErrorContains(t, err, "not running")
	require.NoError(t, engine.Start())
	_, err = first.Run(t.Context(), "1", empty)
	require.NoError(t, err)
	testkit.Eventually(t, "the second has dropped the reply", func() bool {
		wakes, err := engine.Wakes(t.Context(), "1")
		return err == nil && len(wakes) == 0
	})
	_, failures, err := engine.Failures(t.Context(), sagakit.Failure{}, 1)
	require.NoError(t, err)
	assert.Zero(t, failures)
}

// BenchmarkThreeStepSagas runs 256 at a time on SQLite, with every commit synced.
func BenchmarkThreeStepSagas(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { runSagas(b, newEngine(b)) })
	b.Run("postgres", func(b *testing.B) {
		db, err := postgres.Open(b.Context(), testkit.Database(b, "postgres"))
		require.NoError(b, err)
		runSagas(b, engineOn(b, db))
	})
}

func runSagas(b *testing.B, engine *sagakit.Engine) {
	runner := steps.MustDefine("flow", check, room, mail).Register(engine)
	require.NoError(b, engine.Start())
	var left atomic.Int64
	left.Store(int64(b.N))
	var clients sync.WaitGroup
	b.ResetTimer()
	for range 256 {
		clients.Go(func() {
			for left.Add(-1) >= 0 {
				_, err := runner.Run(b.Context(), sagakit.NewID(), empty)
				assert.NoError(b, err)
			}
		})
	}
	clients.Wait()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "sagas/s")
}
