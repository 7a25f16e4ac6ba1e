// Package stripe moves money through Stripe. A charge is a PaymentIntent that is captured by hand.
//
// An idempotency key replays the first answer, however stale, and is forgotten after a day. So it only guards against two
// requests at once. What is true is always read from the object itself, found by its id or by ours in its metadata.
package stripe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	sdk "github.com/stripe/stripe-go/v85"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// The keys of our metadata.
const (
	paymentKey = "tripapi_payment"
	refundKey  = "tripapi_refund"
)

const (
	// clockSlack allows for Stripe's clock being behind ours.
	clockSlack = 10 * time.Minute
	// searchLag is twice the longest that Stripe says its search takes to show an object.
	searchLag = 2 * time.Hour
	pageSize  = 100
)

// Provider is a payment.Provider.
type Provider struct {
	api     *sdk.Client
	secrets []string
}

// New returns a provider. The secrets sign its webhooks.
func New(vendor *remote.Vendor, secrets []string) (*Provider, error) {
	if strings.HasPrefix(vendor.Key(), "pk_") {
		return nil, errors.New("that is Stripe's publishable key; give the secret one")
	}
	return &Provider{newClient(vendor), secrets}, nil
}

// Check implements payment.Provider, as do the methods that follow.
func (p *Provider) Check(amount trip.Amount) error {
	if _, err := inStripeUnits(amount); err != nil {
		return trip.InvalidError{Field: "payment.amount", Cause: err.Error()}
	}
	return nil
}

func (p *Provider) Ping(ctx context.Context) error {
	return failure(p.api.V1PaymentIntents.List(ctx, &sdk.PaymentIntentListParams{ListParams: sdk.ListParams{Limit: new(int64(1))}}).Err())
}

func (p *Provider) Authorize(ctx context.Context, call payment.Call, amount trip.Amount, token trip.Token) (payment.Answer, error) {
	ctx = about(ctx, call)
	if call.Asked {
		if intent, err := p.find(ctx, call); err != nil || intent != nil {
			return answer(intent), err
		}
	}
	params, err := newIntent(call, amount, token)
	if err != nil {
		return declined("invalid_amount"), nil
	}
	intent, err := p.api.V1PaymentIntents.Create(ctx, params)
	if refusal := refusalIn(err); refusal != nil {
		return declined(declineCode(refusal)), nil
	} else if err != nil {
		return payment.Answer{}, failure(err)
	}
	return answer(intent), nil
}

// newIntent takes a token that is a payment method, a confirmation token, or a customer and their method with a slash between.
func newIntent(call payment.Call, amount trip.Amount, token trip.Token) (*sdk.PaymentIntentCreateParams, error) {
	units, err := inStripeUnits(amount)
	params := &sdk.PaymentIntentCreateParams{
		Params: sdk.Params{IdempotencyKey: &call.PaymentID},
		Amount: &units, Currency: new(strings.ToLower(amount.Currency)), CaptureMethod: new("manual"), Confirm: new(true),
		Description: new("Trip " + call.TripID), Metadata: map[string]string{paymentKey: call.PaymentID},
		// There is no page here to come back to. 3-D Secure needs none, since Stripe.js shows it in place.
		AutomaticPaymentMethods: &sdk.PaymentIntentCreateAutomaticPaymentMethodsParams{Enabled: new(true), AllowRedirects: new("never")},
	}
	switch customer, method, saved := strings.Cut(string(token), "/"); {
	case saved:
		params.Customer, params.PaymentMethod = &customer, &method
	case strings.HasPrefix(string(token), "ctoken_"):
		params.ConfirmationToken = new(string(token))
	default:
		params.PaymentMethod = new(string(token))
	}
	return params, err
}

// Capture needs no key of ours, because an intent can be captured only once. Nor does Void.
func (p *Provider) Capture(ctx context.Context, call payment.Call) (payment.Answer, error) {
	ctx = about(ctx, call)
	intent, err := p.api.V1PaymentIntents.Capture(ctx, call.VendorID, nil)
	refusal := refusalIn(err)
	if refusal != nil {
		intent, err = p.api.V1PaymentIntents.Retrieve(ctx, call.VendorID, nil)
	}
	if refusalIn(err) != nil {
		return refused(failure(err).Error()), nil
	} else if err != nil {
		return payment.Answer{}, failure(err)
	}
	a := answer(intent)
	switch {
	case a.Verdict == exchange.SaysHeld && refusal == nil:
		a.Verdict = exchange.SaysPending
	case a.Verdict == exchange.SaysHeld, a.Verdict == exchange.SaysRejected, a.Verdict == exchange.SaysCancelled:
		a.Verdict = exchange.SaysDenied
	}
	return a, nil
}

