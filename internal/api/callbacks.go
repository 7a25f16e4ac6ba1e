package api

import (
	"context"
	"errors"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/go-json-experiment/json"
	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/tripsaga/tripsaga/internal/supplier"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// callbackInput has no typed body: nothing of it is parsed before its signature is checked.
type callbackInput struct {
	Supplier  trip.Part `path:"supplier" doc:"flight, hotel or car"`
	ID        string    `header:"webhook-id" maxLength:"255"`
	Timestamp string    `header:"webhook-timestamp"`
	Signature string    `header:"webhook-signature"`
	RawBody   []byte    `contentType:"application/json"`
}

func (a *API) mountCallbacks(routes huma.API) {
	const path = "/v1/suppliers/{supplier}/events"
	handle(a, routes, huma.Operation{
		OperationID: "receiveCallback", Method: http.MethodPost, Path: path, DefaultStatus: http.StatusAccepted,
		SkipValidateBody: true, Tags: []string{"Suppliers"}, Summary: "Tell the service about a booking, or cancel a product",
		Description: "Signed per Standard Webhooks with the supplier's secret.",
		Errors:      commonErrors(http.StatusNotFound, http.StatusRequestEntityTooLarge),
	}, a.receive)
	spec := routes.OpenAPI()
	spec.Paths[path].Post.RequestBody.Content["application/json"].Schema =
		spec.Components.Schemas.Schema(reflect.TypeFor[supplier.Callback](), true, "")
}

func (a *API) receive(ctx context.Context, in *callbackInput) (*struct{}, error) {
	if in.Supplier != trip.FlightPart && in.Supplier != trip.HotelPart && in.Supplier != trip.CarPart {
		return nil, huma.Error404NotFound("the supplier must be flight, hotel or car")
	}
	route, ok := a.Callbacks[in.Supplier]
	if !ok {
		return nil, huma.Error401Unauthorized("this supplier has no secret here, so its callbacks are refused")
	}
	header := http.Header{}
	header.Set(webhooks.HeaderWebhookID, in.ID)
	header.Set(webhooks.HeaderWebhookTimestamp, in.Timestamp)
	header.Set(webhooks.HeaderWebhookSignature, in.Signature)
	if err := route.Verifier.Verify(in.RawBody, header); err != nil {
		return nil, huma.Error401Unauthorized(err.Error())
	}
	if !trip.Storable(in.ID) {
		return nil, huma.Error400BadRequest("webhook-id is not UTF-8")
	}
	var callback supplier.Callback
	if err := jsonFormat.Unmarshal(in.RawBody, &callback); err != nil {
		if _, wrongType := errors.AsType[*json.SemanticError](err); wrongType {
			return nil, huma.Error422UnprocessableEntity(err.Error())
		}
		return nil, huma.Error400BadRequest(err.Error())
	}
	return nil, route.Module.Receive(ctx, in.ID, callback)
}
