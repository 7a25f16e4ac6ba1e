package payment

import (
	"strconv"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Commands. Each says what is wanted, and the calls follow. ID is that of the charge or the refund.
type (
	// Authorize reserves the money.
	Authorize struct {
		ID     string
		Amount trip.Amount
	}
	// KeepToken stores the customer's token until the authorization is final. It follows Authorize in the same transaction.
	KeepToken struct {
		ID    string
		Token trip.Token
	}
	// Capture takes the money.
	Capture struct{ ID string }
	// Void releases whatever may be reserved.
	Void struct{ ID string }
	// Refund gives some or all of a charge back.
	Refund struct {
		ID, ChargeID string
		Amount       trip.Amount
	}
	// Suspend holds a refund back, until Retry or Resolve, because its charge is disputed.
	Suspend struct{ ID string }
	// Distrust says that the charge's state comes from a backup.
	Distrust struct{ ID string }
	// Retry makes now the call that is waiting or was refused.
	Retry struct{ ID string }
	// Resolve takes a person's word for where the money is.
	Resolve struct {
		ID      string
		Outcome trip.Outcome
	}
)

func (Authorize) Kind() string { return "AuthorizePayment" }
func (KeepToken) Kind() string { return "KeepPaymentToken" }
func (Capture) Kind() string   { return "CapturePayment" }
func (Void) Kind() string      { return "VoidPayment" }
func (Refund) Kind() string    { return "RefundPayment" }
func (Suspend) Kind() string   { return "SuspendPayment" }
func (Distrust) Kind() string  { return "DistrustPayment" }
func (Retry) Kind() string     { return "RetryPayment" }
func (Resolve) Kind() string   { return "ResolvePayment" }

func (c Refund) Note() string { return strconv.FormatInt(c.Amount.Amount, 10) }

// Happening is an event's stored name.
type Happening string

// What can happen to a charge or a refund.
const (
	Authorized  Happening = "PaymentAuthorized"
	NeedsAction Happening = "PaymentNeedsAction"
	Declined    Happening = "PaymentDeclined"
	Captured    Happening = "PaymentCaptured"
	// CaptureDeclined means that the money is still only reserved.
	CaptureDeclined Happening = "PaymentCaptureDeclined"
	// Voided means that nothing is reserved, whichever side let go.
	Voided       Happening = "PaymentVoided"
	Refunded     Happening = "PaymentRefunded"
	RefundFailed Happening = "PaymentRefundFailed"
	Disputed     Happening = "PaymentDisputed"
	// Refused means that a capture, void or refund needs a person.
	Refused Happening = "PaymentRefused"
	// Updated is any other difference.
	Updated Happening = "PaymentUpdated"
)

// Happenings lists them.
var Happenings = []Happening{Authorized, NeedsAction, Declined, Captured, CaptureDeclined, Voided, Refunded, RefundFailed, Disputed, Refused, Updated}

// Event tells all that is known of a charge or a refund, whatever its name.
type Event struct {
	ID     string    `json:"id"`
	What   Happening `json:"what"`
	Amount int64     `json:"amount"`
	exchange.Report
	Facts
}

// callFailed is only ever a history entry.
type callFailed struct{ problem string }

func (e Event) Kind() string      { return string(e.What) }
func (callFailed) Kind() string   { return "PaymentCallFailed" }
func (e callFailed) Note() string { return e.problem }

func (e Event) Note() string {
	switch e.What {
	case Refunded, RefundFailed:
		return strconv.FormatInt(e.Amount, 10)
	case Declined:
		return e.DeclineCode
	case Refused:
		return e.Problem
	}
	return ""
}
