package main

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

var trip = steps.MustDefine("trip",
	steps.Func("flight", say("book a flight to")).Undo(say("cancel the flight to")),
	steps.Func("hotel", say("book a hotel in")).Undo(say("cancel the hotel in")),
	steps.Func("car", func(context.Context, string, string) error { return steps.Refuse(errors.New("sold out")) }),
)

func say(what string) func(ctx context.Context, id, city string) error {
	return func(_ context.Context, _, city string) error { fmt.Println(what, city); return nil }
}

func main() {
	ctx := context.Background()
	db, err := sqlite.Open(ctx, "trips.db")
	if err != nil {
		log.Fatal(err)
	}
	engine := sagakit.New(db, sagakit.Config{})
	trips := trip.Register(engine)
	if err := engine.Start(); err != nil {
		log.Fatal(err)
	}
	state, err := trips.Run(ctx, "trip-1", "Lisbon")
	if err := errors.Join(err, engine.Stop(ctx), db.Close()); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("failure: %+v\n", state.Failure)
}
