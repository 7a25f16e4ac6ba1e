// Orders places orders by choreography, and then by orchestration with two participants behind HTTP.
package main

import (
	"context"

	"github.com/tripsaga/tripsaga/examples/internal/demo"
	"github.com/tripsaga/tripsaga/examples/orders/shop"
	"github.com/tripsaga/tripsaga/sagakit"
)

func main() { demo.Main(choreography(), orchestration()) }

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
