package saga

import (
	"context"
	"errors"
	"math"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// SagaManager hears the modules' events on the bus, loads the TripSaga that each belongs to by tripId, flightCode or
// hotelCode, and dispatches what it decides through the façade, all in one transaction.
type SagaManager struct {
	*sagakit.Repository[TripSaga]
}

// Facade is where the saga's commands go.
type Facade interface {
	Dispatch(tx *sagakit.Tx, command sagakit.Message) error
}

// NewSagaManager subscribes to every event that listeners names.
func NewSagaManager(engine *sagakit.Engine, facade Facade, policy Policy) *SagaManager {
	return &SagaManager{sagakit.Register(engine, Definition(policy), sagakit.DispatchWith(facade.Dispatch))}
}

// ByTripID returns a trip as it is in this transaction, or trip.ErrNotFound.
func (m *SagaManager) ByTripID(tx *sagakit.Tx, tripID string) (*trip.Trip, error) {
	if !trip.Storable(tripID) {
		return nil, trip.ErrNotFound
	}
	in, err := m.Get(tx, tripID)
	return &in.State.Trip, notFound(err)
}

// Deadlines returns when a trip's saga is next woken.
func (m *SagaManager) Deadlines(ctx context.Context, tripID string) ([]sagakit.Deadline, error) {
	in, err := m.Load(ctx, tripID)
	return in.Deadlines, notFound(err)
}

func notFound(err error) error {
	if errors.Is(err, sagakit.ErrNoSaga) {
		return trip.ErrNotFound
	}
	return err
}

// Trips reads many trips at once. It leaves out an id that no trip has.
func (m *SagaManager) Trips(db store.Reader, ids []string) (map[string]trip.Stored, error) {
	sagas, err := m.LoadAll(db, ids)
	trips := make(map[string]trip.Stored, len(sagas))
	for id, in := range sagas {
		trips[id] = trip.Stored{Trip: in.State.Trip, Revision: in.Revision}
	}
	return trips, err
}

// OnCode returns the ids of the trips that a notice about a code would reach.
func (m *SagaManager) OnCode(ctx context.Context, kind booking.Kind, supplier, code string) ([]string, error) {
	return m.Find(ctx, codeKey(kind), codeValue(kind.Name, supplier, code), math.MaxInt32)
}

// Withdraw delivers a supplier's notice about a code. A supplier may sell several kinds of leg and the notice names
// none, so it goes to each kind that has trips on that code. One that reaches nobody is kept as a failed message.
func (m *SagaManager) Withdraw(tx *sagakit.Tx, supplier, code, reason string) error {
	notice := booking.Notice{Supplier: supplier, Code: code, Reason: reason, At: tx.Now().UnixMilli()}
	for _, kind := range kinds.All {
		held, err := m.Held(tx, codeKey(kind), codeValue(kind.Name, supplier, code))
		if held {
			notice.Of = kind.Name
			err = tx.Deliver(notice)
		}
		if err != nil {
			return err
		}
	}
	if notice.Of != "" {
		return nil
	}
	kind, named := kinds.Find(trip.Kind(supplier))
	if !named {
		kind = kinds.All[len(kinds.All)-1]
	}
	notice.Of = kind.Name
	return tx.Deliver(notice)
}
