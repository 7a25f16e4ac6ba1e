package sagakit

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// maxCounted keeps Backlog quick however much is waiting.
const maxCounted = 10_000

// Backlog is the due work of one saga, handler or worker.
type Backlog struct {
	Name string
	// Due counts the work whose time has come, in flight or not. It stops at 10,000.
	Due int
	// Lag is how long ago the oldest of it fell due.
	Lag      time.Duration
	InFlight int // in this process
	Paused   bool
}

// Backlogs reports on every saga, handler and worker, by name. A saga's own entry is its deadlines;
// its messages are under "<name>.inbox", and those that wait for the broker under "sagakit.outbox".
func (e *Engine) Backlogs(ctx context.Context) (backlogs []Backlog, err error) {
	err = e.store.View(ctx, func(db store.Reader) error {
		now := e.Now()
		for _, name := range slices.Sorted(maps.Keys(e.lanes)) {
			count, oldest, err := records.CountDue(db, name, now.UnixMilli(), maxCounted)
			if err != nil {
				return err
			}
			l := e.lanes[name]
			l.mu.Lock()
			b := Backlog{Name: name, Due: count, InFlight: l.inFlight, Paused: l.paused.Load()}
			l.mu.Unlock()
			if count > 0 {
				b.Lag = now.Sub(fromMillis(oldest))
			}
			backlogs = append(backlogs, b)
		}
		return nil
	})
	return backlogs, err
}

// NextDue returns when the first work of the saga, handler or worker with that name is due, or zero if it has none.
func NextDue(db store.Reader, name string) (time.Time, error) {
	due, err := records.NextDue(db, name, 0)
	return fromMillis(due), err
}

// Pause stops, or with false resumes, the work of the saga, handler or worker with that name. What is under way
// finishes. The setting is stored, so it outlasts a restart and reaches every replica.
func (e *Engine) Pause(ctx context.Context, name string, paused bool) error {
	if e.lanes[name] == nil {
		return fmt.Errorf("nothing is registered as %q", name)
	}
	return e.update(ctx, func(tx *Tx) error {
		if err := records.SetPaused(tx, name, paused); err != nil {
			return err
		}
		return tx.obeyPauses()
	})
}

func (tx *Tx) obeyPauses() error {
	paused, err := records.Paused(tx)
	tx.AfterCommit(func() {
		for name, l := range tx.engine.lanes {
			l.paused.Store(slices.Contains(paused, name))
		}
	})
	return err
}

// Forget deletes a flow's sagas, jobs and history, unless any of its work is waiting or has failed.
// It reports whether it did. Its sagas must have ended; a repeat of their first message would start them anew.
func (tx *Tx) Forget(flow string) (bool, error) {
	found, err := records.InFlow(tx, flow)
	if err != nil || slices.ContainsFunc(found, func(r records.Record) bool { return r.Due > 0 || r.Failures > 0 }) {
		return false, err
	}
	for _, record := range found {
		if err := tx.remove(record); err != nil {
			return false, err
		}
	}
	return true, records.DeleteChapters(tx, flow)
}

// Wakes returns when each saga, job and message of a flow is next due, by the name of its owner.
func (e *Engine) Wakes(ctx context.Context, flow string) (map[string]time.Time, error) {
	wakes := map[string]time.Time{}
	return wakes, e.store.View(ctx, func(db store.Reader) error {
		found, err := records.InFlow(db, flow)
		for _, record := range found {
			if record.Due > 0 {
				wakes[record.Owner] = fromMillis(record.Due)
			}
		}
		return err
	})
}

// Ping reports whether the store takes writes.
func (e *Engine) Ping(ctx context.Context) error {
	row := int64(1)
	if e.shared {
		row = e.holder() // so that no replica waits for another's ping
	}
	return e.update(ctx, func(tx *Tx) error { return records.Touch(tx, row, tx.now.UnixMilli()) })
}
