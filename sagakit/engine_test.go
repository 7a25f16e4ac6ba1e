package sagakit_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

func TestEachMessageTakesEffectOnceHoweverManyRace(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location).start()
		r.deliver(opened{ID: "a", For: time.Hour})
		var senders sync.WaitGroup
		for range 20 {
			senders.Go(func() {
				for range 50 {
					assert.NoError(t, r.Publish(t.Context(), "", added{"a", 1}, opened{ID: "a"}))
				}
			})
		}
		senders.Wait()
		r.settle()
		assert.Equal(t, 1000, r.tally("a").State.Sum)
	})
}

func TestDeadlinesCanBeMovedAndClearedAndOutliveARestart(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location).start()
		r.deliver(opened{ID: "kept", For: time.Hour}, opened{ID: "moved", For: time.Hour}, opened{ID: "cleared", For: time.Hour},
			extended{"moved", 3 * time.Hour}, extended{"cleared", 0})
		r.close()

		r = newTallyRig(t, location).start()
		r.ahead.Store(int64(2 * time.Hour))
		r.settle()
		assert.Equal(t, [3]bool{true, false, false}, [3]bool{r.tally("kept").Ended, r.tally("moved").Ended, r.tally("cleared").Ended})
		r.ahead.Store(int64(100 * time.Hour))
		r.settle()
		assert.Equal(t, [2]bool{true, false}, [2]bool{r.tally("moved").Ended, r.tally("cleared").Ended})
		assert.Equal(t, 2, r.number("SELECT count(*) FROM notes"))
	})
}

func TestADeadlineThatIsPastOrAlmostDueFires(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location).start()
		for i, in := range []time.Duration{math.MinInt64, -time.Hour, 0, 1, time.Millisecond, 25 * time.Millisecond} {
			ended, err := r.tallies.Run(t.Context(), opened{ID: fmt.Sprint(i), For: in})
			require.NoError(t, err)
			assert.True(t, ended.Ended)
		}
	})
}

func TestTheOutboxWakesAfterARestartWithNoNewTraffic(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location) // never started, like a process that died after the commit
		var events []sagakit.Message
		for i := range 1500 {
			events = append(events, totalled{fmt.Sprint(i), 1})
		}
		r.publish(events...)
		r.close()
		r = newTallyRig(t, location).start()
		r.settle()
		assert.Equal(t, 1500, r.number("SELECT count(*) FROM notes"))
	})
}

func TestAKeyReachesEverySagaThatHeldItAndOneThatFailsBlocksNoOther(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location)
		for i := range 150 {
			r.deliver(opened{fmt.Sprint(i), "red", time.Hour})
		}
		r.deliver(opened{"other", "blue", time.Hour}, added{"7", unlucky}, groupClosed{"red"}, opened{"later", "red", time.Hour})
		r.start().settle()

		assert.Equal(t, 149, r.number("SELECT count(*) FROM notes"))
		holders, err := r.tallies.Find(t.Context(), byGroup, "red", 10)
		require.NoError(t, err)
		assert.Equal(t, []string{"7", "later"}, holders)
		failure := r.failures()[0]
		assert.Contains(t, failure.Error, "an unlucky sum")
		assert.Equal(t, 3, failure.Attempts)
		assert.Zero(t, failure.RetryAt)

		r.deliver(added{"7", 1})
		require.NoError(t, r.Retry(t.Context(), failure.Owner, failure.ID))
		r.settle()
		assert.True(t, r.tally("7").Ended)
		assert.Empty(t, r.failures())
	})
}

func TestAMessageForNobodyIsKeptAndARetryReachesNoLaterSaga(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location).start()
		r.publish(added{"nobody", 1})
		waiting := r.failure("no saga was found")
		require.NoError(t, r.Discard(t.Context(), waiting.Owner, waiting.ID))
		r.publish(groupClosed{"red"})
		r.settle()
		r.deliver(opened{"later", "red", time.Hour})
		parked := r.failure("no saga was found")
		require.NoError(t, r.Retry(t.Context(), parked.Owner, parked.ID))
		r.settle()
		assert.Len(t, r.failures(), 1)
		assert.False(t, r.tally("later").Ended)
	})
}

func TestAMessageThatCannotBeDecodedIsParkedAndBlocksNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location)
		r.publish(totalled{"bad", 1})
		r.exec(`UPDATE sagakit_records SET body = '{"Sum": "one"}'`)
		r.publish(totalled{"good", 1})
		r.start().settle()
		assert.Equal(t, 1, r.number("SELECT count(*) FROM notes"))
		assert.Contains(t, r.failures()[0].Error, "decode Totalled")
		assert.Equal(t, 1, r.failures()[0].Attempts)
	})
}

