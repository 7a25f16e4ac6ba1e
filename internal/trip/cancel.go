package trip

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// Cancellation is the terms on which a trip is being called off, whoever or whatever is the cause.
type Cancellation struct {
	CancelTerms
	RefundDecided bool `json:"refundDecided,omitzero"`
}

// CancelTerms is what a request to cancel may ask for.
type CancelTerms struct {
	// ExpectRefund binds a quote: the customer gets at least this.
	ExpectRefund *int64 `json:"expectRefund,omitzero"`
	// Refund, which only an operator gives, is all that the customer gets.
	Refund *int64 `json:"refund,omitzero"`
}

// CallOff turns the trip round, and fails a change that is being booked. The first cause stays.
func (t *Trip) CallOff(reason Reason, terms CancelTerms) {
	if !t.Status.Live() {
		return
	}
	if change, _ := t.Latest(); change.State == ChangeBooking {
		change.State, change.Reason = ChangeUndoing, reason
	}
	t.Cancellation = &Cancellation{CancelTerms: terms}
	if t.Reason = reason; t.Status == Pending {
		t.Status = Aborting
	} else {
		t.Status = Cancelling
	}
}

// Released reports whether a trip that was called off holds nothing more, and its refund has gone back.
// An earlier refund that bounced keeps the trip flagged, but does not hold this up.
func (t *Trip) Released() bool {
	for _, charge := range t.Charges() {
		if charge.Capturing() || charge.Voiding() {
			return false
		}
	}
	holding := t.AnyLeg(func(leg *Leg) bool { return leg.Active() || leg.Releasing() })
	owing := slices.ContainsFunc(t.Refunds, func(r Refund) bool { return r.UnderWay() || r.Owed() && r.Cause == ForCancellation })
	return t.Cancellation.RefundDecided && !holding && !owing
}

// CancelReason returns why a trip ends if this actor cancels it now. Once an essential leg has been ended or lost,
// that is the true cause.
func (t *Trip) CancelReason(by Actor) Reason {
	for leg := range t.Itinerary() {
		if leg.Essential && (leg.Ended() || leg.Lost()) {
			return leg.Failure()
		}
	}
	if by == Operator {
		return OperatorCancelled
	}
	return CustomerCancelled
}

// HarmlessToCancel reports whether the whole trip may be cancelled, with nobody asked, because its supplier has ended a leg.
func (t *Trip) HarmlessToCancel(ended *Leg, now time.Time) bool {
	change, _ := t.Latest()
	switch {
	case t.Status != Confirmed, !ended.Essential, ended.NamesFee():
		return false
	case change.Pending(), t.OnSupplierCancel == AskFirst, t.RestoredAt != 0, t.Diverged:
		return false
	}
	for leg := range t.Itinerary() {
		if leg.Started(now) || leg != ended && !t.freeToCancel(leg, now) {
			return false
		}
	}
	return true
}

func (t *Trip) freeToCancel(leg *Leg, now time.Time) bool {
	fee, known := leg.FeeAt(now)
	return fee == 0 && !leg.NamesFee() && (known || t.ShortForm || leg.Ended())
}

// CheckCancel says whether the actor may cancel the trip on those terms.
func (t *Trip) CheckCancel(by Actor, terms CancelTerms, now time.Time) error {
	switch {
	case terms.Refund != nil && terms.ExpectRefund != nil:
		return InvalidError{"refund", "give either refund or expectRefund"}
	case t.Status == Completed:
		return fmt.Errorf("%w: the trip is completed", ErrWrongState)
	case t.Cancellation != nil:
		return t.checkRepeat(terms)
	}
	for leg := range t.Itinerary() {
		if err := leg.checkRelease(by, now); err != nil {
			return err
		}
	}
	return cmp.Or(t.checkTrusted(by), t.checkRefund(terms.Refund), t.checkExpected(terms.ExpectRefund, now))
}

// checkRepeat refuses terms that a trip which has been called off will not meet. A repeated expectRefund keeps the first.
func (t *Trip) checkRepeat(terms CancelTerms) error {
	first := t.Cancellation
	var decided int64
	for _, refund := range t.Refunds {
		if refund.Cause == ForCancellation && (refund.Owed() || refund.State == RefundMade) {
			decided += refund.Amount
		}
	}
	otherRefund := terms.Refund != nil && (first.Refund == nil || *first.Refund != *terms.Refund)
	unmet := terms.ExpectRefund != nil && first.ExpectRefund == nil && decided < *terms.ExpectRefund
	if otherRefund || unmet {
		return fmt.Errorf("%w: the trip has been called off on other terms; to give more back, make a change with only a refund", ErrWrongState)
	}
	return nil
}

func (t *Trip) checkRefund(refund *int64) error {
	if refund != nil && *refund > t.Refundable() {
		return InvalidError{"refund", "only " + t.format(t.Refundable()) + " has been charged and not yet refunded"}
	}
	return nil
}

func (t *Trip) checkExpected(expected *int64, now time.Time) error {
	if expected == nil {
		return nil
	}
	switch quote := t.quoteCancel(now); {
	case !quote.Known:
		return fmt.Errorf("%w: the refund cannot be quoted, because not every leg's fee is known", ErrWrongState)
	case *quote.Refund < *expected:
		return fmt.Errorf("%w: the refund would now be %s", ErrWrongState, t.format(*quote.Refund))
	}
	return nil
}

// checkRelease keeps for an operator the legs whose release no rule can price.
func (l *Leg) checkRelease(by Actor, now time.Time) error {
	var why string
	switch {
	case by == Operator:
		return nil
	case l.Started(now):
		why = "has started"
	case l.Lost():
		why = "has been lost by its supplier"
	case l.Ended() && l.NamesFee():
		why = "was ended by its supplier with a fee"
	default:
		return nil
	}
	return fmt.Errorf("%w: the leg %s %s, so only an operator may drop it or cancel the trip", ErrWrongState, l.ID, why)
}
