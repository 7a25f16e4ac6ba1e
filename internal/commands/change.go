package commands

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Change executes a RequestChange or an Amend whose plan has that key. It returns the trip once the change and its
// refunds have finished or cannot go on by themselves, or patience is closed. A repeat only waits.
func (f *Facade) Change(ctx context.Context, patience <-chan struct{}, tripID string, key []byte, command sagakit.Message) (view.Trip, error) {
	err := f.Execute(ctx, tripID, command)
	if _, repeat := errors.AsType[repeatError](err); err != nil && !repeat {
		return view.Trip{}, err
	}
	return f.Trips.Await(ctx, patience, tripID, func(t *trip.Trip) bool { return t.AwaitsCustomer() || t.Finished(t.ChangeByKey(key)) })
}

func (f *Facade) requestChange(tx *sagakit.Tx, c trip.RequestChange) error {
	return f.change(tx, c.TripID, trip.Customer, c.Plan, c.Token)
}

func (f *Facade) amend(tx *sagakit.Tx, c trip.Amend) error {
	return f.change(tx, c.TripID, trip.Operator, c.Plan, c.Token)
}

func (f *Facade) change(tx *sagakit.Tx, tripID string, by trip.Actor, plan trip.ChangePlan, token trip.Token) error {
	t, err := f.Sagas.ByTripID(tx, tripID)
	if err != nil {
		return err
	}
	if place := t.ChangeByKey(plan.Key); place >= 0 && bytes.Equal(t.Changes[place].Fingerprint, plan.Fingerprint) {
		return repeatError{tripID}
	} else if place >= 0 {
		return errKeyReused
	}
	if err := t.CheckChange(by, plan, tx.Now()); err != nil {
		return err
	}
	if len(plan.Add) > 0 {
		if plan.Party, err = f.Trips.AddLegs(tx, tripID, t, plan.Add); err != nil {
			return err
		}
	}
	plan.Payment.Currency, plan.Sandbox = cmp.Or(t.Currency, plan.Payment.Currency), f.usesSandbox(plan)
	if err := f.checkSuppliers(plan, func(i int, name string) string { return fmt.Sprintf("add[%d].%s", i, name) }); err != nil {
		return err
	}
	if err := tx.Deliver(trip.ChangeRequested{TripID: tripID, Plan: plan}); err != nil || plan.Payment.Amount == 0 {
		return err
	}
	return f.Dispatch(tx, payment.KeepToken{ID: t.ChargeSuffix(plan).On(tripID), Token: token})
}
