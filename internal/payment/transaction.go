// Package payment moves the customer's money. A charge is authorized, and then captured or voided; a refund is sent.
package payment

import (
	"bytes"
	"cmp"
	"encoding/json"
	"time"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// ChargeSteps picks a charge's next step. To ask is to authorize, to confirm is to capture, and to undo is to void.
// The protocol has no call that only looks, so whatever is pending is asked for again. Captured money is never voided.
var ChargeSteps = exchange.Table{
	exchange.Unsent:     {Held: exchange.Ask, Confirmed: exchange.Ask, Released: exchange.Forget},
	exchange.InDoubt:    {Held: exchange.Ask, Confirmed: exchange.Ask, Released: exchange.Undo},
	exchange.Pending:    {Held: exchange.Ask, Confirmed: exchange.Ask, Released: exchange.Undo},
	exchange.Held:       {Confirmed: exchange.Confirm, Released: exchange.Undo},
	exchange.Confirming: {Confirmed: exchange.Confirm, Released: exchange.Undo},
	exchange.Confirmed:  {},
	exchange.Ending:     {Released: exchange.Undo},
	exchange.Ended:      {Released: exchange.Undo},
	exchange.Gone:       {Released: exchange.Recheck},
	exchange.Unverified: {Released: exchange.Undo},
	exchange.Resolved:   {Released: exchange.Recheck},
}

// RefundSteps picks a refund's next step. A refund is never undone.
var RefundSteps = exchange.Table{
	exchange.Unsent:  {Held: exchange.Ask},
	exchange.InDoubt: {Held: exchange.Ask},
	exchange.Pending: {Held: exchange.Ask},
}

// suspendedSteps asks only about a refund that the provider has already taken on.
var suspendedSteps = exchange.Table{exchange.Pending: RefundSteps[exchange.Pending]}

// Transaction is the stored job of one charge or one refund. It owns what the provider has said. Its methods do no I/O.
type Transaction struct {
	exchange.Exchange
	trip.Amount
	Token trip.Token `json:"token,omitempty"` // until the authorization is final
	// Refunds is the id of the charge that this is a refund of. It is empty on a charge.
	Refunds string `json:"refunds,omitempty"`
	// Suspended is set on a refund whose charge is disputed.
	Suspended bool `json:"suspended,omitzero"`
	Facts
	// VendorID is that of the charge, also on a refund. Since, in Unix seconds, is kept until the charge is known to stand.
	VendorID string `json:"vendorId,omitempty"`
	Since    int64  `json:"since,omitzero"`
}

// Facts is what has been said about a transaction.
type Facts struct {
	Reference   string          `json:"reference,omitempty"`
	DeclineCode string          `json:"declineCode,omitempty"`
	Action      json.RawMessage `json:"action,omitzero"`
	Disputes    int             `json:"disputes,omitzero"`
	// Bounced is set on a refund that has failed. That beats any word that it was made, in either order.
	Bounced bool `json:"bounced,omitzero"`
	// Returned is set on a charge that a person says was taken and has gone back.
	Returned bool `json:"returned,omitzero"`
}

// Table implements exchange.Subject.
func (t *Transaction) Table() exchange.Table {
	switch {
	case t.Suspended:
		return suspendedSteps
	case t.Refunds != "":
		return RefundSteps
	}
	return ChargeSteps
}

// suspend stops a refund from being sent again, until a retry.
func (t *Transaction) suspend(c *exchange.Clock) {
	t.Suspended = true
	if c.Table = t.Table(); c.Table.Next(&t.Exchange) == exchange.Rest {
		c.Due = time.Time{}
	}
}

func (t *Transaction) retry(c *exchange.Clock) {
	t.Suspended = false
	c.Table = t.Table()
	t.Retry(c)
}

// conclude takes in how a call ended, and returns a line for the history if it settled nothing.
func (t *Transaction) conclude(c *exchange.Clock, tried exchange.Attempt, a Answer, err error) sagakit.Message {
	t.VendorID = cmp.Or(a.VendorID, t.VendorID)
	answer, call := a.Or(err), t.callName(tried.Step)
	problem := answer.Problem
	answer.Problem = "the " + call + " was answered with " + problem
	if err == nil {
		t.take(a)
	}
	if !t.Conclude(c, tried, answer) {
		return callFailed{call + ": " + problem}
	}
	return nil
}

func (t *Transaction) callName(step exchange.Step) string {
	switch {
	case t.Refunds != "":
		return "refund"
	case step == exchange.Ask:
		return "authorize"
	case step == exchange.Confirm:
		return "capture"
	}
	return "void"
}

func (t *Transaction) take(a Answer) {
	t.Reference, t.DeclineCode = cmp.Or(a.Reference, t.Reference), cmp.Or(a.DeclineCode, t.DeclineCode)
	if t.VendorID = cmp.Or(a.VendorID, t.VendorID); a.Verdict == exchange.SaysPending {
		t.Action = a.Action
	}
	if t.Refunds != "" && a.Verdict == exchange.SaysRejected {
		t.Bounced = true
	}
}

// hear takes in a callback. One with no verdict announces a dispute.
func (t *Transaction) hear(c *exchange.Clock, a Answer) {
	t.take(a)
	ends := a.Verdict == exchange.SaysRejected || a.Verdict == exchange.SaysCancelled
	switch {
	case a.Verdict == "":
		t.Disputes++
		return
	case t.Refunds == "" && t.Known == exchange.Confirmed:
		return // nothing that was said before the capture matters after it
	case t.Refunds == "" && ends && t.Want == exchange.WantConfirmed:
		t.Unanswered = true // the capture may have got there first, and then the void will be refused
	}
	t.Hear(c, a.Answer)
}

// resolve takes a person's word, unless the provider's own answer got there first.
func (t *Transaction) resolve(c *exchange.Clock, outcome trip.Outcome) {
	if t.Known == exchange.Confirmed || t.Report().Standing == exchange.StandsReleased {
		return
	}
	if outcome == trip.Lost && t.Known == exchange.Pending {
		return // the dispute is lost, but this refund is on its way
	}
	if outcome == trip.Voided || outcome == trip.Kept || outcome == trip.Lost {
		t.Resolve(c)
		return
	}
	if outcome == trip.Refunded && t.Refunds == "" {
		t.Returned, t.Want, t.End = true, exchange.WantReleased, exchange.EndWithdrawn
	}
	t.Hear(c, exchange.Answer{Verdict: exchange.SaysConfirmed})
}

// Tidy implements exchange.Subject.
func (t *Transaction) Tidy() {
	if !t.MayAsk() {
		t.Token, t.Action = "", nil
	}
	if t.Report().Standing.Secured() {
		t.Since = 0
	}
}

// News implements exchange.Subject.
func (t *Transaction) News(id string, before *Transaction) sagakit.Message {
	if t.Report() == before.Report() && t.equal(before.Facts) {
		return nil
	}
	t.Seq++
	return t.Event(id, t.happening(before))
}

// Event returns the transaction's state as an event of that name.
func (t *Transaction) Event(id string, what Happening) Event {
	return Event{ID: id, What: what, Amount: t.Amount.Amount, Report: t.Report(), Facts: t.Facts}
}

func (f Facts) equal(other Facts) bool {
	return f.Reference == other.Reference && f.DeclineCode == other.DeclineCode && bytes.Equal(f.Action, other.Action) &&
		f.Disputes == other.Disputes && f.Bounced == other.Bounced && f.Returned == other.Returned
}

// happening names an event after the weightiest thing that changed.
func (t *Transaction) happening(before *Transaction) Happening {
	was, is := before.Report(), t.Report()
	switch {
	case t.Bounced != before.Bounced:
		return RefundFailed
	case t.Disputes != before.Disputes:
		return Disputed
	case is.Problem != "" && is.Problem != was.Problem:
		return Refused
	case is.End != was.End && is.End == exchange.EndRejected:
		return Declined
	case is.End != was.End && is.End == exchange.EndDenied:
		return CaptureDeclined
	case is.Standing != was.Standing:
		return t.arrival()
	case t.Action != nil:
		return NeedsAction
	}
	return Updated
}

func (t *Transaction) arrival() Happening {
	switch standing := t.Report().Standing; {
	case standing == exchange.StandsConfirmed && (t.Refunds != "" || t.Returned):
		return Refunded
	case standing == exchange.StandsConfirmed:
		return Captured
	case standing == exchange.StandsHeld:
		return Authorized
	case standing == exchange.StandsReleased && t.Refunds == "":
		return Voided
	}
	return Updated
}
