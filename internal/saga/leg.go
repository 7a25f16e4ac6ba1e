package saga

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/car"
	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/supplier"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Leg is what the saga knows of one booking. Legs are in the order of trip.LegParts.
type Leg struct {
	Code      string          `json:"code"`
	Details   json.RawMessage `json:"details,omitzero"` // until the leg is requested
	Status    trip.LegStatus  `json:"status"`
	Reference string          `json:"reference,omitempty"`
	Rejected  bool            `json:"rejected,omitempty"`
	Fee       int64           `json:"fee,omitempty"`
	Problem   string          `json:"problem,omitempty"`
	Seq       int             `json:"seq,omitempty"` // of the latest event heard
}

func (s *TripSaga) anyLeg(statuses ...trip.LegStatus) bool {
	return slices.ContainsFunc(s.Legs, func(leg Leg) bool { return slices.Contains(statuses, leg.Status) })
}

func (s *TripSaga) fees() []int64 {
	var fees []int64
	for _, leg := range s.Legs {
		fees = append(fees, leg.Fee)
	}
	return fees
}

func (s *TripSaga) requestLeg(c *sagakit.Context, i int) {
	if leg := &s.Legs[i]; leg.Status == trip.LegWaiting {
		c.Send(modules[i].book(c.ID(), supplier.Request{Code: leg.Code, Customer: s.Customer, Details: leg.Details}, s.EndsAt))
		leg.Status, leg.Details = trip.LegRequested, nil
	}
}

func (s *TripSaga) releaseLeg(c *sagakit.Context, i int) {
	leg := &s.Legs[i]
	leg.Details = nil
	if leg.Status == trip.LegRequested || leg.Status == trip.LegBooked {
		c.Send(modules[i].cancel(c.ID()))
		leg.Status, leg.Problem = trip.LegCancelling, ""
	}
}

// Each of the following records an event about a leg, and returns the reason if that fails the trip.

func (l *Leg) booked() trip.Reason {
	if l.Status == trip.LegRequested || l.Status == trip.LegBooked {
		l.Status, l.Problem = trip.LegBooked, ""
	}
	return ""
}

func (l *Leg) missing() trip.Reason {
	if l.Status == trip.LegRequested || l.Status == trip.LegBooked {
		l.Status, l.Problem = trip.LegBooked, "the supplier no longer knows this booking"
	}
	return ""
}

func (l *Leg) rejected(part trip.Part, inDoubt bool) trip.Reason {
	l.Rejected = true
	if !inDoubt {
		l.Status, l.Problem = trip.LegRejected, ""
	}
	return part.Rejected()
}

func (l *Leg) cancelled(part trip.Part, fee int64) trip.Reason {
	l.Status, l.Problem, l.Fee = trip.LegCancelled, "", max(l.Fee, fee)
	if l.Rejected {
		l.Status = trip.LegRejected
	}
	return part.Cancelled()
}

func (l *Leg) cancelRefused(part trip.Part, reason string) trip.Reason {
	l.Status, l.Problem = trip.LegCancelling, "the cancellation was refused: "+cmp.Or(reason, "no reason was given")
	return part.Cancelled()
}

// modules builds the commands for each leg's module.
var modules = [...]legCommands{commandsFor[flight.Leg]{}, commandsFor[hotel.Leg]{}, commandsFor[car.Leg]{}}

type legCommands interface {
	book(tripID string, request supplier.Request, until time.Time) sagakit.Message
	cancel(tripID string) sagakit.Message
	retry(tripID string) sagakit.Message
	resolve(tripID string, fee int64) sagakit.Message
}

type commandsFor[L supplier.Leg] struct{}

func (commandsFor[L]) book(tripID string, request supplier.Request, until time.Time) sagakit.Message {
	return supplier.Book[L]{TripID: tripID, Request: request, Until: until}
}

func (commandsFor[L]) cancel(tripID string) sagakit.Message {
	return supplier.Cancel[L]{TripID: tripID}
}
func (commandsFor[L]) retry(tripID string) sagakit.Message { return supplier.Retry[L]{TripID: tripID} }

func (commandsFor[L]) resolve(tripID string, fee int64) sagakit.Message {
	return supplier.Resolve[L]{TripID: tripID, Fee: fee}
}
