package booking

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"time"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// ErrUnknownBooking means that a callback names a booking that its supplier was never asked for.
var ErrUnknownBooking = errors.New("this supplier has no such booking")

// Module handles the booking commands, and runs a worker for each supplier.
type Module struct {
	engine *sagakit.Engine
	pace   exchange.Pace
	desks  map[string]*desk
}

// desk is where one supplier's bookings are attended to.
type desk struct {
	*sagakit.Worker[Booking]
	supplier Supplier
	pace     exchange.Pace
	reopen   func()
}

// New returns a module with no supplier yet.
func New(engine *sagakit.Engine, pace exchange.Pace) *Module {
	return &Module{engine: engine, pace: pace, desks: map[string]*desk{}}
}

// Connect adds a supplier.
func (m *Module) Connect(name string, supplier Supplier, link exchange.Link) {
	d := &desk{supplier: supplier, pace: m.pace, reopen: link.Gate.Reopen}
	d.Worker = sagakit.NewWorker(m.engine, name, d.attempt, link.Options()...)
	m.desks[name] = d
}

// Has reports whether there is a supplier of that name.
func (m *Module) Has(supplier string) bool { return m.desks[supplier] != nil }

// CheckRequest says whether a supplier that the module has would take a request.
func (m *Module) CheckRequest(supplier string, request Request) error {
	return m.desks[supplier].supplier.Check(request)
}

func (d *desk) attempt(ctx context.Context, job sagakit.Job[Booking]) sagakit.Change[Booking] {
	tried := job.State.Attempt(Steps, job.Due, job.Resumed)
	tripID, _ := trip.SplitID(job.ID)
	call := Call{TripID: tripID, BookingID: job.ID, Group: job.Group, VendorID: job.State.VendorID, Warning: job.State.Warning, Brief: job.State.brief(), Earlier: tried.Earlier}
	var a Answer
	var err error
	switch tried.Step {
	case exchange.Ask:
		a, err = d.supplier.Book(ctx, call, *job.State.Request)
	case exchange.Poll, exchange.Watch, exchange.Search:
		a, err = d.supplier.Look(ctx, call)
	case exchange.Confirm:
		a, err = d.supplier.Confirm(ctx, call)
	case exchange.Undo, exchange.Recheck:
		a, err = d.supplier.Cancel(ctx, call)
	}
	return grouped(exchange.Outcome(d.pace, tried, err, func(b *Booking, c *exchange.Clock) sagakit.Message { return b.conclude(c, tried, a, err) }))
}

func (m *Module) desk(ref Ref) (*desk, error) {
	if d := m.desks[ref.Supplier]; d != nil {
		return d, nil
	}
	return nil, fmt.Errorf("this service has no supplier %s, which %s needs", ref.Supplier, ref.BookingID)
}

func (m *Module) edit(ref Ref, decide func(*Booking, *exchange.Clock)) sagakit.Change[Booking] {
	return grouped(exchange.Change(m.pace, func(b *Booking, c *exchange.Clock) {
		b.Leg = ref.Leg
		decide(b, c)
	}))
}

func (m *Module) change(tx *sagakit.Tx, ref Ref, decide func(*Booking, *exchange.Clock)) error {
	d, err := m.desk(ref)
	if err != nil {
		return err
	}
	return d.Change(tx, ref.BookingID, m.edit(ref, decide))
}

// Book handles its command, as do the methods that follow.
func (m *Module) Book(tx *sagakit.Tx, cmd Book) error {
	d, err := m.desk(cmd.Ref)
	if err != nil {
		return err
	}
	return d.Create(tx, cmd.BookingID, m.edit(cmd.Ref, func(b *Booking, c *exchange.Clock) { b.book(c, cmd.Request, cmd.Until) }))
}

