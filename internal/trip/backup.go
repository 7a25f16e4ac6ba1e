package trip

import (
	"fmt"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/exchange"
)

// A trip that comes from a backup does not know what the service did after the backup was made. So:
//
//  1. Each of its legs is looked at before anything else is sent about it (Unchecked).
//  2. A change that was being booked is not failed without proof that it was never done (MayGiveUp).
//  3. If a leg turns out to be cancelled, the trip has Diverged: it may have been changed, cancelled and refunded.
//     Then no refund is sent, and the customer can ask for nothing, until an operator has acted.

// Restore marks the trip as coming from a backup, and returns the legs to look at.
func (t *Trip) Restore(now time.Time) []*Leg {
	t.RestoredAt, t.Waits = now.UnixMilli(), nil
	legs := slices.Collect(t.LegsWhere(func(leg *Leg) bool { return t.Needs(leg) && leg.Want != exchange.WantReleased }))
	for _, leg := range legs {
		leg.RestoredAt = t.RestoredAt
	}
	return legs
}

// FromBackup reports whether the leg's supplier may have been asked for anything that we do not know of.
func (l *Leg) FromBackup() bool { return l.RestoredAt != 0 }

// Unchecked reports whether all that is known of the leg comes from a backup.
func (l *Leg) Unchecked() bool { return l.Checked < l.RestoredAt && l.Want != exchange.WantReleased }

// TrustAgain forgets the backup once the trip is confirmed, and every supplier has said where its leg stands.
func (t *Trip) TrustAgain() {
	change, _ := t.Latest()
	inDoubt := func(leg *Leg) bool { return leg.Unchecked() || leg.Lost() && t.Needs(leg) }
	if t.RestoredAt == 0 || t.Status != Confirmed || change.Pending() || t.AnyLeg(inDoubt) {
		return
	}
	t.RestoredAt = 0
	for i := range t.Legs {
		t.Legs[i].RestoredAt = 0
	}
}

// Vouch takes an operator's word that the trip may be acted on as it is.
func (t *Trip) Vouch() {
	t.Diverged = false
	for leg := range t.LegsWhere((*Leg).Unchecked) {
		leg.Checked = leg.RestoredAt
	}
}

// MayGiveUp reports whether an obstacle may fail the change with nobody asked.
func (t *Trip) MayGiveUp() bool {
	change, place := t.Latest()
	if change.At >= t.RestoredAt {
		return true
	}
	if t.AnyLeg((*Leg).Unchecked) {
		return false
	}
	neverPaid := change.Charge != nil && change.Charge.Declined()
	neverBooked := t.AnyLeg(func(leg *Leg) bool { return leg.AddedBy == place && leg.End == exchange.EndRejected })
	nothingToLose := !t.AnyLeg(func(leg *Leg) bool { return leg.AddedBy == place && (leg.Standing.Secured() || leg.Lost()) })
	return neverPaid || neverBooked || nothingToLose
}

// HoldsRefundsBack reports whether a refund is waiting because the trip has diverged.
func (t *Trip) HoldsRefundsBack() bool {
	return t.Diverged && slices.ContainsFunc(t.Refunds, func(r Refund) bool { return r.State == RefundWaiting })
}

func (t *Trip) checkTrusted(by Actor) error {
	if t.Diverged && by != Operator {
		return fmt.Errorf("%w: the trip comes from a backup and no longer agrees with its suppliers, so only an operator may act on it", ErrWrongState)
	}
	return nil
}

func (t *Trip) backupConcerns(concerns []Concern) []Concern {
	const ask = "ask the provider what has been refunded since"
	switch obstacle := t.Obstacle(); {
	case obstacle != "" && !t.AnyLeg((*Leg).Unchecked): // any other trip has been turned round by now
		return append(concerns, Concern{Cause: fmt.Sprintf("it comes from a backup and cannot be booked (%s), so nothing has been cancelled", obstacle)})
	case t.HoldsRefundsBack():
		return append(concerns, Concern{Cause: "it comes from a backup, so its refund is held back: " + ask})
	case t.Diverged && t.Status.Stands():
		return append(concerns, Concern{Cause: "it comes from a backup, and may have been changed or cancelled: " + ask, Acceptable: true})
	}
	return concerns
}
