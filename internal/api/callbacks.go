package api

import (
	"context"
	"errors"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// callbackInput has no typed body: nothing of it is parsed before its signature is checked.
type callbackInput struct {
	Supplier  string `path:"supplier" example:"flight" doc:"The supplier's name, or payment."`
	ID        string `header:"webhook-id" maxLength:"255"`
	Timestamp string `header:"webhook-timestamp"`
	Signature string `header:"webhook-signature"`
	RawBody   []byte `contentType:"application/json"`

	header http.Header
}

// Resolve keeps all headers, because each vendor has its own.
func (in *callbackInput) Resolve(ctx huma.Context) []error {
	in.header = requestOf(ctx).Header
	return nil
}

func (a *API) mountCallbacks(routes huma.API) {
	const path = "/v1/suppliers/{supplier}/events"
	handle(a, routes, huma.Operation{
		OperationID: "receiveCallback", Method: http.MethodPost, Path: path, DefaultStatus: http.StatusAccepted,
		SkipValidateBody: true, Tags: []string{"Suppliers"}, Summary: "Tell the service about a booking, a product or a payment",
		Description: "Signed per Standard Webhooks with the supplier's secret. Stripe and Duffel send their own events here, signed in their own ways.",
		Errors:      commonErrors(http.StatusNotFound, http.StatusRequestEntityTooLarge),
	}, func(ctx context.Context, in *callbackInput) (*struct{}, error) { return nil, a.receive(ctx, in) })
	spec := routes.OpenAPI()
	spec.Paths[path].Post.RequestBody.Content[jsonType].Schema = &huma.Schema{AnyOf: []*huma.Schema{
		spec.Components.Schemas.Schema(reflect.TypeFor[remote.SupplierCallback](), true, ""),
		spec.Components.Schemas.Schema(reflect.TypeFor[remote.PaymentCallback](), true, ""),
	}}
}

func (a *API) receive(ctx context.Context, in *callbackInput) error {
	supplier, err := a.Desk.Supplier(in.Supplier)
	if err != nil {
		return err
	}
	if supplier.Receive != nil {
		return supplier.Receive(ctx, in.header, in.RawBody)
	}
	if err := verify(supplier, in); err != nil {
		return err
	}
	if in.Supplier == trip.Payments {
		callback, err := readCallback(in, remote.PaymentCallback.Read)
		if err != nil {
			return err
		}
		return a.Callbacks.FromProvider(ctx, callback)
	}
	callback, err := readCallback(in, remote.SupplierCallback.Read)
	if err != nil {
		return err
	}
	return a.Callbacks.FromSupplier(ctx, in.Supplier, callback)
}

func verify(supplier ops.Supplier, in *callbackInput) error {
	err := errors.New("this supplier has no secret here, so its callbacks are refused")
	for _, verifier := range supplier.Verifiers {
		if err = verifier.Verify(in.RawBody, in.header); err == nil {
			break
		}
	}
	if err != nil {
		return huma.Error401Unauthorized(err.Error())
	}
	if !trip.Storable(in.ID) {
		return huma.Error400BadRequest("webhook-id is not UTF-8")
	}
	return nil
}

func readCallback[Body, C any](in *callbackInput, read func(Body, string) (C, error)) (callback C, err error) {
	var body Body
	if err = jsonFormat.Unmarshal(in.RawBody, &body); err == nil {
		return read(body, in.ID)
	}
	if _, wrongType := errors.AsType[*json.SemanticError](err); wrongType {
		return callback, huma.Error422UnprocessableEntity(err.Error())
	}
	return callback, huma.Error400BadRequest(err.Error())
}
