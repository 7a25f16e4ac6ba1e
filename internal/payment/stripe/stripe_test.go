package stripe_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/payment/stripe"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/vendors"
	"github.com/tripsaga/tripsaga/internal/trip"
)

var euros = trip.Amount{Amount: 45000, Currency: "EUR"}

type account struct {
	*stripe.Provider
	*vendors.Stripe
	t *testing.T
}

func open(t *testing.T) account {
	standIn := vendors.NewStripe(t)
	provider, err := stripe.New(standIn.Dial(t, "", nil), nil)
	require.NoError(t, err)
	return account{provider, standIn, t}
}

// gives checks what a call returned, and returns its answer.
func (a account) gives(verdict exchange.Verdict) func(payment.Answer, error) payment.Answer {
	return func(answer payment.Answer, err error) payment.Answer {
		a.t.Helper()
		require.NoError(a.t, err)
		require.Equal(a.t, verdict, answer.Verdict)
		return answer
	}
}

func (a account) captured(id string, amount trip.Amount) payment.Call {
	call := payment.Call{TripID: "T", PaymentID: id, Since: time.Now()}
	call.VendorID = a.gives(exchange.SaysHeld)(a.Authorize(a.t.Context(), call, amount, "pm_card")).VendorID
	a.gives(exchange.SaysConfirmed)(a.Capture(a.t.Context(), call))
	return call
}

func TestStripeMockTakesEveryRequest(t *testing.T) {
	mock, a, ctx := testkit.Variable(t, "TEST_STRIPE_MOCK_URL"), open(t), t.Context()
	call := a.captured("T-p", euros)
	a.gives(exchange.SaysConfirmed)(a.Refund(ctx, call, "T-r", euros))
	a.gives(exchange.SaysRefused)(a.Void(ctx, call))
	saved := payment.Call{PaymentID: "T-q", Earlier: exchange.Earlier{Asked: true}}
	a.gives(exchange.SaysHeld)(a.Authorize(ctx, saved, euros, "cus_1/pm_card"))
	a.gives(exchange.SaysCancelled)(a.Void(ctx, saved))
	a.gives(exchange.SaysRejected)(a.Authorize(ctx, payment.Call{PaymentID: "T-s"}, euros, "ctoken_1")) // the stand-in wants a method
	require.NoError(t, a.Ping(ctx))
	require.NoError(t, a.LateEvents(ctx, time.Now(), func(context.Context, payment.Callback) error { return nil }))

	routes := map[string]bool{}
	for _, sent := range a.Log("") {
		again, err := http.NewRequestWithContext(ctx, sent.Method, mock+sent.URL.RequestURI(), bytes.NewReader(sent.Call.Body))
		require.NoError(t, err)
		again.Header, routes[sent.Pattern] = sent.Header.Clone(), true
		again.Header.Set("Authorization", "Bearer sk_test_123")
		response, err := http.DefaultClient.Do(again)
		require.NoError(t, err)
		said, err := io.ReadAll(response.Body)
		require.NoError(t, errors.Join(err, response.Body.Close()))
		assert.Equal(t, http.StatusOK, response.StatusCode, "%s %s: %.300s", sent.URL, sent.Call.Body, said)
	}
	assert.Len(t, routes, 9, "not every route of the stand-in was used")
}

func TestNothingIsMadeTwiceOnceStripeHasForgottenItsKeys(t *testing.T) {
	for _, age := range []time.Duration{0, 90 * time.Minute, 30 * time.Hour} {
		a, ctx := open(t), t.Context()
		call := payment.Call{PaymentID: "T-p", Since: time.Now().Add(-age)}
		a.Once("POST /v1/payment_intents", vendors.After(vendors.Reply{}))
		_, err := a.Authorize(ctx, call, euros, "pm_card")
		require.ErrorAs(t, err, new(exchange.Unknown))
		a.Set("pi_1", "created", call.Since.Unix())
		for i := range 30 { // they push it off the first page
			a.captured(fmt.Sprint("other-", i), euros)
		}

		a.ForgetKeys()
		call.Asked = true
		call.VendorID = a.gives(exchange.SaysHeld)(a.Authorize(ctx, call, euros, "pm_card")).VendorID
		assert.Equal(t, "pi_1", call.VendorID, age)
		for range 2 {
			a.gives(exchange.SaysConfirmed)(a.Capture(ctx, call))
			a.gives(exchange.SaysConfirmed)(a.Refund(ctx, call, "T-r", trip.Amount{Amount: 100, Currency: "EUR"}))
			a.ForgetKeys()
		}
		assert.Len(t, a.Refunds(), 1)
	}
}

func TestAmountsAreInStripesOwnUnits(t *testing.T) {
	for currency, want := range map[string]string{"EUR": "45000", "JPY": "45000", "KWD": "45000", "HUF": "45000", "ISK": "4500000", "UGX": "4500000", "MGA": "450"} {
		a, amount := open(t), trip.Amount{Amount: 45000, Currency: currency}
		a.gives(exchange.SaysConfirmed)(a.Refund(t.Context(), a.captured("T-p", amount), "T-r", amount))
		assert.Equal(t, want, fmt.Sprint(a.Intents()[0]["amount"]), currency)
		assert.Equal(t, want, fmt.Sprint(a.Refunds()[0]["amount"]), currency)
	}
	a, fraction := open(t), trip.Amount{Amount: 45050, Currency: "MGA"}
	assert.ErrorAs(t, a.Check(fraction), new(trip.InvalidError))
	a.gives(exchange.SaysRefused)(a.Refund(t.Context(), payment.Call{VendorID: "pi_1"}, "T-r", fraction))
}

func TestWhatOthersHaveDoneToAnIntentIsSeen(t *testing.T) {
	a, ctx := open(t), t.Context()
	call := a.captured("T-p", euros)
	a.gives(exchange.SaysRefused)(a.Void(ctx, call))
	assert.NotContains(t, a.gives(exchange.SaysRefused)(a.Refund(ctx, call, "T-r", trip.Amount{Amount: 45001, Currency: "EUR"})).Problem, "s3cret")
	a.Set("pi_1", "amount_received", int64(45001)) // which cures that refusal
	a.gives(exchange.SaysConfirmed)(a.Refund(ctx, call, "T-r", trip.Amount{Amount: 45001, Currency: "EUR"}))
	a.Set("pi_1", "amount_received", 100)
	a.gives(exchange.SaysRefused)(a.Capture(ctx, call))
	a.Set("pi_1", "status", "canceled")
	a.gives(exchange.SaysDenied)(a.Capture(ctx, call))
	a.gives(exchange.SaysCancelled)(a.Void(ctx, call))
}
