package sagakit

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	defaultPage = 100
	pruneBatch  = 50
)

// Sagas is the stored instances of one saga, whatever the type of its state. Every [Repository] has its methods.
type Sagas struct {
	engine  *Engine
	name    string
	diagram string
	cancels bool
}

// Sagas lists those that are registered, in the order in which they were.
func (e *Engine) Sagas() []*Sagas { return slices.Clone(e.sagas) }

// Name returns the saga's name.
func (s *Sagas) Name() string { return s.name }

// Diagram returns what the saga's Diagram rule has, or "".
func (s *Sagas) Diagram() string { return s.diagram }

// Cancels reports whether the saga has an OnCancel rule.
func (s *Sagas) Cancels() bool { return s.cancels }

// Summary is one saga in a list.
type Summary struct {
	ID, Flow string
	// State is what the saga's Label rule calls its state. Without one it is "running" or "ended".
	State string
	Ended bool
	// ChangedAt is the second in which it last heard a message or a deadline.
	ChangedAt    time.Time
	NextDeadline time.Time // zero if nothing but a message will wake it
	// Cursor continues the list after this saga.
	Cursor string
}

// Filter picks sagas. The zero value is the first hundred of those that have not ended.
type Filter struct {
	Ended bool
	State string
	// IdleFor leaves out sagas that have changed within that time. One that is waiting for too long is stuck.
	IdleFor time.Duration
	Cursor  string
	Limit   int
}

// List returns the sagas that match, those that have been idle for longest first. Its time does not grow with their number.
func (s *Sagas) List(ctx context.Context, f Filter) (page []Summary, err error) {
	after, before, limit := records.Place{Changed: -1}, int64(math.MaxInt64), cmp.Or(max(f.Limit, 0), defaultPage)
	if _, err := fmt.Sscanf(f.Cursor, "%d.%d", &after.Changed, &after.Seq); err != nil && f.Cursor != "" {
		return nil, fmt.Errorf("%w: %q is not the Cursor of a listed saga", ErrWrongAction, f.Cursor)
	}
	if f.IdleFor > 0 {
		before = s.engine.Now().Add(-f.IdleFor).Truncate(time.Second).UnixMilli()
	}
	var found []records.Listed
	err = s.eachStage(ctx, func(db store.Reader, stage records.Stage) error {
		if stage.Ended() != f.Ended || f.State != "" && f.State != stage.Label() {
			return nil
		}
		more, err := records.AtStage(db, s.name, stage, after, before, limit)
		found = append(found, more...)
		return err
	})
	slices.SortFunc(found, func(a, b records.Listed) int {
		return cmp.Or(cmp.Compare(a.Changed, b.Changed), cmp.Compare(a.Seq, b.Seq))
	})
	for _, l := range found[:min(len(found), limit)] {
		page = append(page, summaryOf(l))
	}
	return page, err
}

func summaryOf(l records.Listed) Summary {
	return Summary{l.ID, l.Flow, l.Stage.Label(), l.Stage.Ended(), fromMillis(l.Changed), fromMillis(l.Due), fmt.Sprintf("%d.%d", l.Changed, l.Seq)}
}

func (s *Sagas) eachStage(ctx context.Context, visit func(store.Reader, records.Stage) error) error {
	return s.engine.View(ctx, func(db store.Reader) error {
		stages, err := records.Stages(db, s.name)
		for i := 0; i < len(stages) && err == nil; i++ {
			err = visit(db, stages[i])
		}
		return err
	})
}

// Count is how many sagas are in one state.
type Count struct {
	State string
	Ended bool
	// Sagas stops at 10,000.
	Sagas     int
	IdleSince time.Time // of the one that has been idle for longest
}

// Counts reports on each state that a saga is in, first those in which it has not ended.
func (s *Sagas) Counts(ctx context.Context) (counts []Count, err error) {
	err = s.eachStage(ctx, func(db store.Reader, stage records.Stage) error {
		count, oldest, err := records.CountAtStage(db, s.name, stage, maxCounted)
		counts = append(counts, Count{stage.Label(), stage.Ended(), count, fromMillis(oldest)})
		return err
	})
	return counts, err
}

// Details is one saga as a person is shown it.
type Details struct {
	Summary
	JSON      json.RawMessage // its state
	Deadlines []Deadline
	Keys      []Address
}

// Inspect returns the saga with that id, or ErrNoSaga.
func (s *Sagas) Inspect(ctx context.Context, id string) (d Details, err error) {
	var record records.Record
	err = s.engine.View(ctx, func(db store.Reader) error {
		record, err = records.Get(db, records.Ref{Owner: s.name, ID: fault.Storable(id)})
		return err
	})
	if err != nil {
		return d, err
	} else if record.Version == 0 {
		return d, fmt.Errorf("%w: %s %q", ErrNoSaga, s.name, id)
	}
	stored, err := codec.Decode[envelope[json.RawMessage]]([]byte(record.Body))
	in := stored.instance()
	summary := summaryOf(records.Listed{Place: records.Place{Changed: record.Changed}, ID: id, Flow: record.Flow, Stage: record.Stage, Due: record.Due})
	return Details{summary, in.State, in.Deadlines, in.Keys}, err
}

// Cancel runs the OnCancel rule of the saga with that id, and returns once that is stored. The error is ErrWrongAction
// if it has no such rule, has ended, or refuses.
func (s *Sagas) Cancel(ctx context.Context, id, reason string) error {
	if !s.cancels {
		return fmt.Errorf("%w: the saga %s has no OnCancel rule", ErrWrongAction, s.name)
	}
	return s.engine.Update(ctx, "", func(tx *Tx) error {
		record, err := tx.work.Load(records.Ref{Owner: s.name, ID: fault.Storable(id)}, nil)
		switch {
		case err != nil:
			return err
		case record.Version == 0:
			return fmt.Errorf("%w: %s %q", ErrNoSaga, s.name, id)
		case record.Stage.Ended():
			return fmt.Errorf("%w: it has ended", ErrWrongAction)
		}
		return tx.within(record.Flow, func() error { return tx.Deliver(Cancel{s.name, id, reason}) })
	})
}

// Prune forgets, as [Tx.Forget] does, the flows of the sagas that have been over for that long. It returns how many.
func (s *Sagas) Prune(ctx context.Context, endedFor time.Duration) (pruned int, err error) {
	before := s.engine.Now().Add(-endedFor)
	for filter := (Filter{Ended: true, IdleFor: endedFor, Limit: pruneBatch}); ; {
		page, err := s.List(ctx, filter)
		if err != nil || len(page) == 0 {
			return pruned, err
		}
		var forgotten int
		err = s.engine.update(ctx, func(tx *Tx) error {
			forgotten = 0
			for _, saga := range page {
				if done, err := tx.forget(saga.Flow, before.UnixMilli()); err != nil {
					return err
				} else if done {
					forgotten++
				}
			}
			return nil
		})
		if err != nil {
			return pruned, err
		}
		pruned, filter.Cursor = pruned+forgotten, page[len(page)-1].Cursor
	}
}
