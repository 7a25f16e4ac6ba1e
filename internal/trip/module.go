package trip

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// defaultDays is how far ahead a trip ends if the customer does not say.
const defaultDays = 365

// Config says what the rest of the service offers.
type Config struct {
	// Missing lists the parts that have no supplier.
	Missing []Part
	// Announce is set when something listens to Announced.
	Announce bool
	// Observe hears of each settled or flagged trip once that is committed. It must not block.
	Observe func(p Progress, flagged bool)
}

// Module handles the trip commands and answers questions about trips.
type Module struct {
	config    Config
	engine    *sagakit.Engine
	facade    *commands.Facade
	watchers  watchers
	admission admission
}

// repeatError stops a Create whose idempotency key already belongs to the same request.
type repeatError struct{ tripID string }

func (e repeatError) Error() string { return "this request already created trip " + e.tripID }

// Register adds the module's handlers to the façade.
func Register(engine *sagakit.Engine, facade *commands.Facade, config Config) *Module {
	m := &Module{config: config, engine: engine, facade: facade, admission: admission{turns: make(chan struct{}, maxStoring)}}
	commands.Handle(facade, m.create)
	commands.Handle(facade, func(tx *sagakit.Tx, c RequestCancel) error { return requestCancel(tx, c.TripID) })
	commands.Handle(facade, func(tx *sagakit.Tx, c CallOff) error { return requestCancel(tx, c.TripID) })
	commands.Handle(facade, retry)
	commands.Handle(facade, resolve)
	commands.Handle(facade, moveDeadline)
	commands.Handle(facade, func(tx *sagakit.Tx, c Update) error { return m.advance(tx, Progress(c)) })
	commands.Handle(facade, func(tx *sagakit.Tx, c Complete) error { return m.announce(tx, Progress(c), "") })
	commands.Handle(facade, func(tx *sagakit.Tx, c Confirm) error { return m.announce(tx, Progress(c), ConfirmedNews) })
	commands.Handle(facade, func(tx *sagakit.Tx, c Abort) error { return m.announce(tx, Progress(c), AbortedNews) })
	commands.Handle(facade, func(tx *sagakit.Tx, c Cancel) error { return m.announce(tx, Progress(c), CancelledNews) })
	commands.Handle(facade, func(tx *sagakit.Tx, c Flag) error { return m.announce(tx, Progress(c), AttentionNews) })
	return m
}

func (m *Module) create(tx *sagakit.Tx, c Create) error {
	// A repeat is answered before anything is checked: its endsAt may have passed since.
	if c.Key != nil && !tx.Optimistic() {
		if err := checkKey(tx, c); err != nil {
			return err
		}
	}
	if c.Plan.EndsAt.IsZero() {
		c.Plan.EndsAt = tx.Now().AddDate(0, 0, defaultDays)
	}
	t := New(c.TripID, c.Plan, tx.Now())
	if err := m.checkNew(&t); err != nil {
		return err
	}
	if err := insert(tx, &t, c.Key, c.Fingerprint); err != nil {
		return err
	}
	tx.AfterCommit(func() { m.watchers.tell(t.ID, func(seen *Trip) { *seen = t }) })
	return tx.Deliver(Created{c.TripID, c.Plan})
}

func checkKey(db store.Reader, c Create) error {
	id, fingerprint, err := findKey(db, c.Key)
	switch {
	case errors.Is(err, ErrNotFound):
		return nil
	case err != nil:
		return err
	case bytes.Equal(fingerprint, c.Fingerprint):
		return repeatError{id}
	}
	return InvalidError{"Idempotency-Key", "this key was already used for a different request"}
}

func (m *Module) checkNew(t *Trip) error {
	switch {
	case !t.EndsAt.After(t.CreatedAt):
		return InvalidError{"endsAt", "it must be in the future"}
	case t.Car.Code != "" && slices.Contains(m.config.Missing, CarPart):
		return InvalidError{"carCode", "this service has no car supplier"}
	case t.Payment.Amount > 0 && slices.Contains(m.config.Missing, PaymentPart):
		return InvalidError{"payment", "this service has no payment supplier"}
	}
	return nil
}

// tell hands the saga an event in this transaction, if the trip exists and check allows it.
func tell(tx *sagakit.Tx, tripID string, event sagakit.Message, check func(*Trip) error) error {
	t, err := load(tx, tripID)
	if err == nil {
		err = check(&t)
	}
	if err != nil {
		return err
	}
	return tx.Deliver(event)
}

func requestCancel(tx *sagakit.Tx, tripID string) error {
	return tell(tx, tripID, CancelRequested{tripID}, (*Trip).checkCancel)
}

func retry(tx *sagakit.Tx, c Retry) error {
	return tell(tx, c.TripID, RetryRequested{c.TripID}, func(*Trip) error { return nil })
}

func resolve(tx *sagakit.Tx, c Resolve) error {
	return tell(tx, c.TripID, Resolved{c.TripID, c.Resolution}, func(t *Trip) error { return t.checkResolve(c.Resolution) })
}

func moveDeadline(tx *sagakit.Tx, c MoveDeadline) error {
	if c.To.Before(tx.Now().Add(-time.Minute)) { // a minute allows for the caller's clock
		return InvalidError{"at", "it is in the past, which would abort the trip; to do that, cancel it"}
	}
	return tell(tx, c.TripID, DeadlineMoved{c.TripID, c.To}, func(t *Trip) error {
		if t.Status != Pending {
			return fmt.Errorf("%w: only a pending trip has a deadline", ErrWrongState)
		}
		return nil
	})
}

func (m *Module) advance(tx *sagakit.Tx, p Progress) error {
	now := tx.Now()
	tx.AfterCommit(func() { m.watchers.tell(p.TripID, func(seen *Trip) { seen.Apply(p, now) }) })
	return update(tx, p, now)
}

func (m *Module) announce(tx *sagakit.Tx, p Progress, news News) error {
	if err := m.advance(tx, p); err != nil {
		return err
	}
	tx.AfterCommit(func() { m.config.Observe(p, news == AttentionNews) })
	if news == "" || !m.config.Announce {
		return nil
	}
	t, err := load(tx, p.TripID)
	if err != nil {
		return err
	}
	return tx.Publish(Announced{news, tx.Now(), t})
}

// Get returns the trip with that id, or ErrNotFound.
func (m *Module) Get(ctx context.Context, id string) (t Trip, err error) {
	err = m.engine.View(ctx, func(db store.Reader) error {
		t, err = load(db, id)
		return err
	})
	return t, err
}

// List returns one page of the trips that match, newest first.
func (m *Module) List(ctx context.Context, filter Filter) (page Page, err error) {
	err = m.engine.View(ctx, func(db store.Reader) error {
		page, err = list(db, filter)
		return err
	})
	return page, err
}
