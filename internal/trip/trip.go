// Package trip is what the customer sees: the Trip aggregate, its commands and its events.
// It decides nothing about booking; the saga does, and tells it.
package trip

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/ids"
)

var (
	// ErrNotFound means that there is no such trip.
	ErrNotFound = errors.New("there is no such trip")
	// ErrWrongState means that the trip's state does not allow the command.
	ErrWrongState = errors.New("not possible now")
)

// InvalidError names a field whose value cannot be accepted.
type InvalidError struct{ Field, Cause string }

func (e InvalidError) Error() string { return e.Field + ": " + e.Cause }

// Trip is one journey: a flight, a hotel, and perhaps a car and a payment.
type Trip struct {
	ID             string    `json:"id"`
	Status         Status    `json:"status" enum:"pending,confirmed,completed,aborting,aborted,cancelling,cancelled"`
	Reason         Reason    `json:"reason,omitempty" doc:"The first cause, once the trip aborts or is cancelled." enum:"flight_rejected,hotel_rejected,car_rejected,flight_cancelled,hotel_cancelled,car_cancelled,payment_declined,timeout,customer_cancelled"`
	NeedsAttention bool      `json:"needsAttention" doc:"A person has to look at this trip."`
	Attention      string    `json:"attention,omitempty" doc:"Why it needs attention."`
	Flight         Leg       `json:"flight"`
	Hotel          Leg       `json:"hotel"`
	Car            Leg       `json:"car,omitzero"`
	Payment        Payment   `json:"payment,omitzero"`
	Customer       Customer  `json:"customer,omitzero"`
	Order          Order     `json:"order" enum:"parallel,sequential"`
	EndsAt         time.Time `json:"endsAt"`
	CreatedAt      time.Time `json:"createdAt"`
	UpdatedAt      time.Time `json:"updatedAt"`
	// Version grows with every change.
	Version int64 `json:"-"`
}

// Leg is one booking. It is the zero value on a trip that does not have it.
type Leg struct {
	Code      string    `json:"code"`
	BookingID string    `json:"bookingId"`
	Status    LegStatus `json:"status" enum:"waiting,requested,booked,rejected,cancelling,cancelled"`
	Reference string    `json:"reference,omitempty" doc:"The supplier's own reference, once booked."`
}

// Payment is the trip's money, in minor units. It is the zero value on a trip without payment.
type Payment struct {
	Amount   int64         `json:"amount"`
	Currency string        `json:"currency"`
	Status   PaymentStatus `json:"status" enum:"waiting,authorizing,authorized,declined,capturing,captured,voiding,voided,refunding,refunded"`
	Refunded int64         `json:"refunded"`
}

// Customer is who travels.
type Customer struct {
	Name  string `json:"name,omitempty" maxLength:"256"`
	Email string `json:"email,omitempty" maxLength:"254"`
}

// Progress is everything about a trip that the saga decides.
type Progress struct {
	TripID    string
	Status    Status
	Reason    Reason
	Attention string
	Legs      [len(LegParts)]LegProgress
	Payment   PaymentStatus
	Refunded  int64
}

// LegProgress is the part of a leg that changes.
type LegProgress struct {
	Status    LegStatus
	Reference string
}

// Legs returns the trip's legs in the order of LegParts, also the one that it may not have.
func (t *Trip) Legs() [len(LegParts)]*Leg { return [...]*Leg{&t.Flight, &t.Hotel, &t.Car} }

// New returns the trip that plan describes, before anything has happened to it.
func New(id string, plan Plan, now time.Time) Trip {
	t := Trip{
		ID: id, Status: Pending, Customer: plan.Customer, Order: plan.Order, EndsAt: plan.EndsAt,
		CreatedAt: now, UpdatedAt: now, Version: 1,
	}
	for i, leg := range t.Legs() {
		if code := plan.Legs[i].Code; code != "" {
			*leg = Leg{Code: code, BookingID: ids.For(id, string(LegParts[i])), Status: LegWaiting}
		}
	}
	if plan.Amount > 0 {
		t.Payment = Payment{Amount: plan.Amount, Currency: plan.Currency, Status: PaymentWaiting}
	}
	return t
}

// Apply brings the trip up to date.
func (t *Trip) Apply(p Progress, at time.Time) {
	t.Status, t.Reason, t.UpdatedAt = p.Status, p.Reason, at
	t.Attention, t.NeedsAttention = p.Attention, p.Attention != ""
	for i, leg := range t.Legs() {
		leg.Status, leg.Reference = p.Legs[i].Status, p.Legs[i].Reference
	}
	t.Payment.Status, t.Payment.Refunded = p.Payment, p.Refunded
}

func (t *Trip) checkCancel() error {
	if t.Status == Completed {
		return fmt.Errorf("%w: the trip is completed", ErrWrongState)
	}
	return nil
}

func (t *Trip) checkResolve(r Resolution) error {
	if r.Part == PaymentPart && r.Fee != 0 {
		return InvalidError{"fee", "only a leg has a fee"}
	}
	if r.Part == PaymentPart {
		return t.checkResolvePayment(r.Outcome)
	}
	if r.Outcome != "" {
		return InvalidError{"outcome", "only the payment has an outcome"}
	}
	i := slices.Index(LegParts[:], r.Part)
	if i < 0 {
		return InvalidError{"leg", "expected flight, hotel, car or payment"}
	}
	if t.Legs()[i].Status != LegCancelling {
		return fmt.Errorf("%w: the %s is not being cancelled", ErrWrongState, r.Part)
	}
	return nil
}

// Kept is no status, only an outcome that a person can give: the refund will not be made, and the payment stays captured.
const Kept PaymentStatus = "kept"

func (t *Trip) checkResolvePayment(outcome PaymentStatus) error {
	status := t.Payment.Status
	switch {
	case !slices.Contains([]PaymentStatus{Captured, Voided, Refunded, Kept}, outcome):
		return InvalidError{"outcome", "expected captured, voided, refunded or kept"}
	case status == Refunding && (outcome == Refunded || outcome == Kept):
		return nil
	case status == Refunding: // a repeat of the "captured" that led to the refund must not call it off
		return fmt.Errorf("%w: a payment that is being refunded can be resolved as refunded or, to give the refund up, as kept", ErrWrongState)
	case outcome == Kept:
		return fmt.Errorf("%w: no refund is outstanding", ErrWrongState)
	case status == Capturing || status == Voiding:
		return nil
	}
	return fmt.Errorf("%w: no capture, void or refund is outstanding", ErrWrongState)
}
