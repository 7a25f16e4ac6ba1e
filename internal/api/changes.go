package api

import (
	"context"
	"crypto/sha256"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Expectation binds a quote.
type Expectation struct {
	ExpectRefund *int64 `json:"expectRefund,omitzero" minimum:"0" maximum:"9007199254740991" doc:"Cancel only if the quote is known and at least this. The customer then gets this, or more."`
}

type cancelInput struct {
	TripInput
	Body *Expectation
}

type quoteInput struct {
	TripPath
	Legs []string `query:"leg,explode" doc:"The id of a leg to drop; it may be repeated. With none, the whole trip is quoted."`
}

// Resolve reads the legs again, because huma drops an empty one, and the quote would then be for the whole trip.
func (in *quoteInput) Resolve(ctx huma.Context) []error {
	in.Legs = requestOf(ctx).URL.Query()["leg"]
	return nil
}

// ChangeKey is the header that makes a change safe to repeat.
type ChangeKey struct {
	Key string `header:"Idempotency-Key" required:"true" maxLength:"255" example:"change-1" doc:"The same key with the same JSON value is the same change to this trip."`
}

type changeInput struct {
	TripInput
	ChangeKey
	Body    NewChange
	RawBody []byte
}

func (a *API) mountChanges(routes huma.API) {
	handle(a, routes, action("cancelTrip", "/{id}/cancel", "Cancel a trip"), func(ctx context.Context, in *cancelInput) (*tripOutput, error) {
		command := trip.RequestCancel{TripID: in.ID}
		if in.Body != nil {
			command.ExpectRefund = in.Body.ExpectRefund
		}
		return a.execute(ctx, &in.TripInput, command)
	})
	handle(a, routes, action("changeTrip", "/{id}/changes", "Add and drop legs, all or nothing, or give money back"),
		func(ctx context.Context, in *changeInput) (*tripOutput, error) {
			return a.change(ctx, in, func(plan trip.ChangePlan, token trip.Token) sagakit.Message {
				return trip.RequestChange{TripID: in.ID, Plan: plan, Token: token}
			})
		})
}

func (a *API) change(ctx context.Context, in *changeInput, command func(trip.ChangePlan, trip.Token) sagakit.Message) (*tripOutput, error) {
	plan, token, err := in.Body.Plan()
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(in.Key) == "" {
		return nil, trip.InvalidError{Field: "Idempotency-Key", Cause: "it must not be blank"}
	}
	key := sha256.Sum256([]byte(in.Key)) // it is kept in the saga, which should stay small
	plan.Key = key[:16]
	if plan.Fingerprint, err = fingerprint(in.RawBody); err != nil {
		return nil, err
	}
	patience, done := a.patience(ctx, parseWait(in.Prefer))
	defer done()
	t, err := a.Facade.Change(ctx, patience, in.ID, plan.Key, command(plan, token))
	return &tripOutput{t}, err
}

func (a *API) quote(ctx context.Context, in *quoteInput) (*output[trip.Quote], error) {
	t, err := a.Trips.Decided(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	for i, id := range in.Legs {
		in.Legs[i] = tidyName(id)
	}
	quote, err := t.Quote(in.Legs, a.Engine.Now())
	return respond(quote, inQuery(err))
}
