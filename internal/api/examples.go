package api

import (
	"encoding/json"
	"maps"

	"github.com/danielgtaylor/huma/v2"
)

// examples are the request bodies that /docs offers, by operation. Each works on the sandbox as it is, for a trip that
// one of the createTrip examples has booked.
var examples = map[string]string{
	"createTrip": `{
		"reference": "ORD-1138", "customer": {"name": "Zoë Müller", "email": "zoe@example.com"},
		"travellers": [{"givenName": "Zoë", "familyName": "Müller", "bornOn": "1990-04-01"}],
		"legs": [
			{"kind": "flight", "code": "AZ610", "title": "London to Rome", "price": 62000, "cancellationFees": []},
			{"kind": "hotel", "code": "HOLD-ROMA-DBL", "price": 70000, "cancellationFees": []},
			{"kind": "extra", "code": "FCO-VAN", "price": 6000, "cancellationFees": []}],
		"payment": {"amount": 140000, "currency": "EUR", "token": "tok_visa", "nonRefundable": 2000}}`,
	"changeTrip": `{
		"add": [{"kind": "hotel", "code": "ROMA-SUITE", "price": 90000, "cancellationFees": []}], "drop": ["hotel"],
		"payment": {"amount": 90000, "token": "tok_visa"}}`,
	"amendTrip":        `{"refund": 5000, "note": "for the noisy room"}`,
	"cancelTrip":       `{"expectRefund": 0}`,
	"callOffTrip":      `{"note": "the customer rang"}`,
	"retryTrip":        `{"note": "they are back"}`,
	"resolveTrip":      `{"leg": "hotel", "fee": 0, "note": "released by phone"}`,
	"moveTripDeadline": `{"at": "2099-01-01T00:00:00Z", "note": "the hotel answers tomorrow"}`,
	"annotateTrip":     `{"note": "the customer will ring back"}`,
	"eraseTrip":        `{"note": "asked for on 1 March"}`,
	"receiveCallback":  `{"type": "cancelled", "code": "AZ610"}`,
	"dropProduct":      `{"code": "AZ610"}`,
}

// troubles are further trips to book, for the operations that need something to have gone wrong.
var troubles = map[string]*huma.Example{
	"pending": {Summary: "A hotel that never answers: move its deadline", Value: json.RawMessage(`{"flightCode": "AZ611", "hotelCode": "SILENT-ROMA"}`)},
	"stuck":   {Summary: "A hotel that refuses to cancel: cancel, resolve, then erase", Value: json.RawMessage(`{"flightCode": "AZ612", "hotelCode": "NOCANCEL-ROMA"}`)},
}

func addExamples(spec *huma.OpenAPI) {
	for _, path := range spec.Paths {
		if op := path.Post; op != nil && examples[op.OperationID] != "" {
			delete(op.RequestBody.Content, "application/octet-stream") // huma adds it for RawBody
			op.RequestBody.Content[jsonType].Example = json.RawMessage(examples[op.OperationID])
		}
	}
	trips := spec.Paths["/v1/trips"].Post.RequestBody.Content[jsonType]
	trips.Examples = maps.Clone(troubles)
	trips.Examples["a trip"], trips.Example = &huma.Example{Summary: "A paid trip of three legs", Value: trips.Example}, nil
}
