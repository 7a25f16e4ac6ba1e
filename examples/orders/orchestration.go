package main

import (
	"context"
	"net/http"
	"net/http/httptest"

	"github.com/tripsaga/tripsaga/examples/internal/demo"
	"github.com/tripsaga/tripsaga/examples/orders/shop"
	"github.com/tripsaga/tripsaga/sagakit"
)

func orchestration() demo.Scene {
	// The saga needs the addresses, so the servers listen before their participants have joined.
	paymentRoutes, inventoryRoutes := http.NewServeMux(), http.NewServeMux()
	payment := httptest.NewServer(paymentRoutes)
	inventory := httptest.NewServer(losingReplies("/apply/order-4", inventoryRoutes))
	return demo.Scene{
		Title:   "Orchestration: 10 lamps are in stock, and the customer has 200",
		Schemas: shop.Schemas,
		Cast: []demo.Participant{
			{Name: "order", Tables: []string{"orders"}, Register: func(engine *sagakit.Engine) {
				registerCheckout(engine, client{payment.URL}, client{inventory.URL})
			}},
			{Name: "payment", Tables: []string{"accounts", "requests"}, Register: func(engine *sagakit.Engine) {
				service{engine, shop.Charge, shop.Refund}.route(paymentRoutes)
			}},
			{Name: "inventory", Tables: []string{"products", "requests"}, Register: func(engine *sagakit.Engine) {
				service{engine, shop.TakeStock, shop.ReturnStock}.route(inventoryRoutes)
			}},
		},
		Play: func(ctx context.Context, stage *demo.Stage) error {
			defer payment.Close()
			defer inventory.Close()
			return placeInTurn(ctx, stage, lamps("order-1", 8), lamps("order-2", 8), lamps("order-3", 20), lamps("order-4", 1))
		},
	}
}

// losingReplies acts as a gateway that times out on one path although the work gets done.
func losingReplies(path string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != path {
			next.ServeHTTP(w, r)
			return
		}
		next.ServeHTTP(httptest.NewRecorder(), r)
		w.WriteHeader(http.StatusGatewayTimeout)
	})
}
