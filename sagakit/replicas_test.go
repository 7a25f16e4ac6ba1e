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

// deafStore commits a unit once and then loses the answer, as when a connection is cut at that moment.
type deafStore struct {
	store.Shared
	deaf atomic.Bool
}

type deafTx struct {
	store.Tx
	undos []func()
}

func (*deafTx) AfterCommit(func())        {}
func (tx *deafTx) AfterRollback(f func()) { tx.undos = append(tx.undos, f) }

func (s *deafStore) Update(ctx context.Context, fn func(store.Tx) error) error {
	if !s.deaf.Swap(false) {
		return s.Shared.Update(ctx, fn)
	}
	return errors.Join(store.ErrUnavailable, s.Shared.Update(ctx, func(tx store.Tx) error {
		deaf := &deafTx{Tx: tx}
		err := fn(deaf)
		for _, undo := range deaf.undos {
			undo()
		}
		return err
	}))
}

func TestAReplicaDoesNotMistakeANewSagaForAForgottenOneWithItsID(t *testing.T) {
	t.Parallel()
	location := testkit.Database(t, "postgres")
	here, there := newTallyRig(t, location), newTallyRig(t, location)
	require.NoError(t, here.Update(t.Context(), "old", func(tx *sagakit.Tx) error { return tx.Deliver(opened{ID: "a"}) }))
	here.deliver(extended{ID: "a"}, added{"a", 100})
	require.NoError(t, there.Update(t.Context(), "", func(tx *sagakit.Tx) error {
		_, err := tx.Forget("old")
		return err
	}))
	there.deliver(opened{ID: "a"}, extended{ID: "a"}, added{"a", 1})
	here.deliver(added{"a", 1})
	assert.Equal(t, 2, here.tally("a").State.Sum)
}

func TestAReplicaWhoseWriterStallsTakesNothingFromAHealthyOne(t *testing.T) {
	t.Parallel()
	location := testkit.Database(t, "postgres")
	call := func(ctx context.Context, job sagakit.Job[dial]) {
		if job.ID == "a" {
			<-ctx.Done()
		}
	}
	newDials(t, location, call).want("a", 1)
	stalled := newDials(t, location, call)
	version := func() int { return stalled.number("SELECT version FROM sagakit_records WHERE id = 'a'") }
	before := version()
	time.Sleep(200 * time.Millisecond) // lets the claims of its start pass
	require.NoError(t, stalled.Update(t.Context(), "", func(tx *sagakit.Tx) error {
		return stalled.worker.Change(tx, "b", func(job *sagakit.Job[dial]) error {
			job.Due = job.Now.Add(300 * time.Millisecond)
			return nil
		})
	}))

	// The claim of b shares a transaction, and so a snapshot of the leases, with a unit that outlasts a lease.
	var slow sync.WaitGroup
	require.NoError(t, stalled.db.Update(t.Context(), func(store.Tx) error {
		slow.Go(func() {
			_ = stalled.db.Update(t.Context(), func(tx store.Tx) (err error) { // on a busy machine it may time out
				for i := 0; i < 6 && err == nil; i++ {
					_, err = tx.Exec("SELECT pg_sleep(0.9)")
				}
				return err
			})
		})
		time.Sleep(600 * time.Millisecond)
		return nil
	}))
	slow.Wait()
	testkit.Eventually(t, "b is done", func() bool { return stalled.number("SELECT count(*) FROM notes") == 1 })
	assert.Equal(t, before, version())
}
