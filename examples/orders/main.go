// Orders places orders by choreography, and then by orchestration with two participants behind HTTP.
//
// The choreography also runs as two processes over a broker. Start product first:
//
//	go run ./examples/orders product 'nats://127.0.0.1:4222?namespace=shop'
//	go run ./examples/orders order 'nats://127.0.0.1:4222?namespace=shop'
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/tripsaga/tripsaga/examples/internal/demo"
	"github.com/tripsaga/tripsaga/examples/orders/shop"
	"github.com/tripsaga/tripsaga/sagakit"
)

func main() {
	if len(os.Args) != 3 {
		demo.Main(choreography(), orchestration())
		return
	}
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	if err := runAlone(ctx, os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func lamps(id string, quantity int) shop.Order {
	return shop.Order{ID: id, Customer: "customer-1", Product: "lamp", Quantity: quantity, UnitPrice: 10}
}

func placeInTurn(ctx context.Context, stage *demo.Stage, orders ...shop.Order) error {
	for _, order := range orders {
		err := stage.Engine("order").Update(ctx, order.ID, func(tx *sagakit.Tx) error { return shop.Place(tx, order) })
		if err != nil {
			return err
		}
		if err := stage.Tell(ctx, order.ID, shop.OrderCreated{}, shop.OrderFailed{}); err != nil {
			return err
		}
	}
	return nil
}
