// Package saga holds the policy: TripSaga decides what happens to a trip, and SagaManager runs it.
package saga

import (
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/supplier"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// The names of a trip's deadlines.
const (
	BookingDeadline   = "booking"
	AttentionDeadline = "attention"
	EndDeadline       = "end"
)

// Policy is the part of the rules that a deployment chooses.
type Policy struct {
	BookingTimeout time.Duration
	AttentionAfter time.Duration
}

// TripSaga is one trip's state. An event only records a fact; advance then does whatever the facts call for,
// so the order in which events arrive does not matter.
type TripSaga struct {
	Status     trip.Status       `json:"status"`
	Reason     trip.Reason       `json:"reason,omitempty"`
	Sequential bool              `json:"sequential,omitempty"`
	EndsAt     time.Time         `json:"endsAt,omitzero"`
	Customer   supplier.Customer `json:"customer,omitzero"`
	Legs       []Leg             `json:"legs"`
	Payment    Payment           `json:"payment,omitzero"`
	// Late is set once the booking deadline has passed in mid-capture, and Overdue once a person should know.
	Late    bool `json:"late,omitempty"`
	Overdue bool `json:"overdue,omitempty"`
}

func (s *TripSaga) begin(plan trip.Plan) {
	s.Status, s.Sequential = trip.Pending, plan.Order == trip.Sequential
	s.EndsAt, s.Customer = plan.EndsAt, supplier.Customer(plan.Customer)
	for _, leg := range plan.Legs {
		if leg.Code != "" {
			s.Legs = append(s.Legs, Leg{Code: leg.Code, Details: leg.Details, Status: trip.LegWaiting})
		}
	}
	if plan.Amount > 0 {
		s.Payment = Payment{Amount: plan.Amount, Currency: plan.Currency, Status: trip.PaymentWaiting}
	}
}

// fail turns the trip round. The first cause stays.
func (s *TripSaga) fail(reason trip.Reason) {
	switch s.Status {
	case trip.Pending:
		s.Status, s.Reason = trip.Aborting, reason
	case trip.Confirmed:
		s.Status, s.Reason = trip.Cancelling, reason
	}
}

func (s *TripSaga) timeOut() {
	if s.Payment.Status == trip.Capturing {
		s.Late = true // the pivot: only the capture's outcome can decide the trip
	} else {
		s.fail(trip.Timeout)
	}
}

func (s *TripSaga) complete() { s.Status = trip.Completed }

func (s *TripSaga) becomeOverdue() {
	s.Overdue = true
	for i := range s.Legs {
		if leg := &s.Legs[i]; leg.Status == trip.LegCancelling && leg.Problem == "" {
			leg.Problem = "the cancellation is overdue"
		}
	}
}

func (s *TripSaga) advance(c *sagakit.Context, p Policy) {
	switch s.Status {
	case trip.Pending:
		s.book(c)
	case trip.Confirmed:
	case trip.Completed:
		c.End()
	default:
		s.undo(c)
	}
	s.watchTheClock(c, p)
}

// book authorizes, books the legs, captures, and confirms.
func (s *TripSaga) book(c *sagakit.Context) {
	if !s.Payment.authorize(c) {
		return
	}
	for i := range s.Legs {
		s.requestLeg(c, i)
		if s.Sequential && s.Legs[i].Status != trip.LegBooked {
			return
		}
	}
	if !s.anyLeg(trip.LegRequested) && s.Payment.capture(c) {
		s.Status = trip.Confirmed
	}
}

// undo releases the legs, last first, and the money.
func (s *TripSaga) undo(c *sagakit.Context) {
	for i := range slices.Backward(s.Legs) {
		s.releaseLeg(c, i)
		if leg := s.Legs[i]; s.Sequential && leg.Status == trip.LegCancelling && leg.Problem == "" {
			break
		}
	}
	released := !s.anyLeg(trip.LegRequested, trip.LegBooked, trip.LegCancelling)
	// The customer's refund depends on the fees, which are known only once every leg is released.
	refundKnown := released || s.Reason != trip.CustomerCancelled
	if !s.Payment.release(c, refundKnown, Refund(s.Reason, s.Payment.Amount, s.fees())) || !released {
		return
	}
	switch s.Status {
	case trip.Aborting:
		s.Status = trip.Aborted
	case trip.Cancelling:
		s.Status = trip.Cancelled
	}
	c.End()
}

// watchTheClock keeps exactly the deadlines that the status calls for.
func (s *TripSaga) watchTheClock(c *sagakit.Context, p Policy) {
	// A trip that has ended can have money to move again, when a late answer shows that it was taken.
	stuck := s.Late && s.Status == trip.Pending || s.Status != trip.Pending && (!s.Status.Settled() || s.Payment.Status.UnderWay())
	if !stuck {
		s.Overdue = false
	}
	s.Late = s.Late && s.Status == trip.Pending
	// In sequence, each leg that is still to be cancelled gets its own time before the next one starts.
	legsLeft := s.Status != trip.Pending && s.anyLeg(trip.LegRequested, trip.LegBooked)
	keep := func(name string, wanted bool, at time.Time) {
		if !wanted {
			c.ClearDeadline(name)
		} else if !c.HasDeadline(name) {
			c.SetDeadline(name, at)
		}
	}
	keep(BookingDeadline, s.Status == trip.Pending && !s.Late, c.Now().Add(p.BookingTimeout))
	keep(AttentionDeadline, stuck && (!s.Overdue || legsLeft), c.Now().Add(p.AttentionAfter))
	keep(EndDeadline, s.Status == trip.Confirmed, s.EndsAt)
	if s.Status != trip.Pending { // nothing more is booked, and the end is now a deadline
		s.Customer, s.EndsAt = supplier.Customer{}, time.Time{}
	}
}
