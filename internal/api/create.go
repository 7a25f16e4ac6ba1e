package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

type createInput struct {
	Preference
	Key     string `header:"Idempotency-Key" maxLength:"255" doc:"The same key with the same JSON value returns the same trip."`
	Body    NewTrip
	RawBody []byte
}

type createOutput struct {
	Location string `header:"Location"`
	Body     view.Trip
}

// admitTrip refuses before the body is read, so that shedding load costs little.
func (a *API) admitTrip(ctx huma.Context, next func(huma.Context)) {
	if a.Facade.Overloaded() || !a.creating.TryAcquire(1) {
		_, w := humago.Unwrap(ctx)
		writeError(w, a.Problem("createTrip", commands.ErrOverloaded))
		return
	}
	defer a.creating.Release(1)
	next(ctx)
}

func (a *API) create(ctx context.Context, in *createInput) (*createOutput, error) {
	c, err := in.Body.Command()
	if err != nil {
		return nil, err
	}
	if in.Key != "" {
		c.Key = []byte(in.Key)
		if c.Fingerprint, err = fingerprint(in.RawBody); err != nil {
			return nil, err
		}
	}
	patience, done := a.patience(ctx, parseWait(in.Prefer))
	defer done()
	t, err := a.Facade.Book(ctx, patience, c)
	return &createOutput{Location: "/v1/trips/" + t.ID, Body: t}, err
}
