// Package ops is what an operator can see and do beyond one trip's commands. The console and /v1/admin both sit on it.
package ops

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/saga"
	"github.com/tripsaga/tripsaga/internal/supplier"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// ErrNoSupplier means that the service has no supplier for that part.
var ErrNoSupplier = errors.New("this service has no such supplier")

// Desk answers an operator's questions.
type Desk struct {
	Engine    *sagakit.Engine
	Trips     *trip.Module
	Sagas     saga.Repository
	Suppliers []Supplier

	counts countCache
}

// Supplier is one connected supplier.
type Supplier struct {
	Part    trip.Part
	Sandbox bool
	Client  *remote.Client
	Module  supplier.Module // nil for the payment
}

func (d *Desk) supplier(part trip.Part) (Supplier, error) {
	i := slices.IndexFunc(d.Suppliers, func(s Supplier) bool { return s.Part == part })
	if i < 0 {
		return Supplier{}, ErrNoSupplier
	}
	return d.Suppliers[i], nil
}

// Sandboxed reports whether nothing real can be booked.
func (d *Desk) Sandboxed() bool {
	return !slices.ContainsFunc(d.Suppliers, func(s Supplier) bool { return !s.Sandbox })
}

// Pause stops or resumes all calls to a supplier. Deadlines run on.
func (d *Desk) Pause(ctx context.Context, part trip.Part, paused bool) error {
	s, err := d.supplier(part)
	if err != nil {
		return err
	}
	if !paused {
		s.Client.Reopen()
	}
	return d.Engine.Pause(ctx, string(part), paused)
}

// Drop has a sandbox supplier send the notice that cancels a product.
func (d *Desk) Drop(ctx context.Context, part trip.Part, code string) error {
	s, err := d.supplier(part)
	if err != nil {
		return err
	}
	if !s.Sandbox || s.Module == nil {
		return fmt.Errorf("%w: only the sandbox's flights, hotels and cars can be dropped", trip.ErrWrongState)
	}
	return s.Module.Receive(ctx, sagakit.NewID(), supplier.Callback{Type: "cancelled", Code: code})
}

// Schedule is what will happen to a trip unless something else does first.
type Schedule struct {
	Deadlines []Moment `json:"deadlines" nullable:"false" doc:"booking, attention or end"`
	NextCalls []Moment `json:"nextCalls" nullable:"false" doc:"The next retry, poll, recheck or reconciliation at each supplier."`
}

// Moment is a named time.
type Moment struct {
	Name string    `json:"name"`
	At   time.Time `json:"at"`
}

// Schedule returns a trip's deadlines and next calls.
func (d *Desk) Schedule(ctx context.Context, tripID string) (Schedule, error) {
	var s Schedule
	if _, err := d.Trips.Get(ctx, tripID); err != nil {
		return s, err
	}
	in, err := d.Sagas.ByTripID(ctx, tripID)
	if err != nil {
		return s, err
	}
	for _, deadline := range in.Deadlines {
		s.Deadlines = append(s.Deadlines, Moment(deadline))
	}
	wakes, err := d.Engine.Wakes(ctx, tripID)
	for _, supplier := range d.Suppliers {
		if at, ok := wakes[string(supplier.Part)]; ok {
			s.NextCalls = append(s.NextCalls, Moment{string(supplier.Part), at})
		}
	}
	return s, err
}
