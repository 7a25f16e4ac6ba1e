package main

func Example() {
	main()
	// Output:
	// == Choreography
	// payment-1
	//   payment   event   PaymentReceived
	//   invoice   event   InvoicePaid
	//   debtor    event   DebtorUpdated
	//   payment   event   PaymentCompleted
	// payment-2
	//   payment   event   PaymentReceived
	//   invoice   event   InvoicePaid
	//   debtor    event   DebtorRefused: debtor-2 is not open
	//   invoice   event   InvoiceReopened
	//   payment   event   PaymentFailed
	// payment-3
	//   payment   event   PaymentReceived
	//   invoice   event   InvoiceRefused: invoice-1 is not open
	//   payment   event   PaymentFailed
	// rows
	//   payment   payments: id=payment-1 invoice=invoice-1 amount=100 status=completed
	//   payment   payments: id=payment-2 invoice=invoice-2 amount=250 status=failed
	//   payment   payments: id=payment-3 invoice=invoice-1 amount=100 status=failed
	//   invoice   invoices: id=invoice-1 status=paid
	//   invoice   invoices: id=invoice-2 status=created
	//   debtor    debtors: id=debtor-1 debt=0 status=open
	//   debtor    debtors: id=debtor-2 debt=250 status=frozen
	//
	// == Orchestration
	// payment-1
	//   payment   event   PaymentReceived
	//   payment   event   settlement.start
	//   payment   command PayInvoice
	//   invoice   event   InvoicePaid
	//   payment   command UpdateDebtor
	//   debtor    event   DebtorUpdated
	//   payment   event   settlement.ended
	//   payment   event   PaymentCompleted
	// payment-2
	//   payment   event   PaymentReceived
	//   payment   event   settlement.start
	//   payment   command PayInvoice
	//   invoice   event   InvoicePaid
	//   payment   command UpdateDebtor
	//   debtor    event   DebtorRefused: debtor-2 is not open
	//   payment   command ReopenInvoice
	//   invoice   event   InvoiceReopened
	//   payment   event   settlement.ended: debtor-2 is not open
	//   payment   event   PaymentFailed
	// payment-3
	//   payment   event   PaymentReceived
	//   payment   event   settlement.start
	//   payment   command PayInvoice
	//   invoice   event   InvoiceRefused: invoice-1 is not open
	//   payment   event   settlement.ended: invoice-1 is not open
	//   payment   event   PaymentFailed
	// rows
	//   payment   payments: id=payment-1 invoice=invoice-1 amount=100 status=completed
	//   payment   payments: id=payment-2 invoice=invoice-2 amount=250 status=failed
	//   payment   payments: id=payment-3 invoice=invoice-1 amount=100 status=failed
	//   invoice   invoices: id=invoice-1 status=paid
	//   invoice   invoices: id=invoice-2 status=created
	//   debtor    debtors: id=debtor-1 debt=0 status=open
	//   debtor    debtors: id=debtor-2 debt=250 status=frozen
}
