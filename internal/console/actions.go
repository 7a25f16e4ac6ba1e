package console

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/people"
	"github.com/tripsaga/tripsaga/internal/saga"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
	engineconsole "github.com/tripsaga/tripsaga/sagakit/console"
)

// tripAction is a procedure that gives one trip one command.
type tripAction struct {
	procedure
	done string
	plan func(*situation) plan
}

// situation is what a command is made from. The trip is as it is in the command's own transaction, and is a copy.
type situation struct {
	*trip.Trip
	*answers
	shown  view.Trip
	action trip.Action
	ticket string
	now    time.Time
}

// plan is a command, and what it will do. That is asked only once the trip's rules have allowed it.
type plan struct {
	command sagakit.Message
	effects func() []string
}

func (c *console) actOnTrip(w http.ResponseWriter, r *http.Request) error {
	shown, err := c.Trips.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	a, err := c.tripAction(r, shown)
	if err != nil {
		return err
	}
	a.Target, a.Back = describeTrip(shown), tripPath(shown.ID)
	a.review = func(ctx context.Context, values url.Values) (review, error) {
		values = maps.Clone(values)
		values.Set("note", "to come")
		reviewed, err := c.perform(ctx, a, shown, values, sagakit.NewID(), func(review) error { return errRehearsal })
		if errors.Is(err, errRehearsal) {
			err = nil
		}
		return reviewed, err
	}
	a.carryOut = func(ctx context.Context, values url.Values, ticket string) (engineconsole.Notice, error) {
		_, err := c.perform(ctx, a, shown, values, ticket, func(now review) error {
			if now.Digest() != values.Get("reviewed") {
				return errOutdated
			}
			return nil
		})
		if err == nil && r.PathValue("action") == "erase" {
			c.Scrub()
		}
		return done(a.done), err
	}
	return c.follow(w, r, a.procedure)
}

var errRehearsal = errors.New("this was only a rehearsal")

// perform runs the command, and then lets agree undo it. So a review is of the real thing, with every rule applied.
func (c *console) perform(ctx context.Context, a tripAction, shown view.Trip, values url.Values, ticket string, agree func(review) error) (r review, err error) {
	err = c.Engine.Update(ctx, shown.ID, func(tx *sagakit.Tx) error {
		if err := people.Record(tx, ticket, people.Actor(ctx), a.Title+", trip "+shown.ID); err != nil {
			return err
		}
		t, err := c.Facade.Sagas.ByTripID(tx, shown.ID)
		if err != nil {
			return err
		}
		s := &situation{Trip: t, answers: &answers{Values: values, currency: t.Currency}, shown: shown, ticket: ticket, now: tx.Now()}
		s.action = trip.Action{TripID: shown.ID, By: people.Actor(ctx), Remark: s.text("note", maxNote)}
		p := a.plan(s)
		if s.err != nil {
			return s.err
		} else if err := c.Facade.Dispatch(tx, p.command); err != nil {
			return err
		}
		r.Effects = append(p.effects(), s.ofDispute(p.command)...)
		return agree(r)
	})
	return r, err
}

func (c *console) tripAction(r *http.Request, t view.Trip) (tripAction, error) {
	query := r.URL.Query()
	switch r.PathValue("action") {
	case "cancel":
		return cancelTrip(t), nil
	case "retry":
		return retryTrip(), nil
	case "refund":
		return refundTrip(t), nil
	case "change":
		return c.changeTrip(t, query)
	case "resolve":
		return resolvePart(t, query.Get("part"))
	case "accept":
		return acceptFlag(), nil
	case "erase":
		return eraseTrip(), nil
	case "deadline":
		schedule, err := c.Desk.Schedule(r.Context(), t.ID)
		return extendDeadline(schedule), err
	}
	return tripAction{}, errNoPage
}

func cancelTrip(t view.Trip) tripAction {
	a := tripAction{procedure: procedure{Title: "Cancel the trip"}, done: "The trip was called off."}
	if t.Money.Charged > 0 {
		refund := amountField("refund", "Refund", t.Currency)
		refund.Hint = "Leave it empty for what the rules give."
		a.Fields = []field{refund}
	}
	a.plan = func(s *situation) plan {
		quote, err := s.Quote(nil, s.now)
		terms := trip.CancelTerms{Refund: s.amount("refund")}
		if s.err = cmp.Or(s.err, err); terms.Refund == nil {
			terms.ExpectRefund = quote.Refund // the customer may have been told it
		}
		return plan{trip.CallOff{Action: s.action, CancelTerms: terms}, func() []string { return s.ofCancelling(quote, terms) }}
	}
	return a
}

func retryTrip() tripAction {
	return tripAction{procedure{Title: "Retry now"}, "Each call that was waiting or refused was made due at once.", func(s *situation) plan {
		return plan{trip.Retry{Action: s.action}, s.ofRetrying}
	}}
}

