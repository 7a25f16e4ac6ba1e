package sagakit

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

var (
	// ErrNoFailure means that there is no such failed work, or no longer.
	ErrNoFailure = errors.New("there is no such failed work")
	// ErrWrongAction means that the work cannot be retried, or cannot be discarded.
	ErrWrongAction = errors.New("not possible for this work")
)

// Failure is a message, deadline or job whose last attempt failed.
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
