package queue

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/unit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Step stores a task's outcome. It gets the record as it is by then, out of this engine's hands, and must save or remove it.
type Step func(*Tx, records.Record) error

// Outcome is how a task is to end.
type Outcome struct {
	Task *Task
	Step Step
	// Otherwise ends the task if Step fails or hangs. The default stores the failure.
	Otherwise func(cause error)
}

// Complete ends a task by running step.
func (t *Task) Complete(step Step) { t.lane.Complete([]Outcome{{Task: t, Step: step}}, nil) }

// Fail ends a task whose attempt went wrong before it reached the store.
func (t *Task) Fail(cause error) { t.Complete(t.failure(cause)) }

// Complete ends tasks in one unit of work, under this lane's limits. If that fails each is tried on its own.
// published, if set, is called as soon as another unit could build on that one.
func (l *Lane) Complete(outcomes []Outcome, published func()) {
	err := l.commit(outcomes, published)
	switch o := outcomes[0]; {
	case err == nil:
	case len(outcomes) > 1 && !errors.Is(err, store.ErrUnavailable):
		var each sync.WaitGroup
		for _, o := range outcomes {
			each.Go(func() { l.Complete([]Outcome{o}, nil) })
		}
		each.Wait()
	case errors.Is(err, store.ErrUnavailable):
		for _, o := range outcomes {
			o.Task.giveUp(err)
		}
	case o.Otherwise != nil:
		o.Otherwise(err)
	default:
		l.storeFailure(o, err)
	}
}

// storeFailure goes back to the outcome itself if even the failure cannot be stored in time: then someone has locked
// the task's own record, which is no fault of the task's.
func (l *Lane) storeFailure(o Outcome, cause error) {
	for cause != nil {
		err := l.commit([]Outcome{{Task: o.Task, Step: o.Task.failure(cause)}}, nil)
		if err == nil {
			return
		}
		if !errors.Is(err, store.ErrTimeout) || l.queue.life.Err() != nil {
			o.Task.giveUp(err)
			return
		}
		cause = l.commit([]Outcome{o}, nil)
	}
}

func (t *Task) giveUp(cause error) {
	t.lane.queue.config.Logger.Error("cannot store an outcome; the work is tried again, at the latest by the next start", "owner", t.lane.name, "flow", t.Record.Flow, "error", cause)
	t.lane.finish(t, false)
}

// commit outlasts an outage of the store, because forgetting the outcome of an outside call would repeat the call.
func (l *Lane) commit(outcomes []Outcome, published func()) error {
	for _, o := range outcomes {
		if len(outcomes) > 1 { // nothing says which of them hangs
			o.Task.watch.onOverdue(func(error) { l.Complete([]Outcome{o}, nil) })
		} else {
			o.Task.watch.onOverdue(o.Otherwise)
		}
	}
	clock := func(limit time.Duration) {
		for _, o := range outcomes {
			o.Task.watch.allow(limit)
		}
	}
	return l.queue.Persist(unit.Options{Share: l.share, Timeout: l.limits.TxTimeout, Clock: clock, Published: published}, func(tx *Tx) error {
		for i, o := range outcomes {
			if i > 0 {
				tx.RestartClock()
			}
			if err := o.Task.conclude(tx, o.Step); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *Task) conclude(tx *Tx, step Step) error {
	succeeded := false
	tx.AfterCommit(func() { t.lane.finish(t, succeeded) })
	record, mine, err := t.reload(tx)
	if !mine {
		return err
	}
	tx.Trace = t.lane.queue.TraceOf(t.Context)
	record.Crashes, record.Attempts = 0, record.Attempts+1
	if err := step(tx, record); err != nil || tx.Kept(record.Ref) != nil {
		return err
	}
	record, err = tx.Load(record.Ref, nil)
	succeeded = record.Priority != records.Retry
	return err
}

// reload returns the task's record without its holder. It is no longer the task's if it is gone or taken over, or if an
// earlier try committed and its answer was lost.
func (t *Task) reload(tx *Tx) (record records.Record, mine bool, err error) {
	t.lane.mu.Lock()
	latest := t.latest
	t.lane.mu.Unlock()
	record, err = tx.Load(t.Record.Ref, latest)
	mine = err == nil && record.Holder == t.Record.Holder && record.Attempts == t.Record.Attempts
	record.Holder, tx.Flow, tx.Background = 0, record.Flow, t.background
	return record, mine, err
}

// HandBack returns a record to the store with no attempt made, so that it does not look like the victim of a crash.
func (t *Task) HandBack() {
	err := t.lane.queue.Persist(unit.Options{}, func(tx *Tx) error {
		tx.AfterCommit(func() { t.lane.finish(t, true) })
		record, mine, err := t.reload(tx)
		if mine {
			tx.Trace = record.Trace
			tx.Save(record)
		}
		return err
	})
	if err != nil { // it stays in this engine's name, and is taken up like one that a crash has left
		t.lane.finish(t, true)
	}
}

func (t *Task) failure(cause error) Step {
	if limit := context.Cause(t.Context); errors.Is(cause, context.Canceled) && errors.Is(limit, ErrOverdue) {
		cause = limit
	}
	if errors.Is(cause, fault.ErrNotItsTurn) {
		return t.askAgainLater
	}
	if fault.IsEarly(cause) && !fault.IsPermanent(cause) {
		return t.postponement(cause)
	}
	return func(tx *Tx, record records.Record) error {
		record.Failures += t.Record.Crashes + 1
		record.Error = fault.Text(cause)
		record.Due = DueAt(tx.Now.Add(max(t.lane.queue.config.Backoff(record.Failures), fault.PauseAfter(cause))))
		if record.Priority != records.Routine {
			record.Priority = records.Retry
		}
		if t.isLastFailure(record.Failures, cause) {
			return t.lane.giveUpOn(tx, record)
		}
		if t.Record.Failures == 0 {
			tx.warn("work failed and will be tried again", record)
		}
		tx.Save(record)
		return nil
	}
}

func (t *Task) askAgainLater(tx *Tx, record records.Record) error {
	record.Due = DueAt(tx.Now.Add(t.lane.queue.config.Backoff(int(record.Attempts))))
	tx.Save(record)
	return nil
}

// postponement lists the work among the failures, so that it is seen. Any replica may take it next.
func (t *Task) postponement(cause error) Step {
	return func(tx *Tx, record records.Record) error {
		if record.Error = fault.Text(cause); record.Failures == 0 {
			record.Failures = 1
			tx.warn("work waits for something that can deal with it", record)
		}
		record.Due, record.Priority = DueAt(tx.Now.Add(t.lane.queue.config.Backoff(int(record.Attempts)))), records.Retry
		tx.Save(record)
		return nil
	}
}

// giveUpOn parks work that has failed for good, unless something takes the news in a person's place.
func (l *Lane) giveUpOn(tx *Tx, record records.Record) error {
	if l.limits.Report != nil {
		if taken, err := l.limits.Report(tx, record); taken || err != nil {
			return err
		}
	}
	tx.Park(record)
	return nil
}

func (t *Task) isLastFailure(failures int, cause error) bool {
	limit := t.lane.limits.MaxAttempts
	cutShort := errors.Is(cause, context.Canceled) && t.term.ctx.Err() != nil // by a stop, which is not the work's fault
	return fault.IsPermanent(cause) || limit > 0 && failures >= limit && !cutShort
}
