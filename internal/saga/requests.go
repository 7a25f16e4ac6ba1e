package saga

import (
	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// What customers and operators ask for. The trip's rules have allowed each request in the same transaction.

func (s *TripSaga) begin(c *step, e trip.Created) { s.Trip = trip.New(e.Plan, c.Now()) }

func (s *TripSaga) cancel(c *step, e trip.CancelRequested) {
	if c.ignored = !s.Status.Live(); c.ignored {
		return
	}
	if e.By == trip.Operator {
		s.Vouch()
	}
	s.CallOff(s.CancelReason(e.By), e.Terms)
}

func (s *TripSaga) change(c *step, e trip.ChangeRequested) {
	repeat := s.ChangeByKey(e.Plan.Key) >= 0
	if c.ignored = repeat || s.CheckChange(trip.Operator, e.Plan, c.Now()) != nil; !c.ignored {
		s.Diverged = false // only an operator is allowed to change a trip that has
		s.Begin(e.Plan, c.Now())
	}
}

func (s *TripSaga) moveDeadline(c *step, e trip.DeadlineMoved) {
	change, _ := s.Latest()
	if c.ignored = change.State != trip.ChangeBooking; !c.ignored {
		change.Late = false
		c.SetDeadline(BookingDeadline, e.To)
	}
}

// retry has every call that is waiting or was refused made now, and sends each refund that is held back or, under
// a new id, has bounced.
func (s *TripSaga) retry(c *step, _ trip.RetryRequested) {
	for leg := range s.LegsWhere(func(leg *trip.Leg) bool { return leg.Want != exchange.WantNothing || leg.Unchecked() }) {
		if over := s.Status == trip.Completed && leg.Booked(); !over { // a supplier may have forgotten a journey that is over
			c.Send(booking.Retry{Ref: booking.RefOf(c.ID(), leg)})
		}
	}
	for _, charge := range s.Charges() {
		c.Send(payment.Retry{ID: charge.Suffix.On(c.ID())})
	}
	if c.ignored = !s.HoldsRefundsBack(); !c.ignored {
		s.Vouch()
	}
	for i, refund := range s.Refunds {
		switch {
		case refund.State == trip.RefundSent && s.Charge(refund.Charge).Dispute != trip.DisputeOpen:
			c.Send(payment.Retry{ID: refund.Suffix.On(c.ID())})
		case refund.State == trip.RefundBounced:
			s.Replace(&s.Refunds[i], trip.RefundWaiting)
			c.ignored = false
		}
	}
}

func (s *TripSaga) resolve(c *step, e trip.Resolved) {
	switch leg := s.Leg(e.Part); {
	case e.Outcome == trip.Accepted:
		for _, concern := range s.Acceptable(e.Part) {
			if s.Accepted = append(s.Accepted, concern.String()); concern.Part == "" {
				s.Vouch()
			}
		}
	case leg != nil && leg.Resolvable():
		fee := leg.Fee
		if e.Fee != nil {
			fee = *e.Fee
		}
		c.Send(booking.Resolve{Ref: booking.RefOf(c.ID(), leg), Fee: fee, FeeInDoubt: leg.FeeDoubt != ""})
	case leg == nil:
		for _, suffix := range s.Resolvable(e.Resolution) {
			s.resolveMoney(c, suffix, e.Outcome)
		}
	}
}

func (s *TripSaga) resolveMoney(c *step, suffix trip.Suffix, outcome trip.Outcome) {
	switch charge, refund := s.Charge(suffix), s.Refund(suffix); {
	case outcome == trip.Won:
		charge.Dispute = trip.DisputeWon
		s.forSentRefunds(c, charge, func(id string) sagakit.Message { return payment.Retry{ID: id} })
	case outcome == trip.Lost:
		s.LoseDispute(charge)
		s.forSentRefunds(c, charge, func(id string) sagakit.Message { return payment.Resolve{ID: id, Outcome: trip.Lost} })
	case refund != nil && refund.State == trip.RefundWaiting:
		refund.State = map[trip.Outcome]trip.RefundState{trip.Refunded: trip.RefundMade, trip.Kept: trip.RefundGivenUp}[outcome]
	case refund != nil && refund.State == trip.RefundBounced && outcome == trip.Refunded:
		s.Replace(refund, trip.RefundMade)
	case refund != nil && refund.State == trip.RefundBounced:
		refund.State = trip.RefundReplaced
	default: // the job knows whether the provider's own answer got there first
		c.Send(payment.Resolve{ID: suffix.On(c.ID()), Outcome: outcome})
	}
}

// restored has each leg looked at, and gives a change that was being booked its time again. trip/backup.go has the rules.
func (s *TripSaga) restored(c *step, _ trip.Restored) {
	if c.ignored = !s.Status.Live(); c.ignored {
		return
	}
	for _, leg := range s.Restore(c.Now()) {
		c.Send(booking.Check{Ref: booking.RefOf(c.ID(), leg), RestoredAt: s.RestoredAt, Code: leg.Code})
	}
	if change, _ := s.Latest(); change.State == trip.ChangeBooking {
		change.Late = false
		c.ClearDeadline(BookingDeadline)
		if change.Charge != nil {
			c.Send(payment.Distrust{ID: change.Charge.Suffix.On(c.ID())})
		}
	}
}

func (s *TripSaga) erase(c *step, _ trip.Erased) {
	s.Erase()
	for i := range s.Legs {
		c.Send(booking.Erase{Ref: booking.RefOf(c.ID(), &s.Legs[i])})
	}
}
