// Package payment moves the customer's money: authorize, then capture or void, and refund.
package payment

import (
	"strconv"

	"github.com/tripsaga/tripsaga/internal/remote"
)

// Outcome is where a person says that a payment stands.
type Outcome string

// Commands. Amounts are in minor units.
type (
	// KeepToken stores the customer's token until authorization is final. It comes straight from the API in the
	// transaction that creates the trip, so the token is in no stored message and no saga.
	KeepToken struct{ TripID, Token string }
	// Authorize reserves the money.
	Authorize struct {
		TripID   string
		Amount   int64
		Currency string
	}
	// Capture takes it.
	Capture struct{ TripID string }
	// Void releases whatever may be reserved.
	Void struct{ TripID string }
	// Refund gives some or all of it back. A trip has one refund.
	Refund struct {
		TripID string
		Amount int64
	}
	// Retry makes now the call that is waiting or was refused.
	Retry struct{ TripID string }
	// Resolve takes a person's word for where the money is.
	Resolve struct {
		TripID  string
		Outcome Outcome
	}
)

func (KeepToken) Kind() string { return "KeepPaymentToken" }
func (Authorize) Kind() string { return "AuthorizePayment" }
func (Capture) Kind() string   { return "CapturePayment" }
func (Void) Kind() string      { return "VoidPayment" }
func (Refund) Kind() string    { return "RefundPayment" }
func (Retry) Kind() string     { return "RetryPayment" }
func (Resolve) Kind() string   { return "ResolvePayment" }

// Events.
type (
	// Authorized means that the money is reserved.
	Authorized struct{ remote.Ref }
	// Declined means that it cannot be. InDoubt means that it still has to be voided.
	Declined struct {
		remote.Ref
		InDoubt bool `json:"inDoubt,omitempty"`
	}
	// Captured means that the money is taken.
	Captured struct {
		remote.Ref
		Kept bool `json:"kept,omitempty"` // a person has given up its refund
	}
	// CaptureDeclined means that it is still only reserved.
	CaptureDeclined struct{ remote.Ref }
	// Voided means that nothing is reserved.
	Voided struct{ remote.Ref }
	// Refunded means that Amount has gone back.
	Refunded struct {
		remote.Ref
		Amount int64 `json:"amount"`
	}
	// Refused means that a capture, void or refund needs a person.
	Refused struct {
		remote.Ref
		Problem string `json:"problem"`
	}
	// callFailed is only ever a history entry.
	callFailed struct{ problem string }
)

func (Authorized) Kind() string      { return "PaymentAuthorized" }
func (Declined) Kind() string        { return "PaymentDeclined" }
func (Captured) Kind() string        { return "PaymentCaptured" }
func (CaptureDeclined) Kind() string { return "PaymentCaptureDeclined" }
func (Voided) Kind() string          { return "PaymentVoided" }
func (Refunded) Kind() string        { return "PaymentRefunded" }
func (Refused) Kind() string         { return "PaymentRefused" }
func (callFailed) Kind() string      { return "PaymentCallFailed" }

func (c Refund) Note() string     { return strconv.FormatInt(c.Amount, 10) }
func (e Refunded) Note() string   { return strconv.FormatInt(e.Amount, 10) }
func (e Refused) Note() string    { return e.Problem }
func (e callFailed) Note() string { return e.problem }
