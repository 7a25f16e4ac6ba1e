package view

import (
	"encoding/json"
	"time"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Leg is one booking: what was asked for, and what its supplier has said.
type Leg struct {
	ID        string    `json:"id"`
	Kind      trip.Kind `json:"kind"`
	Supplier  string    `json:"supplier"`
	Code      string    `json:"code"`
	BookingID string    `json:"bookingId"`
	Status    LegStatus `json:"status" enum:"waiting,requested,held,booked,rejected,cancelling,cancelled"`
	Essential bool      `json:"essential"`

	Title            string          `json:"title,omitempty"`
	StartsAt         time.Time       `json:"startsAt,omitzero"`
	EndsAt           time.Time       `json:"endsAt,omitzero"`
	Price            *int64          `json:"price,omitzero"`
	MaxCost          trip.Amount     `json:"maxCost,omitzero"`
	CancellationFees trip.Schedule   `json:"cancellationFees,omitzero"`
	Details          json.RawMessage `json:"details,omitzero"`

	Reference string          `json:"reference,omitempty" doc:"The supplier's own."`
	Reason    string          `json:"reason,omitempty" doc:"What the supplier said when it rejected, cancelled or changed the leg."`
	Cost      trip.Amount     `json:"cost,omitzero"`
	Fee       int64           `json:"fee,omitzero" doc:"What cancelling it cost."`
	ExpiresAt time.Time       `json:"expiresAt,omitzero" doc:"When its hold lapses."`
	Documents json.RawMessage `json:"documents,omitzero"`

	Offsets trip.Offsets `json:"-"`

	AddedBy   string `json:"addedBy,omitempty" doc:"The id of the change that added it."`
	DroppedBy string `json:"droppedBy,omitempty" doc:"The id of the change that dropped it."`
}

// ShortLeg is a leg of a trip that was made in the short form.
type ShortLeg struct {
	Code      string    `json:"code"`
	BookingID string    `json:"bookingId"`
	Status    LegStatus `json:"status" enum:"waiting,requested,held,booked,rejected,cancelling,cancelled"`
	Reference string    `json:"reference,omitempty"`
}

// LegStatus is where one booking stands.
type LegStatus string

// The states of a leg.
const (
	LegWaiting    LegStatus = "waiting"
	LegRequested  LegStatus = "requested"
	LegHeld       LegStatus = "held"
	LegBooked     LegStatus = "booked"
	LegRejected   LegStatus = "rejected"
	LegCancelling LegStatus = "cancelling"
	LegCancelled  LegStatus = "cancelled"
)

func legOf(tripID string, t *trip.Trip, leg *trip.Leg, papers trip.LegPapers) Leg {
	shown := Leg{
		ID: leg.ID, Kind: leg.Kind, Supplier: leg.SupplierName(), Code: leg.Code, BookingID: leg.Suffix.On(tripID),
		Status: statusOf(t, leg), Essential: leg.Essential, Title: papers.Title, StartsAt: leg.StartsAt, EndsAt: leg.EndsAt,
		Price: leg.Price, MaxCost: leg.MaxCost, CancellationFees: leg.Fees, Details: papers.Details,
		Reference: leg.Reference, Reason: leg.Reason, Cost: leg.Cost, Fee: leg.Fee, Documents: papers.Documents, Offsets: papers.Offsets,
		AddedBy: changeID(leg.AddedBy),
	}
	if shown.Status == LegHeld {
		shown.ExpiresAt = leg.ExpiresAt
	}
	if t.Dropped(leg) {
		shown.DroppedBy = changeID(leg.DroppedBy)
	}
	return shown
}

// statusOf sums up what is wanted and what is known of a leg.
func statusOf(t *trip.Trip, leg *trip.Leg) LegStatus {
	// A "booked" after the supplier's final word is most likely an old message, so it shows only if its undo gets stuck.
	echo := leg.End != exchange.NoEnd && leg.Standing.Secured() && !t.Stuck(leg.Suffix, leg.Problem)
	switch {
	case leg.Releasing() && !echo:
		return LegCancelling
	case leg.End == exchange.EndRejected:
		return LegRejected
	case leg.Want == exchange.WantReleased || leg.Ended():
		return LegCancelled
	case leg.Want == exchange.WantNothing:
		return LegWaiting
	case leg.Standing == exchange.StandsHeld:
		return LegHeld
	case leg.Standing == exchange.StandsConfirmed || leg.Lost():
		return LegBooked
	}
	return LegRequested
}
