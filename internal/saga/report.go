package saga

import (
	"strings"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Progress is what the customer sees of the saga.
func (s *TripSaga) Progress(tripID string) trip.Progress {
	p := trip.Progress{
		TripID: tripID, Status: s.Status, Reason: s.Reason, Attention: s.attention(),
		Payment: s.Payment.Status, Refunded: s.Payment.Refunded,
	}
	for i, leg := range s.Legs {
		p.Legs[i] = trip.LegProgress{Status: leg.Status, Reference: leg.Reference}
	}
	return p
}

// attention says why a person has to look. It is derived, so the flag clears with its cause.
func (s *TripSaga) attention() string {
	if s.Status == trip.Completed {
		return ""
	}
	var causes []string
	for i, leg := range s.Legs {
		if leg.Problem != "" {
			causes = append(causes, string(trip.LegParts[i])+": "+leg.Problem)
		}
	}
	if s.Payment.Problem != "" {
		causes = append(causes, "payment: "+s.Payment.Problem)
	}
	if len(causes) == 0 && s.Overdue {
		return "the trip has been " + string(s.Status) + " for too long"
	}
	return strings.Join(causes, "; ")
}

// report tells the trip module what a step changed.
func report(c *sagakit.Context, before, after trip.Progress) {
	flagged := before.Attention == "" && after.Attention != ""
	switch moved := before.Status != after.Status; {
	case moved && after.Status == trip.Confirmed:
		c.Send(trip.Confirm(after))
	case moved && after.Status == trip.Aborted:
		c.Send(trip.Abort(after))
	case moved && after.Status == trip.Cancelled:
		c.Send(trip.Cancel(after))
	case moved && after.Status == trip.Completed:
		c.Send(trip.Complete(after))
	case before != after && !flagged:
		c.Send(trip.Update(after))
	}
	if flagged {
		c.Send(trip.Flag(after))
	}
}
