package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// NewTrip is the body of a request to book. It has either legs, or the short form: flightCode, hotelCode and the rest.
type NewTrip struct {
	Legs []NewLeg `json:"legs,omitzero" minItems:"1" maxItems:"32"`

	FlightCode string   `json:"flightCode,omitempty" minLength:"1" maxLength:"128" doc:"The short form needs this and hotelCode, and cannot be mixed with legs."`
	HotelCode  string   `json:"hotelCode,omitempty" minLength:"1" maxLength:"128"`
	CarCode    string   `json:"carCode,omitempty" minLength:"1" maxLength:"128"`
	Details    *Details `json:"details,omitzero"`

	Reference        string           `json:"reference,omitempty" maxLength:"256" doc:"Your own name for the trip, such as an order number. It need not be unique."`
	Metadata         json.RawMessage  `json:"metadata,omitzero" doc:"Any JSON object, which is kept and shown."`
	Customer         trip.Contact     `json:"customer,omitzero"`
	Travellers       []trip.Traveller `json:"travellers,omitzero" maxItems:"100"`
	Payment          *NewPayment      `json:"payment,omitempty"`
	Order            trip.Order       `json:"order,omitempty" enum:"parallel,sequential" doc:"The default is parallel, which books last what is dear to undo."`
	OnSupplierCancel trip.Reaction    `json:"onSupplierCancel,omitempty" enum:"cancel,ask" doc:"With ask, a supplier that ends one leg never ends the whole trip."`
	EndsAt           *time.Time       `json:"endsAt,omitempty" doc:"When the trip is over. The default is the latest of the legs' if each has one, or else 365 days ahead."`
}

// NewPayment is what the customer pays.
type NewPayment struct {
	Amount        int64      `json:"amount" minimum:"1" maximum:"9007199254740991" doc:"In minor units."`
	Currency      string     `json:"currency" doc:"An ISO 4217 code."`
	Token         trip.Token `json:"token" minLength:"1" maxLength:"8192" writeOnly:"true" doc:"Goes to the payment provider, and is then erased."`
	NonRefundable int64      `json:"nonRefundable,omitzero" minimum:"0" maximum:"9007199254740991" doc:"What you keep if the customer cancels."`
}

// Details holds any JSON for each supplier of a trip in the short form, which gets it untouched.
type Details struct {
	Flight json.RawMessage `json:"flight,omitzero"`
	Hotel  json.RawMessage `json:"hotel,omitzero"`
	Car    json.RawMessage `json:"car,omitzero"`
}

// Command checks what the schema cannot, and returns the command that creates the trip.
func (n *NewTrip) Command() (trip.Create, error) {
	var f fields
	c := trip.Create{TripID: sagakit.NewID(), Plan: trip.Plan{
		Rules:     trip.Rules{Order: cmp.Or(n.Order, trip.Parallel), OnSupplierCancel: n.OnSupplierCancel},
		Party:     f.party(n.Customer, n.Travellers),
		Reference: f.text("reference", n.Reference, maxName), Metadata: f.object("metadata", n.Metadata),
	}}
	plan := &c.Plan
	if p := n.Payment; p != nil {
		plan.Amount, plan.Currency, plan.NonRefundable, c.Token = p.Amount, f.currency("payment.currency", p.Currency), p.NonRefundable, p.Token
	}
	if n.EndsAt != nil {
		plan.FixedEnd, plan.EndsAt = true, f.time("endsAt", n.EndsAt)
	}
	if plan.ShortForm = n.Legs == nil; plan.ShortForm {
		plan.Legs = n.shortForm(&f)
	} else {
		f.check(n.FlightCode+n.HotelCode+n.CarCode == "" && n.Details == nil, "legs", "it cannot be mixed with flightCode, hotelCode, carCode or details")
		plan.Legs = f.legs("legs", n.Legs)
	}
	return c, f.err
}

func (n *NewTrip) shortForm(f *fields) []trip.LegPlan {
	details := cmp.Or(n.Details, &Details{})
	f.check(n.FlightCode != "", "flightCode", "it is required, unless the trip has legs")
	f.check(n.HotelCode != "", "hotelCode", "it is required, unless the trip has legs")
	f.check(n.CarCode != "" || isNothing(details.Car), "details.car", "the trip has no carCode")
	legs := []trip.LegPlan{
		legPlan(flight.Kind, f.code("flightCode", n.FlightCode), details.Flight),
		legPlan(hotel.Kind, f.code("hotelCode", n.HotelCode), details.Hotel),
	}
	if n.CarCode != "" {
		legs = append(legs, legPlan(kinds.Car, f.code("carCode", n.CarCode), details.Car))
	}
	return legs
}

// NewChange is the body of a request to change a trip.
type NewChange struct {
	Add     []NewLeg       `json:"add,omitzero" maxItems:"32"`
	Drop    []string       `json:"drop,omitzero" maxItems:"32" doc:"The ids of legs to release once the change is done."`
	Payment *ChangePayment `json:"payment,omitempty"`
	Refund  *int64         `json:"refund,omitzero" minimum:"0" maximum:"9007199254740991" doc:"What the customer gets, in place of the dropped legs' prices less their fees. Alone, it is goodwill."`
}

// ChangePayment is what the customer pays for a change.
type ChangePayment struct {
	Amount   int64      `json:"amount" minimum:"1" maximum:"9007199254740991" doc:"In minor units."`
	Currency string     `json:"currency,omitempty" doc:"Needed only if the trip has none yet."`
	Token    trip.Token `json:"token" minLength:"1" maxLength:"8192" writeOnly:"true"`
}

// Plan checks what the schema cannot, and returns what the change asks for. It has no key yet.
func (n *NewChange) Plan() (plan trip.ChangePlan, token trip.Token, err error) {
	var f fields
	plan = trip.ChangePlan{Add: f.legs("add", n.Add), Refund: n.Refund}
	for i, id := range n.Drop {
		plan.Drop = append(plan.Drop, f.name(fmt.Sprintf("drop[%d]", i), id))
	}
	if p := n.Payment; p != nil {
		if plan.Payment.Amount, token = p.Amount, p.Token; strings.TrimSpace(p.Currency) != "" {
			plan.Payment.Currency = f.currency("payment.currency", p.Currency)
		}
	}
	return plan, token, f.err
}
