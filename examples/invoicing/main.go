// Invoicing settles invoices across Payment, Invoice and Debtor, by choreography and by orchestration.
package main

import (
	"context"
	"embed"

	"github.com/tripsaga/tripsaga/examples/internal/demo"
	"github.com/tripsaga/tripsaga/sagakit"
)

//go:embed schema
var schemas embed.FS

func main() {
	demo.Main(
		scene("Choreography", choreographPayment, choreographInvoice, choreographDebtor),
		scene("Orchestration", orchestrateSettlement, serveInvoice, serveDebtor),
	)
}

func scene(title string, payment, invoice, debtor func(*sagakit.Engine)) demo.Scene {
	return demo.Scene{
		Title:   title,
		Schemas: schemas,
		Cast: []demo.Participant{
			{Name: "payment", Tables: []string{"payments"}, Register: payment},
			{Name: "invoice", Tables: []string{"invoices"}, Register: invoice},
			{Name: "debtor", Tables: []string{"debtors"}, Register: debtor},
		},
		Play: play,
	}
}

func play(ctx context.Context, stage *demo.Stage) error {
	for _, p := range []Payment{
		{ID: "payment-1", Invoice: "invoice-1", Debtor: "debtor-1", Amount: 100},
		{ID: "payment-2", Invoice: "invoice-2", Debtor: "debtor-2", Amount: 250}, // this debtor is frozen
		{ID: "payment-3", Invoice: "invoice-1", Debtor: "debtor-1", Amount: 100}, // this invoice is paid by now
	} {
		err := stage.Engine("payment").Update(ctx, p.ID, func(tx *sagakit.Tx) error { return receivePayment(tx, p) })
		if err != nil {
			return err
		}
		if err := stage.Tell(ctx, p.ID, PaymentCompleted{}, PaymentFailed{}); err != nil {
			return err
		}
	}
	return nil
}
