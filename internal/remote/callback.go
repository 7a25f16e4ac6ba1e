package remote

import (
	"errors"
	"fmt"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
)

var (
	// ErrBadCallback means that a callback's fields do not make sense.
	ErrBadCallback = errors.New("the callback cannot be used")
	// ErrUnsigned means that a callback is not known to come from its supplier.
	ErrUnsigned = errors.New("the callback is not signed with any of this supplier's secrets")
)

// SupplierCallback is what a supplier tells us unasked: about one booking, or about everyone on a code.
type SupplierCallback struct {
	Type      string `json:"type" enum:"held,booked,rejected,cancelled,changed"`
	BookingID string `json:"bookingId,omitempty"`
	Code      string `json:"code,omitempty" doc:"With type cancelled and no bookingId: ends every leg on this code."`
	BookingFacts
}

// Read reads the callback that came under that id. A change has no verdict.
func (c SupplierCallback) Read(id string) (booking.Callback, error) {
	verdict := bookingVerdicts[c.Type]
	a, err := c.answer(verdict)
	switch {
	case verdict == exchange.SaysPending || verdict == "" && c.Type != "changed":
		err = errors.New("type: expected held, booked, rejected, cancelled or changed")
	case c.BookingID == "" && (verdict != exchange.SaysCancelled || c.Code == ""):
		err = errors.New("bookingId: it is required, unless the type is cancelled and a code is given")
	case c.BookingID == "" && a.Fee != nil && (a.Fee.Unknown || a.Fee.Amount > 0):
		err = errors.New("fee: a fee belongs to one booking, so give its bookingId")
	case !trip.Storable(c.Code+" "+c.BookingID) || len(c.BookingID) > maxReference:
		err = errors.New("code or bookingId: it is too long or has a NUL")
	}
	if err != nil {
		return booking.Callback{}, fmt.Errorf("%w: %w", ErrBadCallback, err)
	}
	return booking.Callback{ID: id, BookingID: c.BookingID, Code: c.Code, Answer: a}, nil
}

// PaymentCallback is what the provider tells us unasked.
type PaymentCallback struct {
	Type      string `json:"type" enum:"authorized,declined,expired,refunded,refund_failed,disputed"`
	PaymentID string `json:"paymentId"`
	RefundID  string `json:"refundId,omitempty" doc:"With refunded and refund_failed."`
	PaymentFacts
}

var (
	chargeCallbacks = map[string]exchange.Verdict{
		"authorized": exchange.SaysHeld, "declined": exchange.SaysRejected, "expired": exchange.SaysCancelled, "disputed": "",
	}
	refundCallbacks = map[string]exchange.Verdict{"refunded": exchange.SaysConfirmed, "refund_failed": exchange.SaysRejected}
)

// Read reads the callback that came under that id. A dispute has no verdict.
func (c PaymentCallback) Read(id string) (payment.Callback, error) {
	var refundID string
	verdict, aboutCharge := chargeCallbacks[c.Type]
	if !aboutCharge {
		verdict, refundID = refundCallbacks[c.Type], c.RefundID
	}
	var cause string
	switch {
	case !aboutCharge && verdict == "":
		cause = "type: expected authorized, declined, expired, refunded, refund_failed or disputed"
	case c.PaymentID == "":
		cause = "paymentId: it is required"
	case !aboutCharge && refundID == "":
		cause = "refundId: it is required with this type"
	case checkReference(c.PaymentID+refundID) != nil:
		cause = "paymentId or refundId: it is too long or has a NUL"
	default:
		a := c.answer(verdict)
		if verdict == "" {
			a.Reference = "" // it would be the dispute's, not the charge's
		}
		return payment.Callback{ID: id, PaymentID: c.PaymentID, RefundID: refundID, Answer: a}, nil
	}
	return payment.Callback{}, fmt.Errorf("%w: %s", ErrBadCallback, cause)
}
