package commands

import (
	"fmt"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// tell hands the saga an event in this transaction, if the trip exists and check allows it.
func (f *Facade) tell(tx *sagakit.Tx, tripID string, event sagakit.Message, check func(*trip.Trip) error) error {
	t, err := f.Sagas.ByTripID(tx, tripID)
	if err == nil {
		err = check(t)
	}
	if err != nil {
		return err
	}
	return tx.Deliver(event)
}

func (f *Facade) requestCancel(tx *sagakit.Tx, c trip.RequestCancel) error {
	return f.cancel(tx, trip.CancelRequested{TripID: c.TripID, By: trip.Customer, Terms: trip.CancelTerms{ExpectRefund: c.ExpectRefund}})
}

func (f *Facade) callOff(tx *sagakit.Tx, c trip.CallOff) error {
	return f.cancel(tx, trip.CancelRequested{TripID: c.TripID, By: trip.Operator, Terms: c.CancelTerms})
}

func (f *Facade) cancel(tx *sagakit.Tx, e trip.CancelRequested) error {
	return f.tell(tx, e.TripID, e, func(t *trip.Trip) error { return t.CheckCancel(e.By, e.Terms, tx.Now()) })
}

func (f *Facade) retry(tx *sagakit.Tx, c trip.Retry) error {
	return f.tell(tx, c.TripID, trip.RetryRequested{TripID: c.TripID}, func(*trip.Trip) error { return nil })
}

func (f *Facade) resolve(tx *sagakit.Tx, c trip.Resolve) error {
	return f.tell(tx, c.TripID, trip.Resolved{TripID: c.TripID, Resolution: c.Resolution}, func(t *trip.Trip) error {
		return t.CheckResolve(c.Resolution, c.Remark)
	})
}

func (f *Facade) moveDeadline(tx *sagakit.Tx, c trip.MoveDeadline) error {
	if c.To.Before(tx.Now().Add(-time.Minute)) { // a minute allows for the caller's clock
		return trip.InvalidError{Field: "at", Cause: "it is in the past, which would abort the trip; to do that, cancel it"}
	}
	return f.tell(tx, c.TripID, trip.DeadlineMoved{TripID: c.TripID, To: c.To}, func(t *trip.Trip) error {
		if change, _ := t.Latest(); change.State != trip.ChangeBooking {
			return fmt.Errorf("%w: only a pending trip or change has a deadline", trip.ErrWrongState)
		}
		return nil
	})
}

// annotate has nothing to do: Dispatch has put the remark in the history.
func (f *Facade) annotate(tx *sagakit.Tx, c trip.Annotate) error {
	if strings.TrimSpace(c.Remark) == "" {
		return trip.InvalidError{Field: "note", Cause: "it must not be blank"}
	}
	_, err := f.Sagas.ByTripID(tx, c.TripID)
	return err
}
