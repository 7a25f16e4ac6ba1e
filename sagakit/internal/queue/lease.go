package queue

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// On a shared store, one lease covers all the records that an engine holds. It stops working on them a little
// before the others may take them over. Both sides count by their own monotonic clocks.
const (
	renewEvery  = 500 * time.Millisecond
	leaseLength = 5 * time.Second
	leaseMargin = time.Second
)

// term is an unbroken spell in which the engine may hold records. After a lapse it begins another, and its
// own earlier records are taken over like a dead replica's.
type term struct {
	id     int64
	ctx    context.Context // of its outside calls
	cancel context.CancelFunc
	until  atomic.Int64 // by sinceStart; 0 before the lease is first stored
}

var processStart = time.Now()

func sinceStart() time.Duration { return time.Since(processStart) }

func (q *Queue) newTerm() *term {
	t := &term{id: 1 + rand.Int64N(math.MaxInt64)}
	t.ctx, t.cancel = context.WithCancel(q.life)
	return t
}

func (t *term) lapsed() bool {
	until := t.until.Load()
	return until != 0 && int64(sinceStart()) >= until
}

func (q *Queue) holder() int64 { return q.term.Load().id }

// active reports whether the engine may begin work.
func (q *Queue) active() bool {
	t := q.term.Load()
	return q.running.Load() && (!q.shared || t.until.Load() != 0 && !t.lapsed())
}

// keepLease has a goroutine and a connection to itself, and writes one small row, so that no load delays it.
func (q *Queue) keepLease() {
	ticker := time.NewTicker(renewEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-q.life.Done():
			return
		}
		if err := q.renew(); q.life.Err() == nil {
			q.units.Outage.Note(err)
		}
	}
}

func (q *Queue) renew() error {
	t, began := q.term.Load(), sinceStart()
	err := q.leases.Update(q.life, func(tx store.Tx) error { return records.Beat(tx, t.id) })
	if err == nil && !t.lapsed() { // otherwise another replica may have begun to take over
		t.until.Store(int64(began + leaseLength - leaseMargin))
	}
	return err
}

func (q *Queue) endLapsedTerm() {
	old := q.term.Load()
	if !old.lapsed() {
		return
	}
	q.term.Store(q.newTerm())
	old.cancel()
	for _, l := range q.lanes {
		l.dropWaiting()
	}
	q.config.Logger.Warn("the lease could not be renewed; work pauses until the store is back")
}

// resign lets the other replicas take over at once. If it fails, they do when the lease runs out.
func (q *Queue) resign() {
	if !q.shared || q.units.Outage.Err() != nil {
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		_ = q.leases.Update(context.Background(), func(tx store.Tx) error { return records.Resign(tx, q.holder()) })
	}()
	select {
	case <-done:
	case <-time.After(leaseMargin):
	}
}

func isOutage(err error) bool {
	return errors.Is(err, store.ErrUnavailable) || errors.Is(err, context.Canceled)
}
