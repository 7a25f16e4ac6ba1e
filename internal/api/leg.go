package api

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// NewLeg is one thing to book.
type NewLeg struct {
	Kind             KindName        `json:"kind"`
	Code             string          `json:"code" minLength:"1" maxLength:"4096" doc:"The supplier's name for a dated product, kept exactly as written."`
	ID               string          `json:"id,omitempty" doc:"The default is the kind, then hotel-2 and so on."`
	Supplier         string          `json:"supplier,omitempty" doc:"The default is the kind."`
	Title            string          `json:"title,omitempty" maxLength:"256" doc:"What the customer calls it."`
	Essential        *bool           `json:"essential,omitzero" doc:"Whether the trip is pointless without it. By default flights and hotels are."`
	StartsAt         *time.Time      `json:"startsAt,omitempty"`
	EndsAt           *time.Time      `json:"endsAt,omitempty"`
	Price            *int64          `json:"price,omitzero" minimum:"0" maximum:"9007199254740991" doc:"The customer's share for this leg."`
	MaxCost          *trip.Amount    `json:"maxCost,omitzero" doc:"The most that the supplier may charge you."`
	CancellationFees []trip.FeeStep  `json:"cancellationFees,omitzero" doc:"What cancelling costs from each time on. [] is always free, and absent is unknown."`
	Details          json.RawMessage `json:"details,omitzero" doc:"Any JSON. The supplier gets it untouched."`
}

// KindName is the name of a kind of leg.
type KindName trip.Kind

// Schema implements huma.SchemaProvider.
func (KindName) Schema(huma.Registry) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString}
	for _, name := range kinds.Names() {
		schema.Enum = append(schema.Enum, name)
	}
	return schema
}

func legPlan(kind booking.Kind, code string, details json.RawMessage) trip.LegPlan {
	return trip.LegPlan{Kind: kind.Name, Supplier: string(kind.Name), Code: code, Essential: kind.Essential, Details: details}
}

func (f *fields) legs(field string, legs []NewLeg) (plans []trip.LegPlan) {
	for i, leg := range legs {
		plans = append(plans, f.leg(fmt.Sprintf("%s[%d].", field, i), leg))
	}
	return plans
}

func (f *fields) leg(at string, leg NewLeg) trip.LegPlan {
	kind, known := kinds.Find(trip.Kind(leg.Kind))
	if !known {
		f.check(false, at+"kind", "expected one of "+strings.Join(kinds.Names(), ", "))
	}
	plan := legPlan(kind, f.code(at+"code", leg.Code), leg.Details)
	plan.ID, plan.Title, plan.Price = f.name(at+"id", leg.ID), f.text(at+"title", leg.Title, maxName), leg.Price
	plan.Supplier = cmp.Or(f.name(at+"supplier", leg.Supplier), plan.Supplier)
	plan.StartsAt, plan.EndsAt = f.time(at+"startsAt", leg.StartsAt), f.time(at+"endsAt", leg.EndsAt)
	plan.Offsets = trip.Offsets{Start: offsetOf(leg.StartsAt), End: offsetOf(leg.EndsAt)}
	if leg.Essential != nil {
		plan.Essential = *leg.Essential
	}
	if limit := leg.MaxCost; limit != nil {
		f.check(limit.Amount >= 0 && limit.Amount <= trip.MaxAmount, at+"maxCost.amount", "expected minor units, from 0 to 2^53 − 1")
		plan.MaxCost = trip.Amount{Amount: limit.Amount, Currency: f.currency(at+"maxCost.currency", limit.Currency)}
	}
	var err error
	if plan.Fees, err = trip.NewSchedule(leg.CancellationFees); err != nil {
		f.check(false, at+"cancellationFees", err.Error())
	}
	return plan
}

func offsetOf(at *time.Time) int {
	_, seconds := cmp.Or(at, &time.Time{}).Zone()
	return seconds
}
