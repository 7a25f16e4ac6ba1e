package commands

import (
	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// erase goes to each place that may hold a trip's people. The saga passes it on to the bookings.
func (f *Facade) erase(tx *sagakit.Tx, c trip.Erase) error {
	t, err := f.Sagas.ByTripID(tx, c.TripID)
	if err != nil {
		return err
	} else if err := t.CheckErase(); err != nil {
		return err
	} else if err := f.Trips.Erase(tx, c.TripID, t); err != nil {
		return err
	}
	var bookingEvents []string
	for _, kind := range kinds.All {
		for _, what := range booking.Happenings {
			bookingEvents = append(bookingEvents, kind.Event(what))
		}
	}
	if err := sagakit.Rewrite(tx, func(e *booking.Event) { e.Erase() }, bookingEvents...); err != nil {
		return err
	} else if err := tx.EraseNotes(); err != nil {
		return err
	}
	return tx.Deliver(trip.Erased{TripID: c.TripID})
}
