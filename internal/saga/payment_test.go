package saga

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

func capturing(t *testing.T) *sagatest.Fixture[TripSaga] {
	t.Helper()
	return given(t, created(withPayment), authorized, flightBooked, hotelBooked)
}

func TestMoneyIsAuthorizedBeforeTheLegsAndCapturedAfter(t *testing.T) {
	given(t).When(created(withPayment)).Then(authorize, trip.Update(pending(waiting, waiting).money(trip.Authorizing))).
		When(authorized).Then(bookFlight, bookHotel, trip.Update(pending(requested, requested).money(trip.Authorized))).
		Given(flightBooked).
		When(hotelBooked).Then(capture, trip.Update(pending(booked, booked).money(trip.Capturing))).
		When(captured).Then(trip.Confirm(confirmed(booked, booked).money(trip.Captured)))
}

func TestADeclinedPaymentBooksNothing(t *testing.T) {
	given(t, created(withPayment)).
		When(payment.Declined{Ref: nth(1)}).Then(trip.Abort(shown(trip.Aborted, trip.PaymentDeclined, waiting, waiting).money(trip.Declined)))
}

func TestADeclineAfterAnUnansweredCallIsStillVoided(t *testing.T) {
	given(t, created(withPayment)).
		When(payment.Declined{Ref: nth(1), InDoubt: true}).
		Then(void, trip.Update(shown(trip.Aborting, trip.PaymentDeclined, waiting, waiting).money(trip.Voiding))).
		When(voided).Then(trip.Abort(shown(trip.Aborted, trip.PaymentDeclined, waiting, waiting).money(trip.Declined)))
}

func TestAnAuthorizationThatNeverAnswersIsVoidedAtTheDeadline(t *testing.T) {
	given(t, created(withPayment)).
		WhenTimePasses(bookingTimeout).Then(void, trip.Update(shown(trip.Aborting, trip.Timeout, waiting, waiting).money(trip.Voiding))).
		When(authorized).ThenNothing()
}

func TestAFailedLegVoidsTheAuthorization(t *testing.T) {
	given(t, created(withPayment), authorized).
		When(hotelRejected).
		Then(cancelFlight, void, trip.Update(shown(trip.Aborting, "hotel_rejected", cancelling, rejected).money(trip.Voiding))).
		Given(flightCancelled).
		When(voided).Then(trip.Abort(shown(trip.Aborted, "hotel_rejected", cancelled, rejected).money(trip.Voided)))
}

func TestWhileTheCaptureIsUnknownTheDeadlineOnlyLeadsToAFlag(t *testing.T) {
	capturing(t).
		WhenTimePasses(bookingTimeout).ThenNothing().
		WhenTimePasses(attentionAfter).
		Then(trip.Flag(pending(booked, booked).money(trip.Capturing).flagged("the trip has been pending for too long"))).
		When(captured).Then(trip.Confirm(confirmed(booked, booked).money(trip.Captured)))
}

func TestADeclinedCaptureReleasesEverything(t *testing.T) {
	capturing(t).When(payment.CaptureDeclined{Ref: nth(2)}).
		Then(cancelHotel, cancelFlight, void, trip.Update(shown(trip.Aborting, trip.PaymentDeclined, cancelling, cancelling).money(trip.Voiding)))
}

func TestACancellationDuringACaptureThatSucceedsIsRefundedAndNeverConfirmed(t *testing.T) {
	capturing(t).When(customerCancels).
		Then(cancelHotel, cancelFlight, trip.Update(shown(trip.Aborting, trip.CustomerCancelled, cancelling, cancelling).money(trip.Capturing))).
		Given(flightCancelled, hotelCancelled).
		When(captured).Then(refund(45000), trip.Update(shown(trip.Aborting, trip.CustomerCancelled, cancelled, cancelled).money(trip.Refunding))).
		When(refunded(45000)).Then(trip.Abort(shown(trip.Aborted, trip.CustomerCancelled, cancelled, cancelled).refunded(45000)))
}

func TestACancellationDuringACaptureThatFailsIsVoided(t *testing.T) {
	capturing(t).Given(customerCancels).
		When(payment.CaptureDeclined{Ref: nth(2)}).
		Then(void, trip.Update(shown(trip.Aborting, trip.CustomerCancelled, cancelling, cancelling).money(trip.Voiding)))
}

