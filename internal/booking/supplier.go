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
// trip fails. Return exchange.ErrWithheld if the call never left, and exchange.Unknown to ask for a pause.
// If a call is in doubt and not safe to repeat, answer SaysRefused: the trip is flagged, and waits for a person.
type Supplier interface {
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
	// Memo is the latest that an Answer has left.
	Memo json.RawMessage
	// InDoubt is set if an earlier call may have taken effect without our hearing of it.
	InDoubt bool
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
	// Memo is room for the vendor's own ids. It is kept even if the call returns an error.
	Memo json.RawMessage
	// Unread names what the supplier said that could not be used. It goes into the trip's history.
	Unread string
}
