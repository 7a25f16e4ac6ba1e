package supplier

import (
	"context"

	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Module is a running flight, hotel or car module.
type Module interface {
	// Receive stores a supplier's callback. A repeated id changes nothing.
	Receive(ctx context.Context, id string, callback Callback) error
}

type module[L Leg] struct {
	remote.Supplier
	*sagakit.Worker[booking[L]]
	engine *sagakit.Engine
}

// Register starts the module of one leg: its command handlers, and the worker that calls its supplier.
func Register[L Leg](engine *sagakit.Engine, facade *commands.Facade, supplier remote.Supplier) Module {
	m := &module[L]{Supplier: supplier, engine: engine}
	m.Worker = sagakit.NewWorker(engine, name[L](), m.attempt, sagakit.Concurrency(supplier.Concurrency), sagakit.MaxAttempts(0))
	commands.Handle(facade, func(tx *sagakit.Tx, c Book[L]) error {
		return m.Create(tx, c.TripID, remote.Change(m.Pace, func(b *booking[L], t *remote.Turn) { b.book(t, c.Request, c.Until) }))
	})
	commands.Handle(facade, func(tx *sagakit.Tx, c Cancel[L]) error {
		return m.Change(tx, c.TripID, remote.Change(m.Pace, (*booking[L]).cancel))
	})
	commands.Handle(facade, func(tx *sagakit.Tx, c Retry[L]) error {
		tx.AfterCommit(m.Client.Reopen)
		return m.Change(tx, c.TripID, remote.Change(m.Pace, (*booking[L]).retry))
	})
	commands.Handle(facade, func(tx *sagakit.Tx, c Resolve[L]) error {
		return m.Change(tx, c.TripID, remote.Change(m.Pace, func(b *booking[L], t *remote.Turn) { b.resolve(t, c.Fee) }))
	})
	return m
}

func (m *module[L]) attempt(ctx context.Context, job sagakit.Job[booking[L]]) sagakit.Change[booking[L]] {
	tried := job.State.nextAttempt(job.Due, job.Resumed)
	var a answer
	if tried.call != noCall {
		a = m.ask(ctx, tried.call, job.ID, job.State.Request)
	}
	return remote.Outcome(m.Pace, job.Due, func(b *booking[L], t *remote.Turn) { b.conclude(t, tried, a) })
}
