package duffel

import (
	"fmt"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// total is the price of an offer or an order, as Duffel writes it.
type total struct {
	Amount   string `json:"total_amount"`
	Currency string `json:"total_currency"`
}

func (t total) read() (trip.Amount, error) { return trip.ReadAmount(t.Amount, t.Currency) }

func (t total) checkPrice(limit trip.Amount) error {
	price, err := t.read()
	if err != nil {
		return fmt.Errorf("the price cannot be read: %w", err)
	} else if price.Exceeds(limit) {
		return fmt.Errorf("the price is now %s, and the limit is %s", price, limit)
	}
	return nil
}

type offer struct {
	total
	Passengers          []seat `json:"passengers"`
	NeedsIdentity       bool   `json:"passenger_identity_documents_required"`
	PaymentRequirements struct {
		Instant *bool `json:"requires_instant_payment"`
	} `json:"payment_requirements"`
}

// The types of order.
const (
	instant  = "instant"
	payLater = "pay_later"
)

type newOrder struct {
	Type       string      `json:"type"`
	Offers     []string    `json:"selected_offers"`
	Passengers []passenger `json:"passengers"`
	Payments   []payment   `json:"payments,omitzero"`
	Metadata   metadata    `json:"metadata"`
}

// metadata is what we write on an order. Type tells a hold that has lapsed from an order that never awaited payment.
type metadata struct {
	BookingID string `json:"tripapi_booking"`
	Type      string `json:"tripapi_type"`
}

type payment struct {
	Type     string `json:"type"`
	Amount   string `json:"amount"`
	Currency string `json:"currency"`
}

type newPayment struct {
	OrderID string  `json:"order_id"`
	Payment payment `json:"payment"`
}

func (s *Supplier) payment(of total) payment { return payment{s.paidBy, of.Amount, of.Currency} }

// newOrder returns the order to send, or why the offer is not to be taken.
func (s *Supplier) newOrder(call booking.Call, request booking.Request, offered offer) (newOrder, error) {
	if err := offered.checkPrice(request.MaxCost); err != nil {
		return newOrder{}, err
	}
	passengers, err := passengersOf(request.Party)
	if err == nil {
		err = assignSeats(passengers, offered)
	}
	wanted := newOrder{Type: payLater, Offers: []string{request.Code}, Passengers: passengers}
	if mustPayNow := offered.PaymentRequirements.Instant; mustPayNow == nil || *mustPayNow {
		wanted.Type, wanted.Payments = instant, []payment{s.payment(offered.total)}
	}
	wanted.Metadata = metadata{call.BookingID, wanted.Type}
	return wanted, err
}
