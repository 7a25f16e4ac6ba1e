package main

import (
	"context"

	"github.com/tripsaga/tripsaga/examples/internal/demo"
	"github.com/tripsaga/tripsaga/examples/orders/shop"
)

func choreography() demo.Scene {
	return demo.Scene{
		Title:   "Choreography: 10 lamps are in stock",
		Schemas: shop.Schemas,
		Cast: []demo.Participant{
			{Name: "order", Tables: []string{"orders"}, Register: shop.RegisterOrder},
			{Name: "product", Tables: []string{"products"}, Register: shop.RegisterProduct},
		},
		Play: func(ctx context.Context, stage *demo.Stage) error {
			return placeInTurn(ctx, stage, lamps("order-1", 8), lamps("order-2", 8))
		},
	}
}
