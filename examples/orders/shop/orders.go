package shop

import (
	"fmt"

	"github.com/tripsaga/tripsaga/sagakit"
)

// Order asks for some of one product.
type Order struct {
	ID, Customer, Product string
	Quantity, UnitPrice   int
}

// Total is what the customer pays.
func (o Order) Total() int { return o.Quantity * o.UnitPrice }

func (o Order) String() string {
	return fmt.Sprintf("%d x %s for %d", o.Quantity, o.Product, o.Total())
}

// Place stores a pending order and announces it.
func Place(tx *sagakit.Tx, o Order) error {
	if _, err := tx.Exec("INSERT INTO orders VALUES (?, ?, ?, 'pending')", o.ID, o.Product, o.Quantity); err != nil {
		return err
	}
	return tx.Publish(OrderPlaced{o})
}

// Confirm ends a pending order as created.
func Confirm(tx *sagakit.Tx, id string) error { return settle(tx, id, "created", OrderCreated{id}) }

// Fail ends a pending order as failed.
func Fail(tx *sagakit.Tx, id string) error { return settle(tx, id, "failed", OrderFailed{id}) }

func settle(tx *sagakit.Tx, id, status string, event sagakit.Message) error {
	if _, err := tx.Exec("UPDATE orders SET status = ? WHERE id = ?", status, id); err != nil {
		return err
	}
	return tx.Publish(event)
}
