package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/people"
)

// output is a response with nothing but a body.
type output[T any] struct{ Body T }

func respond[T any](body T, err error) (*output[T], error) { return &output[T]{body}, err }

type pageInput struct {
	Cursor string `query:"cursor" doc:"The value of next from the page before."`
	Limit  int    `query:"limit" minimum:"1" maximum:"500" default:"50"`
}

type messageInput struct {
	Owner string `path:"owner"`
	ID    string `path:"id"`
}

// SupplierPath names one supplier.
type SupplierPath struct {
	Supplier string `path:"supplier" example:"flight" doc:"The supplier's name, or payment."`
}

// Product names what a sandbox supplier drops.
type Product struct {
	Code string `json:"code" minLength:"1" maxLength:"4096"`
}

type dropInput struct {
	SupplierPath
	Body Product
}

// Affected is how many messages an action reached.
type Affected struct {
	Count int `json:"count"`
}

type messageAction struct {
	one func(ctx context.Context, owner, id string) error
	all func(context.Context) (int, error)
}

func (a *API) mountOperations(routes huma.API) {
	handle(a, routes, query("getOverview", "/overview", "Counts, recent outcomes, suppliers, and trips that need attention"),
		func(ctx context.Context, _ *struct{}) (*output[ops.Overview], error) {
			return respond(a.Desk.Overview(ctx))
		})
	handle(a, routes, query("getTripSchedule", "/trips/{id}/schedule", "A trip's deadlines and next calls"),
		func(ctx context.Context, in *TripPath) (*output[ops.Schedule], error) {
			return respond(a.Desk.Schedule(ctx, in.ID))
		})

	handle(a, routes, query("listMessages", "/messages", "List messages that failed or found no saga"),
		func(ctx context.Context, in *pageInput) (*output[ops.Messages], error) {
			return respond(a.Desk.Messages(ctx, in.Cursor, in.Limit))
		})
	handle(a, routes, query("getAuditTrail", "/audit", "What operators have done, newest first"),
		func(ctx context.Context, in *pageInput) (*output[people.Trail], error) {
			trail, err := a.Office.Trail(ctx, in.Cursor, in.Limit)
			return respond(trail, inQuery(err))
		})
	engine := a.Desk.Engine
	for verb, act := range map[string]messageAction{"retry": {engine.Retry, engine.RetryAll}, "discard": {engine.Discard, engine.DiscardParked}} {
		handle(a, routes, action(verb+"Message", "/messages/{owner}/{id}/"+verb, "One failed message: "+verb),
			func(ctx context.Context, in *messageInput) (*output[Affected], error) {
				return respond(Affected{1}, act.one(ctx, in.Owner, in.ID))
			})
		handle(a, routes, action(verb+"AllMessages", "/messages/"+verb, "All failed messages (to discard, only parked ones): "+verb),
			func(ctx context.Context, _ *struct{}) (*output[Affected], error) {
				count, err := act.all(ctx)
				return respond(Affected{count}, err)
			})
	}

	for verb, paused := range map[string]bool{"pause": true, "resume": false} {
		handle(a, routes, action(verb+"Supplier", "/suppliers/{supplier}/"+verb, "All calls to a supplier: "+verb),
			func(ctx context.Context, in *SupplierPath) (*struct{}, error) {
				return nil, a.Desk.Pause(ctx, in.Supplier, paused)
			})
	}
	handle(a, routes, query("checkSuppliers", "/suppliers/check", "Try each supplier's address and credentials, without booking"),
		func(ctx context.Context, _ *struct{}) (*output[ops.Checks], error) {
			return respond(ops.Check(ctx, a.Desk.Suppliers), nil)
		})
	handle(a, routes, action("dropProduct", "/suppliers/{supplier}/drop", "Have a sandbox supplier cancel a product for everyone on it"),
		func(ctx context.Context, in *dropInput) (*struct{}, error) {
			return nil, a.Desk.Drop(ctx, in.Supplier, in.Body.Code)
		})
}
