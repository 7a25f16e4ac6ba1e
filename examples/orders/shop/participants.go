package shop

import (
	"errors"

	"github.com/tripsaga/tripsaga/sagakit"
)

// RegisterOrder makes the engine the choreography's Order participant. Its database needs the orders table.
func RegisterOrder(engine *sagakit.Engine) {
	sagakit.Handle(engine, "order.confirm", func(tx *sagakit.Tx, m StockTaken) error { return Confirm(tx, m.OrderID) })
	sagakit.Handle(engine, "order.fail", func(tx *sagakit.Tx, m StockRefused) error { return Fail(tx, m.OrderID) })
}

// RegisterProduct makes the engine the choreography's Product participant. Its database needs the products table.
func RegisterProduct(engine *sagakit.Engine) {
	sagakit.Handle(engine, "product.take", func(tx *sagakit.Tx, m OrderPlaced) error {
		err := TakeStock(tx, m.Order)
		if refusal, ok := errors.AsType[Refusal](err); ok {
			return tx.Publish(StockRefused{m.Order.ID, refusal.Error()})
		}
		if err != nil {
			return err
		}
		return tx.Publish(StockTaken{m.Order.ID})
	})
}
