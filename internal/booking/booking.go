// Package booking is the life cycle of one leg at its supplier, whatever its kind. The saga says what is wanted, and a
// worker for each supplier makes the calls and reports what it learns.
package booking

import (
	"cmp"
	"time"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Steps picks a booking's next step.
var Steps = exchange.Table{
	exchange.Unsent:     {Held: exchange.Ask, Confirmed: exchange.Ask, Released: exchange.Forget},
	exchange.InDoubt:    {Held: exchange.Ask, Confirmed: exchange.Ask, Released: exchange.Undo},
	exchange.Pending:    {Held: exchange.Poll, Confirmed: exchange.Poll, Released: exchange.Undo},
	exchange.Forgotten:  {Held: exchange.Ask, Confirmed: exchange.Ask, Released: exchange.Undo},
	exchange.Held:       {Held: exchange.Watch, Confirmed: exchange.Confirm, Released: exchange.Undo},
	exchange.Confirming: {Held: exchange.Poll, Confirmed: exchange.Poll, Released: exchange.Undo},
	exchange.Confirmed:  {Held: exchange.Watch, Confirmed: exchange.Watch, Released: exchange.Undo},
	exchange.Lost:       {Held: exchange.Search, Confirmed: exchange.Search, Released: exchange.Undo},
	exchange.Ending:     {Released: exchange.Undo},
	exchange.Ended:      {Released: exchange.Undo},
	exchange.Gone:       {Released: exchange.Recheck},
	exchange.Unverified: {Released: exchange.Undo},
	exchange.Resolved:   {Released: exchange.Recheck},
}

// Booking is one leg's stored job. It owns what the supplier has said. Its methods do no I/O.
type Booking struct {
	exchange.Exchange
	Leg     Name     `json:"leg"`
	Request *Request `json:"request,omitzero"` // until no more can be sent
	Facts
	// AgreedFee is a person's word, which stands in place of the supplier's until that changes.
	AgreedFee *int64 `json:"agreedFee,omitzero"`
	Notices   int    `json:"notices,omitzero"`
	VendorID  string `json:"vendorId,omitempty"`
	Brief     Brief  `json:"brief,omitzero"`
	Erased    bool   `json:"erased,omitzero"`
}

// Table implements exchange.Subject.
func (*Booking) Table() exchange.Table { return Steps }

func (b *Booking) book(c *exchange.Clock, request Request, until time.Time) {
	if b.Want == exchange.WantNothing {
		b.Request, b.WatchUntil = &request, until.Unix()
		b.Brief = Brief{MaxCost: request.MaxCost, Currency: request.Currency}
		b.Open(c)
	}
}

func (b *Booking) resolve(c *exchange.Clock, fee int64, doubted bool) {
	if b.Report().Standing == exchange.StandsReleased && !doubted {
		return // the supplier's own answer got there first
	}
	b.Resolve(c)
	b.AgreedFee = &fee
}

// fail takes a rejection that names only a code. It means a booking that is still being made, and perhaps another
// trip's, so this one is rechecked.
func (b *Booking) fail(c *exchange.Clock, a Answer) {
	if b.Want != exchange.WantNothing && b.Report().Standing == exchange.StandsOpen {
		b.Unanswered = true
		b.hear(c, a)
	}
}

// withdraw takes a notice about the code as this booking's own cancellation. If the supplier is not known to have the
// booking yet, it may make it after the notice, so only an undo will do.
func (b *Booking) withdraw(c *exchange.Clock, reason string) {
	if b.Reason = reason; b.Report().Standing == exchange.StandsOpen {
		b.Release(c)
	} else {
		b.Hear(c, exchange.Answer{Verdict: exchange.SaysCancelled})
	}
}

// hear takes in a callback. One with no verdict says that the booking has changed, and cancels nothing.
func (b *Booking) hear(c *exchange.Clock, a Answer) {
	if a.Verdict == "" {
		b.Notices++
	}
	b.take(a, false)
	if b.Hear(c, a.Answer); b.Want != exchange.WantReleased {
		b.Supersede()
	}
}

// conclude takes in how a call ended, and returns a line for the history if it settled nothing or was read only in part.
func (b *Booking) conclude(c *exchange.Clock, tried exchange.Attempt, a Answer, err error) sagakit.Message {
	if b.VendorID = cmp.Or(a.VendorID, b.VendorID); err == nil {
		b.take(a, b.Stale(tried))
	}
	answer := a.Or(err)
	problem := answer.Problem
	if tried.Step == exchange.Undo || tried.Step == exchange.Recheck {
		answer.Problem = RefusalPrefix + cmp.Or(problem, "no reason was given")
	} else {
		answer.Problem = cmp.Or(problem, "the supplier cannot say whether it has booked")
	}
	switch settled := b.Conclude(c, tried, answer); {
	case !settled:
		return callFailed{b.Leg, callNames[tried.Step] + ": " + problem}
	case a.Unread != "" && tried.Step != exchange.Watch:
		return answerUnread{b.Leg, a.Unread}
	}
	return nil
}

var callNames = map[exchange.Step]string{
	exchange.Ask: "PUT", exchange.Poll: "GET", exchange.Watch: "GET", exchange.Search: "GET",
	exchange.Confirm: "confirm", exchange.Undo: "DELETE", exchange.Recheck: "DELETE",
}

// take keeps what the supplier has said. Once the booking is made, a word from before that, or one that a callback
// has overtaken, only fills gaps.
func (b *Booking) take(a Answer, overtaken bool) {
	final := a.Verdict == exchange.SaysCancelled || a.Verdict == exchange.SaysRejected
	earlier := a.Verdict == exchange.SaysHeld || a.Verdict == exchange.SaysPending || overtaken && !final
	if a.FeesCurrency != "" && a.FeesCurrency != cmp.Or(b.Brief.Currency, a.FeesCurrency) {
		a.Fees = nil
	}
	if earlier && b.Known == exchange.Confirmed {
		a.update(b.Facts)
	}
	if a.Verdict == exchange.SaysHeld {
		b.Brief.MaxCost = cmp.Or(b.Brief.MaxCost, a.Cost)
	}
	b.VendorID, b.Notices = cmp.Or(a.VendorID, b.VendorID), max(a.Changes, b.Notices)
	fee := b.Fee
	if b.update(a.Facts); b.Fee != fee {
		b.AgreedFee = nil
	}
}

// Tidy implements exchange.Subject.
func (b *Booking) Tidy() {
	if b.Erased {
		b.Erase()
	}
	if !b.MayAsk() {
		b.Brief, b.Request = b.brief(), nil
	}
	if b.Known == exchange.Confirmed {
		b.Brief = Brief{Currency: b.Brief.Currency}
	}
}

func (b *Booking) brief() Brief {
	brief := b.Brief
	if b.Request != nil {
		brief.Code = b.Request.Code
	}
	return brief
}

// News implements exchange.Subject.
func (b *Booking) News(id string, before *Booking) sagakit.Message {
	if b.Report() == before.Report() && b.equal(&before.Facts) && b.Notices == before.Notices && b.AgreedFee == before.AgreedFee {
		return nil
	}
	b.Seq++
	return b.Event(id, b.happening(before))
}

// Event returns the booking's state as an event of that name.
func (b *Booking) Event(id string, what Happening) Event {
	e := Event{BookingID: id, Leg: b.Leg, What: what, Report: b.Report(), Facts: b.Facts, Notices: b.Notices}
	if b.AgreedFee != nil {
		e.Fee = &trip.Fee{Amount: *b.AgreedFee}
	}
	return e
}

// happening names an event after the weightiest thing that changed.
func (b *Booking) happening(before *Booking) Happening {
	was, is := before.Report(), b.Report()
	moved := was.Standing != is.Standing
	switch {
	case is.Problem != "" && is.Problem != was.Problem && b.Want == exchange.WantReleased:
		return CancelRefused
	case is.Problem != "" && is.Problem != was.Problem:
		return Stuck
	case is.End == exchange.EndRejected && was.End != is.End:
		return Rejected
	case b.Notices != before.Notices:
		return Changed
	case b.Warning != "" && b.Warning != before.Warning:
		return Stuck
	case is.Standing == exchange.StandsReleased && (moved || b.Fee != before.Fee || b.AgreedFee != before.AgreedFee):
		return Cancelled
	case is.Standing == exchange.StandsConfirmed && (moved || b.Reference != before.Reference):
		return Booked
	case is.Standing == exchange.StandsHeld && moved:
		return Held
	case is.Standing == exchange.StandsLost && moved:
		return Missing
	}
	return Updated
}
