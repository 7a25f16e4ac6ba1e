package saga

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
)

func aborted(t *testing.T) *story {
	return given(t, paying(45000, plain()), authorized, customerCancels, released("flight", 0), released("hotel", 0), voided)
}

func TestWhateverIsWantedAndNotKnownToBeSoIsFlaggedInTimeAlsoAfterTheEnd(t *testing.T) {
	for cause, c := range map[string]struct{ doubt, cure happening }{
		"hotel: the cancellation is overdue":  {booked("hotel"), released("hotel", 0)},
		"flight: the cancellation is overdue": {stands("flight", booking.Updated, exchange.StandsUnverified, ""), released("flight", 0)},
		"payment: the void is overdue":        {authorized, voided},
	} {
		s := aborted(t).and(c.doubt).whenTimePasses(attentionAfter-time.Second).then().
			whenTimePasses(time.Second).then("UpdateTrip", "FlagTrip "+cause).thenTripIs("aborted customer_cancelled").
			when(c.cure).then("UpdateTrip").thenAttentionIs("")
		s.ThenEnded()
	}
}

func TestTheFeeOfABookingThatLandedLateIsALoss(t *testing.T) {
	s := aborted(t).and(booked("hotel"), released("hotel", 1250)).thenMoneyIs(trip.Money{Fees: 1250, Loss: 1250})
	assert.Equal(t, []trip.Entry{{Type: trip.FeeEntry, Of: "2", Amount: 1250, Leg: "hotel"}, {Type: trip.LossEntry, Amount: 1250}}, s.trip().Books())
}

func TestMoneyThatTurnsOutToBeCapturedAfterTheEndGoesBack(t *testing.T) {
	aborted(t).when(captured).then("RefundPayment 45000", "UpdateTrip")
	aborted(t).when(aboutCharge(payment.Refunded, func(e *payment.Event) { e.Standing, e.Returned = exchange.StandsConfirmed, true })).
		then("UpdateTrip").thenMoneyIs(trip.Money{Charged: 45000, Refunded: 45000})
}

func TestAFlagNeverClearsByThePassingOfTime(t *testing.T) {
	givenConfirmed(t, plain(), lost("hotel")).
		whenTimePasses(30 * day).then("CompleteTrip").thenAttentionIs("hotel: the supplier no longer knows this booking").
		and(resolves("hotel", trip.Accepted)).thenAttentionIs("")
}

func TestASupplierThatCancelsACompletedTripFlagsIt(t *testing.T) {
	givenConfirmed(t, paying(45000, plain())).after(30*day).
		when(endedBySupplier("hotel", 0)).then("UpdateTrip", "AnnounceTripDisruption", "FlagTrip hotel: the supplier has cancelled it").thenTripIs("completed")
}

func TestOnlyAFlagThatLeavesNothingOwedOrHeldCanBeAccepted(t *testing.T) {
	accept := trip.Resolution{Outcome: trip.Accepted}
	assert.ErrorIs(t, givenConfirmed(t, plain(), customerCancels, refuses("hotel")).trip().CheckResolve(accept, "fine"), trip.ErrWrongState)
	assert.ErrorIs(t, given(t, plain(), lost("hotel")).trip().CheckResolve(accept, "fine"), trip.ErrWrongState)
	assert.ErrorContains(t, givenConfirmed(t, plain(), lost("hotel")).trip().CheckResolve(accept, " "), "note")
}

func TestAnOperatorsRetryReachesEveryJob(t *testing.T) {
	givenConfirmed(t, holiday(), goodwill(100)).when(retries).then("RetryFlight", "RetryHotel", "RetryExtra", "RetryPayment", "RetryPayment")
}

// backedUp is a trip whose hotel had not been asked for when the backup was made, served again a day later.
func backedUp(t *testing.T) *story {
	s := given(t, inSequence(paying(45000, plain())), authorized).after(time.Minute)
	return s.when(restored).then("CheckFlight", "CheckHotel", "DistrustPayment", "UpdateTrip")
}

