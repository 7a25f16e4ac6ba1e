package sagakit_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

func (r *rig) awaitParked(n int) (parked []sagakit.Failure) {
	r.t.Helper()
	testkit.Eventually(r.t, fmt.Sprint(n, " are parked"), func() bool {
		return r.number("SELECT count(*) FROM sagakit_records WHERE failures > 0 AND due = 0") == n
	})
	r.settle()
	return r.failures()
}

func TestAHandlerThatIsSlowOrHangsFailsAndIsParkedAlone(t *testing.T) {
	const endless = "WITH RECURSIVE r (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 2000000000) SELECT max(i) FROM r"
	onEachStore(t, func(t *testing.T, location string) {
		r := newRig(t, openStore(t, location), sagakit.Broker{})
		sagakit.Handle(r.Engine, "healthy", func(tx *sagakit.Tx, e totalled) error { return note(tx, e.ID, 1) })
		hang := func() { <-t.Context().Done() }
		sagakit.Handle(r.Engine, "slow", func(tx *sagakit.Tx, e extended) error {
			switch e.ID {
			case "before any SQL":
				hang()
			case "in a view":
				return tx.View(func(db store.Reader) error { return db.QueryRow(endless).Scan(new(int)) })
			}
			err := note(tx, "must not stay", 0)
			switch e.ID {
			case "in a query":
				_, err = store.Value[int](tx.QueryRow(endless))
			case "in a query's loop":
				for _, err = range tx.Query("SELECT 1 UNION ALL SELECT 2") {
					hang()
				}
			case "after a statement":
				hang()
			}
			return err
		}, sagakit.MaxAttempts(2), sagakit.Timeout(300*time.Millisecond))
		r.start().publish(extended{ID: "before any SQL"}, extended{ID: "in a query"}, extended{ID: "in a query's loop"}, extended{ID: "after a statement"}, extended{ID: "in a view"})
		for i := range 50 {
			r.publish(totalled{fmt.Sprint(i), 1})
		}
		for _, failure := range r.awaitParked(5) {
			assert.Regexp(t, "took too long|had not returned after 300ms", failure.Error)
			assert.Equal(t, 2, failure.Attempts)
		}
		assert.Equal(t, 50, r.number("SELECT count(*) FROM notes"))
		assert.NotContains(t, r.log.String(), "cannot be used")
	})
}

func TestMessagesThatShareAUnitEachHaveTheirOwnTimeAndFailAlone(t *testing.T) {
	onFakeClock(t, func(t *testing.T, location string) {
		r := newRig(t, openStore(t, location), sagakit.Broker{})
		r.tallies = sagakit.Register(r.Engine, sagakit.MustDefine("tally",
			sagakit.StartOn(func(e opened) string { return e.ID }, func(*tally, *sagakit.Context, opened) {}),
			sagakit.On(func(e added) string { return e.ID }, func(s *tally, _ *sagakit.Context, e added) {
				time.Sleep(time.Duration(e.N) * 40 * time.Millisecond)
				s.Sum += e.N
			}),
		), sagakit.Timeout(500*time.Millisecond), sagakit.MaxAttempts(1))
		r.start().deliver(opened{ID: "a"})
		r.publish(slices.Insert(slices.Repeat([]sagakit.Message{added{"a", 1}}, 150), 100, sagakit.Message(added{"a", 1500}))...)
		time.Sleep(5 * time.Minute)
		assert.Equal(t, 150, r.tally("a").State.Sum)
		assert.Len(t, r.failures(), 1)
	})
}

func TestAHandlersConcurrencyAlsoBoundsTheRepliesOfCalls(t *testing.T) {
	onFakeClock(t, func(t *testing.T, location string) {
		r := newRig(t, openStore(t, location), sagakit.Broker{})
		var running atomic.Int64
		sagakit.Handle(r.Engine, "one at a time", func(*sagakit.Tx, totalled) error {
			assert.EqualValues(t, 1, running.Add(1))
			defer running.Add(-1)
			time.Sleep(time.Millisecond)
			return nil
		}, sagakit.Concurrency(1))
		sagakit.Call(r.Engine, "call", func(context.Context, sagakit.Delivery, added) ([]sagakit.Message, error) {
			return []sagakit.Message{totalled{}}, nil
		})
		r.start().publish(slices.Repeat([]sagakit.Message{added{}}, 30)...)
		r.settle()
	})
}

