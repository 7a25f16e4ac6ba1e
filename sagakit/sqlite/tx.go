//go:build cgo

package sqlite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/hooks"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// tx implements store.Tx.
type tx struct {
	hooks.List
	conn   *writerConn
	ctx    context.Context // interrupts a statement that runs late
	cancel context.CancelFunc
	broken error // the transaction may be gone, so nothing more may run in it
}

func (t *tx) SetTimeout(limit time.Duration) {
	t.ctx, t.cancel = context.WithTimeoutCause(context.Background(), limit, fmt.Errorf("%w: its limit is %s", store.ErrTimeout, limit))
}

func (t *tx) Exec(query string, args ...any) (int64, error) { return t.exec(t.ctx, query, args) }

func (t *tx) exec(ctx context.Context, query string, args []any) (int64, error) {
	if t.broken != nil {
		return 0, t.broken
	}
	changed, err := t.conn.exec(ctx, query, args...)
	return changed, t.check(err)
}

func (t *tx) Write(_, query string, args ...any) error { return oneRow(t.Exec(query, args...)) }

func oneRow(changed int64, err error) error {
	if isDuplicate(err) || err == nil && changed != 1 {
		return store.ErrConflict
	}
	return err
}

// WriteAll does not watch the time: each statement goes by an index, and watching would cost it a goroutine.
func (t *tx) WriteAll(writes ...store.Write) error {
	var missed store.MissedError
	for i, w := range writes {
		switch err := oneRow(t.exec(context.Background(), w.Statement.One, w.Args)); {
		case errors.Is(err, store.ErrConflict):
			missed = append(missed, i)
		case err != nil && missed == nil:
			return err
		case err != nil: // it may follow from the miss
			return missed
		}
	}
	if missed != nil {
		return missed
	}
	return nil
}

func (t *tx) QueryRow(query string, args ...any) store.Row {
	return store.First(t.Query(query, args...))
}

func (t *tx) Query(query string, args ...any) iter.Seq2[store.Row, error] {
	return func(yield func(store.Row, error) bool) {
		if t.broken != nil {
			yield(nil, t.broken)
			return
		}
		rows, release, err := t.conn.query(t.ctx, query, args)
		defer release()
		if err == nil {
			err = each(rows, yield)
		}
		if err != nil {
			yield(nil, t.check(classify(err)))
		}
	}
}

func (t *tx) check(err error) error {
	switch {
	case err == nil:
	case errors.Is(err, context.DeadlineExceeded):
		t.broken = context.Cause(t.ctx)
	case errors.Is(err, store.ErrUnavailable) || !t.conn.inTransaction():
		t.broken = err
	}
	return cmp.Or(t.broken, err)
}

// end takes in what the function returned, which counts for nothing once the transaction is broken.
func (t *tx) end(err error) error {
	if t.cancel != nil {
		t.cancel()
	}
	return cmp.Or(t.broken, err)
}