func TestARestoredTripIsFinishedIfItsSuppliersHaveIt(t *testing.T) {
	s := backedUp(t).when(booked("flight")).then("UpdateTrip").
		when(booked("hotel")).then("BookHotel", "CapturePayment", "UpdateTrip").
		when(captured).then("ConfirmTrip")
	assert.Zero(t, s.trip().RestoredAt)
}

func TestARestoredTripIsNotCancelledOnTheBackupsWord(t *testing.T) {
	const flag = "it comes from a backup and cannot be booked"
	timedOut := backedUp(t).and(booked("flight"), unheardOf("hotel")).whenTimePasses(bookingTimeout).then("UpdateTrip", "FlagTrip")
	assert.Contains(t, timedOut.trip().Attention(), flag)
	timedOut.and(booked("hotel")).when(captured).then("ConfirmTrip").thenAttentionIs("")

	halfGone := backedUp(t).and(endedBySupplier("flight", 0)).when(booked("hotel")).then("BookHotel", "UpdateTrip", "FlagTrip")
	halfGone.when(operatorCancels).then("CancelHotel", "VoidPayment", "UpdateTrip").thenAttentionIs("")

	givenConfirmed(t, flexible()).after(day).and(restored, booked("flight"), booked("car")).
		when(endedBySupplier("hotel", 0)).then("UpdateTrip", "AnnounceTripDisruption", "FlagTrip")
}

func TestARestoredTripThatCanNeverHaveBeenConfirmedIsReleasedWhole(t *testing.T) {
	backedUp(t).and(endedBySupplier("flight", 0)).when(unheardOf("hotel")).then("CancelHotel", "VoidPayment", "UpdateTrip aborting: flight_cancelled")
	backedUp(t).and(booked("flight")).when(rejected("hotel")).then("CancelFlight", "VoidPayment", "UpdateTrip aborting: hotel_rejected")
}

func TestARestoredTripWhoseSupplierDoesNotAnswerIsFlagged(t *testing.T) {
	backedUp(t).and(booked("flight")).whenTimePasses(attentionAfter).thenAttentionIs("hotel: the check after the restore is overdue")
}

func TestARestoredTripThatHasDivergedSendsNoRefundUntilAnOperatorActs(t *testing.T) {
	const heldBack = "it comes from a backup, so its refund is held back: ask the provider what has been refunded since"
	midCapture := func() *story {
		return given(t, paying(45000, plain()), authorized, booked("flight"), booked("hotel")).after(time.Minute).
			and(restored, endedBySupplier("flight", 0), endedBySupplier("hotel", 0)).when(captured).then("UpdateTrip", "FlagTrip "+heldBack)
	}
	midCapture().when(resolves(trip.Payments, trip.Refunded)).then("AbortTrip")
	midCapture().when(retries).then("RetryFlight", "RetryHotel", "RetryPayment", "RefundPayment 45000", "UpdateTrip")

	// A cancel that comes before the check waits for it.
	givenConfirmed(t, paying(45000, plain())).after(day).and(restored).when(customerCancels).then("UpdateTrip").
		when(booked("flight")).then("CancelFlight", "UpdateTrip").
		and(released("flight", 0), endedBySupplier("hotel", 0)).thenAttentionIs(heldBack)

	// A 404 is no answer to the check.
	s := givenConfirmed(t, flexible()).after(day).and(restored, booked("flight"), booked("car"), lost("hotel"), endedBySupplier("hotel", 0)).thenTripIs("confirmed")
	assert.ErrorContains(t, s.trip().CheckCancel(trip.Customer, trip.CancelTerms{}, s.now), "only an operator")
	assert.ErrorContains(t, s.trip().CheckChange(trip.Customer, trip.ChangePlan{Drop: []string{"hotel"}}, s.now), "only an operator")
	s.when(operatorCancels).then("CancelCar", "CancelFlight", "RefundPayment 100000", "UpdateTrip")
}
