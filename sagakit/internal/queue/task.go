package queue

import (
	"container/list"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"go.opentelemetry.io/otel/trace"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// grace is how long work that is told to stop may still take. Most ends in that time, and then its outcome is known.
const grace = 2 * time.Second

// ErrOverdue is the cause with which a task's context ends when it has run out of time.
var ErrOverdue = errors.New("it had not returned")

// Task is a due record that this engine has in hand. It waits in a room, runs, and ends with [Lane.Complete].
type Task struct {
	// Record is what the task began with, and Context ends when it should give up. Neither changes once it has started.
	Record  *records.Record
	Context context.Context

	lane       *Lane
	term       *term
	background bool
	putOff     bool // it is no longer due, and has only to be handed back
	class      class
	group      string
	slots      int
	span       trace.Span
	cancel     context.CancelCauseFunc

	// Under the lane's lock:
	place       *list.Element // in its line, while it waits
	latest      *records.Record
	interrupted bool

	watch watch
}

func newTask(l *Lane, record *records.Record, background bool) *Task {
	t := &Task{Record: record, latest: record, lane: l, background: background, group: record.Group, slots: l.slots.slotsFor(len(record.Body))}
	t.class, t.putOff = classOf(record.Priority, background), !l.queue.isDue(record)
	if t.putOff {
		t.class = unpaced
	}
	return t
}

func (q *Queue) isDue(record *records.Record) bool {
	return record.Due > 0 && record.Due <= q.Now().UnixMilli()
}

func (t *Task) running() bool { return t.place == nil }

// keepsPlace reports whether a change to a waiting task's record leaves it in the same line.
func (t *Task) keepsPlace(changed *records.Record) bool {
	stillDue := changed.Due == t.Record.Due || t.lane.queue.isDue(changed)
	return !t.putOff && stillDue && changed.Priority == t.Record.Priority && changed.Group == t.group
}

// noteChange interrupts a running task whose job has been changed and made due: what it is doing is no longer wanted.
func (t *Task) noteChange(changed *records.Record) {
	t.latest = changed
	if !t.interrupted && changed.Body != t.Record.Body && t.lane.queue.isDue(changed) {
		t.interrupted = true
		time.AfterFunc(grace, func() { t.cancel(nil) })
	}
}

func (t *Task) start(term *term) {
	t.term = term
	t.Context, t.span = t.lane.queue.StartSpan(term.ctx, t.Record.Trace, t.lane.name, t.Record.Kind, t.Record.Flow)
	t.Context, t.cancel = context.WithCancelCause(t.Context)
	t.watch.allow(t.lane.limits.Timeout)
}

// Attempt counts from 1, and counts those that a crash has cut short.
func (t *Task) Attempt() int { return t.Record.Failures + t.Record.Crashes + 1 }

// watch is a running task's time limit. The sweep looks at it, so that a task costs no timer.
type watch struct {
	mu      sync.Mutex
	limit   time.Duration // 0 is none
	since   time.Duration
	overdue func(error) // what to do in place of Task.Fail
}

func (w *watch) allow(limit time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.limit, w.since = limit, sinceStart()
}

func (w *watch) onOverdue(fn func(error)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.overdue = fn
}

// enforceLimit cancels a task that has run out of time. If it still has not ended after the grace, its attempt counts
// as failed and its goroutine is left behind. Whatever that stores later is for an attempt that is over, and is dropped.
func (t *Task) enforceLimit() {
	w := &t.watch
	w.mu.Lock()
	defer w.mu.Unlock()
	late := sinceStart() - w.since - w.limit
	if w.limit == 0 || late < 0 {
		return
	}
	cause := fmt.Errorf("%w after %s", ErrOverdue, w.limit)
	if t.cancel(cause); late < grace {
		return
	}
	if w.limit = 0; w.overdue != nil {
		go w.overdue(cause)
	} else {
		go t.Fail(cause)
	}
}
