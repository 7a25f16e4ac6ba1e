package payment

import (
	"context"
	"errors"
	"time"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

var (
	// ErrUnknownPayment means that a callback names a charge or a refund that the provider was never asked for.
	ErrUnknownPayment = errors.New("there is no such payment, or no such refund of it")
	errNoProvider     = errors.New("this service has no payment provider")
)

// Module handles the payment commands, and runs the worker that calls the provider.
type Module struct {
	engine   *sagakit.Engine
	pace     exchange.Pace
	provider Provider
	worker   *sagakit.Worker[Transaction]
	reopen   func()
}

// New returns a module with no provider yet.
func New(engine *sagakit.Engine, pace exchange.Pace) *Module {
	return &Module{engine: engine, pace: pace}
}

// Connect sets the provider.
func (m *Module) Connect(provider Provider, link exchange.Link) {
	m.provider, m.reopen = provider, link.Gate.Reopen
	m.worker = sagakit.NewWorker(m.engine, trip.Payments, m.attempt, link.Options()...)
}

// Connected reports whether there is a provider.
func (m *Module) Connected() bool { return m.provider != nil }

// CheckAmount says whether the provider, which is connected, could move an amount.
func (m *Module) CheckAmount(amount trip.Amount) error { return m.provider.Check(amount) }

func (m *Module) attempt(ctx context.Context, job sagakit.Job[Transaction]) sagakit.Change[Transaction] {
	t := &job.State
	tried := t.Attempt(t.Table(), job.Due, job.Resumed)
	tripID, _ := trip.SplitID(job.ID)
	call := Call{TripID: tripID, PaymentID: job.ID, VendorID: t.VendorID, Earlier: tried.Earlier}
	if t.Since != 0 {
		call.Since = time.Unix(t.Since, 0)
	}
	var a Answer
	var err error
	switch {
	case tried.Step == exchange.Ask && t.Refunds != "":
		call.PaymentID = t.Refunds
		a, err = m.provider.Refund(ctx, call, job.ID, t.Amount)
	case tried.Step == exchange.Ask:
		a, err = m.provider.Authorize(ctx, call, t.Amount, t.Token)
	case tried.Step == exchange.Confirm:
		a, err = m.provider.Capture(ctx, call)
	case tried.Step == exchange.Undo || tried.Step == exchange.Recheck:
		a, err = m.provider.Void(ctx, call)
	}
	return exchange.Outcome(m.pace, tried, err, func(t *Transaction, c *exchange.Clock) sagakit.Message { return t.conclude(c, tried, a, err) })
}

func (m *Module) change(tx *sagakit.Tx, id string, decide func(*Transaction, *exchange.Clock)) error {
	if !m.Connected() {
		return errNoProvider
	}
	return m.worker.Change(tx, id, exchange.Change(m.pace, decide))
}

// Authorize handles its command, as do the methods that follow.
func (m *Module) Authorize(tx *sagakit.Tx, cmd Authorize) error {
	if !m.Connected() {
		return errNoProvider
	}
	return m.worker.Create(tx, cmd.ID, exchange.Change(m.pace, func(t *Transaction, c *exchange.Clock) {
		t.Amount, t.Since = cmd.Amount, c.Now.Unix()
		t.Open(c)
	}))
}

func (m *Module) KeepToken(tx *sagakit.Tx, cmd KeepToken) error {
	return m.change(tx, cmd.ID, func(t *Transaction, _ *exchange.Clock) { t.Token = cmd.Token })
}

func (m *Module) Capture(tx *sagakit.Tx, cmd Capture) error {
	return m.change(tx, cmd.ID, (*Transaction).Commit)
}

func (m *Module) Void(tx *sagakit.Tx, cmd Void) error {
	return m.change(tx, cmd.ID, (*Transaction).Release)
}

func (m *Module) Refund(tx *sagakit.Tx, cmd Refund) error {
	var vendorID string
	if err := m.change(tx, cmd.ChargeID, func(charge *Transaction, _ *exchange.Clock) { vendorID = charge.VendorID }); err != nil {
		return err
	}
	return m.worker.Create(tx, cmd.ID, exchange.Change(m.pace, func(t *Transaction, c *exchange.Clock) {
		t.Amount, t.Refunds, t.VendorID = cmd.Amount, cmd.ChargeID, vendorID
		t.Open(c)
	}))
}

func (m *Module) Suspend(tx *sagakit.Tx, cmd Suspend) error {
	return m.change(tx, cmd.ID, (*Transaction).suspend)
}

func (m *Module) Distrust(tx *sagakit.Tx, cmd Distrust) error {
	return m.change(tx, cmd.ID, func(t *Transaction, _ *exchange.Clock) { t.Distrust() })
}

func (m *Module) Resolve(tx *sagakit.Tx, cmd Resolve) error {
	return m.change(tx, cmd.ID, func(t *Transaction, c *exchange.Clock) { t.resolve(c, cmd.Outcome) })
}

// Retry passes over a provider that has been removed: it could be only once it had nothing left to do.
func (m *Module) Retry(tx *sagakit.Tx, cmd Retry) error {
	if !m.Connected() {
		return nil
	}
	tx.AfterCommit(m.reopen)
	return m.change(tx, cmd.ID, (*Transaction).retry)
}

// Hear takes in the provider's callback about a charge or, with a refundID, about one of its refunds.
// An Answer with no verdict announces a dispute.
func (m *Module) Hear(tx *sagakit.Tx, paymentID, refundID string, a Answer) error {
	id, refunds := paymentID, ""
	if refundID != "" {
		id, refunds = refundID, paymentID
	}
	return m.worker.Change(tx, id, func(job *sagakit.Job[Transaction]) error {
		if job.New || job.State.Refunds != refunds {
			return ErrUnknownPayment
		}
		return exchange.Change(m.pace, func(t *Transaction, c *exchange.Clock) { t.hear(c, a) })(job)
	})
}

// NextCall returns when the provider is next called about a charge or a refund, or zero.
func (m *Module) NextCall(ctx context.Context, id string) (time.Time, error) {
	if !m.Connected() {
		return time.Time{}, nil
	}
	job, err := m.worker.Load(ctx, id)
	if err != nil {
		return time.Time{}, err
	}
	return job.Due, nil
}