func TestAFailedHandlerLeavesNothingBehindInTheStoreOrInMemory(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location)
		var broken atomic.Bool
		broken.Store(true)
		sagakit.Handle(r.Engine, "changes and then fails", func(tx *sagakit.Tx, _ extended) error {
			err := errors.Join(note(tx, "handler", 1), tx.Deliver(added{"a", 5}), tx.Publish(totalled{"published", 1}))
			if broken.Load() {
				return errors.New("not yet")
			}
			return err
		}, sagakit.MaxAttempts(2))
		r.start().deliver(opened{ID: "a", For: time.Hour})
		r.publish(extended{"a", time.Hour})
		r.settle()
		r.deliver(added{"a", 1})
		assert.Equal(t, 1, r.tally("a").State.Sum)
		assert.Zero(t, r.number("SELECT count(*) FROM notes"))

		broken.Store(false)
		require.NoError(t, r.Retry(t.Context(), "changes and then fails", r.failures()[0].ID))
		r.settle()
		assert.Equal(t, 6, r.tally("a").State.Sum)
		assert.Equal(t, 2, r.number("SELECT count(*) FROM notes"))
	})
}

func TestTheVersionCheckCatchesAnotherWriter(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location).start()
		r.deliver(opened{ID: "a", For: time.Hour}, added{"a", 1})
		r.exec(`UPDATE sagakit_records SET version = version + 1, body = replace(body, '"Sum":1', '"Sum":100')`)
		r.deliver(added{"a", 1})
		assert.Equal(t, 101, r.tally("a").State.Sum)
	})
}

func TestWorkInFlightIsBoundedPerHandlerAndAStuckOneStallsNoOther(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location)
		var inFlight, calls atomic.Int64
		unstick := make(chan struct{})
		sagakit.Call(r.Engine, "stuck", func(context.Context, sagakit.Delivery, totalled) ([]sagakit.Message, error) {
			assert.LessOrEqual(t, inFlight.Add(1), int64(3))
			defer inFlight.Add(-1)
			<-unstick
			calls.Add(1)
			return nil, nil
		}, sagakit.Concurrency(3))
		r.start()
		for i := range 300 {
			r.publish(totalled{fmt.Sprint(i), 1})
		}
		testkit.Eventually(t, "the other handler is done", func() bool { return r.number("SELECT count(*) FROM notes") == 300 })
		assert.EqualValues(t, 3, inFlight.Load())
		close(unstick)
		r.settle()
		assert.EqualValues(t, 300, calls.Load())
	})
}

func TestACallsReplyIsKeptWhenItsSagaFailsSoTheCallIsNotRepeated(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newRig(t, openStore(t, location), sagakit.Broker{})
		r.tallies = sagakit.Register(r.Engine, tallies)
		var deliveries []sagakit.Delivery
		sagakit.Call(r.Engine, "call", func(_ context.Context, d sagakit.Delivery, e totalled) ([]sagakit.Message, error) {
			if deliveries = append(deliveries, d); d.Attempt == 1 {
				return nil, errors.New("try again")
			}
			return []sagakit.Message{added{e.ID, 1}}, nil
		})
		require.NoError(t, r.start().Publish(t.Context(), "flow", totalled{"nobody", 1}))
		r.failure("no saga was found")
		r.close()
		id := deliveries[0].ID
		assert.Equal(t, []sagakit.Delivery{{ID: id, Flow: "flow", Attempt: 1}, {ID: id, Flow: "flow", Attempt: 2, Repeat: true}}, deliveries)
		assert.Equal(t, "Added", newTallyRig(t, location).failures()[0].Kind)
	})
}

func TestOneCorrelationIDGivesTheWholeHistoryUntilItIsForgotten(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location).start()
		require.NoError(t, r.Publish(t.Context(), "flow", opened{ID: "a", For: time.Hour}))
		r.settle()
		r.publish(added{"a", 1})
		r.settle()
		forget := func() (forgotten bool) {
			require.NoError(t, r.Update(t.Context(), "", func(tx *sagakit.Tx) (err error) {
				forgotten, err = tx.Forget("flow")
				return err
			}))
			return forgotten
		}
		kinds := func() (kinds []string) {
			history, err := r.History(t.Context(), "flow")
			require.NoError(t, err)
			for _, entry := range history {
				kinds = append(kinds, string(entry.Type)+" "+entry.Kind)
			}
			return kinds
		}
		assert.False(t, forget(), "its deadline is still to come")
		r.ahead.Store(int64(2 * time.Hour))
		r.settle()
		assert.Equal(t, []string{"event Opened", "event Added", "deadline close", "event Totalled"}, kinds())
		assert.True(t, forget())
		assert.Empty(t, kinds())
		assert.Zero(t, r.number("SELECT count(*) FROM sagakit_records"))
	})
}

