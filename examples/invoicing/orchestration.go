package main

import (
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

var settlement = steps.MustDefine("settlement",
	steps.Send("invoice", func(_ string, p Payment) sagakit.Message { return PayInvoice{p} },
		steps.Succeeded[Payment](paymentID[InvoicePaid], nil),
		steps.Failed[Payment](paymentID[InvoiceRefused]),
		steps.Undone[Payment](paymentID[InvoiceReopened]),
	).UndoBySending(func(_ string, p Payment) sagakit.Message { return ReopenInvoice{p} }),
	steps.Send("debtor", func(_ string, p Payment) sagakit.Message { return UpdateDebtor{p} },
		steps.Succeeded[Payment](paymentID[DebtorUpdated], nil),
		steps.Failed[Payment](paymentID[DebtorRefused]),
	),
)

func paymentID[M paymentMessage](m M) string { return m.payment().ID }

func orchestrateSettlement(engine *sagakit.Engine) {
	settlement.Register(engine)
	on[PaymentReceived](engine, "payment.settle", func(tx *sagakit.Tx, p Payment) error {
		return tx.Deliver(settlement.Start(p.ID, p))
	})
	settlement.OnEnd(engine, "payment.finish", func(tx *sagakit.Tx, m steps.Ended[Payment]) error {
		if m.Failed() {
			return failPayment(tx, m.Data)
		}
		return completePayment(tx, m.Data)
	})
}

func serveInvoice(engine *sagakit.Engine) {
	on[PayInvoice](engine, "invoice.pay", payInvoice)
	on[ReopenInvoice](engine, "invoice.reopen", reopenInvoice)
}

func serveDebtor(engine *sagakit.Engine) {
	on[UpdateDebtor](engine, "debtor.update", updateDebtor)
}
