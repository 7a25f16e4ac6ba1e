package api

import (
	"cmp"
	"context"
	"encoding/json"
	"net/mail"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// NewTrip is the body of a request to book.
type NewTrip struct {
	FlightCode string        `json:"flightCode" minLength:"1" maxLength:"128" example:"AZ610-20270301"`
	HotelCode  string        `json:"hotelCode" minLength:"1" maxLength:"128" example:"ROMA-DBL-20270301"`
	CarCode    string        `json:"carCode,omitempty" minLength:"1" maxLength:"128" example:"FCO-COMPACT-20270301"`
	Order      trip.Order    `json:"order,omitempty" enum:"parallel,sequential" doc:"The default is parallel."`
	Customer   trip.Customer `json:"customer,omitzero"`
	Payment    *NewPayment   `json:"payment,omitempty"`
	Details    Details       `json:"details,omitzero"`
	EndsAt     *time.Time    `json:"endsAt,omitempty" doc:"When the trip is over. It must be in the future; the default is 365 days ahead."`
}

// NewPayment is what the customer pays.
type NewPayment struct {
	Amount   int64  `json:"amount" minimum:"1" maximum:"9007199254740991" example:"45000" doc:"In minor units."`
	Currency string `json:"currency" example:"EUR" doc:"An ISO 4217 code."`
	Token    string `json:"token" minLength:"1" maxLength:"8192" writeOnly:"true" doc:"Goes to the payment provider, and is then erased."`
}

// Details holds any JSON for each supplier, which gets it untouched.
type Details struct {
	Flight json.RawMessage `json:"flight,omitzero"`
	Hotel  json.RawMessage `json:"hotel,omitzero"`
	Car    json.RawMessage `json:"car,omitzero"`
}

type createInput struct {
	Preference
	Key     string `header:"Idempotency-Key" maxLength:"255" doc:"The same key with the same JSON value returns the same trip."`
	Body    NewTrip
	RawBody []byte
}

type createOutput struct {
	Location string `header:"Location"`
	Body     trip.Trip
}

// admitTrip refuses before the body is read, so that shedding load costs little.
func (a *API) admitTrip(ctx huma.Context, next func(huma.Context)) {
	if a.Trips.Overloaded() || !a.creating.take() {
		_, w := humago.Unwrap(ctx)
		writeError(w, a.Problem("createTrip", trip.ErrOverloaded))
		return
	}
	defer a.creating.release()
	next(ctx)
}

func (a *API) create(ctx context.Context, in *createInput) (*createOutput, error) {
	c, with, err := in.Body.Commands()
	if err != nil {
		return nil, err
	}
	if in.Key != "" {
		c.Key = []byte(in.Key)
		if c.Fingerprint, err = fingerprint(in.RawBody); err != nil {
			return nil, err
		}
	}
	patience, done := a.patience(ctx, parseWait(in.Prefer))
	defer done()
	t, err := a.Trips.Open(ctx, patience, c, with...)
	return &createOutput{Location: "/v1/trips/" + t.ID, Body: t}, err
}

// Commands checks what the schema cannot, and returns the command that creates the trip and those that go with it.
func (n *NewTrip) Commands() (trip.Create, []sagakit.Message, error) {
	c := trip.Create{TripID: sagakit.NewID(), Plan: trip.Plan{
		Legs: [...]trip.LegPlan{
			{Code: n.FlightCode, Details: n.Details.Flight},
			{Code: n.HotelCode, Details: n.Details.Hotel},
			{Code: n.CarCode, Details: n.Details.Car},
		},
		Order: cmp.Or(n.Order, trip.Parallel), Customer: n.Customer,
	}}
	if n.EndsAt != nil {
		c.Plan.EndsAt = n.EndsAt.UTC().Truncate(time.Microsecond)
	}
	var with []sagakit.Message
	if p := n.Payment; p != nil {
		c.Plan.Amount, c.Plan.Currency = p.Amount, p.Currency
		with = append(with, payment.KeepToken{TripID: c.TripID, Token: p.Token})
	}
	return c, with, n.check()
}

func (n *NewTrip) check() error {
	for _, text := range [...][2]string{
		{"flightCode", n.FlightCode}, {"hotelCode", n.HotelCode}, {"carCode", n.CarCode}, {"customer.name", n.Customer.Name},
	} {
		if !trip.Storable(text[1]) {
			return trip.InvalidError{Field: text[0], Cause: "it must not contain the character U+0000"}
		}
	}
	if email := n.Customer.Email; email != "" {
		if parsed, err := mail.ParseAddress(email); err != nil || parsed.Address != email {
			return trip.InvalidError{Field: "customer.email", Cause: "expected one plain address, such as name@example.com"}
		}
	}
	switch {
	case n.Payment != nil && !trip.KnownCurrency(n.Payment.Currency):
		return trip.InvalidError{Field: "payment.currency", Cause: "expected an ISO 4217 code in capitals, such as EUR"}
	case n.CarCode == "" && n.Details.Car != nil && string(n.Details.Car) != "null":
		return trip.InvalidError{Field: "details.car", Cause: "the trip has no carCode"}
	case n.EndsAt != nil && (n.EndsAt.Unix() <= 0 || n.EndsAt.UTC().Year() > 9998):
		return trip.InvalidError{Field: "endsAt", Cause: "it must be in the future, and before the year 9999"}
	}
	return nil
}
