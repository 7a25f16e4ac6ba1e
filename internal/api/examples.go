package api

import (
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"
)

// examples are the request bodies that /docs offers, by operation. Each works on the sandbox as it is; the changes and
// cancellations are for the trip that the first one books.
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
	"dropProduct":      `{"code": "AZ610"}`,
}

func addExamples(spec *huma.OpenAPI) {
	for _, path := range spec.Paths {
		if op := path.Post; op != nil && examples[op.OperationID] != "" {
			delete(op.RequestBody.Content, "application/octet-stream") // huma adds it for RawBody
			op.RequestBody.Content[jsonType].Example = json.RawMessage(examples[op.OperationID])
		}
	}
}
