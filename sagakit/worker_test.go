package sagakit_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// dial is a job: the worker turns something outside to the wanted value.
type dial struct{ Wanted, Set int }

type dials struct {
	*rig
	worker *sagakit.Worker[dial]
}

func newDials(t *testing.T, location string, turn func(context.Context, sagakit.Job[dial])) dials {
	r := newTallyRig(t, location)
	worker := sagakit.NewWorker(r.Engine, "dials", func(ctx context.Context, tried sagakit.Job[dial]) sagakit.Change[dial] {
		turn(ctx, tried)
		return func(job *sagakit.Job[dial]) error {
			if job.State.Set = tried.State.Wanted; job.State.Set == job.State.Wanted {
				job.Due = time.Time{}
				job.Publish(totalled{job.ID, job.State.Set})
			}
			return nil
		}
	})
	return dials{r.start(), worker}
}

func (d dials) want(id string, values ...int) {
	assert.NoError(d.t, d.Update(d.t.Context(), "", func(tx *sagakit.Tx) error {
		for _, value := range values {
			err := d.worker.Change(tx, id, func(job *sagakit.Job[dial]) error {
				job.State.Wanted, job.Due = value, job.Now
				return nil
			})
			if err != nil {
				return err
			}
		}
		return nil
	}))
}

func TestAJobIsAttendedToOnceAtATimeAndEndsAtWhatWasLastWanted(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		var busy atomic.Bool
		var last atomic.Int64
		d := newDials(t, location, func(_ context.Context, job sagakit.Job[dial]) {
			assert.False(t, busy.Swap(true))
			assert.Positive(t, job.State.Wanted, "only a unit's last change is seen")
			assert.False(t, job.Resumed)
			last.Store(int64(job.State.Wanted))
			time.Sleep(time.Millisecond)
			busy.Store(false)
		})
		for i := 1; i <= 100; i++ {
			d.want("a", -1, i)
		}
		d.settle()
		assert.EqualValues(t, 100, last.Load())
	})
}

func TestAChangeInterruptsACallThatHangsAlsoFromAnotherReplica(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		hanging := make(chan struct{})
		turn := func(ctx context.Context, job sagakit.Job[dial]) {
			if job.State.Wanted == 1 {
				close(hanging)
				<-ctx.Done()
			}
		}
		d := newDials(t, location, turn)
		d.want("a", 1)
		<-hanging
		if strings.HasPrefix(location, "postgres://") {
			d = newDials(t, location, turn)
		}
		d.want("a", 2)
		d.settle()
		assert.Equal(t, 2, d.number("SELECT n FROM notes"))
	})
}

func TestAnOutcomeWhoseCommitWentUnansweredIsAppliedOnce(t *testing.T) {
	t.Parallel()
	db := &deafStore{Shared: openStore(t, testkit.Database(t, "postgres")).(store.Shared)}
	r := newRig(t, db, sagakit.Broker{})
	var attempts atomic.Int64
	counter := sagakit.NewWorker(r.Engine, "counter", func(context.Context, sagakit.Job[int]) sagakit.Change[int] {
		db.deaf.Store(attempts.Add(1) == 1)
		return func(job *sagakit.Job[int]) error {
			if job.State++; job.State == 3 {
				job.Due = time.Time{}
			}
			return nil
		}
	})
	require.NoError(t, r.start().Update(t.Context(), "", func(tx *sagakit.Tx) error {
		return counter.Create(tx, "a", func(job *sagakit.Job[int]) error { job.Due = job.Now; return nil })
	}))
	r.settle()
	assert.EqualValues(t, 3, attempts.Load())
}
