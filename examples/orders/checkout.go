package main

import (
	"github.com/tripsaga/tripsaga/examples/orders/shop"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

// registerCheckout makes the Order participant the orchestrator.
func registerCheckout(engine *sagakit.Engine, payment, inventory client) {
	checkout := steps.MustDefine("checkout",
		steps.Func("payment", payment.apply).Undo(payment.revert),
		steps.Func("inventory", inventory.apply).Undo(inventory.revert),
	)
	checkout.Register(engine)
	sagakit.Handle(engine, "order.checkout", func(tx *sagakit.Tx, m shop.OrderPlaced) error {
		return tx.Deliver(checkout.Start(m.Order.ID, m.Order))
	})
	checkout.OnEnd(engine, "order.settle", func(tx *sagakit.Tx, m steps.Ended[shop.Order]) error {
		if m.Failed() {
			return shop.Fail(tx, m.ID)
		}
		return shop.Confirm(tx, m.ID)
	})
}