func TestAPauseOutlivesARestart(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location).start()
		require.NoError(t, r.Pause(t.Context(), "note totals", true))
		r.deliver(totalled{"a", 1})
		r.close()
		r = newTallyRig(t, location).start()
		_, err := r.tallies.Run(t.Context(), opened{ID: "b", For: 100 * time.Millisecond})
		require.NoError(t, err)
		backlogs, err := r.Backlogs(t.Context())
		require.NoError(t, err)
		assert.Equal(t, sagakit.Backlog{Name: "note totals", Due: 2, Lag: backlogs[0].Lag, Paused: true}, backlogs[0])
		require.NoError(t, r.Pause(t.Context(), "note totals", false))
		r.settle()
		assert.Equal(t, 2, r.number("SELECT count(*) FROM notes"))
	})
}

func TestStateStoredByAnEarlierVersionIsUpgradedAndGainsNewKeys(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location).start()
		r.deliver(opened{"a", "red", time.Hour}, added{"a", 4})
		r.close()

		type inCents struct{ Sum string }
		bySum := sagakit.Key[inCents]{Name: "sum", Of: func(s *inCents) string { return s.Sum }}
		r = newRig(t, openStore(t, location), sagakit.Broker{})
		newer := sagakit.Register(r.Engine, sagakit.MustDefine("tally",
			sagakit.Upgrade(1, func(from int, old []byte) (inCents, error) {
				assert.Zero(t, from)
				assert.JSONEq(t, `{"Group":"red","Sum":4}`, string(old))
				return inCents{"400"}, nil
			}),
			sagakit.StartOn(func(e opened) string { return e.ID }, func(*inCents, *sagakit.Context, opened) {}),
			sagakit.OnKey(bySum, func(e groupClosed) string { return e.Group }, func(*inCents, *sagakit.Context, groupClosed) {}),
			sagakit.OnDeadline("close", func(*inCents, *sagakit.Context) {}),
		))
		r.start().ahead.Store(int64(2 * time.Hour))
		r.settle()
		found, err := newer.Find(t.Context(), bySum, "400", 10)
		require.NoError(t, err)
		assert.Equal(t, []string{"a"}, found)
		assert.Equal(t, 1, r.number("SELECT count(*) FROM sagakit_keys"))
		r.close()

		_, err = newTallyRig(t, location).tallies.Load(t.Context(), "a")
		assert.ErrorContains(t, err, "it has version 1, and this build reads up to 0")
	})
}

func TestBackoffStaysPositiveAndCapped(t *testing.T) {
	for _, b := range []sagakit.Backoff{{Min: 500 * time.Millisecond, Max: time.Minute}, {Min: 1, Max: math.MaxInt64}, {Min: time.Second, Max: time.Second}} {
		for _, failures := range []int{0, 1, 2, 30, 63, 64, 400, math.MaxInt} {
			wait := b.Wait(failures)
			assert.True(t, b.Min <= wait && wait <= b.Max, "%v after %d failures: %v", b, failures, wait)
		}
		assert.GreaterOrEqual(t, b.Wait(400), b.Max/2)
	}
}

func TestDefineNamesItsMistakes(t *testing.T) {
	start := sagakit.StartOn(func(e opened) string { return e.ID }, func(_ *tally, c *sagakit.Context, _ opened) { c.SetDeadline("typo", c.Now()) })
	_, err := sagakit.Define("tally", start, start)
	assert.ErrorContains(t, err, "two rules for Opened")
	_, err = sagakit.Define[tally]("tally")
	assert.ErrorContains(t, err, "needs a StartOn rule")
	_, err = sagakit.MustDefine("tally", start).Decide("a", nil, opened{ID: "a"}, time.Now())
	assert.ErrorContains(t, err, "no rule for typo")
}

// countingStore counts the units that reach a store.
type countingStore struct {
	store.Store
	uses atomic.Int64
}

func (s *countingStore) Update(ctx context.Context, fn func(store.Tx) error) error {
	s.uses.Add(1)
	return s.Store.Update(ctx, fn)
}

func TestTheSweepReadsNothingWhileNothingIsDue(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		db := &countingStore{Store: openStore(t, testkit.Database(t, "sqlite"))}
		r := newRig(t, db, sagakit.Broker{})
		r.addTallies()
		r.exec(`INSERT INTO sagakit_records WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)
			SELECT i, i, 'tally', 1, 0, '', '', '', 4e12 + i, 0, 0, 0, '', '', '{}', 0, '', '', 0 FROM n`)
		r.start()
		time.Sleep(time.Second)
		before := db.uses.Load()
		time.Sleep(time.Minute)
		assert.Equal(t, before, db.uses.Load())
	})
}

func TestAHandlersOwnMistakeInSQLIsItsFailureAndNoOutage(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newRig(t, openStore(t, location), sagakit.Broker{})
		sagakit.Handle(r.Engine, "mistaken", func(tx *sagakit.Tx, e totalled) error {
			_, err := tx.Exec("INSERT INTO notes (id, n) VALUES (?, ?)", e.ID, make(chan int))
			return err
		}, sagakit.MaxAttempts(2))
		r.start().publish(totalled{"a", 1})
		r.settle()
		assert.Equal(t, 2, r.failures()[0].Attempts)
	})
}
