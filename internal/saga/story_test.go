package saga

import (
	"testing"
	"time"

	"github.com/tripsaga/tripsaga/internal/car"
	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/supplier"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

// The words that the specification is written in.

const (
	id             = "T1"
	bookingTimeout = 15 * time.Minute
	attentionAfter = 10 * time.Minute
	tripLength     = 30 * 24 * time.Hour
)

var (
	policy     = Policy{BookingTimeout: bookingTimeout, AttentionAfter: attentionAfter}
	definition = Definition(policy)
	endsAt     = sagatest.Epoch.Add(tripLength)
)

func given(t *testing.T, events ...sagakit.Message) *sagatest.Fixture[TripSaga] {
	t.Helper()
	return sagatest.For(t, definition).Given(events...)
}

func created(options ...func(*trip.Created)) trip.Created {
	e := trip.Created{TripID: id, Plan: trip.Plan{Legs: [3]trip.LegPlan{{Code: "AZ610"}, {Code: "ROMA"}}, EndsAt: endsAt}}
	for _, option := range options {
		option(&e)
	}
	return e
}

func withCar(e *trip.Created)     { e.Plan.Legs[2].Code = "FIAT" }
func withPayment(e *trip.Created) { e.Plan.Amount, e.Plan.Currency = 45000, "EUR" }
func inSequence(e *trip.Created)  { e.Plan.Order = trip.Sequential }

// nth numbers an event among those of its booking or payment.
func nth(seq int) remote.Ref { return remote.Ref{TripID: id, Seq: seq} }

var (
	customerCancels = trip.CancelRequested{TripID: id}

	flightBooked, hotelBooked, carBooked          = flight.Booked{Ref: nth(1)}, hotel.Booked{Ref: nth(1)}, car.Booked{Ref: nth(1)}
	flightRejected, hotelRejected, carRejected    = flight.Rejected{Ref: nth(1)}, hotel.Rejected{Ref: nth(1)}, car.Rejected{Ref: nth(1)}
	flightCancelled, hotelCancelled, carCancelled = flight.Cancelled{Ref: nth(3)}, hotel.Cancelled{Ref: nth(3)}, car.Cancelled{Ref: nth(3)}
	hotelRefuses                                  = hotel.CancelRefused{Ref: nth(2), Reason: "non-refundable"}

	bookFlight                           = flight.Book{TripID: id, Request: supplier.Request{Code: "AZ610"}, Until: endsAt}
	bookHotel                            = hotel.Book{TripID: id, Request: supplier.Request{Code: "ROMA"}, Until: endsAt}
	bookCar                              = car.Book{TripID: id, Request: supplier.Request{Code: "FIAT"}, Until: endsAt}
	cancelFlight, cancelHotel, cancelCar = flight.Cancel{TripID: id}, hotel.Cancel{TripID: id}, car.Cancel{TripID: id}

	authorize     = payment.Authorize{TripID: id, Amount: 45000, Currency: "EUR"}
	capture, void = payment.Capture{TripID: id}, payment.Void{TripID: id}

	authorized, captured = payment.Authorized{Ref: nth(1)}, payment.Captured{Ref: nth(3)}
	voided               = payment.Voided{Ref: nth(4)}
)

func refund(amount int64) payment.Refund     { return payment.Refund{TripID: id, Amount: amount} }
func refunded(amount int64) payment.Refunded { return payment.Refunded{Ref: nth(5), Amount: amount} }

const (
	waiting    = trip.LegWaiting
	requested  = trip.LegRequested
	booked     = trip.LegBooked
	rejected   = trip.LegRejected
	cancelling = trip.LegCancelling
	cancelled  = trip.LegCancelled

	hotelRefusal = "hotel: the cancellation was refused: non-refundable"
)

// view is what the customer is shown.
type view trip.Progress

func shown(status trip.Status, reason trip.Reason, legs ...trip.LegStatus) view {
	v := view{TripID: id, Status: status, Reason: reason}
	for i, leg := range legs {
		v.Legs[i].Status = leg
	}
	return v
}

func pending(legs ...trip.LegStatus) view   { return shown(trip.Pending, "", legs...) }
func confirmed(legs ...trip.LegStatus) view { return shown(trip.Confirmed, "", legs...) }

func (v view) money(status trip.PaymentStatus) view { v.Payment = status; return v }
func (v view) flagged(cause string) view            { v.Attention = cause; return v }

func (v view) refunded(amount int64) view {
	v.Payment, v.Refunded = trip.Refunded, amount
	return v
}
