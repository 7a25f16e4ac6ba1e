package payment

import (
	"context"
	"encoding/json"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Provider is whoever moves the money. At most one call about a charge or a refund runs at a time, and any may be
// repeated. Errors are as for booking.Supplier: an unknown outcome. Any call may answer SaysPending, and is then repeated.
type Provider interface {
	// Authorize answers SaysHeld or SaysRejected. SaysPending may come with an Action.
	Authorize(ctx context.Context, call Call, amount trip.Amount, token trip.Token) (Answer, error)
	// Capture answers SaysConfirmed, SaysDenied or SaysRefused.
	Capture(ctx context.Context, call Call) (Answer, error)
	// Void answers SaysCancelled, SaysNotFound or SaysRefused.
	Void(ctx context.Context, call Call) (Answer, error)
	// Refund answers SaysConfirmed, SaysRefused, or SaysRejected if it has failed for good.
	Refund(ctx context.Context, call Call, refundID string, amount int64) (Answer, error)
}

// Call says which charge is meant.
type Call struct {
	TripID, PaymentID string
	// Memo is the latest that an Answer has left. A refund begins with its charge's.
	Memo json.RawMessage
}

// Answer is what the provider said, in reply to a call or in a callback.
type Answer struct {
	exchange.Answer
	Reference   string
	DeclineCode string
	// Action is what the customer has to do before the authorization can go on.
	Action json.RawMessage
	// Memo is room for the vendor's own ids. It is kept even if the call returns an error.
	Memo json.RawMessage
}
