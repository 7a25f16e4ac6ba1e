package payment

import (
	"context"
	"encoding/json"
	"time"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Provider is whoever moves the money. At most one call about a charge or a refund runs at a time, and any may be
// repeated. Errors are as for booking.Supplier: an unknown outcome. Any call may answer SaysPending, and is then repeated.
type Provider interface {
	// Check returns a trip.InvalidError for an amount that cannot be moved. It makes no call.
	Check(amount trip.Amount) error
	// Ping tries the address and the credentials, and moves nothing.
	Ping(ctx context.Context) error

	// Authorize answers SaysHeld or SaysRejected. SaysPending may come with an Action.
	Authorize(ctx context.Context, call Call, amount trip.Amount, token trip.Token) (Answer, error)
	// Capture answers SaysConfirmed, SaysDenied or SaysRefused.
	Capture(ctx context.Context, call Call) (Answer, error)
	// Void answers SaysCancelled, SaysNotFound or SaysRefused.
	Void(ctx context.Context, call Call) (Answer, error)
	// Refund answers SaysConfirmed, SaysRefused, or SaysRejected if it has failed for good.
	Refund(ctx context.Context, call Call, refundID string, amount trip.Amount) (Answer, error)
}

// Call says which charge is meant.
type Call struct {
	TripID, PaymentID string
	// VendorID is the provider's own id of the charge, once an Answer has given it.
	VendorID string
	// Since is a time before the first request, for a search of the provider's records. It is zero if that is not known.
	Since time.Time
	exchange.Earlier
}

// Answer is what the provider said, in reply to a call or in a callback.
type Answer struct {
	exchange.Answer
	Reference   string
	DeclineCode string
	// Action is what the customer has to do before the authorization can go on.
	Action json.RawMessage
	// VendorID is the provider's own id of the charge, if later calls need it. It is kept even if the call returns an error.
	VendorID string
}

// Callback is what the provider has said unasked. With no PaymentID it concerns no trip, and with no verdict it announces a dispute.
type Callback struct {
	// ID is the same each time that it is sent.
	ID                  string
	PaymentID, RefundID string
	Answer
}
