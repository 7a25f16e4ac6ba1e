// Package queue turns due records into running tasks.
//
// Each owner of records has a [Lane], which bounds its work and decides what goes next (lane.go, room.go). A record that
// is due when it is saved goes to its lane straight from memory; any other waits in the store until the lane claims it
// (claim.go). A [Task] ends by storing its outcome or its failure (task.go). On a shared store a lease says which records
// are in whose hands (lease.go, peers.go).
package queue

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-co-op/gocron/v2"
	"go.opentelemetry.io/otel/trace"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/unit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Config is what a queue needs. Only Tracer may be left out.
type Config struct {
	Now       func() time.Time
	Backoff   func(failures int) time.Duration
	TxTimeout time.Duration
	Logger    *slog.Logger
	Tracer    trace.Tracer
}

// Queue is the lanes of one engine. Add them all, then call Start.
type Queue struct {
	config Config
	units  *unit.Runner
	lanes  map[string]*Lane

	shared         bool
	claims, leases store.Store
	term           atomic.Pointer[term]
	peers          peers
	roster         roster
	suspects       suspects
	pauses         sync.Mutex // orders readings of the stored pauses
	lastDemand     atomic.Int64
	lastSweep      time.Time

	scheduler gocron.Scheduler
	running   atomic.Bool
	busy      sync.WaitGroup
	life      context.Context // ends when Stop runs out of patience
	abort     context.CancelFunc
}

// New returns a queue that stores work at once, and runs none until Start.
func New(db store.Store, config Config) *Queue {
	q := &Queue{config: config, units: unit.NewRunner(db, config.TxTimeout, config.Logger), lanes: map[string]*Lane{}, claims: db}
	if shared, ok := db.(store.Shared); ok {
		q.shared, q.claims, q.leases = true, shared.Reserve(2), shared.Reserve(1)
	}
	q.roster.byKind = map[string][]string{}
	q.life, q.abort = context.WithCancel(context.Background())
	q.term.Store(q.newTerm())
	return q
}

// AddLane has begin called for each of an owner's due records. begin must not block, and must lead to the task's end.
func (q *Queue) AddLane(name string, limits Limits, begin func(*Task)) *Lane {
	if _, taken := q.lanes[name]; taken || name == "" || q.scheduler != nil {
		panic(fmt.Sprintf("sagakit: cannot register %q: names must be unique, and given before Start", name))
	}
	q.lanes[name] = newLane(q, name, limits, begin)
	return q.lanes[name]
}

// Lane returns the lane of that name, or nil.
func (q *Queue) Lane(name string) *Lane { return q.lanes[name] }

// Names lists the lanes in order.
func (q *Queue) Names() []string { return slices.Sorted(maps.Keys(q.lanes)) }

// Start begins the work, first that which an earlier run left. It calls ready just before.
func (q *Queue) Start(ready func() error) (err error) {
	if q.scheduler, err = q.newScheduler(); err != nil {
		return err
	}
	if q.shared {
		err = q.renew()
	}
	for _, prepare := range []func() error{q.enrol, q.warnOfUnserved, q.readPausesAndDues, ready} {
		if err == nil {
			err = prepare()
		}
	}
	if err != nil {
		return errors.Join(err, q.shutDown())
	}
	if q.running.Store(true); q.shared {
		go q.keepLease()
	}
	q.scheduler.Start()
	return nil
}

// Running is true from Start until Stop is called.
func (q *Queue) Running() bool { return q.running.Load() }

// Life ends when Stop has run out of patience, or has returned.
func (q *Queue) Life() context.Context { return q.life }

// Stop takes no more work and waits for what is under way. When ctx ends it cancels the calls that remain, and soon
// afterwards leaves behind any that have not returned.
func (q *Queue) Stop(ctx context.Context) error {
	if !q.running.Swap(false) {
		return nil
	}
	idle := make(chan struct{})
	go func() {
		defer close(idle)
		for q.handBackWaiting(); ; { // what is under way may still bring more
			q.busy.Wait()
			if q.units.AwaitHooks(); !q.handBackWaiting() {
				return
			}
		}
	}()
	select {
	case <-idle:
	case <-ctx.Done():
	}
	q.abort()
	select {
	case <-idle:
		q.resign()
	case <-time.After(grace):
		q.config.Logger.Warn("stopped without the outcome of some work, which the next start tries again")
	}
	return q.shutDown()
}

func (q *Queue) handBackWaiting() (found bool) {
	for _, l := range q.lanes {
		for _, t := range l.dropWaiting() {
			found = true
			q.busy.Go(t.HandBack)
		}
	}
	return found
}

func (q *Queue) shutDown() error {
	q.abort()
	if err := q.scheduler.Shutdown(); !errors.Is(err, gocron.ErrStopJobsTimedOut) { // one may be waiting for a store that is gone
		return err
	}
	return nil
}

// Now returns the time by the clock that due times follow, to the millisecond.
func (q *Queue) Now() time.Time { return time.UnixMilli(q.config.Now().UnixMilli()).UTC() }

// Ping reports whether the store takes writes.
func (q *Queue) Ping() error { return q.units.Ping() }

// Pause stops, or resumes, a lane on every replica.
func (q *Queue) Pause(ctx context.Context, l *Lane, paused bool) error {
	err := q.Update(ctx, unit.Options{Acknowledged: true}, func(tx *Tx) error { return records.SetPaused(tx, l.name, paused) })
	if err == nil {
		q.pauses.Lock()
		defer q.pauses.Unlock()
		l.paused.Store(paused)
	}
	return err
}

// Persist is Update for work that must outlast an outage of the store. It gives up only when the queue has stopped.
func (q *Queue) Persist(o unit.Options, fn func(*Tx) error) error {
	for {
		if err := q.Update(context.Background(), o, fn); !errors.Is(err, store.ErrUnavailable) || !fault.Pause(q.life) {
			return err
		}
	}
}
