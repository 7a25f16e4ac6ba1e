package main

import (
	"testing"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

func call(step string) steps.Invoke[string] {
	return steps.Invoke[string]{Saga: "trip", Step: step, ID: "trip-1", Data: "Lisbon"}
}

func TestRefusedHotelCancelsTheFlight(t *testing.T) {
	cancelFlight := call("flight")
	cancelFlight.Undo = true

	sagatest.For(t, trip.Saga).
		Given(trip.Start("trip-1", "Lisbon"), call("flight").Succeeded("")).
		When(call("hotel").Refused("no room")).
		Then(cancelFlight)
}

func TestFailedTripKeepsNoBooking(t *testing.T) {
	type state = steps.State[string]
	outcomes := func(m steps.Invoke[string]) []sagakit.Message {
		if m.Undo {
			return []sagakit.Message{m.Succeeded("")}
		}
		return []sagakit.Message{m.Succeeded(""), m.Refused("sold out"), m.Unknown("no answer")}
	}
	keepsNoBooking := func(s sagatest.Step[state]) bool {
		for _, step := range s.After.State.Steps {
			if s.After.Ended && s.After.State.Failed() && step.Phase != steps.RolledBack && step.Phase != steps.Refused {
				return false
			}
		}
		return true
	}

	sagatest.Explore(t, trip.Saga, sagatest.Model[state]{
		Start:      trip.Start("trip-1", "Lisbon"),
		Replies:    []sagatest.Reply{sagatest.Answers(outcomes).NeverLost()},
		Invariants: []sagatest.Invariant[state]{{Name: "a failed trip keeps no booking", Holds: keepsNoBooking}},
	})
}
