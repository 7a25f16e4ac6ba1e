package sagakit_test

import (
	"context"
	"errors"
	"fmt"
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

func TestReplicasShareDeadlinesAndEachTakesEffectOnce(t *testing.T) {
	t.Parallel()
	location := testkit.Database(t, "postgres")
	var replicas []*rig
	for range 3 {
		replicas = append(replicas, newTallyRig(t, location).start())
	}
	var senders sync.WaitGroup
	for _, r := range replicas {
		senders.Go(func() {
			for i := range 200 {
				assert.NoError(t, r.Publish(t.Context(), "", opened{ID: fmt.Sprint(i), For: time.Second}))
			}
		})
	}
	senders.Wait()
	r := replicas[0]
	testkit.Eventually(t, "every deadline has fired", func() bool { return r.number("SELECT count(DISTINCT id) FROM notes") == 200 })
	r.settle()
	assert.Equal(t, 200, r.number("SELECT count(*) FROM notes"))
}

func TestASlowCallKeepsItsLeaseAndACutOffReplicaGivesUpBeforeAnotherTakesOver(t *testing.T) {
	t.Parallel()
	location := testkit.Database(t, "postgres")
	cable := testkit.NewCable(t, location)
	var calling, takenOver atomic.Bool
	first := newDials(t, cable.URL, func(ctx context.Context, _ sagakit.Job[dial]) {
		calling.Store(true)
		<-ctx.Done()
		calling.Store(false)
	})
	first.want("a", 1)
	testkit.Eventually(t, "the call has begun", calling.Load)
	second := newDials(t, location, func(_ context.Context, job sagakit.Job[dial]) {
		assert.False(t, calling.Load())
		assert.True(t, job.Resumed)
		takenOver.Store(true)
	})
	time.Sleep(6 * time.Second) // longer than a lease
	require.False(t, takenOver.Load())

	cable.Cut()
	testkit.Eventually(t, "the other replica takes over", takenOver.Load)
	second.settle()
	cable.Mend()
	testkit.Eventually(t, "the first is back", func() bool { return first.Ping(t.Context()) == nil })
	first.publish(totalled{"b", 1})
	second.close()
	first.settle()
	assert.Equal(t, 2, first.number("SELECT count(*) FROM notes"))
}

// deafStore loses the answer to one commit that stores a record, as when a connection is cut at that moment.
type deafStore struct {
	store.Shared
	deaf atomic.Bool
}

func (s *deafStore) Reserve(n int) store.Store { return deafPool{s.Shared.Reserve(n), &s.deaf} }

type deafPool struct {
	store.Store
	deaf *atomic.Bool
}

type watchedTx struct {
	store.Tx
	wrote bool
}

func (tx *watchedTx) WriteAll(writes ...store.Write) error {
	tx.wrote = true
	return tx.Tx.WriteAll(writes...)
}

func (p deafPool) Update(ctx context.Context, fn func(store.Tx) error) error {
	watched := &watchedTx{}
	err := p.Store.Update(ctx, func(tx store.Tx) error {
		watched.Tx = tx
		return fn(watched)
	})
	if watched.wrote && p.deaf.Swap(false) {
		return errors.Join(store.ErrUnavailable, err)
	}
	return err
}

func TestAReplicaDoesNotMistakeANewSagaForAForgottenOneWithItsID(t *testing.T) {
	t.Parallel()
	location := testkit.Database(t, "postgres")
	here, there := newTallyRig(t, location), newTallyRig(t, location)
	require.NoError(t, here.Update(t.Context(), "old", func(tx *sagakit.Tx) error { return tx.Deliver(opened{ID: "a"}) }))
	here.deliver(extended{ID: "a"}, added{"a", 100})
	there.exec("DELETE FROM sagakit_records WHERE flow = 'old'")
	there.deliver(opened{ID: "a"}, extended{ID: "a"}, added{"a", 1})
	here.deliver(added{"a", 1})
	assert.Equal(t, 2, here.tally("a").State.Sum)
}

func TestNoLoadOfSlowTransactionsAndViewsDelaysALeaseOrOtherWork(t *testing.T) {
	t.Parallel()
	location := testkit.WithQuery(t, testkit.Database(t, "postgres"), "pool_max_conns", "2")
	var calls, cancelled atomic.Int64
	call := func(ctx context.Context, job sagakit.Job[dial]) {
		calls.Add(1)
		<-ctx.Done()
		cancelled.Add(1)
	}
	loaded := newDials(t, location, call)
	loaded.want("a", 1)
	testkit.Eventually(t, "the call has begun", func() bool { return calls.Load() == 1 })
	newDials(t, location, call)

	var slow, begun sync.WaitGroup
	var ended atomic.Int64
	for range 2 { // every connection of each pool, for longer than a lease
		begun.Add(1)
		slow.Go(func() {
			defer ended.Add(1)
			assert.NoError(t, loaded.db.Update(t.Context(), func(tx store.Tx) error {
				tx.SetTimeout(time.Minute)
				begun.Done()
				_, err := tx.Exec("SELECT pg_sleep(7)")
				return err
			}))
		})
		slow.Go(func() { assert.Equal(t, 1, loaded.number("SELECT 1 FROM pg_sleep(7)")) })
	}
	begun.Wait()
	loaded.deliver(opened{ID: "b", For: time.Hour}, added{"b", 1})
	assert.Zero(t, ended.Load(), "a saga has had to wait for a connection")
	slow.Wait()
	assert.Equal(t, [2]int64{1, 0}, [2]int64{calls.Load(), cancelled.Load()})
}

func TestADeadReplicasWorkIsTakenOverAfterTheClockHasGoneBack(t *testing.T) {
	t.Parallel()
	location := testkit.Database(t, "postgres")
	cable := testkit.NewCable(t, location)
	var calling atomic.Bool
	dying := newDials(t, cable.URL, func(ctx context.Context, _ sagakit.Job[dial]) {
		calling.Store(true)
		<-ctx.Done()
	})
	dying.want("a", 1)
	testkit.Eventually(t, "the call has begun", calling.Load)
	surviving := newDials(t, location, func(context.Context, sagakit.Job[dial]) {})
	time.Sleep(500 * time.Millisecond) // a sweep sees the clock as it was

	cable.Cut()
	surviving.ahead.Store(int64(-time.Hour))
	testkit.Eventually(t, "the job is done", func() bool { return surviving.number("SELECT count(*) FROM notes") == 1 })
	assert.Contains(t, surviving.log.String(), "the clock has gone back")
}

func TestConnectionsThatHaveGoneSilentAreReplaced(t *testing.T) {
	t.Parallel()
	cable := testkit.NewCable(t, testkit.Database(t, "postgres"))
	r := newTallyRig(t, cable.URL).start()
	r.publish(totalled{"before", 1})
	r.awaitNotes(1)
	cable.Silence()
	testkit.Eventually(t, "it takes work again", func() bool { return r.Publish(t.Context(), "", totalled{"after", 1}) == nil })
	testkit.Eventually(t, "it has done the work", func() bool {
		var n int
		return r.View(t.Context(), func(db store.Reader) error { return db.QueryRow("SELECT count(*) FROM notes").Scan(&n) }) == nil && n == 2
	})
	assert.Regexp(t, `(?s)the store cannot be used.*the store is back`, r.log.String())
}
