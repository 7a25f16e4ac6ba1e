package sagakit

import (
	"context"
	"fmt"
	"math"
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
	// Unserved is set if no running engine has this name, as after a rename. Its work is kept until one does.
	Unserved bool
}

// Backlogs reports on every saga, handler and worker by name, and then on those that are unserved.
// A saga's own entry is its deadlines;
// its messages are under "<name>.inbox", and those that wait for the broker under "sagakit.outbox".
func (e *Engine) Backlogs(ctx context.Context) (backlogs []Backlog, err error) {
	err = e.store.View(ctx, func(db store.Reader) error {
		unserved, err := e.queue.Unserved(db)
		if err != nil {
			return err
		}
		now, names := e.Now(), append(e.queue.Names(), unserved...)
		dues, err := records.NextDues(db, 0, names...)
		if err != nil {
			return err
		}
		for _, name := range names {
			b := Backlog{Name: name, Unserved: true}
			if lane := e.queue.Lane(name); lane != nil {
				b = Backlog{Name: name, InFlight: lane.InFlight(), Paused: lane.Paused()}
			}
			if oldest := fromMillis(dues[name].First()); !oldest.IsZero() && !oldest.After(now) {
				b.Lag = now.Sub(oldest)
				if b.Due, err = records.CountDue(db, name, now.UnixMilli(), maxCounted); err != nil {
					return err
				}
			}
			backlogs = append(backlogs, b)
		}
		return nil
	})
	return backlogs, err
}

// NextDue returns when the first work of the saga, handler or worker with that name is due, or zero if it has none.
func NextDue(db store.Reader, name string) (time.Time, error) {
	if err := flush(db); err != nil {
		return time.Time{}, err
	}
	dues, err := records.NextDues(db, 0, name)
	return fromMillis(dues[name].First()), err
}

// Waiting counts, up to 10,000, the jobs or messages of that name and priority, whether they are due now or later.
func Waiting(db store.Reader, name string, priority Priority) (int, error) {
	if err := flush(db); err != nil {
		return 0, err
	}
	return records.CountOpen(db, name, records.Priority(priority), maxCounted)
}

// Pause stops, or with false resumes, the work of the saga, handler or worker with that name. What is under way
// finishes. The setting is stored, so it outlasts a restart and reaches every replica.
func (e *Engine) Pause(ctx context.Context, name string, paused bool) error {
	lane := e.queue.Lane(name)
	if lane == nil {
		return fmt.Errorf("nothing is registered as %q", name)
	}
	return e.queue.Pause(ctx, lane, paused)
}

// Forget deletes a flow's sagas, jobs and history, unless any of its work is waiting or has failed, or one of its sagas
// has not ended. It reports whether it did. A repeat of a saga's first message would then start it anew.
func (tx *Tx) Forget(flow string) (bool, error) { return tx.forget(flow, math.MaxInt64) }

// isSaga goes by the owner too, because a job of an earlier format has a stage if its state looked like a saga's.
func (e *Engine) isSaga(r records.Record) bool {
	isOwner := func(s *Sagas) bool { return s.name == r.Owner }
	return r.Stage != "" && (e.queue.Lane(r.Owner) == nil || slices.ContainsFunc(e.sagas, isOwner))
}

// forget also spares a flow with a saga that has changed after a time.
func (tx *Tx) forget(flow string, changedBy int64) (bool, error) {
	isLive := func(r records.Record) bool {
		return r.Due > 0 || r.Failures > 0 || tx.engine.isSaga(r) && (!r.Stage.Ended() || r.Changed > changedBy)
	}
	if err := flush(tx); err != nil {
		return false, err
	}
	found, err := records.InFlow(tx, flow)
	if err != nil || slices.ContainsFunc(found, isLive) {
		return false, err
	}
	for _, record := range found {
		if !tx.work.Adopt(record) {
			return false, store.ErrConflict
		}
		tx.work.Remove(record.Ref)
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
