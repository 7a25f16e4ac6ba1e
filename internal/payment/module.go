package payment

import (
	"context"

	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/sagakit"
)

type module struct {
	remote.Supplier
	worker *sagakit.Worker[payment]
}

// Register starts the module: its command handlers, and the worker that calls the payment provider.
func Register(engine *sagakit.Engine, facade *commands.Facade, supplier remote.Supplier) {
	m := &module{Supplier: supplier}
	m.worker = sagakit.NewWorker(engine, "payment", m.attempt, sagakit.Concurrency(supplier.Concurrency), sagakit.MaxAttempts(0))
	commands.Handle(facade, func(tx *sagakit.Tx, c Authorize) error {
		return m.worker.Create(tx, c.TripID, remote.Change(m.Pace, func(p *payment, t *remote.Turn) { p.authorize(t, c.Amount, c.Currency) }))
	})
	commands.Handle(facade, func(tx *sagakit.Tx, c KeepToken) error {
		return m.change(tx, c.TripID, func(p *payment, _ *remote.Turn) { p.Token = c.Token })
	})
	commands.Handle(facade, func(tx *sagakit.Tx, c Capture) error {
		return m.change(tx, c.TripID, func(p *payment, t *remote.Turn) { p.begin(t, capture) })
	})
	commands.Handle(facade, func(tx *sagakit.Tx, c Void) error { return m.change(tx, c.TripID, (*payment).void) })
	commands.Handle(facade, func(tx *sagakit.Tx, c Refund) error {
		return m.change(tx, c.TripID, func(p *payment, t *remote.Turn) {
			p.Refund = c.Amount
			p.begin(t, refund)
		})
	})
	commands.Handle(facade, func(tx *sagakit.Tx, c Retry) error {
		tx.AfterCommit(m.Client.Reopen)
		return m.change(tx, c.TripID, (*payment).retry)
	})
	commands.Handle(facade, func(tx *sagakit.Tx, c Resolve) error {
		return m.change(tx, c.TripID, func(p *payment, t *remote.Turn) { p.resolve(t, c.Outcome) })
	})
}

func (m *module) change(tx *sagakit.Tx, tripID string, decide func(*payment, *remote.Turn)) error {
	return m.worker.Change(tx, tripID, remote.Change(m.Pace, decide))
}

func (m *module) attempt(ctx context.Context, job sagakit.Job[payment]) sagakit.Change[payment] {
	before := job.State
	before.Resume(job.Resumed)
	a := answer{outcome: voided} // if no authorization ever left, the provider need not hear of it
	if before.Task != void || before.Sent {
		a = ask(ctx, m.Client, job.ID, before)
	}
	return remote.Outcome(m.Pace, job.Due, func(p *payment, t *remote.Turn) {
		p.Resume(job.Resumed)
		p.conclude(t, before.Task, job.Due, a)
	})
}
