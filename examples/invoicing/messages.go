package main

import "github.com/tripsaga/tripsaga/sagakit"

// Payment settles one invoice. Every message carries it.
type Payment struct {
	ID, Invoice, Debtor string
	Amount              int
}

func (p Payment) payment() Payment { return p }

type paymentMessage interface {
	sagakit.Message
	payment() Payment
}

// on runs a local transaction for each M.
func on[M paymentMessage](engine *sagakit.Engine, name string, transaction func(*sagakit.Tx, Payment) error) {
	sagakit.Handle(engine, name, func(tx *sagakit.Tx, m M) error { return transaction(tx, m.payment()) })
}

// The events, which both styles publish.
type (
	PaymentReceived  struct{ Payment }
	PaymentCompleted struct{ Payment }
	PaymentFailed    struct{ Payment }
	InvoicePaid      struct{ Payment }
	InvoiceRefused   struct{ Payment }
	InvoiceReopened  struct{ Payment }
	DebtorUpdated    struct{ Payment }
	DebtorRefused    struct{ Payment }
)

// The commands, which only the orchestrator sends.
type (
	PayInvoice    struct{ Payment }
	ReopenInvoice struct{ Payment }
	UpdateDebtor  struct{ Payment }
)

func (PaymentReceived) Kind() string  { return "PaymentReceived" }
func (PaymentCompleted) Kind() string { return "PaymentCompleted" }
func (PaymentFailed) Kind() string    { return "PaymentFailed" }
func (InvoicePaid) Kind() string      { return "InvoicePaid" }
func (InvoiceRefused) Kind() string   { return "InvoiceRefused" }
func (InvoiceReopened) Kind() string  { return "InvoiceReopened" }
func (DebtorUpdated) Kind() string    { return "DebtorUpdated" }
func (DebtorRefused) Kind() string    { return "DebtorRefused" }
func (PayInvoice) Kind() string       { return "PayInvoice" }
func (ReopenInvoice) Kind() string    { return "ReopenInvoice" }
func (UpdateDebtor) Kind() string     { return "UpdateDebtor" }

func (m InvoiceRefused) Note() string { return m.Invoice + " is not open" }
func (m DebtorRefused) Note() string  { return m.Debtor + " is not open" }
