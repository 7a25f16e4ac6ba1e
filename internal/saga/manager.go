package saga

import (
	"context"

	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// SagaManager hears the modules' events on the bus, loads the TripSaga that each belongs to by tripId, flightCode,
// hotelCode or carCode, and dispatches what it decides through the façade, all in one transaction.
type SagaManager struct {
	Repository Repository
}

// NewSagaManager subscribes to every event in the Definition.
func NewSagaManager(engine *sagakit.Engine, facade *commands.Facade, policy Policy) *SagaManager {
	sagas := sagakit.Register(engine, Definition(policy), sagakit.DispatchWith(facade.Dispatch))
	return &SagaManager{Repository{sagas}}
}

// Repository reads stored trip sagas.
type Repository struct {
	sagas *sagakit.Repository[TripSaga]
}

// ByTripID returns a trip's saga with its deadlines.
func (r Repository) ByTripID(ctx context.Context, tripID string) (sagakit.Instance[TripSaga], error) {
	return r.sagas.Load(ctx, tripID)
}

// ByCode returns the ids of up to limit pending or confirmed trips whose leg has that code, oldest first.
func (r Repository) ByCode(ctx context.Context, leg trip.Part, code string, limit int) ([]string, error) {
	return r.sagas.Find(ctx, codeKey(leg), code, limit)
}