// grouped keeps the bookings on one code from taking all of their supplier's calls. The name is short, since it is indexed.
// Those that were stored without a group, and no longer have their request, share one.
func grouped(change sagakit.Change[Booking]) sagakit.Change[Booking] {
	return func(job *sagakit.Job[Booking]) error {
		err := change(job)
		if job.Group == "" && job.State.Request != nil {
			job.Group = strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(job.State.Request.Code))), 36)
		} else if job.Group == "" {
			job.Group = "-"
		}
		return err
	}
}

func (m *Module) Confirm(tx *sagakit.Tx, cmd Confirm) error {
	return m.change(tx, cmd.Ref, (*Booking).Commit)
}

func (m *Module) Cancel(tx *sagakit.Tx, cmd Cancel) error {
	return m.change(tx, cmd.Ref, (*Booking).Release)
}

func (m *Module) Withdraw(tx *sagakit.Tx, cmd Withdraw) error {
	return m.change(tx, cmd.Ref, func(b *Booking, c *exchange.Clock) { b.withdraw(c, cmd.Reason) })
}

func (m *Module) Watch(tx *sagakit.Tx, cmd Watch) error {
	return m.change(tx, cmd.Ref, func(b *Booking, c *exchange.Clock) { b.WatchUntilThen(c, cmd.Until) })
}

func (m *Module) Check(tx *sagakit.Tx, cmd Check) error {
	return m.change(tx, cmd.Ref, func(b *Booking, c *exchange.Clock) {
		b.Brief.Code = cmd.Code
		b.Check(c, cmd.RestoredAt)
	})
}

func (m *Module) Resolve(tx *sagakit.Tx, cmd Resolve) error {
	return m.change(tx, cmd.Ref, func(b *Booking, c *exchange.Clock) { b.resolve(c, cmd.Fee, cmd.FeeInDoubt) })
}

// Erase also reaches the bookings of a supplier that has been removed, and so has no worker.
func (m *Module) Erase(tx *sagakit.Tx, cmd Erase) error {
	return sagakit.RewriteJob(tx, cmd.Supplier, cmd.BookingID, func(b *Booking) {
		b.Erased = true
		b.Tidy()
	})
}

// Retry passes over a supplier that has been removed: it could be only once it had nothing left to do.
func (m *Module) Retry(tx *sagakit.Tx, cmd Retry) error {
	if !m.Has(cmd.Supplier) {
		return nil
	}
	tx.AfterCommit(m.desks[cmd.Supplier].reopen)
	return m.change(tx, cmd.Ref, (*Booking).Retry)
}

// Hear takes in a supplier's callback about one booking. An Answer with no verdict says that the booking has changed.
func (m *Module) Hear(tx *sagakit.Tx, supplier, bookingID string, a Answer) error {
	return m.takeIn(tx, supplier, bookingID, a, (*Booking).hear)
}

// Fail takes in that a booking on some code has failed, which may be this one.
func (m *Module) Fail(tx *sagakit.Tx, supplier, bookingID string, a Answer) error {
	return m.takeIn(tx, supplier, bookingID, a, (*Booking).fail)
}

func (m *Module) takeIn(tx *sagakit.Tx, supplier, bookingID string, a Answer, hear func(*Booking, *exchange.Clock, Answer)) error {
	return m.desks[supplier].Change(tx, bookingID, func(job *sagakit.Job[Booking]) error {
		if job.New {
			return ErrUnknownBooking
		}
		if a.Unread != "" {
			job.Record(exchange.AttemptEntry, answerUnread{job.State.Leg, a.Unread})
		}
		return exchange.Change(m.pace, func(b *Booking, c *exchange.Clock) { hear(b, c, a) })(job)
	})
}

// NextCall returns when a booking's supplier is next called, or zero.
func (m *Module) NextCall(ctx context.Context, supplier, bookingID string) (time.Time, error) {
	if !m.Has(supplier) {
		return time.Time{}, nil
	}
	job, err := m.desks[supplier].Load(ctx, bookingID)
	if err != nil {
		return time.Time{}, err
	}
	return job.Due, nil
}
