package sagakit_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
)

// errands is a worker whose jobs are each attempted once. One whose state begins with "hang" waits for release.
type errands struct {
	*rig
	worker  *sagakit.Worker[string]
	release func()

	mu    sync.Mutex
	begun []string // the states, in order
}

// onFakeClock runs a test on SQLite, where an engine that has nothing to do is told apart from one that is slow.
func onFakeClock(t *testing.T, test func(t *testing.T, location string)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(t, testkit.Database(t, "sqlite")) })
}

func newErrands(t *testing.T, location string, opts ...sagakit.Option) *errands {
	released := make(chan struct{})
	e := &errands{rig: newRig(t, openStore(t, location), sagakit.Broker{}), release: sync.OnceFunc(func() { close(released) })}
	t.Cleanup(e.release)
	e.worker = sagakit.NewWorker(e.Engine, "errands", func(_ context.Context, job sagakit.Job[string]) sagakit.Change[string] {
		e.mu.Lock()
		e.begun = append(e.begun, job.State[:min(len(job.State), 20)])
		e.mu.Unlock()
		if strings.HasPrefix(job.State, "hang") {
			<-released
		}
		return func(job *sagakit.Job[string]) error {
			job.Due = time.Time{}
			return nil
		}
	}, opts...)
	return e
}

func (e *errands) add(n int, state, group string, priority sagakit.Priority) {
	for range n {
		require.NoError(e.t, e.Update(e.t.Context(), "", func(tx *sagakit.Tx) error {
			return e.worker.Create(tx, sagakit.NewID(), func(job *sagakit.Job[string]) error {
				job.State, job.Due, job.Group, job.Priority = state, job.Now, group, priority
				return nil
			})
		}))
	}
}

func (e *errands) count(state string) (n int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, begun := range e.begun {
		if strings.HasPrefix(begun, state) {
			n++
		}
	}
	return n
}

func TestGroupsThatHangLeaveSlotsForOthersInMemoryAndFromTheStore(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		e := newErrands(t, location, sagakit.Concurrency(32))
		for _, group := range []string{"a", "b", "c"} {
			e.add(150, "hang", group, sagakit.Urgent)
		}
		e.add(100, "stored behind them", "d", sagakit.Urgent)
		e.start()
		e.add(50, "hang", "a", sagakit.Urgent)
		e.add(100, "new", "e", sagakit.Urgent)
		testkit.Eventually(t, "the others are done", func() bool { return e.count("stored") == 100 && e.count("new") == 100 })
		assert.Less(t, e.count("hang"), 32)
		e.release()
		e.settle()
		assert.Equal(t, 500, e.count("hang"))
	})
}

func TestRetriesAndRoutineWorkThatHangLeaveSlotsForFirstAttempts(t *testing.T) {
	onFakeClock(t, func(t *testing.T, location string) {
		e := newErrands(t, location, sagakit.Concurrency(8))
		e.start()
		e.add(100, "hang again", "", sagakit.Retrying)
		e.add(100, "hang in routine", "", sagakit.Routine)
		e.add(100, "first", "", sagakit.Urgent)
		time.Sleep(time.Second)
		assert.Equal(t, [3]int{4, 2, 100}, [3]int{e.count("hang again"), e.count("hang in routine"), e.count("first")})
	})
}

func TestManyGroupsThatHangAndOneWhoseRetriesDoStillLeaveSlots(t *testing.T) {
	onFakeClock(t, func(t *testing.T, location string) {
		e := newErrands(t, location)
		e.start()
		e.add(200, "hang again", "bad", sagakit.Retrying)
		e.add(1, "healthy retry", "good", sagakit.Retrying)
		for group := range 20 {
			e.add(50, "hang", fmt.Sprint(group), sagakit.Urgent)
		}
		e.add(1, "healthy", "good", sagakit.Urgent)
		time.Sleep(time.Second)
		assert.Equal(t, 2, e.count("healthy"))
	})
}

