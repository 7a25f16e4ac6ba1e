package main

import (
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

var itinerary = steps.MustDefine("itinerary", leg[Airline](), leg[Hotel](), leg[Car]())

func leg[S supplier]() steps.Step[Trip] {
	return steps.Send(nameOf[S](), func(_ string, trip Trip) sagakit.Message { return Book[S]{trip} },
		steps.Succeeded[Trip](tripID[Booked[S]], nil),
		steps.Failed[Trip](tripID[Refused[S]]),
		steps.Undone[Trip](tripID[Cancelled[S]]),
	).UndoBySending(func(_ string, trip Trip) sagakit.Message { return Cancel[S]{trip} })
}

func tripID[M tripMessage](m M) string { return m.trip().ID }

func orchestrateItinerary(engine *sagakit.Engine) {
	itinerary.Register(engine)
	on[TripRequested](engine, "agent.plan", func(tx *sagakit.Tx, trip Trip) error {
		return tx.Deliver(itinerary.Start(trip.ID, trip))
	})
	itinerary.OnEnd(engine, "agent.finish", func(tx *sagakit.Tx, m steps.Ended[Trip]) error {
		if m.Failed() {
			return failTrip(tx, m.Data)
		}
		return confirmTrip(tx, m.Data)
	})
}

// serve makes a supplier obey commands. It knows nothing of the other suppliers.
func serve[S supplier](engine *sagakit.Engine) {
	on[Book[S]](engine, nameOf[S]()+".book", book[S])
	on[Cancel[S]](engine, nameOf[S]()+".cancel", cancel[S])
}
