package main

import "github.com/tripsaga/tripsaga/sagakit"

// Each participant goes on when the one before it has booked, and turns back when the one after it has.

func choreographAgent(engine *sagakit.Engine) {
	on[Booked[Car]](engine, "agent.confirm", confirmTrip)
	on[Refused[Airline]](engine, "agent.fail-on-refusal", failTrip)
	on[Cancelled[Airline]](engine, "agent.fail-on-cancellation", failTrip)
}

func choreographAirline(engine *sagakit.Engine) {
	on[TripRequested](engine, "airline.book", book[Airline])
	on[Refused[Hotel]](engine, "airline.cancel-on-refusal", cancel[Airline])
	on[Cancelled[Hotel]](engine, "airline.cancel-on-cancellation", cancel[Airline])
}

func choreographHotel(engine *sagakit.Engine) {
	on[Booked[Airline]](engine, "hotel.book", book[Hotel])
	on[Refused[Car]](engine, "hotel.cancel-on-refusal", cancel[Hotel])
}

func choreographCar(engine *sagakit.Engine) {
	on[Booked[Hotel]](engine, "car.book", book[Car])
}
