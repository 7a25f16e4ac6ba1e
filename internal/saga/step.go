package saga

import (
	"slices"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// step is one event's passage through the saga. It collects what the trip's rows and its customer are to be told.
type step struct {
	*sagakit.Context
	Policy
	progress trip.Progress

	ignored   bool // the event was a repeat, or a later one had overtaken it
	changed   bool // a change is done, or a supplier has said that a leg changed
	disrupted bool
}

// run records a fact, does what the facts now call for, and reports the difference.
func (p Policy) run(s *TripSaga, ctx *sagakit.Context, record func(*step)) {
	c := &step{Context: ctx, Policy: p}
	var before summary
	if s.Status != "" {
		before = summaryOf(s)
	}
	if record(c); c.ignored {
		s.watchTheClock(c) // ends again a saga that the event reopened
		return
	}
	s.advance(c)
	s.UpdatedAt = c.Now().UnixMilli()
	c.report(s, before, summaryOf(s))
}

// summary is what a step is compared by.
type summary struct {
	status   trip.Status
	concerns []trip.Concern
	books    []trip.Entry
}

func summaryOf(s *TripSaga) summary { return summary{s.Status, s.Concerns(), s.Books()} }

func (c *step) report(s *TripSaga, before, after summary) {
	p := c.progress
	p.TripID, p.Trip, p.Attention = c.ID(), s.Trip, trip.Describe(after.concerns)
	p.Entries = trip.Difference(before.books, after.books)
	moved := before.status != "" && before.status != after.status
	p.Moved = moved || p.Attention != trip.Describe(before.concerns)
	switch {
	case moved && after.status == trip.Confirmed:
		c.Send(trip.Confirm(p))
	case moved && after.status == trip.Aborted:
		c.Send(trip.Abort(p))
	case moved && after.status == trip.Cancelled:
		c.Send(trip.Cancel(p))
	case moved && after.status == trip.Completed:
		c.Send(trip.Complete(p))
	default:
		c.Send(trip.Update(p))
	}
	if c.changed {
		c.Send(trip.AnnounceChange(p))
	}
	if c.disrupted {
		c.Send(trip.AnnounceDisruption(p))
	}
	isNew := func(concern trip.Concern) bool {
		return !slices.ContainsFunc(before.concerns, func(old trip.Concern) bool { return old.String() == concern.String() })
	}
	if slices.ContainsFunc(after.concerns, isNew) {
		c.Send(trip.Flag(p))
	}
}

// refer keeps a reference, and has it indexed if it is new.
func (c *step) refer(s *TripSaga, place *string, reference string) {
	if s.Refer(place, reference) {
		c.progress.References = append(c.progress.References, reference)
	}
}
