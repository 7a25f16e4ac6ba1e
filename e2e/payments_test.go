package e2e

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

func captureUnknown(u user, token string) view.Trip {
	u.on("payment", "capture", func(_ ledger.Call, act func() ledger.Reply) ledger.Reply {
		act()
		return ledger.Reply{Code: 502}
	})
	got := u.begin(order("F", "FEE", paidWith(token)))
	u.called(got.ID+"-p", "capture", 2)
	return got
}

func TestAnUnknownCaptureOutlastsTheDeadlineAndThenConfirms(t *testing.T) {
	u := alone(t, "--attention-after=100ms")
	got := u.flagged(u.expire(captureUnknown(u, "card")))
	assert.Equal(t, trip.Pending, got.Status)
	assert.Zero(t, u.suppliers.Count(got.Flight.BookingID, "DELETE"))
	u.suppliers.Intercept(nil)
	assert.False(t, u.becomes(got, trip.Confirmed, "").NeedsAttention)
}

func TestACancellationInMidCaptureIsRefundedOrVoidedAndNeverConfirmed(t *testing.T) {
	u := alone(t)
	for token, want := range map[string]view.PaymentStatus{"card": view.Refunded, "nocapture": view.Voided} {
		got := captureUnknown(u, token)
		u.cancel(got)
		u.called(got.Hotel.BookingID, "DELETE", 1)
		assert.Zero(t, u.suppliers.Count(got.ID+"-p", "DELETE"))
		u.suppliers.Intercept(nil)
		assert.Equal(t, want, u.becomes(got, trip.Aborted, trip.CustomerCancelled).Payment.Status)
		assert.NotContains(t, u.history(got), "command ConfirmTrip")
	}
	u.balanced()
}

func TestARefusedCaptureOrRefundIsFlaggedAtOnce(t *testing.T) {
	u := alone(t)
	for _, code := range []int{400, 402, 404, 409, 422} {
		u.on("payment", "capture", answering(ledger.Reply{Code: code}))
		got := u.flagged(u.begin(order("F", "H", paid)))
		u.on("payment", "refund", answering(ledger.Reply{Code: code}))
		u.admin(202, got, "retry", "")
		u.cancel(u.becomes(got, trip.Confirmed, ""))
		assert.Equal(t, view.Refunding, u.flagged(got).Payment.Status)
		u.admin(422, got, "resolve", `{"leg":"payment"}`)
		u.admin(202, got, "resolve", `{"leg":"payment","outcome":"refunded","note":"by bank transfer"}`)
		assert.EqualValues(t, 45000, u.becomes(got, trip.Cancelled, trip.CustomerCancelled).Payment.Refunded)
		assert.Equal(t, 1, u.suppliers.Count(got.ID+"-p", "refund"))
	}
}

func TestAPersonSaysWhatBecameOfARefusedCapture(t *testing.T) {
	u := alone(t)
	u.on("payment", "capture", answering(ledger.Refusal))
	for outcome, want := range map[view.PaymentStatus]trip.Status{view.Captured: trip.Confirmed, view.Voided: trip.Aborted, view.Refunded: trip.Aborted} {
		got := u.flagged(u.begin(order("F", "H", paid)))
		u.admin(202, got, "resolve", `{"leg":"payment","outcome":"`+string(outcome)+`"}`)
		got = u.until(got, "it settles", func(t view.Trip) bool { return t.Status.Settled() })
		assert.Equal(t, want, got.Status)
		assert.Equal(t, outcome, got.Payment.Status)
	}
}

func TestARefundCutShortByACrashIsRepeatedWithTheSameIDAndAmount(t *testing.T) {
	u := alone(t)
	got := u.book(order("F", "H", paid))
	u.on("payment", "refund", actingSilently)
	u.cancel(got)
	u.called(got.ID+"-p", "refund", 1)
	u.suppliers.Intercept(nil)
	u.crash()
	u.balanced()
	assert.Equal(t, 2, u.suppliers.Count(got.ID+"-p", "refund"))
}

func TestAnOperatorsFeeCountsAndARefundOfZeroSendsNothing(t *testing.T) {
	u := alone(t)
	got := u.book(order("FEE", "STUCK", paid))
	u.cancel(got)
	u.admin(202, u.flagged(got), "resolve", `{"leg":"hotel","fee":44000}`)
	assert.Zero(t, u.becomes(got, trip.Cancelled, trip.CustomerCancelled).Payment.Refunded)
	assert.Zero(t, u.suppliers.Count(got.ID+"-p", "refund"))
}

func TestAnAuthorizationThatLandsAfterItsVoidIsVoided(t *testing.T) {
	u := alone(t, "--recheck-for=1h")
	delayed := make(chan func() ledger.Reply, 1)
	u.on("payment", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if call.Nth == 1 {
			delayed <- act
		}
		return ledger.Reply{}
	})
	got := u.begin(order("F", "H", paid))
	land := <-delayed
	u.cancel(got)
	u.becomes(got, trip.Aborted, trip.CustomerCancelled)
	land()
	u.balanced()
	assert.Equal(t, "voided", u.suppliers.Payment(got.ID+"-p").Status)
}

func TestTheTokenIsInNoAnswerOrLogAndIsErased(t *testing.T) {
	u := alone(t, "--log-level=debug")
	u.on("payment", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if call.Nth == 1 {
			time.Sleep(5 * time.Millisecond)
			return ledger.Reply{Code: 500, Body: `{"reason":"cannot use tok_s3cret"}`}
		}
		return act()
	})
	u.many(200, order("F", "H", paid))
	shown := strings.Join(u.history(u.balanced()[0]), "") + u.expect(200, "GET", "/v1/trips", "").body +
		u.expect(400, "POST", "/v1/trips", order("F", "H", paid)+"}").body +
		u.expect(422, "POST", "/v1/trips", `{`+paid+`}`).body
	assert.NotContains(t, shown, "s3cret")
	u.stop()
	file, err := os.ReadFile(u.db)
	require.NoError(t, err)
	assert.Zero(t, strings.Count(string(file), "tok_s3cret"))
}

func TestARefundThatWillNeverBeMadeCanBeGivenUp(t *testing.T) {
	u := alone(t)
	u.on("payment", "refund", answering(ledger.Reply{Code: 409}))
	got := u.book(order("F", "H", paid))
	u.cancel(got)
	u.admin(409, u.flagged(got), "resolve", `{"leg":"payment","outcome":"captured"}`)
	u.admin(409, got, "resolve", `{"leg":"payment","outcome":"voided"}`)
	u.admin(202, got, "resolve", `{"leg":"payment","outcome":"kept","note":"charged back"}`)
	got = u.becomes(got, trip.Cancelled, trip.CustomerCancelled)
	assert.Equal(t, view.Payment{Amount: 45000, Currency: "EUR", Status: view.Captured}, got.Payment)
	assert.False(t, got.NeedsAttention)
	assert.Equal(t, 1, u.suppliers.Count(got.ID+"-p", "refund"))
}

func TestAFeeCountsAfterARefusalThatTheSupplierTakesBackAndWhenWrittenAsAFloat(t *testing.T) {
	u := alone(t)
	got := u.book(order("F", "STUCK", strings.Replace(paid, "45000", "45000.0", 1)))
	u.cancel(got)
	u.flagged(got)
	u.on("hotel", "DELETE", answering(ledger.Reply{Code: 200, Body: `{"status":"cancelled","fee":5000.00}`}))
	u.hotelSays("cancelled", got)
	assert.EqualValues(t, 40000, u.becomes(got, trip.Cancelled, trip.CustomerCancelled).Payment.Refunded)
}