func TestAGroupWhoseCallsSucceedGetsNearlyAllTheSlots(t *testing.T) {
	onFakeClock(t, func(t *testing.T, location string) {
		r := newRig(t, openStore(t, location), sagakit.Broker{})
		var inFlight, most atomic.Int64
		worker := sagakit.NewWorker(r.Engine, "slow", func(context.Context, sagakit.Job[int]) sagakit.Change[int] {
			most.Store(max(most.Load(), inFlight.Add(1)))
			defer inFlight.Add(-1)
			time.Sleep(200*time.Millisecond + time.Duration(inFlight.Load())*time.Millisecond)
			return func(job *sagakit.Job[int]) error { job.Due = time.Time{}; return nil }
		}, sagakit.Concurrency(64))
		require.NoError(t, r.start().Update(t.Context(), "", func(tx *sagakit.Tx) (err error) {
			for i := 0; i < 400 && err == nil; i++ {
				err = worker.Create(tx, fmt.Sprint(i), func(job *sagakit.Job[int]) error { job.Due, job.Group = job.Now, "one"; return nil })
			}
			return err
		}))
		r.settle()
		assert.InDelta(t, 61, most.Load(), 2)
	})
}

// metronome lets a call begin every 100 ms.
type metronome struct{ last time.Time }

func (m *metronome) Delay(string, bool) time.Duration {
	return time.Until(m.last.Add(100 * time.Millisecond))
}
func (m *metronome) Begin(string) { m.last = time.Now() }

func TestUnderAPaceUrgentWorkGoesFirstGroupsTakeTurnsAndNothingStarves(t *testing.T) {
	onFakeClock(t, func(t *testing.T, location string) {
		e := newErrands(t, location, sagakit.PacedBy(&metronome{}))
		e.add(1000, "routine", "", sagakit.Routine)
		e.start()
		time.Sleep(time.Second)
		before := e.count("routine")
		e.add(300, "popular", "a", sagakit.Urgent)
		e.add(20, "rare", "b", sagakit.Urgent)
		e.add(200, "no call", "a", sagakit.Unpaced)
		time.Sleep(8 * time.Second)
		assert.Equal(t, [2]int{20, 200}, [2]int{e.count("rare"), e.count("no call")})
		assert.InDelta(t, 5, e.count("routine")-before, 2)
		assert.InDelta(t, 90, e.count("")-200, 1)
	})
}

func TestAWaitingJobMovesWithItsPriorityAndIsNotAttemptedOncePutOff(t *testing.T) {
	onFakeClock(t, func(t *testing.T, location string) {
		e := newErrands(t, location, sagakit.PacedBy(&metronome{}))
		e.start()
		e.add(100, "routine", "", sagakit.Routine)
		set := func(id string, in time.Duration, priority sagakit.Priority) {
			require.NoError(t, e.Update(t.Context(), "", func(tx *sagakit.Tx) error {
				return e.worker.Change(tx, id, func(job *sagakit.Job[string]) error {
					job.State, job.Due, job.Priority = id, job.Now.Add(in), priority
					return nil
				})
			}))
		}
		set("hurried", 0, sagakit.Routine)
		set("put off", 0, sagakit.Routine)
		set("hurried", 0, sagakit.Urgent)
		set("put off", time.Minute, sagakit.Routine)
		time.Sleep(300 * time.Millisecond)
		assert.Equal(t, 1, e.count("hurried"))
		time.Sleep(59 * time.Second)
		assert.Zero(t, e.count("put off"))
		time.Sleep(time.Second)
		assert.Equal(t, 1, e.count("put off"))
	})
}

func TestTheWorkInHandIsBoundedInBytes(t *testing.T) {
	onFakeClock(t, func(t *testing.T, location string) {
		e := newErrands(t, location, sagakit.Concurrency(32))
		e.start()
		e.add(60, "hang"+strings.Repeat("x", 250_000), "", sagakit.Urgent)
		time.Sleep(time.Second)
		assert.Equal(t, 4, e.count("hang"))
		assert.LessOrEqual(t, e.number("SELECT count(*) FROM sagakit_records WHERE holder <> 0"), 4+8+8)
		e.release()
		e.settle()
		assert.Equal(t, 60, e.count("hang"))
	})
}
