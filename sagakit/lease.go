package sagakit

import (
	"context"
	"math"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// On a shared store, one lease covers all the records that an engine holds. It stops working on them a little
// before the others may take them over.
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
	until  atomic.Int64 // since processStart; 0 before the lease is first stored
}

var processStart = time.Now()

func (e *Engine) newTerm() *term {
	t := &term{id: 1 + rand.Int64N(math.MaxInt64)}
	t.ctx, t.cancel = context.WithCancel(e.calls)
	if !e.shared {
		t.until.Store(math.MaxInt64)
	}
	return t
}

func (e *Engine) holder() int64 { return e.term.Load().id }

// active reports whether the engine may begin work.
func (e *Engine) active() bool {
	return e.running.Load() && (!e.shared || int64(time.Since(processStart)) < e.term.Load().until.Load())
}

func (e *Engine) endLapsedTerm() {
	old := e.term.Load()
	if until := old.until.Load(); until == 0 || int64(time.Since(processStart)) < until || !e.term.CompareAndSwap(old, e.newTerm()) {
		return
	}
	old.cancel()
	for _, l := range e.lanes {
		l.dropWaiting()
	}
	e.config.Logger.Warn("the lease could not be renewed; work pauses until the store is back")
}

// renew extends the lease, and catches up with what other replicas did: they may have changed records that this
// one holds, or left work that is due.
func (e *Engine) renew() error {
	t, began := e.term.Load(), time.Since(processStart)
	return e.update(e.calls, func(tx *Tx) error {
		if err := records.RenewLease(tx, t.id, tx.now.Add(leaseLength).UnixMilli()); err != nil {
			return err
		}
		if err := tx.obeyPauses(); err != nil {
			return err
		}
		held, err := records.HeldBy(tx, t.id)
		tx.AfterCommit(func() {
			if until := t.until.Load(); until != 0 && int64(time.Since(processStart)) >= until {
				return // too late: another replica may have begun to take over
			}
			t.until.Store(int64(began + leaseLength - leaseMargin))
			for _, record := range held {
				if l := e.lanes[record.Owner]; l != nil {
					l.offer(&record, true)
				}
			}
			for _, l := range e.lanes {
				l.setNextDue(0)
			}
		})
		return err
	})
}

// resign lets the other replicas take over at once. If it fails, they do when the lease runs out.
func (e *Engine) resign() {
	_ = e.update(context.Background(), func(tx *Tx) error { return records.EndLeases(tx, e.holder(), tx.now.Add(-time.Hour).UnixMilli()) })
}
