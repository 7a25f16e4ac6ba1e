//go:build cgo

package sqlite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// maxSharers bounds how long the first Update of a transaction waits for its commit.
const maxSharers = 64

var (
	errClosed   = fmt.Errorf("%w: it is closed", store.ErrUnavailable)
	errTakenOut = fmt.Errorf("%w: the transaction that it shared was interrupted", store.ErrConflict)
)

// writer runs Updates one after another. While more are waiting they share a transaction, and so one sync of the disk.
// Each but the first has a savepoint to go back to.
type writer struct {
	lock    chan struct{} // whoever has put a value in may use the fields below
	waiting atomic.Int64

	conn    *writerConn
	sharers []sharer // have done their part of the open transaction
	closed  bool
}

type sharer struct {
	tx      *tx
	failure error // its own, which may rest on what an earlier sharer wrote, and so is told only after the commit
	outcome chan error
}

func newWriter(conn *writerConn) *writer { return &writer{lock: make(chan struct{}, 1), conn: conn} }

func (w *writer) update(ctx context.Context, fn func(store.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	me := sharer{tx: &tx{conn: w.conn, ctx: context.Background()}, outcome: make(chan error, 1)}
	w.waiting.Add(1)
	w.lock <- struct{}{}
	w.waiting.Add(-1)
	if me.failure = w.run(me.tx, fn); me.failure != nil && len(w.sharers) == 0 {
		me.end(nil)
	} else {
		w.sharers = append(w.sharers, me)
	}
	if w.waiting.Load() == 0 || len(w.sharers) >= maxSharers {
		w.commit()
	}
	<-w.lock
	return <-me.outcome
}

func (w *writer) run(t *tx, fn func(store.Tx) error) error {
	if w.closed {
		return errClosed
	}
	first := len(w.sharers) == 0
	if err := w.open(first); err != nil {
		return err
	}
	err := t.end(fault.Guard(func() error { return fn(t) }))
	switch {
	case first && err == nil:
	case first:
		w.abandon(err)
	case err != nil && (w.conn.run("ROLLBACK TO part") != nil || w.conn.run("RELEASE part") != nil):
		w.abandon(errTakenOut)
	case err == nil:
		if err = w.conn.run("RELEASE part"); err != nil {
			w.abandon(err)
		}
	}
	return err
}

func (w *writer) open(first bool) error {
	if first {
		return w.conn.begin()
	}
	return w.conn.run("SAVEPOINT part")
}

func (w *writer) commit() {
	if len(w.sharers) == 0 {
		return
	}
	if err := w.conn.commit(); err == nil {
		w.tell(nil)
	} else if errors.Is(err, store.ErrUnavailable) || len(w.sharers) == 1 {
		w.abandon(err)
	} else { // a deferred constraint of one of them
		w.abandon(fmt.Errorf("%w: %w", store.ErrConflict, err))
	}
}

func (w *writer) abandon(cause error) {
	_ = w.conn.run("ROLLBACK") // fails only when SQLite has done so already
	w.tell(cause)
}

func (w *writer) tell(err error) {
	for _, s := range w.sharers {
		s.end(err)
	}
	w.sharers = nil
}

func (s sharer) end(shared error) {
	err := cmp.Or(shared, s.failure)
	s.tx.Run(err)
	s.outcome <- err
}

// close finishes the Updates that are waiting, and refuses later ones.
func (w *writer) close() error {
	w.lock <- struct{}{}
	defer func() { <-w.lock }()
	if w.closed {
		return nil
	}
	w.commit()
	w.closed = true
	return w.conn.close()
}
