package trip

import "slices"

// The money rules. Every amount is in minor units of the trip's currency. settle.go says when each applies.
//
//	what happens                                    the customer gets
//	a leg is dropped                                its price less its fee, or the change's refund
//	a change has only a refund                      that, as goodwill
//	a change fails after its capture                that charge
//	the customer cancels                            what is left, less the new fees and nonRefundable; at least expectRefund
//	an operator cancels                             the same, or the operator's refund
//	a supplier is the cause, or the trip aborts     what is left, or the operator's refund
//
// Fees that the customer does not bear are loss.

// Money is a trip's totals.
type Money struct {
	Charged  int64 `json:"charged"`
	Refunded int64 `json:"refunded"`
	Fees     int64 `json:"fees"`
	Loss     int64 `json:"loss"`
}

// Settlement records who pays the fees of some legs: the customer up to Cover, and the agency the rest.
type Settlement struct {
	Legs  []string `json:"legs"`
	Cover int64    `json:"cover,omitzero"`
}

// Money adds the trip up. A fee is no loss until a settlement has said who pays it.
func (t *Trip) Money() (m Money) {
	for _, charge := range t.Charges() {
		if charge.Captured() {
			m.Charged, m.Refunded = m.Charged+charge.Amount, m.Refunded+t.RefundedOn(charge)
		}
	}
	for i := range t.Legs {
		m.Fees += t.Legs[i].Fee
	}
	for _, s := range t.Settlements {
		m.Loss += t.feesOf(s.Legs)
	}
	m.Loss -= t.borne()
	return m
}

// borne is the fees that the customer has borne. Money that has gone back since, as goodwill or a chargeback, bears none.
func (t *Trip) borne() (sum int64) {
	for _, s := range t.Settlements {
		sum += min(t.feesOf(s.Legs), s.Cover)
	}
	return min(sum, t.Refundable())
}

// Refundable is the most that can go back: all charges, less refunds made or owed, and chargebacks.
func (t *Trip) Refundable() (sum int64) {
	for _, charge := range t.Charges() {
		sum += t.roomOn(charge)
	}
	for _, change := range t.Changes {
		if change.State == ChangeDone && change.Refund != nil && !change.RefundDecided {
			sum -= *change.Refund // owed, and waiting for a dropped leg
		}
	}
	return max(sum, 0)
}

// roomOn is the same for one charge.
func (t *Trip) roomOn(charge *Charge) int64 {
	if !charge.Captured() {
		return 0
	}
	return max(charge.Amount-charge.Chargeback-t.RefundedOn(charge)-t.refundsOn(charge, Refund.Owed), 0)
}

// RefundedOn adds up the refunds that have gone back to a charge.
func (t *Trip) RefundedOn(charge *Charge) int64 {
	return t.refundsOn(charge, func(r Refund) bool { return r.State == RefundMade })
}

// Left is what is left: Refundable, less the fees that the customer has borne. The price of a dropped leg that has yet
// to name its fee is no part of it: whatever the fee, all of that price will be either refunded or borne.
func (t *Trip) Left() int64 {
	return max(t.Refundable()-t.borne()-t.pricesOf(t.unsettled(t.refundsItsPrice)...), 0)
}

// split divides what is left: refund goes back to the customer, and cover may be set against fees.
type split struct{ refund, cover int64 }

// dropSplit is for one dropped leg.
func dropSplit(left, price, fee int64) split {
	return givenSplit(left, price, min(max(price-fee, 0), left))
}

// givenSplit is for dropped legs whose refund is given. Of their prices, what does not go back may cover their fees.
func givenSplit(left, prices, refund int64) split {
	return split{refund, max(min(prices, left)-refund, 0)}
}

// customerPays reports whether the fees and nonRefundable come out of the refund for a trip that ends for this reason.
func customerPays(reason Reason) bool {
	return reason == CustomerCancelled || reason == OperatorCancelled
}

// cancelSplit is for the whole trip.
func cancelSplit(reason Reason, terms CancelTerms, left, fees, nonRefundable int64) split {
	if !customerPays(reason) {
		fees, nonRefundable = 0, 0
	}
	refund := max(left-fees-nonRefundable, 0)
	if terms.ExpectRefund != nil {
		refund = max(refund, *terms.ExpectRefund)
	}
	if terms.Refund != nil {
		refund = *terms.Refund
	}
	return split{refund, max(left-refund-nonRefundable, 0)}
}

// owe takes a refund from the newest charge first. It never takes more from a charge than is left on it.
func (t *Trip) owe(amount int64, cause int) {
	for _, change := range slices.Backward(t.Changes) {
		if change.Charge != nil {
			part := min(amount, t.roomOn(change.Charge))
			t.oweOn(change.Charge, part, cause)
			amount -= part
		}
	}
}

// chargeBack books, for a dispute that is lost, all of the charge that has not gone back and is not on its way.
func (t *Trip) chargeBack(charge *Charge) { charge.Chargeback += t.roomOn(charge) }