func (p *Provider) Void(ctx context.Context, call payment.Call) (payment.Answer, error) {
	ctx = about(ctx, call)
	intent, err := p.find(ctx, call)
	switch {
	case err != nil:
		return payment.Answer{}, err
	case intent == nil:
		return payment.Answer{Answer: exchange.Answer{Verdict: exchange.SaysNotFound, Problem: "no such PaymentIntent"}}, nil
	case intent.Status == sdk.PaymentIntentStatusSucceeded:
		a := answer(intent)
		a.Answer = refused("a refusal: " + intent.ID + " has been captured").Answer
		return a, nil
	case intent.Status == sdk.PaymentIntentStatusCanceled:
		return answer(intent), nil
	}
	cancelled, err := p.api.V1PaymentIntents.Cancel(ctx, intent.ID, nil)
	if err != nil || cancelled.Status != sdk.PaymentIntentStatusCanceled {
		return payment.Answer{VendorID: intent.ID}, cmp.Or(failure(err), errors.New("the PaymentIntent is not yet cancelled"))
	}
	return answer(cancelled), nil
}

// Refund always looks first, so that it is safe after the key is forgotten, and after a restore from a backup.
func (p *Provider) Refund(ctx context.Context, call payment.Call, refundID string, amount trip.Amount) (payment.Answer, error) {
	ctx = about(ctx, call)
	units, err := inStripeUnits(amount)
	if err != nil {
		return refused("a refusal: " + err.Error()), nil
	}
	if call.VendorID == "" { // a person has said that it was captured
		intent, err := p.find(ctx, call)
		if err != nil || intent == nil {
			return refused("no such PaymentIntent"), err
		}
		call.VendorID = intent.ID
	}
	earlier := p.api.V1Refunds.List(ctx, &sdk.RefundListParams{ListParams: wholePages(), PaymentIntent: &call.VendorID})
	refund, err := first(earlier.All(ctx), func(r *sdk.Refund) bool { return r.Metadata[refundKey] == refundID })
	if err == nil && refund == nil {
		refund, err = p.newRefund(ctx, call, refundID, units)
	}
	if refusalIn(err) != nil {
		return refused(failure(err).Error()), nil
	} else if err != nil {
		return payment.Answer{}, failure(err)
	}
	return refundAnswer(refund), nil
}

// newRefund goes on to the next key for as long as Stripe only replays a refusal, whose cause a person may have cured.
// Every attempt goes through the same keys, so two at once would still meet on one.
func (p *Provider) newRefund(ctx context.Context, call payment.Call, refundID string, units int64) (*sdk.Refund, error) {
	const mostRefusals = 20
	for key, refusals := refundID, 1; ; key, refusals = fmt.Sprint(refundID, ".", refusals), refusals+1 {
		refund, err := p.api.V1Refunds.Create(ctx, &sdk.RefundCreateParams{
			Params: sdk.Params{IdempotencyKey: &key}, PaymentIntent: &call.VendorID, Amount: &units,
			Metadata: map[string]string{paymentKey: call.PaymentID, refundKey: refundID},
		})
		if refusal := refusalIn(err); refusal == nil || refusal.LastResponse.Header.Get("Idempotent-Replayed") != "true" || refusals == mostRefusals {
			return refund, err
		}
	}
}

// find returns the charge's intent, or nil if there is none. Without its id, a list has the recent ones and a search the rest.
func (p *Provider) find(ctx context.Context, call payment.Call) (*sdk.PaymentIntent, error) {
	if call.VendorID != "" {
		intent, err := p.api.V1PaymentIntents.Retrieve(ctx, call.VendorID, nil)
		return intent, failure(err)
	}
	ours := func(intent *sdk.PaymentIntent) bool { return intent.Metadata[paymentKey] == call.PaymentID }
	since, searchable := call.Since.Add(-clockSlack), time.Now().Add(-searchLag)
	if since.Before(searchable) {
		query := sdk.SearchParams{Query: fmt.Sprintf("metadata['%s']:'%s'", paymentKey, call.PaymentID)}
		if intent, err := first(p.api.V1PaymentIntents.Search(ctx, &sdk.PaymentIntentSearchParams{SearchParams: query}).All(ctx), ours); err != nil {
			return nil, failure(err)
		} else if intent != nil {
			call.VendorID = intent.ID
			return p.find(ctx, call) // what a search shows may be stale
		}
		since = searchable
	}
	recent := &sdk.PaymentIntentListParams{ListParams: wholePages(), CreatedRange: &sdk.RangeQueryParams{GreaterThanOrEqual: since.Unix()}}
	intent, err := first(p.api.V1PaymentIntents.List(ctx, recent).All(ctx), ours)
	return intent, failure(err)
}

func wholePages() sdk.ListParams { return sdk.ListParams{Limit: new(int64(pageSize))} }

func first[T any](all sdk.Seq2[*T, error], matches func(*T) bool) (*T, error) {
	for item, err := range all {
		if err != nil || matches(item) {
			return item, err
		}
	}
	return nil, nil
}

// refusalIn returns the error if Stripe has said no to this very request, and so has done nothing.
func refusalIn(err error) *sdk.Error {
	e, ok := errors.AsType[*sdk.Error](err)
	if !ok || e.Type == sdk.ErrorTypeIdempotency || e.Code == sdk.ErrorCodeLockTimeout || e.Code == sdk.ErrorCodeRateLimit {
		return nil
	}
	if status := e.HTTPStatusCode; status == http.StatusBadRequest || status == http.StatusPaymentRequired || status == http.StatusNotFound {
		return e
	}
	return nil
}
