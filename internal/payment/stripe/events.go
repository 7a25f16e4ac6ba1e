package stripe

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/remote"
)

var errNoEvent = fmt.Errorf("%w: expected one of Stripe's events", remote.ErrBadCallback)

// ReadEvent verifies a webhook, and reads it. It takes any API version, since the few fields that it needs are in all.
func (p *Provider) ReadEvent(ctx context.Context, header http.Header, body []byte) (payment.Callback, error) {
	signedWith := func(secret string) bool {
		return sdk.ValidatePayload(body, header.Get("Stripe-Signature"), secret, sdk.WithTolerance(5*time.Minute)) == nil
	}
	if !slices.ContainsFunc(p.secrets, signedWith) {
		return payment.Callback{}, remote.ErrUnsigned
	}
	var event sdk.Event
	if json.Unmarshal(body, &event) != nil {
		return payment.Callback{}, errNoEvent
	}
	return p.read(ctx, &event)
}

// LateEvents hands hear each dispute and failed refund since a time. Stripe keeps them for 30 days.
func (p *Provider) LateEvents(ctx context.Context, since time.Time, hear func(context.Context, payment.Callback) error) error {
	params := &sdk.EventListParams{ListParams: wholePages(), Types: []*string{new(string(sdk.EventTypeRefundFailed)), new(string(sdk.EventTypeChargeDisputeCreated))}}
	if !since.IsZero() {
		params.CreatedRange = &sdk.RangeQueryParams{GreaterThanOrEqual: since.Add(-clockSlack).Unix()}
	}
	var failures error // one event that cannot be stored must not hide the others
	for event, err := range p.api.V1Events.List(ctx, params).All(ctx) {
		if err != nil {
			return failure(err)
		}
		callback, err := p.read(ctx, event)
		failures = cmp.Or(failures, err, hear(ctx, callback))
	}
	return failures
}

var chargeEvents = map[sdk.EventType]exchange.Verdict{
	sdk.EventTypePaymentIntentAmountCapturableUpdated: exchange.SaysHeld,
	sdk.EventTypePaymentIntentPaymentFailed:           exchange.SaysRejected,
	sdk.EventTypePaymentIntentCanceled:                exchange.SaysCancelled,
}

// read returns the zero value for an event that is about none of our payments, or of no interest.
func (p *Provider) read(ctx context.Context, event *sdk.Event) (payment.Callback, error) {
	if event.ID == "" || event.Data == nil {
		return payment.Callback{}, errNoEvent
	}
	switch event.Type {
	case sdk.EventTypeRefundUpdated, sdk.EventTypeRefundFailed:
		return readRefund(event)
	case sdk.EventTypeChargeDisputeCreated:
		return p.readThroughIntent(ctx, event, "")
	case sdk.EventTypeChargeExpired:
		return p.readThroughIntent(ctx, event, exchange.SaysCancelled)
	}
	var intent sdk.PaymentIntent
	if verdict := chargeEvents[event.Type]; verdict == "" {
		return payment.Callback{}, nil
	} else if json.Unmarshal(event.Data.Raw, &intent) != nil {
		return payment.Callback{}, errNoEvent
	} else if a := answer(&intent); a.Verdict == verdict { // the capturable amount is also updated when it falls to nothing
		return payment.Callback{ID: event.ID, PaymentID: intent.Metadata[paymentKey], Answer: a}, nil
	}
	return payment.Callback{}, nil
}

func readRefund(event *sdk.Event) (payment.Callback, error) {
	var refund sdk.Refund
	if json.Unmarshal(event.Data.Raw, &refund) != nil {
		return payment.Callback{}, errNoEvent
	}
	a := refundAnswer(&refund)
	if a.Verdict == exchange.SaysPending || refund.Metadata[refundKey] == "" {
		return payment.Callback{}, nil
	}
	return payment.Callback{ID: event.ID, PaymentID: refund.Metadata[paymentKey], RefundID: refund.Metadata[refundKey], Answer: a}, nil
}

// readThroughIntent is for an object that names its intent, but need not have our metadata.
func (p *Provider) readThroughIntent(ctx context.Context, event *sdk.Event, verdict exchange.Verdict) (payment.Callback, error) {
	var object struct {
		Intent string `json:"payment_intent"`
	}
	if json.Unmarshal(event.Data.Raw, &object) != nil {
		return payment.Callback{}, errNoEvent
	} else if object.Intent == "" {
		return payment.Callback{}, nil
	}
	intent, err := p.api.V1PaymentIntents.Retrieve(ctx, object.Intent, nil)
	if err != nil {
		return payment.Callback{}, remote.Harmless(failure(err))
	}
	return payment.Callback{ID: event.ID, PaymentID: intent.Metadata[paymentKey], Answer: payment.Answer{Answer: exchange.Answer{Verdict: verdict}}}, nil
}
