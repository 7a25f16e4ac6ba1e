package notify

import (
	"slices"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// MoneyLine is one line of a letter's account. Those after the first add up to it, once the trip is called off.
type MoneyLine struct{ Label, Amount string }

func moneyOf(t view.Trip) (lines []MoneyLine) {
	add := func(label string, amount int64) {
		if amount > 0 {
			lines = append(lines, MoneyLine{label, t.Format(amount)})
		}
	}
	m := t.Money
	if m.Charged == 0 && t.Payment.Amount > 0 && !t.Status.Live() {
		return []MoneyLine{{"Charged (any amount reserved on your card has been released)", t.Format(0)}}
	}
	add("Charged", m.Charged)
	add("Refunded", m.Refunded)
	add("Refund still to come", t.Owed())
	add("Taken back by your bank", t.Chargebacks())

	left := m.Charged - m.Refunded - t.Owed() - t.Chargebacks()
	var fees int64
	if !slices.ContainsFunc(t.Legs, func(leg view.Leg) bool { return leg.Fee > 0 && leg.DroppedBy == "" && t.Status.Stands() }) { // else nobody has borne it yet
		fees = max(min(m.Fees-m.Loss, left), 0)
	}
	add("Kept: suppliers' cancellation fees", fees)
	if t.Status == trip.Cancelled || t.Status == trip.Aborted {
		var share int64
		if t.Reason == trip.CustomerCancelled || t.Reason == trip.OperatorCancelled {
			share = max(min(t.Payment.NonRefundable, left-fees), 0)
		}
		add("Kept: the part of the price that is not refundable", share)
		add("Kept: not refunded; ask us if you did not expect this", left-fees-share)
	}
	return lines
}
