package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tripsaga/tripsaga/internal/people"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Remark is an operator's note for the history.
type Remark struct {
	Note string `json:"note,omitempty" maxLength:"2000" doc:"Kept in the trip's history, where only operators see it."`
}

func (r Remark) on(ctx context.Context, tripID string) trip.Action {
	return trip.Action{TripID: tripID, By: people.Actor(ctx), Remark: r.Note}
}

type remarkInput struct {
	TripInput
	Body *Remark
}

// CallOff is an operator's terms for a cancellation.
type CallOff struct {
	Expectation
	Refund *int64 `json:"refund,omitzero" minimum:"0" maximum:"9007199254740991" doc:"What the customer gets, in place of what the rules give."`
	Remark
}

type callOffInput struct {
	TripInput
	Body *CallOff
}

// Amendment is an operator's change.
type Amendment struct {
	NewChange
	Remark
}

type amendInput struct {
	TripInput
	Key     string `header:"Idempotency-Key" required:"true" maxLength:"255" example:"goodwill-1" doc:"The same key with the same JSON value is the same change to this trip."`
	Body    Amendment
	RawBody []byte
}

// Resolution says what a person settled by hand.
type Resolution struct {
	Leg     string       `json:"leg,omitempty" maxLength:"256" doc:"A leg's id, the word payment, or the id of one charge or refund. Only accepted needs none."`
	Fee     *int64       `json:"fee,omitzero" minimum:"0" maximum:"9007199254740991" doc:"What the supplier keeps, in minor units. It is required if a refund depends on it."`
	Outcome trip.Outcome `json:"outcome,omitempty" enum:"captured,voided,refunded,kept,won,lost,accepted" doc:"Where the money is; kept gives up a refund; won and lost end a dispute; accepted clears a flag that leaves nothing owed or held."`
	Remark
}

type resolveInput struct {
	TripInput
	Body Resolution
}

// NewDeadline moves the deadline of a pending trip or change.
type NewDeadline struct {
	At time.Time `json:"at"`
	Remark
}

type deadlineInput struct {
	TripInput
	Body NewDeadline
}

func (a *API) mountActions(routes huma.API) {
	handle(a, routes, action("retryTrip", "/trips/{id}/retry", "Try now whatever is waiting, was refused or has bounced"),
		func(ctx context.Context, in *remarkInput) (*tripOutput, error) {
			return a.execute(ctx, &in.TripInput, trip.Retry{Action: cmp.Or(in.Body, &Remark{}).on(ctx, in.ID)})
		})
	handle(a, routes, action("callOffTrip", "/trips/{id}/cancel", "Cancel a trip for its customer"),
		func(ctx context.Context, in *callOffInput) (*tripOutput, error) {
			body := cmp.Or(in.Body, &CallOff{})
			terms := trip.CancelTerms{ExpectRefund: body.ExpectRefund, Refund: body.Refund}
			return a.execute(ctx, &in.TripInput, trip.CallOff{Action: body.on(ctx, in.ID), CancelTerms: terms})
		})
	handle(a, routes, action("amendTrip", "/trips/{id}/changes", "Change a trip for its customer"),
		func(ctx context.Context, in *amendInput) (*tripOutput, error) {
			request := &changeInput{in.TripInput, ChangeKey{in.Key}, in.Body.NewChange, in.RawBody}
			return a.change(ctx, request, func(plan trip.ChangePlan, token trip.Token) sagakit.Message {
				return trip.Amend{Action: in.Body.on(ctx, in.ID), Plan: plan, Token: token}
			})
		})
	handle(a, routes, action("resolveTrip", "/trips/{id}/resolve", "Record what a person settled by hand"),
		func(ctx context.Context, in *resolveInput) (*tripOutput, error) {
			resolution := trip.Resolution{Part: tidyName(in.Body.Leg), Fee: in.Body.Fee, Outcome: in.Body.Outcome}
			return a.execute(ctx, &in.TripInput, trip.Resolve{Action: in.Body.on(ctx, in.ID), Resolution: resolution})
		})
	handle(a, routes, action("annotateTrip", "/trips/{id}/notes", "Leave a note for other operators"),
		func(ctx context.Context, in *remarkInput) (*tripOutput, error) {
			return a.execute(ctx, &in.TripInput, trip.Annotate{Action: cmp.Or(in.Body, &Remark{}).on(ctx, in.ID)})
		})
	handle(a, routes, action("eraseTrip", "/trips/{id}/erase", "Remove the people from a trip that has ended, and keep its amounts"),
		func(ctx context.Context, in *remarkInput) (*tripOutput, error) {
			defer a.Scrub()
			return a.execute(ctx, &in.TripInput, trip.Erase{Action: cmp.Or(in.Body, &Remark{}).on(ctx, in.ID)})
		})
	handle(a, routes, action("moveTripDeadline", "/trips/{id}/deadline", "Move the deadline of a pending trip or change"),
		func(ctx context.Context, in *deadlineInput) (*tripOutput, error) {
			return a.execute(ctx, &in.TripInput, trip.MoveDeadline{Action: in.Body.on(ctx, in.ID), To: in.Body.At})
		})
}

// audit records each operator's call that has changed something.
func (a *API) audit(ctx huma.Context, next func(huma.Context)) {
	if next(ctx); ctx.Method() == http.MethodPost && ctx.Status() < http.StatusMultipleChoices {
		a.Office.Note(ctx.Context(), "POST "+requestOf(ctx).URL.EscapedPath())
	}
}
