package main

import "github.com/tripsaga/tripsaga/sagakit"

// These local transactions are the same in both styles, which differ only in what sets them off.

func receivePayment(tx *sagakit.Tx, p Payment) error {
	return change(tx, PaymentReceived{p}, "INSERT INTO payments VALUES (?, ?, ?, 'pending')", p.ID, p.Invoice, p.Amount)
}

func completePayment(tx *sagakit.Tx, p Payment) error {
	return change(tx, PaymentCompleted{p}, "UPDATE payments SET status = 'completed' WHERE id = ?", p.ID)
}

func failPayment(tx *sagakit.Tx, p Payment) error {
	return change(tx, PaymentFailed{p}, "UPDATE payments SET status = 'failed' WHERE id = ?", p.ID)
}

func payInvoice(tx *sagakit.Tx, p Payment) error {
	return changeOrRefuse(tx, InvoicePaid{p}, InvoiceRefused{p},
		"UPDATE invoices SET status = 'paid' WHERE id = ? AND status = 'created'", p.Invoice)
}

func reopenInvoice(tx *sagakit.Tx, p Payment) error {
	return change(tx, InvoiceReopened{p}, "UPDATE invoices SET status = 'created' WHERE id = ?", p.Invoice)
}

func updateDebtor(tx *sagakit.Tx, p Payment) error {
	return changeOrRefuse(tx, DebtorUpdated{p}, DebtorRefused{p},
		"UPDATE debtors SET debt = debt - ? WHERE id = ? AND status = 'open'", p.Amount, p.Debtor)
}

func change(tx *sagakit.Tx, done sagakit.Message, statement string, args ...any) error {
	if _, err := tx.Exec(statement, args...); err != nil {
		return err
	}
	return tx.Publish(done)
}

// changeOrRefuse publishes a refusal as an event, because an error would only have the message tried again.
func changeOrRefuse(tx *sagakit.Tx, done, refused sagakit.Message, statement string, args ...any) error {
	changed, err := tx.Exec(statement, args...)
	if err != nil {
		return err
	}
	if changed == 0 {
		return tx.Publish(refused)
	}
	return tx.Publish(done)
}
