package sagakit

import (
	"context"
	"fmt"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/group"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Job is a worker's stored conversation with an outside system about one thing.
type Job[T any] struct {
	ID    string
	State T
	// Now is the time of the change that is being made.
	Now time.Time
	// Due is when the worker next attends to the job; zero is never.
	Due time.Time
	// New is set when the job has not been stored before.
	New bool
	// Resumed is set when an attempt may have begun without its outcome being stored, as after a crash.
	Resumed bool

	events  []Message
	entries []Entry
}

// Publish announces events once the change is stored.
func (j *Job[T]) Publish(events ...Message) { j.events = append(j.events, events...) }

// Record adds m to the history, without sending it anywhere.
func (j *Job[T]) Record(entryType EntryType, m Message) {
	j.entries = append(j.entries, entryFor(entryType, m))
}

// Change edits a job. It may run more than once, and must do no I/O.
type Change[T any] func(*Job[T]) error

// Worker attends to jobs when they are due, never to one job twice at a time.
type Worker[T any] struct {
	lane    *lane
	attempt func(context.Context, Job[T]) Change[T]
}

// NewWorker registers a worker. attempt does the outside I/O for a due job, which it must not alter, and returns
// the change that records its outcome and sets Due. That change gets the job as it is by then.
// If another change alters the state and makes the job due meanwhile, the context of attempt ends 2 s later.
func NewWorker[T any](e *Engine, name string, attempt func(context.Context, Job[T]) Change[T], opts ...Option) *Worker[T] {
	w := &Worker[T]{attempt: attempt}
	w.lane = e.addLane(name, optionsOf(opts), func(t *task) {
		t.ctx, t.cancel = context.WithCancel(t.ctx)
		e.pool.run(func() { w.attend(t) })
	})
	return w
}

// Create is Change for a job that is unlikely to exist yet, which saves a read.
func (w *Worker[T]) Create(tx *Tx, id string, change Change[T]) error {
	return w.change(tx, id, true, change)
}

// Change edits the job with that id, and creates it if need be.
func (w *Worker[T]) Change(tx *Tx, id string, change Change[T]) error {
	return w.change(tx, id, false, change)
}

// Load returns the job with that id as it is stored. New is set if there is none.
func (w *Worker[T]) Load(ctx context.Context, id string) (job *Job[T], err error) {
	err = w.lane.engine.store.View(ctx, func(db store.Reader) error {
		record, err := records.Get(db, records.Ref{Owner: w.lane.name, ID: id})
		if err == nil {
			job, err = openJob[T](record, record.Resumed)
		}
		return err
	})
	return job, err
}

func (w *Worker[T]) change(tx *Tx, id string, probablyNew bool, change Change[T]) error {
	record, err := tx.load(records.Ref{Owner: w.lane.name, ID: id}, probablyNew)
	if err != nil {
		return err
	}
	if record.Version == 0 {
		record.Flow = tx.flow
	}
	return w.apply(tx, record, record.Resumed, change)
}

func (w *Worker[T]) apply(tx *Tx, record records.Record, resumed bool, change Change[T]) error {
	job, err := openJob[T](record, resumed)
	if err != nil {
		return err
	}
	body, err := job.edit(tx.now, change)
	if err != nil {
		return err
	}
	if err := w.store(tx, record, job, body); err != nil {
		return err
	}
	return tx.Publish(job.events...)
}

func (j *Job[T]) edit(now time.Time, change Change[T]) (body []byte, err error) {
	j.Now = now
	if err := change(j); err != nil {
		return nil, err
	}
	return codec.Encode(&j.State)
}

func (w *Worker[T]) store(tx *Tx, record records.Record, job *Job[T], body []byte) error {
	record.Body, record.Due = string(body), 0
	if !job.Due.IsZero() {
		record.Due = dueMillis(job.Due)
	}
	for _, entry := range job.entries {
		tx.note(tx.flow, entry)
	}
	return tx.save(record)
}

func (w *Worker[T]) attend(t *task) {
	e, resumed := w.lane.engine, t.record.Resumed || t.record.Failures > 0
	if due := t.record.Due; due == 0 || due > e.Now().UnixMilli() {
		t.complete(func(tx *Tx, record records.Record) error { // a change put it off while it waited
			record.Resumed = t.record.Resumed
			return tx.save(record)
		})
		return
	}
	var job *Job[T]
	var outcome Change[T]
	var body []byte
	err := group.Guard(func() (err error) {
		if job, err = openJob[T](*t.record, resumed); err == nil {
			outcome = w.attempt(t.ctx, *job)
			body, err = job.edit(e.Now(), outcome)
		}
		return err
	})
	if err != nil {
		t.fail(err)
		return
	}
	t.completeAndPublish(job.events, func(tx *Tx, record records.Record) (bool, error) {
		record.Failures, record.Error = 0, ""
		if record.Version != t.record.Version {
			return false, w.apply(tx, record, resumed, outcome)
		}
		return true, w.store(tx, record, job, body)
	})
}

func openJob[T any](record records.Record, resumed bool) (job *Job[T], err error) {
	job = &Job[T]{ID: record.ID, Due: fromMillis(record.Due), New: record.Version == 0, Resumed: resumed}
	if !job.New {
		if job.State, err = codec.Decode[T]([]byte(record.Body)); err != nil {
			err = fmt.Errorf("read job %s of %s: %w", record.ID, record.Owner, err)
		}
	}
	return job, err
}
