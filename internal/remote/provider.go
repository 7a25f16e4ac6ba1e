package remote

import (
	"context"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Provider is a payment.Provider that speaks the protocol in docs/protocol.md.
// Whatever answer that does not name is an unknown outcome. No problem quotes a body, which may echo the token.
type Provider struct{ *Client }

// meanings says what each status in a 200, and each other code, means in answer to one call.
type meanings struct {
	statuses map[string]exchange.Verdict
	codes    map[int]exchange.Verdict
}

var (
	refusals = map[int]exchange.Verdict{
		http.StatusBadRequest: exchange.SaysRefused, http.StatusPaymentRequired: exchange.SaysRefused, http.StatusNotFound: exchange.SaysRefused,
		http.StatusConflict: exchange.SaysRefused, http.StatusUnprocessableEntity: exchange.SaysRefused,
	}
	ofAuthorize = meanings{
		map[string]exchange.Verdict{"authorized": exchange.SaysHeld, "declined": exchange.SaysRejected, "requires_action": exchange.SaysPending},
		map[int]exchange.Verdict{
			http.StatusBadRequest: exchange.SaysRejected, http.StatusPaymentRequired: exchange.SaysRejected, http.StatusUnprocessableEntity: exchange.SaysRejected,
		},
	}
	ofCapture = meanings{map[string]exchange.Verdict{"captured": exchange.SaysConfirmed, "declined": exchange.SaysDenied}, refusals}
	ofVoid    = meanings{
		map[string]exchange.Verdict{"voided": exchange.SaysCancelled},
		map[int]exchange.Verdict{http.StatusNotFound: exchange.SaysNotFound, http.StatusConflict: exchange.SaysRefused},
	}
	ofRefund = meanings{map[string]exchange.Verdict{"refunded": exchange.SaysConfirmed, "refund_failed": exchange.SaysRejected}, refusals}
)

type paymentRequest struct {
	TripID   string     `json:"tripId,omitempty"`
	Amount   int64      `json:"amount"`
	Currency string     `json:"currency,omitempty"`
	Token    trip.Token `json:"token,omitempty"`
}

type paymentBody struct {
	Status string `json:"status"`
	PaymentFacts
	Action jsontext.Value `json:"action"`
}

// PaymentFacts is what the provider may add to an answer or a callback. Each is left out unless it is short text.
type PaymentFacts struct {
	Reference   jsontext.Value `json:"reference,omitzero" doc:"The provider's own id."`
	DeclineCode jsontext.Value `json:"declineCode,omitzero"`
}

func (f PaymentFacts) answer(verdict exchange.Verdict) payment.Answer {
	return payment.Answer{Answer: exchange.Answer{Verdict: verdict}, Reference: readText(f.Reference), DeclineCode: readText(f.DeclineCode)}
}

func readText(value jsontext.Value) (text string) {
	if !given(value) || json.Unmarshal(value, &text) != nil || checkReference(text) != nil {
		return ""
	}
	return text
}

// call sends a request whose path is below the payment's.
func (p Provider) call(ctx context.Context, call payment.Call, request Request, m meanings) (payment.Answer, error) {
	request.Path, request.About = "/payments/"+call.PaymentID+request.Path, call.TripID
	return Call(ctx, p.Client, request, m.read)
}

// Check implements payment.Provider, as do the methods that follow.
func (Provider) Check(trip.Amount) error { return nil }

func (p Provider) Ping(ctx context.Context) error {
	return p.ping(ctx, Request{Method: http.MethodDelete, Path: "/payments/" + unusedID})
}

func (p Provider) Authorize(ctx context.Context, call payment.Call, amount trip.Amount, token trip.Token) (payment.Answer, error) {
	return p.put(ctx, call, "", paymentRequest{call.TripID, amount.Amount, amount.Currency, token}, ofAuthorize)
}

func (p Provider) Capture(ctx context.Context, call payment.Call) (payment.Answer, error) {
	return p.call(ctx, call, Request{Method: http.MethodPost, Path: "/capture"}, ofCapture)
}

func (p Provider) Void(ctx context.Context, call payment.Call) (payment.Answer, error) {
	return p.call(ctx, call, Request{Method: http.MethodDelete}, ofVoid)
}

func (p Provider) Refund(ctx context.Context, call payment.Call, refundID string, amount trip.Amount) (payment.Answer, error) {
	return p.put(ctx, call, "/refunds/"+refundID, paymentRequest{Amount: amount.Amount}, ofRefund)
}

func (p Provider) put(ctx context.Context, call payment.Call, path string, request paymentRequest, m meanings) (payment.Answer, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return payment.Answer{}, exchange.Unknown{Cause: "the request cannot be encoded"}
	}
	return p.call(ctx, call, Request{Method: http.MethodPut, Path: path, Body: body}, m)
}

func (m meanings) read(reply Reply) (payment.Answer, error) {
	body := Decode[paymentBody](reply)
	verdict := m.codes[reply.Code]
	switch {
	case reply.Code == http.StatusAccepted, reply.Code == http.StatusOK && body.Status == "pending":
		verdict = exchange.SaysPending
	case reply.Code == http.StatusOK:
		verdict = m.statuses[body.Status]
	}
	if verdict == "" {
		return payment.Answer{}, reply.unknown(reply.Problem())
	}
	a := body.answer(verdict)
	if a.RetryAfter = reply.RetryAfter; verdict == exchange.SaysRefused || verdict == exchange.SaysNotFound {
		a.Problem, a.Reference = reply.Problem(), ""
	}
	if body.Status == "requires_action" && verdict == exchange.SaysPending {
		if a.Action, _ = readAnything(body.Action); !given(body.Action) || a.Action == nil {
			return payment.Answer{}, reply.unknown("requires_action with no action, or one that is too large")
		}
	}
	return a, nil
}
