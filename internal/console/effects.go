package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/sagakit"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// What each action will do, in words. The amounts come from the trip's own rules.

func describeTrip(t view.Trip) string {
	parts := []string{"Trip " + t.ID, t.Reference, cmp.Or(t.Customer.Name, t.Customer.Email)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func (s *situation) describeLeg(id string) string {
	leg := s.shown.Leg(id)
	return fmt.Sprintf("%s (%s)", id, brief(cmp.Or(leg.Title, leg.Code)))
}

func (s *situation) format(minorUnits int64) string { return s.shown.Format(minorUnits) }

func (s *situation) ofReleasing(leg *trip.Leg) string {
	switch fee, known := leg.FeeAt(s.now); {
	case leg.Want == exchange.WantNothing:
		return "The leg " + s.describeLeg(leg.ID) + " has not been booked, and will not be."
	case leg.Clear():
		return "The leg " + s.describeLeg(leg.ID) + " is already released" + s.forFee(fee)
	case !known:
		return "The leg " + s.describeLeg(leg.ID) + " is released. Its fee is not known until its supplier answers."
	default:
		return "The leg " + s.describeLeg(leg.ID) + " is released" + s.forFee(fee)
	}
}

func (s *situation) forFee(fee int64) string {
	if fee == 0 {
		return ", for no fee."
	}
	return ", for a fee of " + s.format(fee) + "."
}

func (s *situation) ofRefunding(amount int64) string {
	return fmt.Sprintf("The customer is refunded %s. Of the %s charged, %s has gone back or is owed so far.",
		s.format(amount), s.format(s.Money().Charged), s.format(s.Money().Charged-s.Refundable()))
}

func (s *situation) ofCancelling(quote trip.Quote, terms trip.CancelTerms) (effects []string) {
	for leg := range s.LegsWhere(s.Needs) {
		effects = append(effects, s.ofReleasing(leg))
	}
	theyPay := s.CancelReason(trip.Operator) == trip.OperatorCancelled
	switch {
	case !s.Paid():
	case s.Money().Charged == 0:
		effects = append(effects, "The customer's card is released, and whatever has been taken goes back.")
	case terms.Refund != nil:
		effects = append(effects, s.ofRefunding(*terms.Refund))
	case quote.Known:
		effects = append(effects, s.ofRefunding(*quote.Refund), "They get more if the fees turn out lower, and no less if they are higher.")
	case theyPay:
		effects = append(effects, "The customer is refunded "+s.format(max(s.Left()-s.NonRefundable, 0))+" less the fees, once those are known.")
	default:
		effects = append(effects, s.ofRefunding(s.Left()))
	}
	if s.Money().Charged > 0 && terms.Refund == nil && !theyPay {
		effects = append(effects, "A supplier is the cause, so the fees are our loss.")
	} else if s.Money().Charged > 0 && terms.Refund == nil && s.NonRefundable > 0 {
		effects = append(effects, "We keep the "+s.format(s.NonRefundable)+" that is not refundable.")
	}
	return effects
}

func (s *situation) ofChanging(p trip.ChangePlan) (effects []string) {
	if p.Payment.Amount > 0 {
		effects = append(effects, "The customer is charged "+s.format(p.Payment.Amount)+".")
	}
	for _, leg := range p.Add {
		effects = append(effects, fmt.Sprintf("The %s %s is booked with the supplier %s. If that fails, the trip stays as it is.", leg.Kind, brief(leg.Code), leg.Supplier))
	}
	for _, id := range p.Drop {
		effects = append(effects, s.ofReleasing(s.Leg(id)))
	}
	quote, _ := s.Quote(p.Drop, s.now) // the rules have just allowed this drop
	switch {
	case p.Refund != nil:
		effects = append(effects, s.ofRefunding(*p.Refund))
	case len(p.Drop) == 0 || !s.Paid():
	case quote.Known:
		effects = append(effects, s.ofRefunding(*quote.Refund), "That follows the fee which the supplier names in the end.")
	default:
		effects = append(effects, "The customer is refunded the leg's price of "+s.format(*s.Leg(p.Drop[0]).Price)+" less its fee, once that is known.")
	}
	return effects
}

func (s *situation) ofRetrying() []string {
	effects := []string{"Each call to a supplier that is waiting, or was refused, is made now."}
	if amount := resent(s.Trip); amount > 0 {
		effects = append(effects, "Refunds of "+s.format(amount)+" that have failed, or were held back, are sent.")
	}
	return effects
}

// resent adds up the refunds that a retry sends anew.
func resent(t *trip.Trip) (sum int64) {
	for _, refund := range t.Refunds {
		if refund.State == trip.RefundBounced || refund.State == trip.RefundWaiting && t.Diverged {
			sum += refund.Amount
		}
	}
	return sum
}

var ofOutcomes = map[trip.Outcome]string{
	trip.Captured: "It counts as taken from the customer. If the trip or the change has failed, it is then refunded.",
	trip.Voided:   "It counts as never taken. If the trip or the change is still waiting for it, that fails.",
	trip.Refunded: "It counts as back with the customer. Nothing is sent, so be sure that they have it.",
	trip.Kept:     "The refund is given up. The customer does not get it.",
	trip.Won:      "We keep the charge, and its refunds that were waiting are sent.",
	trip.Lost:     "What is left of the charge is booked as a chargeback, and its refunds that were waiting are given up.",
}

// ofResolving settles the copy of the trip as the saga will settle the trip.
func (s *situation) ofResolving(r trip.Resolution) []string {
	leg := s.Leg(r.Part)
	if leg == nil {
		return []string{ofOutcomes[r.Outcome]}
	}
	effects := []string{"The leg " + s.describeLeg(leg.ID) + " counts as released" + s.forFee(*r.Fee) + " Its supplier is not told."}
	dependsOnIt, before, loss := s.RefundDependsOn(leg), s.Refundable(), s.Money().Loss
	leg.Standing = exchange.StandsReleased
	s.TakeFee(leg, trip.Fee{Amount: *r.Fee})
	s.Settle()
	switch refund := before - s.Refundable(); {
	case refund > 0 || dependsOnIt && !s.RefundDependsOn(leg):
		effects = append(effects, "The customer is then refunded "+s.format(refund)+" of the "+s.format(s.Money().Charged)+" charged.")
	case dependsOnIt:
		effects = append(effects, "The fee will come out of the customer's refund, which is not decided yet.")
	}
	if more := s.Money().Loss - loss; more > 0 && s.Paid() {
		effects = append(effects, s.format(more)+" of the fees is our loss.")
	}
	return effects
}

// ofDispute goes with any action that may refund, but for the one that ends the dispute.
func (s *situation) ofDispute(command sagakit.Message) []string {
	if r, resolves := command.(trip.Resolve); resolves && r.Outcome != "" {
		return nil
	}
	for _, charge := range s.Charges() {
		if charge.Dispute == trip.DisputeOpen {
			return []string{"The charge of " + s.format(charge.Amount) + " is disputed. Any refund of it waits until we win, and is not sent if we lose."}
		}
	}
	return nil
}
