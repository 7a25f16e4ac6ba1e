package saga

import (
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Refund is the refund policy: a customer who cancels bears the suppliers' fees, and in every other case gets everything.
func Refund(reason trip.Reason, amount int64, fees []int64) int64 {
	if reason == trip.CustomerCancelled {
		for _, fee := range fees {
			amount -= min(fee, amount)
		}
	}
	return amount
}

// Payment is what the saga knows of the money. It is the zero value on a trip without payment.
type Payment struct {
	Amount   int64              `json:"amount"`
	Currency string             `json:"currency"`
	Status   trip.PaymentStatus `json:"status"`
	Declined bool               `json:"declined,omitempty"`
	Kept     bool               `json:"kept,omitempty"` // a person has said that the refund will not be made
	Refunded int64              `json:"refunded,omitempty"`
	Problem  string             `json:"problem,omitempty"`
	Seq      int                `json:"seq,omitempty"` // of the latest event heard
}

// authorize reports whether the legs may be booked.
func (p *Payment) authorize(c *sagakit.Context) bool {
	if p.Status == trip.PaymentWaiting {
		c.Send(payment.Authorize{TripID: c.ID(), Amount: p.Amount, Currency: p.Currency})
		p.Status = trip.Authorizing
	}
	return p.Status != trip.Authorizing
}

// capture reports whether the trip may be confirmed.
func (p *Payment) capture(c *sagakit.Context) bool {
	if p.Status == trip.Authorized {
		c.Send(payment.Capture{TripID: c.ID()})
		p.Status = trip.Capturing
	}
	return p.Status != trip.Capturing
}

// release reports whether the customer has back all that is due. A capture under way is waited for.
func (p *Payment) release(c *sagakit.Context, refundKnown bool, refund int64) bool {
	switch {
	case p.Status == trip.Authorizing || p.Status == trip.Authorized:
		c.Send(payment.Void{TripID: c.ID()})
		p.Status = trip.Voiding
	case p.Status == trip.Captured && !refundKnown:
		return false
	case p.Status == trip.Captured && refund > 0 && !p.Kept:
		c.Send(payment.Refund{TripID: c.ID(), Amount: refund})
		p.Status = trip.Refunding
	}
	return !p.Status.UnderWay()
}

// Each of the following records an event about the payment, and returns the reason if that fails the trip.

func (p *Payment) authorized(payment.Authorized) trip.Reason {
	if p.Status == trip.Authorizing {
		p.Status = trip.Authorized
	}
	return ""
}

func (p *Payment) declined(e payment.Declined) trip.Reason {
	p.Declined = true
	if !e.InDoubt {
		p.Status = trip.Declined
	}
	return trip.PaymentDeclined
}

func (p *Payment) captured(e payment.Captured) trip.Reason {
	p.Status, p.Kept = trip.Captured, p.Kept || e.Kept
	return ""
}

func (p *Payment) captureDeclined(payment.CaptureDeclined) trip.Reason {
	p.Status = trip.Authorized
	return trip.PaymentDeclined
}

func (p *Payment) voided(payment.Voided) trip.Reason {
	p.Status = trip.Voided
	if p.Declined {
		p.Status = trip.Declined
	}
	return trip.PaymentDeclined
}

func (p *Payment) refunded(e payment.Refunded) trip.Reason {
	p.Status, p.Refunded = trip.Refunded, e.Amount
	return trip.PaymentDeclined
}

func (p *Payment) refused(e payment.Refused) trip.Reason {
	p.Problem = e.Problem
	if p.Status == trip.Voided || p.Status == trip.Declined {
		p.Status = trip.Voiding // a recheck found that something is reserved after all
	}
	return ""
}
