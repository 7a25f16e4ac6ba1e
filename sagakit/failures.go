package sagakit

import (
	"context"
	"errors"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// ErrNoFailure means that there is no such failed work, or no longer.
var ErrNoFailure = errors.New("there is no such failed work")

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
// and counts them all.
func (e *Engine) Failures(ctx context.Context, after Failure, limit int) (page []Failure, total int, err error) {
	err = e.store.View(ctx, func(db store.Reader) error {
		failed, err := records.Failed(db, records.Ref{Owner: after.Owner, ID: after.ID}, limit)
		if err != nil {
			return err
		}
		for _, r := range failed {
			page = append(page, Failure{r.Owner, r.ID, r.Flow, r.Kind, r.Error, r.Failures, fromMillis(r.Due)})
		}
		total, err = records.CountFailed(db)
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
		record.Due = tx.now.UnixMilli()
		return tx.save(record)
	})
}

func (tx *Tx) loadFailed(owner, id string) (records.Record, error) {
	record, err := tx.load(records.Ref{Owner: owner, ID: id}, false)
	if err == nil && record.Failures == 0 {
		err = ErrNoFailure
	}
	return record, err
}
