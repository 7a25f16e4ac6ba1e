package view

import (
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/trip"
)

// Announced is news of a trip. Its JSON form is the body of the webhook, and the payload on a broker.
type Announced struct {
	Type      News      `json:"type" enum:"trip.confirmed,trip.aborted,trip.cancelled,trip.changed,trip.disrupted,trip.needs_attention"`
	Timestamp time.Time `json:"timestamp"`
	Data      Trip      `json:"data"`
	Abridged  bool      `json:"abridged,omitzero" doc:"Set if the trip was too large to send whole. Read it for its travellers, metadata, details, documents and long codes."`
}

// News is what an announcement is about.
type News string

// What is announced. CompletedNews goes only to a broker.
const (
	ConfirmedNews News = "trip.confirmed"
	AbortedNews   News = "trip.aborted"
	CancelledNews News = "trip.cancelled"
	CompletedNews News = "trip.completed"
	ChangedNews   News = "trip.changed"
	DisruptedNews News = "trip.disrupted"
	AttentionNews News = "trip.needs_attention"
)

func (Announced) Kind() string   { return "TripAnnounced" }
func (e Announced) Note() string { return string(e.Type) }

// Abridge leaves out the parts of a trip that can be large.
func (e *Announced) Abridge() {
	const keep = 128
	shorten := func(text string) string {
		if len(text) <= keep {
			return text
		}
		return strings.ToValidUTF8(text[:keep], "") + "…"
	}
	t := &e.Data
	e.Abridged, t.Metadata, t.Party, t.Payment.Action = true, nil, trip.Party{Customer: t.Customer}, nil
	for i := range t.Legs {
		leg := &t.Legs[i]
		leg.Details, leg.Documents, leg.CancellationFees = nil, nil, nil
		leg.Code, leg.Reason = shorten(leg.Code), shorten(leg.Reason)
	}
	for i := range t.Changes {
		t.Changes[i].Payment.Action = nil
	}
}
