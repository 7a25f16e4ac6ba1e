package api

import (
	"context"
	"errors"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json"
	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// callbackInput has no typed body: nothing of it is parsed before its signature is checked.
type callbackInput struct {
	Supplier  string `path:"supplier" doc:"The supplier's name, or payment."`
	ID        string `header:"webhook-id" maxLength:"255"`
	Timestamp string `header:"webhook-timestamp"`
	Signature string `header:"webhook-signature"`
	RawBody   []byte `contentType:"application/json"`
}

func (a *API) mountCallbacks(routes huma.API) {
	const path = "/v1/suppliers/{supplier}/events"
	handle(a, routes, huma.Operation{
		OperationID: "receiveCallback", Method: http.MethodPost, Path: path, DefaultStatus: http.StatusAccepted,
		SkipValidateBody: true, Tags: []string{"Suppliers"}, Summary: "Tell the service about a booking, a product or a payment",
		Description: "Signed per Standard Webhooks with the supplier's secret.",
		Errors:      commonErrors(http.StatusNotFound, http.StatusRequestEntityTooLarge),
	}, func(ctx context.Context, in *callbackInput) (*struct{}, error) { return nil, a.receive(ctx, in) })
	spec := routes.OpenAPI()
	spec.Paths[path].Post.RequestBody.Content[jsonType].Schema = &huma.Schema{AnyOf: []*huma.Schema{
		spec.Components.Schemas.Schema(reflect.TypeFor[remote.SupplierCallback](), true, ""),
		spec.Components.Schemas.Schema(reflect.TypeFor[remote.PaymentCallback](), true, ""),
	}}
}

func (a *API) receive(ctx context.Context, in *callbackInput) error {
	if err := a.verify(in); err != nil {
		return err
	}
	if in.Supplier == trip.Payments {
		callback, err := readCallback[remote.PaymentCallback](in.RawBody)
		if err != nil {
			return err
		}
		return a.Callbacks.FromProvider(ctx, in.ID, callback)
	}
	callback, err := readCallback[remote.SupplierCallback](in.RawBody)
	if err != nil {
		return err
	}
	return a.Callbacks.FromSupplier(ctx, in.Supplier, in.ID, callback)
}

func (a *API) verify(in *callbackInput) error {
	supplier, err := a.Desk.Supplier(in.Supplier)
	if err != nil {
		return err
	}
	header := http.Header{}
	header.Set(webhooks.HeaderWebhookID, in.ID)
	header.Set(webhooks.HeaderWebhookTimestamp, in.Timestamp)
	header.Set(webhooks.HeaderWebhookSignature, in.Signature)
	err = errors.New("this supplier has no secret here, so its callbacks are refused")
	for _, verifier := range supplier.Verifiers {
		if err = verifier.Verify(in.RawBody, header); err == nil {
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

func readCallback[C any](body []byte) (callback C, err error) {
	if err = jsonFormat.Unmarshal(body, &callback); err == nil {
		return callback, nil
	}
	if _, wrongType := errors.AsType[*json.SemanticError](err); wrongType {
		return callback, huma.Error422UnprocessableEntity(err.Error())
	}
	return callback, huma.Error400BadRequest(err.Error())
}
