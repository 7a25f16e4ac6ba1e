package saga

import (
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// hearBooking records all that is known of one booking.
func (s *TripSaga) hearBooking(c *step, e booking.Event) {
	_, suffix := trip.SplitID(e.BookingID)
	place := slices.IndexFunc(s.Legs, func(leg trip.Leg) bool { return leg.Suffix == suffix })
	if c.ignored = place < 0 || e.Seq <= s.Legs[place].Seq; c.ignored {
		return
	}
	leg := &s.Legs[place]
	was := *leg
	s.takeFacts(c, place, e)
	if was.Ended() {
		leg.End = was.End // a notice about its code told us first
	}
	if leg.End != exchange.NoEnd {
		leg.Want = exchange.WantReleased // the booking sends the undo by itself
	} else if leg.Want == exchange.WantNothing && leg.Standing.Secured() && s.Needs(leg) {
		s.requestLeg(c, leg) // found after a restore; it is ours, so it is to be looked after
	}

	c.changed = leg.Notices > was.Notices && s.Status.Stands() && s.InItinerary(leg)
	if !was.Ended() && leg.Ended() && was.Want != exchange.WantReleased {
		s.Diverged = s.Diverged || leg.FromBackup() && leg.End == exchange.EndWithdrawn
		s.noteExpiredHold(c, leg)
		s.supplierEnded(c, leg)
	}
}

func (s *TripSaga) takeFacts(c *step, place int, e booking.Event) {
	leg := &s.Legs[place]
	if s.Erased {
		e.Erase()
	}
	e.Checked = max(e.Checked, leg.Checked) // an operator may have vouched for it
	leg.Report, leg.Reason, leg.Notices, leg.Warning = e.Report, e.Reason, e.Notices, e.Warning
	if e.EndsAt.Before(s.CreatedAt()) {
		e.EndsAt = time.Time{} // a placeholder such as 1970 must not complete the trip
	}
	leg.Update(e.Terms)
	c.refer(s, &leg.Reference, e.Reference)
	if e.Fee != nil {
		s.TakeFee(leg, *e.Fee)
	}
	if e.Documents != nil {
		leg.HasDocuments, c.progress.Documents = true, trip.Documents{Place: place, JSON: e.Documents}
	}
}

// noteExpiredHold makes it a timeout when a supplier drops a hold that has expired, whether it or the deadline is heard first.
func (s *TripSaga) noteExpiredHold(c *step, leg *trip.Leg) {
	change := &s.Changes[leg.AddedBy]
	if expired := !leg.ExpiresAt.IsZero() && !c.Now().Before(leg.ExpiresAt); expired && change.State == trip.ChangeBooking {
		change.Late = true
	}
}

// hearNotice ends each leg that was accepted on the notice's code before it came.
func (s *TripSaga) hearNotice(c *step, e booking.Notice) {
	hit := slices.Collect(s.LegsWhere(func(leg *trip.Leg) bool {
		accepted := leg.AddedBy == 0 || s.Changes[leg.AddedBy].At <= e.At
		return accepted && leg.Kind == e.Of && leg.SupplierName() == e.Supplier && leg.Code == e.Code && s.onCode(leg)
	}))
	c.ignored = len(hit) == 0
	for _, leg := range hit {
		if leg.End, leg.Reason = exchange.EndWithdrawn, e.Reason; leg.Active() || leg.FromBackup() {
			leg.Want = exchange.WantReleased
			c.Send(booking.Withdraw{Ref: booking.RefOf(c.ID(), leg), Reason: e.Reason})
		}
	}
	for _, leg := range hit {
		s.supplierEnded(c, leg)
	}
	c.disrupted = c.disrupted && s.Cancellation == nil
}

// onCode reports whether a notice about the leg's code would concern the trip.
func (s *TripSaga) onCode(leg *trip.Leg) bool { return s.Status.Live() && s.Needs(leg) && !leg.Ended() }

// hearPayment records all that is known of one charge or refund.
func (s *TripSaga) hearPayment(c *step, e payment.Event) {
	_, suffix := trip.SplitID(e.ID)
	switch charge, refund := s.Charge(suffix), s.Refund(suffix); {
	case charge != nil && e.Seq > charge.Seq:
		s.hearCharge(c, charge, e)
	case refund != nil && e.Seq > refund.Seq:
		s.hearRefund(c, refund, e)
	default:
		c.ignored = true
	}
}

func (s *TripSaga) hearCharge(c *step, charge *trip.Charge, e payment.Event) {
	charge.Report, charge.DeclineCode, charge.Action = e.Report, e.DeclineCode, e.Action
	c.refer(s, &charge.Reference, e.Reference)
	if e.Disputes > charge.Disputes && charge.Dispute != trip.DisputeLost {
		charge.Dispute = trip.DisputeOpen
		s.forSentRefunds(c, charge, func(id string) sagakit.Message { return payment.Suspend{ID: id} })
	}
	if charge.Disputes = e.Disputes; e.Returned {
		s.RefundByHand(charge)
	}
}

func (s *TripSaga) forSentRefunds(c *step, charge *trip.Charge, command func(refundID string) sagakit.Message) {
	for _, refund := range s.Refunds {
		if refund.Charge == charge.Suffix && refund.State == trip.RefundSent {
			c.Send(command(refund.Suffix.On(c.ID())))
		}
	}
}

func (s *TripSaga) hearRefund(c *step, refund *trip.Refund, e payment.Event) {
	refund.Seq, refund.Problem = e.Seq, e.Problem
	c.refer(s, &refund.Reference, e.Reference)
	switch dealtWith := refund.State == trip.RefundReplaced || refund.State == trip.RefundBounced; {
	case dealtWith:
	case e.Bounced && refund.State != trip.RefundGivenUp:
		refund.State = trip.RefundBounced
	case e.Bounced:
	case e.Standing == exchange.StandsConfirmed:
		refund.State = trip.RefundMade // whatever a person has said meanwhile, the money has moved
	case e.Standing.Released():
		refund.State = trip.RefundGivenUp
	}
	if refund.State != trip.RefundSent {
		refund.Problem = ""
	}
}
