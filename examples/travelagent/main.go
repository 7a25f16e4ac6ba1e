// Travelagent books an airline, a hotel and a car in sequence, by choreography and by orchestration.
package main

import (
	"context"
	"embed"

	"github.com/tripsaga/tripsaga/examples/internal/demo"
	"github.com/tripsaga/tripsaga/sagakit"
)

//go:embed schema
var schemas embed.FS

func main() {
	demo.Main(
		scene("Choreography", choreographAgent, choreographAirline, choreographHotel, choreographCar),
		scene("Orchestration", orchestrateItinerary, serve[Airline], serve[Hotel], serve[Car]),
	)
}

func scene(title string, agent, airline, hotel, car func(*sagakit.Engine)) demo.Scene {
	return demo.Scene{
		Title:   title,
		Schemas: schemas,
		Cast: []demo.Participant{
			{Name: "agent", Tables: []string{"trips"}, Register: agent},
			{Name: "airline", Tables: []string{"bookings"}, Register: airline},
			{Name: "hotel", Tables: []string{"bookings"}, Register: hotel},
			{Name: "car", Tables: []string{"bookings"}, Register: car},
		},
		Play: play,
	}
}

func play(ctx context.Context, stage *demo.Stage) error {
	for _, trip := range []Trip{{"trip-1", "Lisbon"}, {"trip-2", "Venice"}, {"trip-3", "Zermatt"}, {"trip-4", "Nuuk"}} {
		err := stage.Engine("agent").Update(ctx, trip.ID, func(tx *sagakit.Tx) error { return requestTrip(tx, trip) })
		if err != nil {
			return err
		}
		if err := stage.Tell(ctx, trip.ID, TripConfirmed{}, TripFailed{}); err != nil {
			return err
		}
	}
	return nil
}
