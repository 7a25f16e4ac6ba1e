// Package view is a trip as the API, the webhooks, the mail and the console show it.
package view

import (
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Trip is one journey.
type Trip struct {
	ID             string      `json:"id"`
	Status         trip.Status `json:"status" enum:"pending,confirmed,completed,aborting,aborted,cancelling,cancelled"`
	Reason         trip.Reason `json:"reason,omitempty" doc:"The first cause, once the trip aborts or is cancelled: a leg's kind with _rejected or _cancelled, payment_declined, timeout, customer_cancelled or operator_cancelled."`
	NeedsAttention bool        `json:"needsAttention" doc:"A person has to look at this trip."`
	Attention      string      `json:"attention,omitempty" doc:"Why it needs attention."`
	Sandbox        bool        `json:"sandbox,omitzero" doc:"Some part of the trip is with the sandbox, and is not real."`
	Erased         bool        `json:"erased,omitzero" doc:"Its people have been erased."`

	Reference string          `json:"reference,omitempty" doc:"Your own name for the trip."`
	Metadata  json.RawMessage `json:"metadata,omitzero"`
	trip.Party

	Flight ShortLeg `json:"flight,omitzero" doc:"Only on a trip made in the short form, as are hotel and car."`
	Hotel  ShortLeg `json:"hotel,omitzero"`
	Car    ShortLeg `json:"car,omitzero"`
	Legs   []Leg    `json:"legs" nullable:"false" doc:"Every leg that the trip has or has had."`

	Payment      Payment       `json:"payment,omitzero" doc:"The first charge."`
	Currency     string        `json:"currency,omitempty" doc:"Of prices, fees and money."`
	Money        trip.Money    `json:"money" doc:"loss is the fees that the customer did not bear."`
	Transactions []Transaction `json:"transactions" nullable:"false"`
	Changes      []Change      `json:"changes" nullable:"false"`

	Order            trip.Order    `json:"order" enum:"parallel,sequential"`
	OnSupplierCancel trip.Reaction `json:"onSupplierCancel,omitempty" enum:"cancel,ask"`
	EndsAt           time.Time     `json:"endsAt"`
	CreatedAt        time.Time     `json:"createdAt"`
	UpdatedAt        time.Time     `json:"updatedAt"`

	// Revision grows whenever the trip is stored.
	Revision int64 `json:"-"`
}

// Page is part of a list of trips.
type Page struct {
	Trips []Trip `json:"trips" nullable:"false"`
	Next  string `json:"next,omitempty" doc:"The cursor of the next page; absent on the last one."`
}

// Change is a change to a confirmed trip.
type Change struct {
	ID        string       `json:"id"`
	Status    ChangeStatus `json:"status" enum:"pending,done,failed"`
	Reason    trip.Reason  `json:"reason,omitempty" doc:"Why it failed."`
	Payment   Payment      `json:"payment,omitzero"`
	Refund    *int64       `json:"refund,omitzero" doc:"The refund that it asked for."`
	CreatedAt time.Time    `json:"createdAt"`
}

// ChangeStatus is where a change stands.
type ChangeStatus string

// A change that is being undone is still pending.
const (
	ChangePending ChangeStatus = "pending"
	ChangeDone    ChangeStatus = "done"
	ChangeFailed  ChangeStatus = "failed"
)

// Of shows a trip.
func Of(id string, stored trip.Stored, papers trip.Papers) Trip {
	t := &stored.Trip
	v := Trip{
		ID: id, Status: t.Status, Reason: t.Reason, Attention: t.Attention(), Sandbox: t.Sandbox, Erased: t.Erased,
		Reference: papers.Reference, Metadata: papers.Metadata, Party: papers.Party,
		Legs: make([]Leg, len(t.Legs)), Currency: t.Currency, Money: t.Money(), Transactions: transactions(id, t), Changes: changes(t),
		Order: t.Order, OnSupplierCancel: t.OnSupplierCancel,
		EndsAt: t.EndsAt, CreatedAt: t.CreatedAt(), UpdatedAt: trip.FromMillis(t.UpdatedAt), Revision: stored.Revision,
	}
	v.NeedsAttention = v.Attention != ""
	for place := range t.Legs {
		var legPapers trip.LegPapers
		if place < len(papers.Legs) {
			legPapers = papers.Legs[place]
		}
		v.Legs[place] = legOf(id, t, &t.Legs[place], legPapers)
	}
	if t.ShortForm {
		v.Flight, v.Hotel, v.Car = v.shortLeg(t, flight.Kind.Name), v.shortLeg(t, hotel.Kind.Name), v.shortLeg(t, kinds.Car.Name)
	}
	for _, charge := range t.Charges() {
		v.Payment = paymentOf(t, charge)
		v.Payment.NonRefundable = t.NonRefundable
		break
	}
	return v
}

// shortLeg follows a change that replaces the leg.
func (v *Trip) shortLeg(t *trip.Trip, kind trip.Kind) (short ShortLeg) {
	for place, leg := range v.Legs {
		current := t.InItinerary(&t.Legs[place])
		if leg.Kind == kind && (current || leg.AddedBy == "") {
			short = ShortLeg{leg.Code, leg.BookingID, leg.Status, leg.Reference}
			if current {
				break
			}
		}
	}
	return short
}

// Leg returns the leg with that id, or the zero value.
func (v Trip) Leg(id string) Leg {
	for _, leg := range v.Legs {
		if leg.ID == id {
			return leg
		}
	}
	return Leg{}
}

// Erase does to a copy of a trip what erasing does to the trip.
func (v *Trip) Erase() {
	v.Erased, v.Party, v.Metadata, v.Payment.Action = true, trip.Party{}, nil, nil
	for i := range v.Legs {
		v.Legs[i].Details, v.Legs[i].Documents, v.Legs[i].Reason = nil, nil, ""
	}
	for i := range v.Changes {
		v.Changes[i].Payment.Action = nil
	}
}

// Owed adds up the refunds that the customer is still to get.
func (v Trip) Owed() (sum int64) {
	for _, t := range v.Transactions {
		if t.Owed {
			sum += t.Amount
		}
	}
	return sum
}

// Itinerary returns the legs that make up the trip: not those that were dropped, or whose change is not done.
func (v Trip) Itinerary() []Leg {
	return slices.DeleteFunc(slices.Clone(v.Legs), func(leg Leg) bool {
		return leg.DroppedBy != "" || slices.ContainsFunc(v.Changes, func(c Change) bool { return c.ID == leg.AddedBy && c.Status != ChangeDone })
	})
}

// Chargebacks adds up what lost disputes have taken back.
func (v Trip) Chargebacks() (sum int64) {
	for _, transaction := range v.Transactions {
		sum += transaction.Chargeback
	}
	return sum
}

// Format writes an amount in the trip's currency, as "450.00 EUR".
func (v Trip) Format(minorUnits int64) string {
	return trip.Amount{Amount: minorUnits, Currency: v.Currency}.String()
}

func changes(t *trip.Trip) []Change {
	all := []Change{}
	for i, change := range t.Changes[1:] {
		shown := Change{ID: changeID(i + 1), Status: ChangePending, Reason: change.Reason, Refund: change.Refund, CreatedAt: trip.FromMillis(change.At)}
		switch change.State {
		case trip.ChangeDone:
			shown.Status = ChangeDone
		case trip.ChangeFailed:
			shown.Status = ChangeFailed
		}
		if change.Charge != nil {
			shown.Payment = paymentOf(t, change.Charge)
		}
		all = append(all, shown)
	}
	return all
}

// changeID is empty for the first booking.
func changeID(place int) string {
	if place == 0 {
		return ""
	}
	return "change-" + strconv.Itoa(place)
}
