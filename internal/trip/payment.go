package trip

import (
	"encoding/json"
	"iter"
	"slices"

	"github.com/tripsaga/tripsaga/internal/exchange"
)

// Payments is the name of the payment provider among the suppliers, and of a trip's money among its legs.
const Payments = "payment"

// Charge is one payment by the customer: authorized first, and captured once its change's legs are booked.
type Charge struct {
	Suffix Suffix        `json:"suffix"`
	Amount int64         `json:"amount"`
	Want   exchange.Want `json:"want,omitempty"`

	exchange.Report
	Reference   string          `json:"reference,omitempty"`
	DeclineCode string          `json:"declineCode,omitempty"`
	Action      json.RawMessage `json:"action,omitzero"` // what the customer has to do, such as 3-D Secure

	Dispute    Dispute `json:"dispute,omitempty"`
	Disputes   int     `json:"disputes,omitzero"` // how many the provider has announced
	Chargeback int64   `json:"chargeback,omitzero"`
	// RefundDecided is set once the refund for a failure or a cancellation has taken this charge into account.
	RefundDecided bool `json:"refundDecided,omitzero"`
}

// Dispute is where the customer's challenge of a charge stands.
type Dispute string

// The states of a dispute.
const (
	NoDispute   Dispute = ""
	DisputeOpen Dispute = "open"
	DisputeWon  Dispute = "won"
	DisputeLost Dispute = "lost"
)

// Captured reports whether the money has been taken.
func (c *Charge) Captured() bool { return c.Standing == exchange.StandsConfirmed }

// Capturing reports whether a capture has been asked for and its outcome is unknown. This is the pivot: until the
// outcome is known, the charge can be neither voided nor refunded.
func (c *Charge) Capturing() bool {
	return c.Want == exchange.WantConfirmed && !c.Captured() && !c.Declined()
}

// Voiding reports whether the money is to be released, and is not known to be.
func (c *Charge) Voiding() bool {
	return c.Want == exchange.WantReleased && !c.Captured() && !c.Standing.Released()
}

// Declined reports whether the money is not to be had.
func (c *Charge) Declined() bool { return c.End != exchange.NoEnd || c.Standing.Released() }

// Refund is money that is to go back to one charge.
type Refund struct {
	Suffix Suffix `json:"suffix"`
	Charge Suffix `json:"charge"`
	Amount int64  `json:"amount"`
	// Cause is the place of the change that it is for, or ForCancellation.
	Cause     int         `json:"cause,omitzero"`
	State     RefundState `json:"state"`
	Seq       int         `json:"seq,omitzero"`
	Problem   string      `json:"problem,omitempty"`
	Reference string      `json:"reference,omitempty"`
}

// ForCancellation is the place of the first booking, which a cancellation undoes.
const ForCancellation = 0

// RefundState is where a refund stands.
type RefundState string

// The states of a refund.
const (
	// RefundWaiting: decided and not yet sent, as while its charge is disputed.
	RefundWaiting RefundState = "waiting"
	RefundSent    RefundState = "sent"
	RefundMade    RefundState = "made"
	// RefundBounced: the provider says that it failed. It is still owed.
	RefundBounced RefundState = "bounced"
	// RefundReplaced: it bounced, and another refund or a person has dealt with the debt.
	RefundReplaced RefundState = "replaced"
	// RefundGivenUp: it will not be made.
	RefundGivenUp RefundState = "givenUp"
)

// UnderWay reports whether the refund has yet to be sent or answered.
func (r Refund) UnderWay() bool { return r.State == RefundWaiting || r.State == RefundSent }

// Owed reports whether the customer is still to get the money.
func (r Refund) Owed() bool { return r.UnderWay() || r.State == RefundBounced }

// Charges yields each charge with its change, oldest first.
func (t *Trip) Charges() iter.Seq2[*Change, *Charge] {
	return func(yield func(*Change, *Charge) bool) {
		for i := range t.Changes {
			if change := &t.Changes[i]; change.Charge != nil && !yield(change, change.Charge) {
				return
			}
		}
	}
}

// Charge returns the charge with that suffix, or nil.
func (t *Trip) Charge(suffix Suffix) *Charge {
	for _, charge := range t.Charges() {
		if charge.Suffix == suffix {
			return charge
		}
	}
	return nil
}

// Refund returns the refund with that suffix, or nil.
func (t *Trip) Refund(suffix Suffix) *Refund {
	if i := slices.IndexFunc(t.Refunds, func(r Refund) bool { return r.Suffix == suffix }); i >= 0 {
		return &t.Refunds[i]
	}
	return nil
}

// Paid reports whether the customer pays through this service.
func (t *Trip) Paid() bool {
	for change, charge := range t.Charges() {
		if !change.Failed() || charge.Captured() || charge.Voiding() || charge.Capturing() {
			return true
		}
	}
	return false
}

// AwaitsCustomer reports whether a payment cannot go on until the customer does something.
func (t *Trip) AwaitsCustomer() bool {
	change, _ := t.Latest()
	return change.State == ChangeBooking && change.Charge != nil && change.Charge.Action != nil
}

// Replace owes a refund that bounced again, under a new id and in the given state.
func (t *Trip) Replace(bounced *Refund, state RefundState) {
	again := Refund{Suffix: t.newSuffix("r", "after "+string(bounced.Suffix)), Charge: bounced.Charge, Amount: bounced.Amount, Cause: bounced.Cause, State: state}
	bounced.State = RefundReplaced
	t.Refunds = append(t.Refunds, again)
}