func TestACustomerWhoCancelsGetsTheAmountLessTheFeesOnceAllAreKnown(t *testing.T) {
	flightFee := flight.Cancelled{Ref: nth(2), Fee: 5000}
	capturing(t).Given(captured, customerCancels).
		When(flightFee).Then(trip.Update(shown(trip.Cancelling, trip.CustomerCancelled, cancelled, cancelling).money(trip.Captured))).
		When(flightFee).ThenNothing().
		When(hotel.Cancelled{Ref: nth(2), Fee: 1500}).
		Then(refund(38500), trip.Update(shown(trip.Cancelling, trip.CustomerCancelled, cancelled, cancelled).money(trip.Refunding)))
}

func TestARefundOfZeroSendsNothing(t *testing.T) {
	capturing(t).Given(captured, customerCancels, hotelCancelled).
		When(flight.Cancelled{Ref: nth(2), Fee: 99000}).
		Then(trip.Cancel(shown(trip.Cancelled, trip.CustomerCancelled, cancelled, cancelled).money(trip.Captured)))
}

func TestWhenASupplierCancelsEverythingIsRefundedAtOnce(t *testing.T) {
	capturing(t).Given(captured).
		When(flight.Cancelled{Ref: nth(2), Fee: 5000}).
		Then(cancelHotel, refund(45000), trip.Update(shown(trip.Cancelling, "flight_cancelled", cancelled, cancelling).money(trip.Refunding)))
}

func TestARefusedCaptureIsFlaggedUntilAPersonSaysWhereTheMoneyIs(t *testing.T) {
	capturing(t).
		When(payment.Refused{Ref: nth(2), Problem: "409"}).Then(trip.Flag(pending(booked, booked).money(trip.Capturing).flagged("payment: 409"))).
		When(trip.RetryRequested{TripID: id}).Then(flight.Retry{TripID: id}, hotel.Retry{TripID: id}, payment.Retry{TripID: id}).
		When(trip.Resolved{TripID: id, Resolution: trip.Resolution{Part: trip.PaymentPart, Outcome: trip.Voided}}).
		Then(payment.Resolve{TripID: id, Outcome: "voided"}).
		When(voided).
		Then(cancelHotel, cancelFlight, trip.Update(shown(trip.Aborting, trip.PaymentDeclined, cancelling, cancelling).money(trip.Voided)))
}

func TestMoneyThatTurnsOutToBeTakenAfterTheEndIsRefunded(t *testing.T) {
	ended := shown(trip.Aborted, trip.Timeout, waiting, waiting)
	given(t, created(withPayment)).GivenTimePasses(bookingTimeout).Given(payment.Voided{Ref: nth(1)}).
		When(payment.Refused{Ref: nth(2), Problem: "409"}).Then(trip.Flag(ended.money(trip.Voiding).flagged("payment: 409"))).
		When(captured).Then(refund(45000), trip.Update(ended.money(trip.Refunding))).ThenDeadline(AttentionDeadline, attentionAfter).
		When(refunded(45000)).Then(trip.Update(ended.refunded(45000))).ThenEnded()
}

func TestARefusedRefundEndsWhenAPersonSaysThatTheMoneyIsKept(t *testing.T) {
	kept := shown(trip.Cancelled, "flight_cancelled", cancelled, cancelled)
	capturing(t).Given(captured, flightCancelled, hotelCancelled, payment.Refused{Ref: nth(4), Problem: "409"}).
		When(payment.Captured{Ref: nth(5), Kept: true}).Then(trip.Cancel(kept.money(trip.Captured))).ThenEnded().
		When(payment.Refunded{Ref: nth(6), Amount: 45000}).Then(trip.Update(kept.refunded(45000))).ThenEnded()
}

func TestRefundPolicy(t *testing.T) {
	assert.EqualValues(t, 70, Refund(trip.CustomerCancelled, 100, []int64{10, 20}))
	assert.EqualValues(t, 0, Refund(trip.CustomerCancelled, 100, []int64{math.MaxInt64, math.MaxInt64, 3}))
	assert.EqualValues(t, 100, Refund("hotel_cancelled", 100, []int64{10, 20}))
}