func TestAPatientStopUnderABacklogLeavesNothingInHand(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		for range 5 {
			r := newRig(t, openStore(t, location), sagakit.Broker{})
			var calls atomic.Int64
			sagakit.Call(r.Engine, "call", func(_ context.Context, d sagakit.Delivery, _ totalled) ([]sagakit.Message, error) {
				calls.Add(1)
				assert.False(t, d.Repeat)
				return nil, nil
			})
			r.publish(slices.Repeat([]sagakit.Message{totalled{}}, 1500)...)
			r.start()
			testkit.Eventually(t, "it is at work", func() bool { return calls.Load() > 0 })
			require.NoError(t, r.Stop(t.Context()))
			require.Zero(t, r.number("SELECT count(*) FROM sagakit_records WHERE holder <> 0"))
			r.close()
		}
	})
}

// holdLock locks rows from a transaction of the application's, until the function that it returns is called.
func holdLock(t *testing.T, location, query string) (release func()) {
	db, locked, released := openStore(t, location), make(chan struct{}), make(chan struct{})
	var holding sync.WaitGroup
	holding.Go(func() {
		assert.NoError(t, db.Update(t.Context(), func(tx store.Tx) error {
			tx.SetTimeout(testkit.Patience)
			_, err := tx.Exec(query + " FOR UPDATE")
			close(locked)
			<-released
			return err
		}))
	})
	<-locked
	return func() {
		close(released)
		holding.Wait()
		assert.NoError(t, db.Close())
	}
}

func TestALockedRowHoldsUpOnlyTheWorkThatNeedsIt(t *testing.T) {
	t.Parallel()
	location := testkit.Database(t, "postgres")
	r := newRig(t, openStore(t, location), sagakit.Broker{})
	r.tallies = sagakit.Register(r.Engine, tallies, sagakit.MaxAttempts(2), sagakit.Timeout(time.Second))
	sagakit.Handle(r.Engine, "counts", func(tx *sagakit.Tx, e totalled) error {
		_, err := tx.Exec("UPDATE notes SET n = n + 1 WHERE id = ?", e.ID)
		return err
	}, sagakit.MaxAttempts(2), sagakit.Timeout(time.Second))
	r.start().deliver(opened{ID: "locked", For: time.Hour}, opened{ID: "free", For: time.Hour})
	r.exec("INSERT INTO notes VALUES ('locked', 0), ('free', 0)")

	release := holdLock(t, location, "SELECT 1 FROM notes n, sagakit_records r WHERE n.id = 'locked' AND r.id = 'locked'")
	r.publish(totalled{ID: "locked"}, added{"locked", 1})
	for range 30 {
		r.publish(totalled{ID: "free"}, added{"free", 1})
	}
	parked := r.awaitParked(2)
	assert.Equal(t, [2]int{30, 30}, [2]int{r.tally("free").State.Sum, r.number("SELECT n FROM notes WHERE id = 'free'")})
	assert.NotRegexp(t, "cannot be used|lease", r.log.String())

	release()
	for _, failure := range parked {
		assert.Contains(t, failure.Error, "took too long")
		require.NoError(t, r.Retry(t.Context(), failure.Owner, failure.ID))
	}
	r.settle()
	assert.Equal(t, [2]int{1, 1}, [2]int{r.tally("locked").State.Sum, r.number("SELECT n FROM notes WHERE id = 'locked'")})
}

