// Package group commits every unit of work that is waiting in one database transaction.
package group

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	smallBatch = 16
	maxBatch   = 512
	maxWaiting = 8192
)

var errClosed = fmt.Errorf("%w: it is closed", store.ErrUnavailable)

// Conn is the one connection that a Writer drives.
type Conn interface {
	store.Reader
	Exec(query string, args ...any) (int64, error)
	Write(row, query string, args ...any) error
	Begin() error
	Commit() error
	Rollback()
	// Changes grows with every statement that may have left a trace in the transaction.
	Changes() int
	// Current reports whether the transaction would still see all that other processes have committed.
	Current() bool
}

type unit struct {
	fn   func(store.Tx) error
	err  error
	done chan struct{}
}

// Writer runs units of work one after another, and never waits for a batch to fill.
type Writer struct {
	tx      tx
	waiting chan *unit
	stopped chan struct{}
	mu      sync.RWMutex
	closed  bool
}

type tx struct {
	Conn
	hooks, undos []func()
}

func (t *tx) AfterCommit(fn func()) { t.hooks = append(t.hooks, fn) }

func (t *tx) AfterRollback(fn func()) { t.undos = append(t.undos, fn) }

// NewWriter takes conn over until Close.
func NewWriter(conn Conn) *Writer {
	w := &Writer{tx: tx{Conn: conn}, waiting: make(chan *unit, maxWaiting), stopped: make(chan struct{})}
	go w.loop()
	return w
}

// Update implements store.Store. Once fn is queued it runs whatever becomes of ctx, so the result is never in doubt.
func (w *Writer) Update(ctx context.Context, fn func(store.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	u := &unit{fn: fn, done: make(chan struct{})}
	if err := w.enqueue(u); err != nil {
		return err
	}
	<-u.done
	return u.err
}

func (w *Writer) enqueue(u *unit) error {
	w.mu.RLock()
	defer w.mu.RUnlock()
	if w.closed {
		return errClosed
	}
	w.waiting <- u
	return nil
}

// Close finishes the units that are waiting and refuses later ones.
func (w *Writer) Close() {
	w.mu.Lock()
	if !w.closed {
		w.closed = true
		close(w.waiting)
	}
	w.mu.Unlock()
	<-w.stopped
}

func (w *Writer) loop() {
	defer close(w.stopped)
	var batch []*unit
	for first := range w.waiting {
		batch = w.gather(append(batch, first))
		batch = w.settle(batch, true)
		clear(batch)
		batch = batch[:0]
	}
}

func (w *Writer) gather(batch []*unit) []*unit {
	for len(batch) < maxBatch && len(w.waiting) > 0 {
		batch = append(batch, <-w.waiting)
	}
	return batch
}

// settle commits batch, splitting it around a unit that spoils it. Failures are rare, so this is cheaper
// than a savepoint for every unit.
func (w *Writer) settle(batch []*unit, mayGrow bool) []*unit {
	if len(batch) == 0 {
		return nil
	}
	batch, suspect, err := w.commit(batch, mayGrow)
	if err != nil && len(batch) > 1 && !errors.Is(err, store.ErrUnavailable) {
		w.settle(batch[:suspect], false)
		w.settle(batch[suspect:suspect+1], false)
		w.settle(batch[suspect+1:], false)
		return batch
	}
	for _, u := range batch {
		if err != nil {
			u.err = err
		}
		close(u.done)
	}
	return batch
}

func (w *Writer) commit(batch []*unit, mayGrow bool) (all []*unit, suspect int, err error) {
	t := &w.tx
	defer func() {
		if err != nil {
			t.Rollback()
			for _, undo := range t.undos {
				undo()
			}
		}
		clear(t.hooks)
		clear(t.undos)
		t.hooks, t.undos = t.hooks[:0], t.undos[:0]
	}()
	if err := t.Begin(); err != nil {
		return batch, 0, err
	}
	for i := 0; i < len(batch); i++ {
		u, changes, hooks := batch[i], t.Changes(), len(t.hooks)
		if u.err = Guard(func() error { return u.fn(t) }); u.err != nil {
			if t.Changes() != changes {
				return batch, i, u.err
			}
			t.hooks = t.hooks[:hooks]
		}
		// The commit is most of a small batch's cost, so units that are about to arrive get to share it,
		// unless they would read from before they were asked for.
		if mayGrow && i == len(batch)-1 && i < smallBatch && t.Current() {
			runtime.Gosched()
			batch = w.gather(batch)
		}
	}
	if err := t.Commit(); err != nil {
		return batch, len(batch) / 2, err
	}
	for _, hook := range t.hooks {
		hook()
	}
	return batch, 0, nil
}

// Guard turns a panic in fn into an error.
func Guard(fn func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return fn()
}
