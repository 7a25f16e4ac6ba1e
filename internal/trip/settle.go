package trip

import (
	"fmt"
	"slices"
)

// Settle applies the money rules wherever all that they need is known. Each applies once, and leaves refunds waiting to be sent.
func (t *Trip) Settle() {
	for _, charge := range t.Charges() {
		if charge.Dispute == DisputeLost {
			t.chargeBack(charge)
		}
	}
	for place := 1; place < len(t.Changes); place++ {
		switch change := &t.Changes[place]; {
		case change.Failed():
			t.settleLegs(t.unsettled(func(leg *Leg) bool { return leg.AddedBy == place }), split{}, place)
			t.returnCharge(place)
		case change.State == ChangeDone && change.Refund != nil:
			t.settleGivenRefund(place)
		case change.State == ChangeDone:
			t.settleDrops(place)
		}
	}
	if t.Cancellation != nil {
		t.settleCancellation()
	}
}

// refundsItsPrice reports whether the leg was dropped by a change that gave no refund of its own.
func (t *Trip) refundsItsPrice(leg *Leg) bool {
	return t.Dropped(leg) && t.Changes[leg.DroppedBy].Refund == nil
}

// settleDrops settles each dropped leg by itself, so that one which will not release delays only its own refund.
func (t *Trip) settleDrops(place int) {
	for leg := range t.LegsWhere(func(leg *Leg) bool { return leg.DroppedBy == place && leg.Clear() && t.settlementOf(leg) == nil }) {
		t.settleLegs([]string{leg.ID}, dropSplit(t.Refundable()-t.borne(), t.pricesOf(leg.ID), leg.Fee), place)
	}
}

func (t *Trip) settleGivenRefund(place int) {
	change := &t.Changes[place]
	dropped := func(leg *Leg) bool { return leg.DroppedBy == place }
	if change.RefundDecided || t.AnyLeg(func(leg *Leg) bool { return dropped(leg) && leg.Releasing() }) {
		return
	}
	change.RefundDecided = true
	legs := t.unsettled(dropped)
	t.settleLegs(legs, givenSplit(t.Left(), t.pricesOf(legs...), *change.Refund), place)
}

// returnCharge gives back a charge that was captured although its change failed.
func (t *Trip) returnCharge(place int) {
	if charge := t.Changes[place].Charge; charge != nil && charge.Captured() && !charge.RefundDecided {
		charge.RefundDecided = true
		t.oweOn(charge, t.roomOn(charge), place)
	}
}

func (t *Trip) settleCancellation() {
	c := t.Cancellation
	if c.RefundDecided {
		t.returnCharge(ForCancellation) // a capture that nobody expected any more
		return
	}
	for _, charge := range t.Charges() {
		if charge.Capturing() || charge.Voiding() && t.Status == Aborting {
			return // only the outcome says how much there is
		}
	}
	if t.AnyLeg(func(leg *Leg) bool { return !leg.Clear() && t.cancellationNeeds(leg) && t.Left() > 0 }) {
		return
	}
	c.RefundDecided = true
	legs := t.unsettled(t.InItinerary)
	t.settleLegs(legs, cancelSplit(t.Reason, c.CancelTerms, t.Left(), t.feesOf(legs), t.NonRefundable), ForCancellation)
	for _, charge := range t.Charges() {
		charge.RefundDecided = charge.RefundDecided || charge.Captured()
	}
}

// cancellationNeeds reports whether the refund for a cancellation has yet to be decided, and takes the leg's fee into account.
func (t *Trip) cancellationNeeds(leg *Leg) bool {
	c := t.Cancellation
	return c != nil && !c.RefundDecided && c.Refund == nil && (customerPays(t.Reason) && t.InItinerary(leg) || t.lowersWhatIsLeft(leg))
}

// lowersWhatIsLeft reports whether a higher fee would: the leg was dropped for a given refund, and the rest of its price covers it.
func (t *Trip) lowersWhatIsLeft(leg *Leg) bool {
	if !t.Dropped(leg) || t.refundsItsPrice(leg) {
		return false
	}
	if s := t.settlementOf(leg); s != nil {
		return s.Cover > t.feesOf(s.Legs)
	}
	prices := t.pricesOf(t.unsettled(func(other *Leg) bool { return other.DroppedBy == leg.DroppedBy })...)
	return prices > *t.Changes[leg.DroppedBy].Refund
}

// RefundDependsOn reports whether a refund has yet to be decided that depends on the leg's fee.
func (t *Trip) RefundDependsOn(leg *Leg) bool {
	first := t.Changes[0].Charge
	moneyAtStake := t.Refundable() > 0 || first != nil && first.Capturing()
	switch {
	case t.refundsItsPrice(leg):
		return moneyAtStake && t.settlementOf(leg) == nil
	case t.Status == Confirmed && t.InItinerary(leg):
		return moneyAtStake // it will, once the leg is dropped or the trip cancelled
	}
	return moneyAtStake && t.cancellationNeeds(leg)
}

// LoseDispute gives up the charge's refunds that were held back or have bounced, because the chargeback makes up for them.
func (t *Trip) LoseDispute(charge *Charge) {
	charge.Dispute = DisputeLost
	for i := range t.Refunds {
		switch refund := &t.Refunds[i]; {
		case refund.Charge != charge.Suffix:
		case refund.State == RefundWaiting:
			refund.State = RefundGivenUp
		case refund.State == RefundBounced:
			refund.State = RefundReplaced
		}
	}
}

func (t *Trip) settleLegs(legs []string, s split, cause int) {
	if len(legs) > 0 {
		t.Settlements = append(t.Settlements, Settlement{Legs: legs, Cover: s.cover})
	}
	t.owe(s.refund, cause)
}

func (t *Trip) oweOn(charge *Charge, amount int64, cause int) {
	if amount > 0 {
		suffix := t.newSuffix("r", fmt.Sprintf("%x %s %d", t.Changes[cause].Key, charge.Suffix, amount))
		t.Refunds = append(t.Refunds, Refund{Suffix: suffix, Charge: charge.Suffix, Amount: amount, Cause: cause, State: RefundWaiting})
	}
}

func (t *Trip) settlementOf(leg *Leg) *Settlement {
	if i := slices.IndexFunc(t.Settlements, func(s Settlement) bool { return slices.Contains(s.Legs, leg.ID) }); i >= 0 {
		return &t.Settlements[i]
	}
	return nil
}

func (t *Trip) unsettled(test func(*Leg) bool) (ids []string) {
	for leg := range t.LegsWhere(func(leg *Leg) bool { return test(leg) && t.settlementOf(leg) == nil }) {
		ids = append(ids, leg.ID)
	}
	return ids
}

func (t *Trip) pricesOf(ids ...string) (sum int64) {
	for _, id := range ids {
		if price := t.Leg(id).Price; price != nil {
			sum += *price
		}
	}
	return sum
}

func (t *Trip) feesOf(ids []string) (sum int64) {
	for _, id := range ids {
		sum += t.Leg(id).Fee
	}
	return sum
}

func (t *Trip) refundsOn(charge *Charge, counts func(Refund) bool) (sum int64) {
	for _, refund := range t.Refunds {
		if refund.Charge == charge.Suffix && counts(refund) {
			sum += refund.Amount
		}
	}
	return sum
}
