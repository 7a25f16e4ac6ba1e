package sagakit

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	// orphanAttempts gives the message that starts a saga time to arrive after one that overtook it.
	orphanAttempts = 5
	maxErrorBytes  = 4096
)

// Backoff is a wait that doubles from Min to Max, with jitter.
type Backoff struct{ Min, Max time.Duration }

// Wait returns the pause after that many failures in a row. It is never outside Min and Max.
func (b Backoff) Wait(failures int) time.Duration {
	ceiling := b.Min
	for n := 0; n < failures && ceiling < b.Max; n++ {
		ceiling += min(ceiling, b.Max-ceiling)
	}
	floor := max(b.Min, ceiling/2)
	return floor + rand.N(ceiling-floor+1)
}

type permanentError struct{ error }

func (e permanentError) Unwrap() error { return e.error }

// Permanent marks an error that no retry can cure. The work is parked with it at once.
func Permanent(err error) error { return permanentError{err} }

// IsPermanent reports whether err was marked by Permanent.
func IsPermanent(err error) bool {
	_, ok := errors.AsType[permanentError](err)
	return ok
}

// complete ends a task by running step on the stored record, which step must save or remove.
// If that fails, the failure is stored instead.
func (t *task) complete(step func(*Tx, records.Record) error) {
	cause := t.commit(step)
	if cause == nil {
		return
	}
	if !errors.Is(cause, store.ErrUnavailable) {
		cause = t.commit(func(tx *Tx, record records.Record) error { return t.recordFailure(tx, record, cause) })
	}
	if cause != nil {
		t.lane.engine.config.Logger.Error("cannot store an outcome; the next start tries again",
			"owner", t.lane.name, "flow", t.record.Flow, "error", cause)
		t.lane.finish(t)
	}
}

// fail ends a task whose attempt went wrong before it reached the store.
func (t *task) fail(cause error) {
	t.complete(func(tx *Tx, record records.Record) error { return t.recordFailure(tx, record, cause) })
}

// commit outlasts an outage of the store, because forgetting the outcome of an outside call would repeat the call.
func (t *task) commit(step func(*Tx, records.Record) error) error {
	return t.lane.engine.persist(func(tx *Tx) error {
		tx.AfterCommit(func() { t.lane.finish(t) })
		record, err := tx.load(t.record.Ref, false)
		if err != nil || record.Holder != t.record.Holder || record.Attempts != t.record.Attempts {
			return err // with no error: it is gone or taken over, or an earlier try committed and its answer was lost
		}
		tx.flow, tx.trace, tx.background = record.Flow, tx.engine.traceOf(t.ctx), t.background
		record.Holder, record.Resumed, record.Attempts = 0, false, record.Attempts+1
		return step(tx, record)
	})
}

func (t *task) recordFailure(tx *Tx, record records.Record, cause error) error {
	record.Failures++
	record.Error = errorText(cause)
	record.Due = dueMillis(tx.now.Add(tx.engine.config.Retry.Wait(record.Failures)))
	limit := t.lane.maxAttempts
	if errors.Is(cause, ErrNoSaga) {
		limit = orphanAttempts
	}
	cutShort := errors.Is(cause, context.Canceled) && t.ctx.Err() != nil // by a stop, which is not the work's fault
	if IsPermanent(cause) || limit > 0 && record.Failures >= limit && !cutShort {
		return tx.park(record)
	}
	if record.Failures == 1 {
		tx.AfterCommit(func() {
			tx.engine.config.Logger.Warn("work failed and will be tried again",
				"owner", record.Owner, "kind", record.Kind, "flow", record.Flow, "error", record.Error)
		})
	}
	return tx.save(record)
}

// park keeps a failed record, with its error, until a person retries or discards it.
func (tx *Tx) park(record records.Record) error {
	record.Due = 0
	tx.AfterCommit(func() {
		tx.engine.config.Logger.Warn("work was parked, and waits for a person",
			"owner", record.Owner, "kind", record.Kind, "flow", record.Flow, "error", record.Error)
	})
	return tx.save(record)
}

func errorText(err error) string {
	text := err.Error()
	return storable(text[:min(len(text), maxErrorBytes)])
}

// storable makes text fit any store.
func storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
}
