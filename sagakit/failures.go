package sagakit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

var (
	// ErrNoFailure means that there is no such failed work, or no longer.
	ErrNoFailure = errors.New("there is no such failed work")
	// ErrWrongAction means that the work cannot be retried or discarded, or the saga cannot be cancelled.
	ErrWrongAction = errors.New("not possible for this work")
)

// Failure is a message, deadline or job whose last attempt failed, or that waits for a saga or a build that is not there yet.
type Failure struct {
	Owner    string // the saga, handler or worker
	ID       string
	Flow     string
	Kind     string // of a message; empty for a deadline or job
	Error    string
	Attempts int
	RetryAt  time.Time // zero once it is parked
}

// Failures lists up to limit failures that follow after, which is the zero Failure for the first page,
// and counts them all, up to 10,000.
func (e *Engine) Failures(ctx context.Context, after Failure, limit int) (page []Failure, total int, err error) {
	err = e.store.View(ctx, func(db store.Reader) error {
		failed, err := records.Failed(db, records.Ref{Owner: fault.Storable(after.Owner), ID: fault.Storable(after.ID)}, limit)
		if err != nil {
			return err
		}
		for _, r := range failed {
			page = append(page, Failure{r.Owner, r.ID, r.Flow, r.Kind, r.Error, r.Failures, fromMillis(r.Due)})
		}
		total, err = records.CountFailed(db, maxCounted)
		return err
	})
	return page, total, err
}

// Retry tries failed work again now.
func (e *Engine) Retry(ctx context.Context, owner, id string) error {
	return e.update(ctx, func(tx *Tx) error {
		record, err := tx.loadFailed(owner, id)
		if err != nil {
			return err
		}
		if e.queue.Lane(owner) == nil {
			return fmt.Errorf("%w: nothing here runs the work of %s", ErrWrongAction, owner)
		}
		record.Due = tx.Now().UnixMilli()
		tx.work.Save(record)
		return nil
	})
}

// Discard deletes a failed message. A failed deadline or job cannot be discarded, because its record is state.
func (e *Engine) Discard(ctx context.Context, owner, id string) error {
	return e.update(ctx, func(tx *Tx) error {
		record, err := tx.loadFailed(owner, id)
		if err != nil {
			return err
		}
		if record.Kind == "" {
			return fmt.Errorf("%w: only messages can be discarded", ErrWrongAction)
		}
		tx.work.Note(record.Flow, Entry{Type: DiscardedEntry, Kind: record.Kind, Note: record.Error}.line())
		tx.work.Remove(record.Ref)
		return nil
	})
}

func (tx *Tx) loadFailed(owner, id string) (records.Record, error) {
	record, err := tx.work.Load(records.Ref{Owner: fault.Storable(owner), ID: fault.Storable(id)}, nil)
	if err == nil && record.Failures == 0 {
		err = ErrNoFailure
	}
	return record, err
}

// RetryAll retries every failure that this engine can, and counts them.
func (e *Engine) RetryAll(ctx context.Context) (int, error) {
	return e.forEachFailure(ctx, func(f Failure) error { return e.Retry(ctx, f.Owner, f.ID) })
}

// DiscardParked discards every message that is parked, and counts them. One that is still being tried, or waits, stays.
func (e *Engine) DiscardParked(ctx context.Context) (int, error) {
	return e.forEachFailure(ctx, func(f Failure) error {
		if !f.RetryAt.IsZero() {
			return ErrWrongAction
		}
		return e.Discard(ctx, f.Owner, f.ID)
	})
}

func (e *Engine) forEachFailure(ctx context.Context, act func(Failure) error) (int, error) {
	const batch = 200
	var count atomic.Int64
	for after := (Failure{}); ; {
		page, _, err := e.Failures(ctx, after, batch)
		var together errgroup.Group // so that they share commits
		for _, failure := range page {
			together.Go(func() error {
				err := act(failure)
				if err == nil {
					count.Add(1)
				} else if errors.Is(err, ErrNoFailure) || errors.Is(err, ErrWrongAction) {
					return nil
				}
				return err
			})
		}
		if err = cmp.Or(err, together.Wait()); err != nil || len(page) < batch {
			return int(count.Load()), err
		}
		after = page[batch-1]
	}
}
