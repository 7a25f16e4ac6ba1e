package shop

import "github.com/tripsaga/tripsaga/sagakit/store"

// TakeStock takes the order's goods off the shelf, or returns a Refusal.
func TakeStock(tx store.Tx, o Order) error {
	return take(tx, "UPDATE products SET stock = stock - ? WHERE id = ? AND stock >= ?", o.Product, o.Quantity, "not enough stock")
}

// ReturnStock reverts TakeStock.
func ReturnStock(tx store.Tx, o Order) error {
	_, err := tx.Exec("UPDATE products SET stock = stock + ? WHERE id = ?", o.Quantity, o.Product)
	return err
}

// Charge takes the order's total from the customer's account, or returns a Refusal.
func Charge(tx store.Tx, o Order) error {
	return take(tx, "UPDATE accounts SET balance = balance - ? WHERE id = ? AND balance >= ?", o.Customer, o.Total(), "not enough money")
}

// Refund reverts Charge.
func Refund(tx store.Tx, o Order) error {
	_, err := tx.Exec("UPDATE accounts SET balance = balance + ? WHERE id = ?", o.Total(), o.Customer)
	return err
}

func take(tx store.Tx, update, id string, amount int, shortage Refusal) error {
	changed, err := tx.Exec(update, amount, id, amount)
	if err == nil && changed == 0 {
		return shortage
	}
	return err
}
