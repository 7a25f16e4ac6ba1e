package booking

import (
	"context"
	"encoding/json"
	"time"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Supplier is whoever holds bookings. At most one call about a booking runs at a time, and any may be repeated.
//
// An error is an unknown outcome: the call is made again later, and whatever it may have booked is cancelled if the
// trip fails. Return exchange.NoEffect if it cannot have booked anything, and exchange.Unknown to ask for a pause.
// If only a person can go on, answer SaysRefused: the trip is flagged. Package suppliertest holds a Supplier to this.
type Supplier interface {
	// Check returns a trip.InvalidError for a request that lacks something. It makes no call.
	Check(request Request) error
	// Ping tries the address and the credentials, and books nothing.
	Ping(ctx context.Context) error

	// Book answers SaysConfirmed, SaysHeld, SaysPending, SaysRejected or SaysCancelled.
	Book(ctx context.Context, call Call, request Request) (Answer, error)
	// Look answers as Book does, or SaysNotFound.
	Look(ctx context.Context, call Call) (Answer, error)
	// Confirm turns a hold into a booking, and answers as Book does.
	Confirm(ctx context.Context, call Call) (Answer, error)
	// Cancel answers SaysCancelled, SaysPending, SaysNotFound or SaysRefused.
	Cancel(ctx context.Context, call Call) (Answer, error)
}

// Call says which booking is meant.
type Call struct {
	TripID, BookingID string
	// Group is the same for the bookings on one code.
	Group string
	// VendorID is the latest that an Answer has given.
	VendorID string
	// Warning is the one that stands, for an adapter that has to repeat it.
	Warning string
	Brief
	exchange.Earlier
}

// Brief is what is kept of a Request, for the calls that follow it.
type Brief struct {
	// Code and MaxCost are kept until the booking is made.
	Code string `json:"code,omitempty"`
	// MaxCost is the request's or, with none, what the hold first cost.
	MaxCost  trip.Amount `json:"maxCost,omitzero"`
	Currency string      `json:"currency,omitempty"`
}

// Request is what a supplier is asked to book.
type Request struct {
	Kind trip.Kind `json:"kind"`
	Code string    `json:"code"`
	trip.Party
	Details  json.RawMessage `json:"details,omitzero"`
	Currency string          `json:"currency,omitempty"`
	MaxCost  trip.Amount     `json:"maxCost,omitzero"`
	StartsAt time.Time       `json:"startsAt,omitzero"`
	EndsAt   time.Time       `json:"endsAt,omitzero"`
}

// Answer is what a supplier said, in reply to a call or in a callback.
type Answer struct {
	exchange.Answer
	Facts
	// VendorID is the supplier's own id, if the calls that follow need it. It is kept even if the call returns an error.
	VendorID string
	// FeesCurrency is that of Fees, if it may not be the trip's. A schedule in another one is left out.
	FeesCurrency string
	// Changes is how often in all the supplier has changed the booking, if it counts that.
	Changes int
	// Unread names what the supplier said that could not be used. It goes into the trip's history.
	Unread string
}

// Callback is what a supplier has said unasked, about one booking or about a code. With neither it concerns no trip.
type Callback struct {
	// ID is the same each time that it is sent.
	ID              string
	BookingID, Code string
	Answer
}

// Reject is the answer of a supplier that has said no.
func Reject(reason string) Answer {
	return Answer{Answer: exchange.Answer{Verdict: exchange.SaysRejected}, Facts: Facts{Reason: reason}}
}

// Say is an answer with no facts. The problem goes with SaysRefused and SaysNotFound.
func Say(verdict exchange.Verdict, problem string) Answer {
	return Answer{Answer: exchange.Answer{Verdict: verdict, Problem: problem}}
}