func resolvePart(t view.Trip, part string) (tripAction, error) {
	a := tripAction{procedure: procedure{Ask: true}, done: "Your resolution was recorded."}
	i := slices.IndexFunc(t.Transactions, func(tx view.Transaction) bool { return tx.ID == part })
	switch leg := t.Leg(part); {
	case leg.ID != "":
		fee := amountField("fee", "What the supplier keeps", t.Currency)
		fee.Required, fee.Hint = true, "Type 0 if it keeps nothing."
		a.Title, a.Fields = "Resolve the leg "+part, []field{fee}
	case i >= 0:
		tx := t.Transactions[i]
		a.Title = "Resolve the " + tx.Type + " of " + t.Format(tx.Amount)
		a.Fields = []field{{Name: "outcome", Label: "What became of it", Required: true, Options: outcomesOf(tx)}}
	default:
		return a, errNoPage
	}
	a.plan = func(s *situation) plan {
		r := trip.Resolution{Part: part, Fee: s.amount("fee"), Outcome: trip.Outcome(s.Get("outcome"))}
		if i < 0 && r.Fee == nil {
			s.refuse("fee", "it is required")
		}
		return plan{trip.Resolve{Action: s.action, Resolution: r}, func() []string { return s.ofResolving(r) }}
	}
	return a, nil
}

func outcomesOf(tx view.Transaction) []option {
	switch {
	case tx.Type == "refund":
		return []option{{"refunded", "It has reached the customer"}, {"kept", "It is given up"}}
	case tx.Status == view.Captured:
		return []option{{"won", "We won the dispute"}, {"lost", "We lost the dispute"}}
	}
	return []option{{"captured", "The money was taken"}, {"voided", "The money was not taken"}, {"refunded", "It was taken, and has gone back"}}
}

func acceptFlag() tripAction {
	return tripAction{procedure{Title: "Accept the flag", NeedsNote: true}, "The flag was accepted.", func(s *situation) plan {
		return plan{trip.Resolve{Action: s.action, Resolution: trip.Resolution{Outcome: trip.Accepted}}, func() []string {
			return []string{"This is no longer flagged: " + trip.Describe(s.Acceptable("")) + ".", "No supplier is called for it."}
		}}
	}}
}

func eraseTrip() tripAction {
	return tripAction{procedure{Title: "Erase the people"}, "The trip's people were erased.", func(s *situation) plan {
		return plan{trip.Erase{Action: s.action}, func() []string {
			return []string{
				"The customer, the travellers, the metadata, details, documents and all notes are removed for good.",
				"The amounts, the references and the ledger stay. So does the note below, so name nobody in it.",
			}
		}}
	}}
}

// extendDeadline counts from the deadline, so that it can never bring one forward.
func extendDeadline(schedule ops.Schedule) tripAction {
	minutes := field{Name: "minutes", Label: "Minutes to add", Default: []string{"30"}, Required: true}
	return tripAction{procedure{Title: "Extend the deadline", Ask: true, Fields: []field{minutes}}, "The deadline was extended.", func(s *situation) plan {
		more := s.minutes("minutes")
		to, effect := s.now.Add(more), "The deadline has passed. The booking gets "+span(more)+" from now."
		if i := slices.IndexFunc(schedule.Deadlines, func(m ops.Moment) bool { return m.Name == saga.BookingDeadline }); i >= 0 {
			from := schedule.Deadlines[i].At
			to, effect = from.Add(more), "The deadline moves from "+moment(from)+" to "+moment(from.Add(more))+"."
		}
		return plan{trip.MoveDeadline{Action: s.action, To: to}, func() []string { return []string{effect} }}
	}}
}

func (c *console) leaveNote(w http.ResponseWriter, r *http.Request) error {
	id, actor, form := r.PathValue("id"), people.Actor(r.Context()), answers{Values: r.PostForm}
	note, ticket := form.text("note", maxNote), form.text("ticket", 64)
	if _, err := c.Trips.Decided(r.Context(), id); err != nil || form.err != nil {
		return cmp.Or(err, form.err)
	}
	// The same page may be used again for another note, after the browser's Back.
	ticket = review{Effects: []string{cmp.Or(ticket, sagakit.NewID()), note}}.Digest()
	err := c.Engine.Update(r.Context(), id, func(tx *sagakit.Tx) error {
		return cmp.Or(people.Record(tx, ticket, actor, "Leave a note, trip "+id), c.Facade.Dispatch(tx, trip.Annotate{Action: trip.Action{TripID: id, By: actor, Remark: note}}))
	})
	if err != nil && !errors.Is(err, people.ErrDoneAlready) {
		return err
	}
	return c.finish(w, r, tripPath(id), done("Your note was saved."))
}

func (c *console) pauseOrResume(w http.ResponseWriter, r *http.Request) error {
	name, verb := r.PathValue("supplier"), r.PathValue("action")
	notice, known := map[string]string{
		"pause": "Calls to " + name + " were paused. Deadlines run on.", "resume": "Calls to " + name + " were resumed.",
	}[verb]
	if !known {
		return errNoPage
	} else if err := c.Desk.Pause(r.Context(), name, verb == "pause"); err != nil {
		return err
	}
	c.Office.Note(r.Context(), sentence(verb+" "+name))
	return c.finish(w, r, "/console", done(notice))
}
