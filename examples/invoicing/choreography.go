package main

import "github.com/tripsaga/tripsaga/sagakit"

func choreographPayment(engine *sagakit.Engine) {
	on[DebtorUpdated](engine, "payment.complete", completePayment)
	on[InvoiceRefused](engine, "payment.refuse", failPayment)
	on[InvoiceReopened](engine, "payment.fail", failPayment)
}

func choreographInvoice(engine *sagakit.Engine) {
	on[PaymentReceived](engine, "invoice.pay", payInvoice)
	on[DebtorRefused](engine, "invoice.reopen", reopenInvoice)
}

func choreographDebtor(engine *sagakit.Engine) {
	on[InvoicePaid](engine, "debtor.update", updateDebtor)
}
