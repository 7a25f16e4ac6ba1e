package sagakit

import (
	"context"
	"fmt"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Priority says which of a worker's due jobs go first. Each gets a turn now and then, so none waits for ever.
type Priority int64

// The priorities.
const (
	// Urgent is for a first attempt, and for work with a deadline.
	Urgent = Priority(records.Urgent)
	// Retrying is for an attempt after one that failed. These get at most half of the worker's concurrency.
	Retrying = Priority(records.Retry)
	// Routine is for work that nobody is waiting for. It gets at most a quarter.
	Routine = Priority(records.Routine)
	// Unpaced is for an attempt that will make no outside call, and so does not wait for the Pacer.
	Unpaced = Priority(records.Unpaced)
)

// Job is a worker's stored conversation with an outside system about one thing.
type Job[T any] struct {
	ID    string
	State T
	// Now is the time of the change that is being made.
	Now time.Time
	// Due is when the worker next attends to the job; zero is never.
	Due time.Time
	// Priority is that of the next attempt. It is Urgent unless the latest change has set it.
	Priority Priority
	// Group is a short name for jobs that may all hang or fail for one cause. No group can take all of the worker's
	// concurrency, and groups take turns. It is kept until a change sets another.
	Group string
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

// Worker attends to jobs when they are due, never to one job twice at a time unless an attempt outlasts its Timeout.
type Worker[T any] struct {
	engine  *Engine
	name    string
	attempt func(context.Context, Job[T]) Change[T]
}

// NewWorker registers a worker. attempt does the outside I/O for a due job, which it must not alter, and returns
// the change that records its outcome and sets Due. That change gets the job as it is by then.
// If another change alters the state and makes the job due meanwhile, the context of attempt ends 2 s later.
func NewWorker[T any](e *Engine, name string, attempt func(context.Context, Job[T]) Change[T], opts ...Option) *Worker[T] {
	w := &Worker[T]{engine: e, name: name, attempt: attempt}
	e.queue.AddLane(name, optionsOf(opts).forCalls(), func(t *queue.Task) { go w.attend(t) })
	return w
}

// Create is Change for a job that is unlikely to exist yet, which saves a read.
func (w *Worker[T]) Create(tx *Tx, id string, change Change[T]) error {
	return w.change(tx, id, &records.Record{Ref: records.Ref{Owner: w.name, ID: id}}, change)
}

// Change edits the job with that id, and creates it if need be.
func (w *Worker[T]) Change(tx *Tx, id string, change Change[T]) error {
	return w.change(tx, id, nil, change)
}

// Load returns the job with that id as it is stored. New is set if there is none.
func (w *Worker[T]) Load(ctx context.Context, id string) (job *Job[T], err error) {
	err = w.engine.store.View(ctx, func(db store.Reader) error {
		record, err := records.Get(db, records.Ref{Owner: w.name, ID: id})
		if err == nil {
			job, err = openJob[T](record, record.Crashes > 0)
		}
		return err
	})
	return job, err
}

func (w *Worker[T]) change(tx *Tx, id string, guess *records.Record, change Change[T]) error {
	record, err := tx.work.Load(records.Ref{Owner: w.name, ID: id}, guess)
	if err != nil {
		return err
	}
	if record.Version == 0 {
		record.Flow = tx.Flow()
	}
	return w.apply(tx, record, record.Crashes > 0, change)
}

func (w *Worker[T]) apply(tx *Tx, record records.Record, resumed bool, change Change[T]) error {
	job, err := openJob[T](record, resumed)
	if err != nil {
		return err
	}
	body, err := job.edit(tx.Now(), change)
	if err != nil {
		return err
	}
	job.store(tx.work, record, body)
	return tx.Publish(job.events...)
}

func (j *Job[T]) edit(now time.Time, change Change[T]) (body []byte, err error) {
	j.Now = now
	if err := change(j); err != nil {
		return nil, err
	}
	if j.Priority < 0 || j.Priority >= records.Priorities {
		return nil, fmt.Errorf("job %s has the priority %d, which does not exist", j.ID, j.Priority)
	}
	return codec.Encode(&j.State)
}

func (j *Job[T]) store(tx *queue.Tx, record records.Record, body []byte) {
	record.Body, record.Due, record.Priority, record.Group = string(body), 0, records.Priority(j.Priority), fault.Storable(j.Group)
	if !j.Due.IsZero() {
		record.Due = queue.DueAt(j.Due)
	}
	for _, entry := range j.entries {
		tx.Note(tx.Flow, entry.line())
	}
	tx.Save(record)
}

func (w *Worker[T]) attend(t *queue.Task) {
	growStack(0)
	resumed := t.Attempt() > 1
	var job *Job[T]
	var outcome Change[T]
	var body []byte
	err := fault.Guard(func() (err error) {
		if job, err = openJob[T](*t.Record, resumed); err == nil {
			outcome = w.attempt(t.Context, *job)
			body, err = job.edit(w.engine.Now(), outcome)
		}
		return err
	})
	if err != nil {
		t.Fail(err)
		return
	}
	w.engine.reply(t, job.events, func(tx *queue.Tx, record records.Record) (bool, error) {
		record.Failures, record.Error = 0, ""
		if changedMeanwhile := record.Version != t.Record.Version; changedMeanwhile {
			return false, w.apply(w.engine.txOf(tx), record, resumed, outcome)
		}
		job.store(tx, record, body)
		return true, nil
	})
}

func openJob[T any](record records.Record, resumed bool) (job *Job[T], err error) {
	job = &Job[T]{ID: record.ID, Due: fromMillis(record.Due), Group: record.Group, New: record.Version == 0, Resumed: resumed}
	if !job.New {
		if job.State, err = codec.Decode[T]([]byte(record.Body)); err != nil {
			err = fmt.Errorf("read job %s of %s: %w", record.ID, record.Owner, err)
		}
	}
	return job, err
}
