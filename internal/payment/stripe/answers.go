package stripe

import (
	"cmp"
	"fmt"

	"github.com/go-json-experiment/json"
	sdk "github.com/stripe/stripe-go/v85"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
)

var intentVerdicts = map[sdk.PaymentIntentStatus]exchange.Verdict{
	sdk.PaymentIntentStatusRequiresPaymentMethod: exchange.SaysRejected, // it had one, which has failed
	sdk.PaymentIntentStatusRequiresCapture:       exchange.SaysHeld,
	sdk.PaymentIntentStatusSucceeded:             exchange.SaysConfirmed,
	sdk.PaymentIntentStatusCanceled:              exchange.SaysCancelled,
}

var refundVerdicts = map[sdk.RefundStatus]exchange.Verdict{
	sdk.RefundStatusSucceeded: exchange.SaysConfirmed, sdk.RefundStatusFailed: exchange.SaysRejected, sdk.RefundStatusCanceled: exchange.SaysRejected,
}

// action is what the customer's page hands to Stripe.js, or where it sends the customer.
type action struct {
	Type         string `json:"type"`
	ClientSecret string `json:"clientSecret"`
	URL          string `json:"url,omitempty"`
}

func answer(intent *sdk.PaymentIntent) (a payment.Answer) {
	if intent == nil {
		return a
	}
	a.Verdict, a.VendorID, a.Reference = cmp.Or(intentVerdicts[intent.Status], exchange.SaysPending), intent.ID, intent.ID
	switch {
	case a.Verdict == exchange.SaysRejected && intent.LastPaymentError != nil:
		a.DeclineCode = declineCode(intent.LastPaymentError)
	case a.Verdict == exchange.SaysConfirmed && intent.AmountReceived > 0 && intent.AmountReceived < intent.Amount:
		a.Answer = refused("only part of " + intent.ID + " captured, by someone else").Answer
	case intent.Status == sdk.PaymentIntentStatusRequiresAction:
		next := cmp.Or(intent.NextAction, &sdk.PaymentIntentNextAction{})
		redirect := cmp.Or(next.RedirectToURL, &sdk.PaymentIntentNextActionRedirectToURL{})
		a.Action, _ = json.Marshal(action{string(next.Type), intent.ClientSecret, redirect.URL}) // all of it was read from JSON
	}
	return a
}

func refundAnswer(refund *sdk.Refund) payment.Answer {
	a := payment.Answer{Reference: refund.ID}
	if a.Verdict = refundVerdicts[refund.Status]; a.Verdict == "" {
		a.Verdict = exchange.SaysPending
	}
	return a
}

func declineCode(e *sdk.Error) string {
	return cmp.Or(string(e.DeclineCode), string(e.Code), string(e.Type))
}

func declined(code string) payment.Answer {
	return payment.Answer{Answer: exchange.Answer{Verdict: exchange.SaysRejected}, DeclineCode: code}
}

func refused(problem string) payment.Answer {
	return payment.Answer{Answer: exchange.Answer{Verdict: exchange.SaysRefused, Problem: problem}}
}

// inStripeUnits converts from ISO 4217's minor units. Stripe counts two currencies in hundredths that ISO does not have,
// and one in whole units although ISO has hundredths.
func inStripeUnits(amount trip.Amount) (int64, error) {
	switch amount.Currency {
	case "ISK", "UGX":
		return amount.Amount * 100, nil
	case "MGA":
		if amount.Amount%100 != 0 {
			return 0, fmt.Errorf("%s has a fraction, and Stripe moves only whole ariary", amount)
		}
		return amount.Amount / 100, nil
	}
	return amount.Amount, nil
}
