package ops

import (
	"context"
	"time"

	"github.com/tripsaga/tripsaga/internal/trip"
)

// Schedule is what will happen to a trip unless something else does first.
type Schedule struct {
	Deadlines []Moment `json:"deadlines" nullable:"false" doc:"booking, hold, attention or end"`
	NextCalls []Moment `json:"nextCalls" nullable:"false" doc:"The next retry, poll, recheck or reconciliation: for each leg by its id, and for each charge and refund as payment."`
}

// Moment is a named time.
type Moment struct {
	Name string    `json:"name"`
	At   time.Time `json:"at"`
}

// Schedule returns a trip's deadlines and next calls.
func (d *Desk) Schedule(ctx context.Context, tripID string) (s Schedule, err error) {
	t, err := d.Trips.Get(ctx, tripID)
	if err != nil {
		return s, err
	}
	deadlines, err := d.Sagas.Deadlines(ctx, tripID)
	for _, deadline := range deadlines {
		s.Deadlines = append(s.Deadlines, Moment{deadline.Name, deadline.At})
	}
	add := func(name string, at time.Time, failure error) {
		if failure != nil {
			err = failure
		} else if !at.IsZero() {
			s.NextCalls = append(s.NextCalls, Moment{name, at})
		}
	}
	for _, leg := range t.Legs {
		at, err := d.Bookings.NextCall(ctx, leg.Supplier, leg.BookingID)
		add(leg.ID, at, err)
	}
	for _, transaction := range t.Transactions {
		at, err := d.Payments.NextCall(ctx, transaction.ID)
		add(trip.Payments, at, err)
	}
	return s, err
}
