package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/tripsaga/tripsaga/examples/orders/shop"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/broker"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// runAlone plays one participant of the choreography over a real broker, with its database in the current folder.
// Product serves until ctx ends. Order places two orders and tells how they went.
func runAlone(ctx context.Context, role, brokerURL string) (err error) {
	if role != "product" && role != "order" {
		return errors.New("the participant must be product or order")
	}
	db, err := sqlite.Open(ctx, role+".db", store.Schema{Name: role + "s", FS: shop.Schemas, Dir: "schema/" + role + "s"})
	if err != nil {
		return err
	}
	defer db.Close()
	connection, err := broker.Open(ctx, brokerURL, db)
	if err != nil {
		return err
	}
	defer connection.Close()

	engine := sagakit.New(db, sagakit.Config{Broker: connection.Broker})
	defer func() { err = errors.Join(err, engine.Stop(ctx)) }()
	if role == "order" {
		return placeAlone(ctx, engine)
	}
	shop.RegisterProduct(engine)
	if err := engine.Start(); err != nil {
		return err
	}
	fmt.Println("product is listening")
	<-ctx.Done()
	return nil
}

func placeAlone(ctx context.Context, engine *sagakit.Engine) error {
	outcomes := make(chan string, 16)
	report := func(tx *sagakit.Tx, outcome string) error {
		tx.AfterCommit(func() { outcomes <- outcome })
		return nil
	}
	shop.RegisterOrder(engine)
	sagakit.Handle(engine, "report.created", func(tx *sagakit.Tx, _ shop.OrderCreated) error { return report(tx, "created") })
	sagakit.Handle(engine, "report.failed", func(tx *sagakit.Tx, _ shop.OrderFailed) error { return report(tx, "failed") })
	if err := engine.Start(); err != nil {
		return err
	}
	for range 2 {
		order := lamps(sagakit.NewID(), 8)
		if err := engine.Update(ctx, order.ID, func(tx *sagakit.Tx) error { return shop.Place(tx, order) }); err != nil {
			return err
		}
		select {
		case outcome := <-outcomes:
			fmt.Printf("an order of %d lamps: %s\n", order.Quantity, outcome)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
