package broker_test

import (
	"context"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/broker"
	"github.com/tripsaga/tripsaga/sagakit/internal/example"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
)

// Services that give the same namespace hear each other's messages.
func ExampleOpen() {
	ctx := context.Background()
	db, err := sqlite.Open(ctx, "shop.db")
	example.PanicOn(err)
	defer db.Close()
	connection, err := broker.Open(ctx, "nats://localhost:4222?namespace=shop", db)
	example.PanicOn(err)
	defer connection.Close()

	engine := sagakit.New(db, sagakit.Config{Broker: connection.Broker})
	// Register sagas and handlers here.
	example.PanicOn(engine.Start())
	example.PanicOn(engine.Stop(ctx))
}