func TestACallThatIgnoresItsContextRunsOutOfAttemptsAndDoesNotHoldUpStop(t *testing.T) {
	onFakeClock(t, func(t *testing.T, location string) {
		r := newRig(t, openStore(t, location), sagakit.Broker{})
		sagakit.Handle(r.Engine, "note", func(tx *sagakit.Tx, e totalled) error { return note(tx, e.ID, 1) })
		var calls atomic.Int64
		deaf := func(context.Context, sagakit.Delivery, extended) ([]sagakit.Message, error) {
			calls.Add(1)
			time.Sleep(time.Minute)
			return []sagakit.Message{totalled{"too late", 1}}, nil
		}
		sagakit.Call(r.Engine, "limited", deaf, sagakit.Timeout(time.Second), sagakit.MaxAttempts(3), sagakit.Concurrency(1))
		sagakit.Call(r.Engine, "unlimited", deaf)
		r.start().publish(extended{ID: "a"})
		time.Sleep(15 * time.Second)
		assert.EqualValues(t, 3+1, calls.Load())
		assert.Contains(t, r.failures()[0].Error, "it had not returned after 1s")

		patience, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		began := time.Now()
		require.NoError(t, r.Stop(patience))
		assert.Less(t, time.Since(began), 4*time.Second)
		assert.Contains(t, r.log.String(), "stopped without the outcome of some work")
		time.Sleep(2 * time.Minute)
		assert.Equal(t, 1, r.number("SELECT count(*) FROM sagakit_records WHERE kind = 'Totalled'"), "of the one attempt that had not been given up")
	})
}

func TestWorkThatWasOnlyWaitingAtAStopIsNoRepeat(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		var repeats, calls atomic.Int64
		start := func(wait bool) *rig {
			r := newRig(t, openStore(t, location), sagakit.Broker{})
			sagakit.Call(r.Engine, "call", func(ctx context.Context, d sagakit.Delivery, _ totalled) ([]sagakit.Message, error) {
				if calls.Add(1); wait {
					<-ctx.Done()
				} else if d.Repeat {
					repeats.Add(1)
				}
				return nil, ctx.Err()
			}, sagakit.Concurrency(1))
			return r.start()
		}
		first := start(true)
		first.publish(totalled{}, totalled{}, totalled{})
		testkit.Eventually(t, "one has begun", func() bool { return calls.Load() == 1 })
		first.close()
		start(false).settle()
		assert.Equal(t, [2]int64{4, 1}, [2]int64{calls.Load(), repeats.Load()})
	})
}

// TestWorkThatKillsItsProcessIsParkedAndThoseBesideItAreNot runs itself as that process, again and again.
func TestWorkThatKillsItsProcessIsParkedAndThoseBesideItAreNot(t *testing.T) {
	const variable, died = "SAGAKIT_TEST_DATABASE", 3
	open := func(location string) *rig {
		r := newRig(t, openStore(t, location), sagakit.Broker{})
		sagakit.Handle(r.Engine, "note", func(tx *sagakit.Tx, e totalled) error { return note(tx, e.ID, 1) })
		sagakit.Call(r.Engine, "call", func(_ context.Context, _ sagakit.Delivery, e added) ([]sagakit.Message, error) {
			if e.ID == "poison" {
				os.Exit(died)
			}
			time.Sleep(50 * time.Millisecond)
			return []sagakit.Message{totalled{e.ID, 1}}, nil
		}, sagakit.MaxAttempts(4))
		return r
	}
	if location := os.Getenv(variable); location != "" {
		open(location).start().settle()
		return
	}
	t.Parallel()
	location := testkit.Database(t, "sqlite")
	r := open(location)
	r.publish(added{ID: "a"}, added{ID: "poison"}, added{ID: "b"})
	r.close()
	deaths := 0
	for ; deaths < 20; deaths++ {
		process := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		process.Env = append(os.Environ(), variable+"="+location)
		out, _ := process.CombinedOutput()
		if process.ProcessState.ExitCode() != died {
			require.True(t, strings.HasPrefix(string(out), "PASS"), "%s", out)
			break
		}
	}
	assert.Equal(t, 4, deaths)
	r = open(location)
	require.Len(t, r.failures(), 1)
	assert.Contains(t, r.failures()[0].Error, "the process died")
	assert.Equal(t, 2, r.number("SELECT count(*) FROM notes"))
}
