package commands

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

var errKeyReused = trip.InvalidError{Field: "Idempotency-Key", Cause: "this key was already used for a different request"}

// repeatError stops a request whose idempotency key already belongs to the same request.
type repeatError struct{ tripID string }

func (e repeatError) Error() string {
	return "this request has already been made, for trip " + e.tripID
}

// Book executes a Create, and returns the trip once it is at rest or patience is closed.
// A repeat returns the trip that the first request made.
func (f *Facade) Book(ctx context.Context, patience <-chan struct{}, c trip.Create) (view.Trip, error) {
	watch := f.Trips.Watch(c.TripID)
	defer watch.Close()
	if err := f.admission.enter(ctx); err != nil {
		return view.Trip{}, err
	}
	err := f.Execute(ctx, c.TripID, c)
	f.admission.leave()
	if _, invalid := errors.AsType[trip.InvalidError](err); c.Key != nil && (invalid || errors.Is(err, tripstore.ErrKeyTaken)) {
		err = cmp.Or(f.checkKey(ctx, c), err) // a repeat is answered also if its endsAt has passed since
	}
	if repeat, ok := errors.AsType[repeatError](err); ok {
		return f.Trips.Await(ctx, patience, repeat.tripID, (*trip.Trip).AtRest)
	} else if err != nil {
		return view.Trip{}, err
	}
	return watch.AwaitNew(ctx, patience, c.Plan.Papers())
}

func (f *Facade) create(tx *sagakit.Tx, c trip.Create) error {
	field := func(i int, name string) string { return fmt.Sprintf("legs[%d].%s", i, name) }
	if c.Plan.ShortForm {
		field = func(i int, _ string) string { return string(c.Plan.Legs[i].Kind) + "Code" }
	}
	if err := cmp.Or(c.Plan.Check(tx.Now()), f.checkSuppliers(c.Plan.Booking(), field)); err != nil {
		return err
	}
	c.Plan.Sandbox = f.usesSandbox(c.Plan.Booking())
	if err := tripstore.Insert(tx, c, tx.Now()); err != nil {
		return err
	}
	if err := tx.Deliver(trip.Created{TripID: c.TripID, Plan: c.Plan}); err != nil || c.Plan.Amount == 0 {
		return err
	}
	return f.Dispatch(tx, payment.KeepToken{ID: trip.FirstCharge.On(c.TripID), Token: c.Token})
}

// checkKey reads in a unit of work, so that a repeat is answered only once the first request is as durable as a commit.
func (f *Facade) checkKey(ctx context.Context, c trip.Create) error {
	var id string
	var fingerprint []byte
	err := f.engine.Update(ctx, c.TripID, func(tx *sagakit.Tx) error {
		return tx.View(func(db store.Reader) (err error) {
			id, fingerprint, err = tripstore.ByKey(db, c.Key)
			return err
		})
	})
	switch {
	case errors.Is(err, trip.ErrNotFound):
		return nil
	case err != nil:
		return err
	case bytes.Equal(fingerprint, c.Fingerprint):
		return repeatError{id}
	}
	return errKeyReused
}
