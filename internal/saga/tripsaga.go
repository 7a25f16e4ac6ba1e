// Package saga holds the policy: TripSaga decides what happens to a trip, and SagaManager runs it.
//
// An event only records a fact (hear.go). advance, in this file, then does whatever the facts call for, so the order in
// which events arrive does not matter. listeners.go lists the events.
package saga

import (
	"slices"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// TripSaga is one trip's saga.
type TripSaga struct{ trip.Trip }

// advance is the one procedure for booking, changing and cancelling.
func (s *TripSaga) advance(c *step) {
	s.bookWhatIsAdded(c)
	s.releaseWhatIsNotNeeded(c)
	s.voidWhatIsNotNeeded(c)
	s.Settle()
	s.sendRefunds(c)
	s.followTheLegs(c)
	s.keepWaits(c)
	s.finish()
	s.watchTheClock(c)
}

// supplierEnded is what happens when a supplier cancels a leg that the trip was counting on.
// A leg that is still being booked needs nothing here: it is an obstacle to its change.
func (s *TripSaga) supplierEnded(c *step, leg *trip.Leg) {
	switch {
	case !s.Status.Stands() || !s.InItinerary(leg):
	case s.HarmlessToCancel(leg, c.Now()):
		s.CallOff(leg.Failure(), trip.CancelTerms{})
	default:
		// The other legs are kept, and the ended one flags the trip until a person or a program deals with it.
		c.disrupted = true
	}
}

// bookWhatIsAdded takes a change forward: authorize, book wave by wave, confirm the holds in the same order, capture.
func (s *TripSaga) bookWhatIsAdded(c *step) {
	change, place := s.Latest()
	if obstacle := s.Obstacle(); obstacle != "" && s.MayGiveUp() {
		s.fail(place, obstacle)
	}
	if change.State != trip.ChangeBooking || s.AnyLeg((*trip.Leg).Unchecked) {
		return
	}
	if s.authorize(c, change.Charge) && s.book(c, place) && s.confirm(c, place) && s.capture(c, change.Charge) {
		change.State, c.changed = trip.ChangeDone, place > 0
		if place == 0 {
			s.Status = trip.Confirmed
		}
	}
}

// fail turns a change round. If it is the first booking, the trip goes with it.
func (s *TripSaga) fail(place int, reason trip.Reason) {
	if place == 0 {
		s.CallOff(reason, trip.CancelTerms{})
		return
	}
	s.Changes[place].State, s.Changes[place].Reason = trip.ChangeUndoing, reason
}

// Each of the next four sends what its stage still needs, and reports whether the stage is behind us.

func (s *TripSaga) authorize(c *step, charge *trip.Charge) bool {
	if charge == nil {
		return true
	}
	if charge.Want == exchange.WantNothing {
		charge.Want = exchange.WantHeld
		c.Send(payment.Authorize{ID: charge.Suffix.On(c.ID()), Amount: trip.Amount{Amount: charge.Amount, Currency: s.Currency}})
	}
	return charge.Standing.Secured() && !charge.Declined()
}

func (s *TripSaga) book(c *step, place int) bool {
	wave := s.NextWave(place, (*trip.Leg).Secured)
	for _, leg := range wave {
		s.requestLeg(c, leg)
	}
	return len(wave) == 0
}

func (s *TripSaga) confirm(c *step, place int) bool {
	if !s.AnyLeg(func(leg *trip.Leg) bool { return leg.AddedBy == place && leg.Want == exchange.WantConfirmed }) {
		s.PlanWaves(place, c.Now()) // the holds may have come with fees of their own
	}
	wave := s.NextWave(place, (*trip.Leg).Booked)
	for _, leg := range wave {
		if leg.Want == exchange.WantHeld {
			leg.Want = exchange.WantConfirmed
			c.Send(booking.Confirm{Ref: booking.RefOf(c.ID(), leg)})
		}
	}
	return len(wave) == 0
}

func (s *TripSaga) capture(c *step, charge *trip.Charge) bool {
	if charge == nil {
		return true
	}
	if charge.Want == exchange.WantHeld {
		charge.Want = exchange.WantConfirmed
		c.Send(payment.Capture{ID: charge.Suffix.On(c.ID())})
	}
	return charge.Captured()
}

func (s *TripSaga) requestLeg(c *step, leg *trip.Leg) {
	if leg.Want != exchange.WantNothing {
		return
	}
	request := booking.Request{
		Kind: leg.Kind, Code: leg.Code, Party: s.Changes[leg.AddedBy].Party, Details: leg.Details,
		Currency: s.Currency, MaxCost: leg.MaxCost, StartsAt: leg.StartsAt, EndsAt: leg.EndsAt,
	}
	c.Send(booking.Book{Ref: booking.RefOf(c.ID(), leg), Request: request, Until: s.EndsAt})
	leg.Want, leg.Details = exchange.WantHeld, nil
}

// releaseWhatIsNotNeeded cancels the legs of a failed change, dropped legs, and every leg of a trip that is called off.
// A sequential trip is undone in reverse, one leg at a time, and moves on from one that is stuck.
func (s *TripSaga) releaseWhatIsNotNeeded(c *step) {
	for i := range slices.Backward(s.Legs) {
		leg := &s.Legs[i]
		if s.Needs(leg) || leg.Unchecked() {
			continue
		}
		s.releaseLeg(c, leg)
		if s.Order == trip.Sequential && !s.Dropped(leg) && leg.Releasing() && !s.Stuck(leg.Suffix, leg.Problem) {
			return
		}
	}
}

func (s *TripSaga) releaseLeg(c *step, leg *trip.Leg) {
	leg.Details = nil
	neverAsked := leg.Want == exchange.WantNothing && !leg.FromBackup()
	if !neverAsked && leg.Want != exchange.WantReleased {
		leg.Want, leg.Problem = exchange.WantReleased, ""
		c.Send(booking.Cancel{Ref: booking.RefOf(c.ID(), leg)})
	}
}

// voidWhatIsNotNeeded releases the money of a failed change. A capture under way is waited for, and refunded if it succeeds.
func (s *TripSaga) voidWhatIsNotNeeded(c *step) {
	for change, charge := range s.Charges() {
		if !change.Failed() || charge.Want == exchange.WantReleased || charge.Capturing() || charge.Captured() {
			continue
		}
		if charge.Want, charge.Action = exchange.WantReleased, nil; !charge.Declined() {
			c.Send(payment.Void{ID: charge.Suffix.On(c.ID())})
		}
	}
}

// sendRefunds sends what the money rules have decided, but nothing to a charge that is disputed, and nothing on a backup's word.
func (s *TripSaga) sendRefunds(c *step) {
	if s.Diverged {
		return
	}
	for i := range s.Refunds {
		if refund := &s.Refunds[i]; refund.State == trip.RefundWaiting && s.Charge(refund.Charge).Dispute != trip.DisputeOpen {
			refund.State = trip.RefundSent
			amount := trip.Amount{Amount: refund.Amount, Currency: s.Currency}
			c.Send(payment.Refund{ID: refund.Suffix.On(c.ID()), ChargeID: refund.Charge.On(c.ID()), Amount: amount})
		}
	}
}

// followTheLegs moves the trip's end, and with it the end of the reading back.
func (s *TripSaga) followTheLegs(c *step) {
	was := s.EndsAt
	if s.Status.Live() {
		s.FollowLegs()
	}
	if s.EndsAt.Equal(was) {
		return
	}
	for leg := range s.LegsWhere((*trip.Leg).Active) {
		c.Send(booking.Watch{Ref: booking.RefOf(c.ID(), leg), Until: s.EndsAt})
	}
}

// finish closes what has nothing left to wait for.
func (s *TripSaga) finish() {
	change, place := s.Latest()
	if change.State != trip.ChangeBooking || !s.AnyLeg(func(leg *trip.Leg) bool { return leg.Want == exchange.WantNothing }) {
		change.Party = trip.Party{} // nothing more is booked for them
	}
	if change.State == trip.ChangeUndoing && s.Undone(place) {
		change.State = trip.ChangeFailed
	}
	s.TrustAgain()
	switch {
	case s.Status == trip.Aborting && s.Released():
		s.Status = trip.Aborted
	case s.Status == trip.Cancelling && s.Released():
		s.Status = trip.Cancelled
	}
	s.ForgetAccepted()
}
