package saga

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

func TestADroppedLegGivesItsPriceLessItsFeeAndACancelWhatIsLeftLessTheNewFeesAndNonRefundable(t *testing.T) {
	s := givenConfirmed(t, holiday())
	assert.Equal(t, onDay(20), s.thenQuoteIs(70000, "hotel").ValidUntil)
	assert.Equal(t, []trip.LegFee{{Leg: "hotel", Fee: 35000}}, s.after(25*day).thenQuoteIs(35000, "hotel").Fees)
	s.and(drops("hotel")).when(released("hotel", 35000)).then("RefundPayment 35000", "UpdateTrip").and(refunded(0)).thenQuoteIs(10000)
	s.and(customerCancels, released("extra", 0)).when(released("flight", 58000)).then("RefundPayment 10000", "UpdateTrip").
		when(refunded(1)).then("CancelTrip customer_cancelled").thenMoneyIs(trip.Money{Charged: 140000, Refunded: 45000, Fees: 93000})
}

func TestRefundsUseTheFeeThatTheSupplierNamesAndNoneIsBelowZero(t *testing.T) {
	givenConfirmed(t, holiday(), drops("flight")).when(released("flight", 0)).then("RefundPayment 62000", "UpdateTrip")
	givenConfirmed(t, holiday(), drops("extra")).when(released("extra", 7000)).then("UpdateTrip").
		thenMoneyIs(trip.Money{Charged: 140000, Fees: 7000, Loss: 1000})
	s := givenConfirmed(t, paying(1000, plain()), customerCancels, released("hotel", 0)).when(released("flight", 1500)).then("CancelTrip").
		thenMoneyIs(trip.Money{Charged: 1000, Fees: 1500, Loss: 500})
	assert.Equal(t, view.Captured, s.shown().Payment.Status)
}

func TestAChangesRefundStandsInPlaceOfPriceLessFee(t *testing.T) {
	givenConfirmed(t, holiday(), changes(trip.ChangePlan{Drop: []string{"flight"}, Refund: new(int64(30000))})).
		when(released("flight", 58000)).then("RefundPayment 30000", "UpdateTrip").
		and(refunded(0)).thenMoneyIs(trip.Money{Charged: 140000, Refunded: 30000, Fees: 58000, Loss: 26000})
}

func TestGoodwillIsGivenAtOnceAlsoOnACancelledOrCompletedTrip(t *testing.T) {
	for _, s := range []*story{
		givenConfirmed(t, holiday()),
		givenConfirmed(t, holiday()).after(40 * day),
		givenConfirmed(t, holiday(), customerCancels, released("flight", 58000), released("hotel", 0), released("extra", 0), refunded(0)),
	} {
		status := s.trip().Status
		s.when(goodwill(5000)).then("RefundPayment 5000", "UpdateTrip", "AnnounceTripChange").thenChangeIs("done")
		assert.Equal(t, status, s.trip().Status)
	}
}

func TestAnOperatorsCancelGivesTheSameOrTheRefundThatTheOperatorGives(t *testing.T) {
	givenConfirmed(t, holiday(), operatorCancels, released("hotel", 0), released("extra", 0)).
		when(released("flight", 58000)).then("RefundPayment 80000", "UpdateTrip cancelling: operator_cancelled")
	s := givenConfirmed(t, holiday()).
		when(cancels(trip.Operator, trip.CancelTerms{Refund: new(int64(140000))})).
		then("CancelExtra", "CancelHotel", "CancelFlight", "RefundPayment 140000", "UpdateTrip").
		and(released("flight", 58000)).thenMoneyIs(trip.Money{Charged: 140000, Fees: 58000, Loss: 58000})
	assert.ErrorIs(t, s.trip().CheckCancel(trip.Operator, trip.CancelTerms{Refund: new(int64(5))}, s.now), trip.ErrWrongState)
	assert.ErrorContains(t, givenConfirmed(t, holiday()).trip().CheckCancel(trip.Operator, trip.CancelTerms{Refund: new(int64(140001))}, s.now), "refund")
}

func TestAQuoteBinds(t *testing.T) {
	expecting := func(n int64) trip.CancelTerms { return trip.CancelTerms{ExpectRefund: &n} }
	quoted := func() *story {
		return givenConfirmed(t, holiday(), cancels(trip.Customer, expecting(80000)), cancels(trip.Customer, expecting(1)), released("extra", 0), released("hotel", 0))
	}
	quoted().when(released("flight", 60000)).then("RefundPayment 80000", "UpdateTrip").thenMoneyIs(trip.Money{Charged: 140000, Fees: 60000, Loss: 2000})
	quoted().when(released("flight", 50000)).then("RefundPayment 88000", "UpdateTrip")

	s := givenConfirmed(t, holiday())
	require.NoError(t, s.trip().CheckCancel(trip.Customer, expecting(80000), s.now))
	s.after(20 * day)
	assert.ErrorContains(t, s.trip().CheckCancel(trip.Customer, expecting(80000), s.now), "would now be 450.00 EUR")
	assert.ErrorContains(t, givenConfirmed(t, plain()).trip().CheckCancel(trip.Customer, expecting(0), s.now), "cannot be quoted")
}

func TestAQuoteIsNotKnownIfALegsFeesAreNotOrItHasStartedAndASuppliersAnswerReplacesThem(t *testing.T) {
	for _, s := range []*story{givenConfirmed(t, paying(100, plain())), givenConfirmed(t, holiday()).after(29 * day)} {
		quote, err := s.trip().Quote(nil, s.now)
		require.NoError(t, err)
		assert.False(t, quote.Known)
		assert.Nil(t, quote.Refund)
	}
	givenConfirmed(t, holiday(), about("flight", booking.Updated, func(e *booking.Event) { e.Fees = free })).thenQuoteIs(138000)
}

func TestRefundsTakeTheNewestChargeFirst(t *testing.T) {
	s := givenConfirmed(t, holiday(), changes(trip.ChangePlan{Payment: trip.Amount{Amount: 3000}})).allGoesWell().
		when(goodwill(5000)).then("RefundPayment 3000", "RefundPayment 2000", "UpdateTrip", "AnnounceTripChange")
	assert.Equal(t, []trip.Suffix{s.trip().Changes[1].Charge.Suffix, "p"}, []trip.Suffix{s.trip().Refunds[0].Charge, s.trip().Refunds[1].Charge})
}

func TestAFeeThatCannotBeCountedFlagsTheTripAndHoldsUpTheRefundThatDependsOnIt(t *testing.T) {
	for _, fee := range []trip.Fee{{Unknown: true}, {Amount: 900, Currency: "USD"}} {
		s := givenConfirmed(t, paying(45000, plain()), customerCancels, released("flight", 0)).
			when(ends("hotel", exchange.EndUndone, fee)).then("UpdateTrip", "FlagTrip").thenTripIs("cancelling customer_cancelled")
		assert.ErrorContains(t, s.trip().CheckResolve(trip.Resolution{Part: "hotel"}, ""), "fee: it is required")
		assert.ErrorContains(t, s.trip().CheckResolve(trip.Resolution{Part: "hotel", Fee: new(int64(45001))}, ""), "fee: it is above")
		require.NoError(t, s.trip().CheckResolve(trip.Resolution{Part: "hotel", Fee: new(int64(800))}, ""))
		s.when(released("hotel", 800)).then("RefundPayment 44200", "UpdateTrip").thenAttentionIs("")
	}
}

func TestARefundThatBouncesStaysOwedEntersNoLaterOneAndIsRetriedUnderANewID(t *testing.T) {
	s := givenConfirmed(t, flexible(), goodwill(5000), refunded(0)).
		when(bounced(0)).then("UpdateTrip", "FlagTrip payment: the refund of 50.00 EUR failed, and is still owed").
		and(refunded(0)).thenMoneyIs(trip.Money{Charged: 100000}).
		and(customerCancels, released("flight", 0), released("hotel", 0)).when(released("car", 0)).then("RefundPayment 95000", "UpdateTrip").
		and(refunded(1)).thenTripIs("cancelled customer_cancelled").
		when(retries).then("RetryFlight", "RetryHotel", "RetryCar", "RetryPayment", "RefundPayment 5000", "UpdateTrip").
		and(refunded(2)).thenAttentionIs("").thenMoneyIs(trip.Money{Charged: 100000, Refunded: 100000})
	assert.NotEqual(t, s.trip().Refunds[0].Suffix, s.trip().Refunds[2].Suffix)
}

func TestAPersonSaysWhatBecameOfARefundThatBounced(t *testing.T) {
	for outcome, refunded := range map[trip.Outcome]int64{trip.Refunded: 5000, trip.Kept: 0} {
		givenConfirmed(t, flexible(), goodwill(5000), bounced(0)).when(resolves(trip.Payments, outcome)).then("UpdateTrip").
			thenAttentionIs("").thenMoneyIs(trip.Money{Charged: 100000, Refunded: refunded})
	}
}

func TestRefundsOfADisputedChargeWaitUntilItIsWonOrLost(t *testing.T) {
	waiting := func() *story {
		return givenConfirmed(t, flexible(), goodwill(1000), refunded(0)).
			when(disputed).then("UpdateTrip", "FlagTrip payment: the charge of 1000.00 EUR is disputed").
			and(customerCancels, released("flight", 0), released("hotel", 0)).when(released("car", 0)).then("UpdateTrip")
	}
	waiting().when(resolves(trip.Payments, trip.Won)).then("RefundPayment 99000", "UpdateTrip").thenAttentionIs("")
	s := waiting().when(resolves(trip.Payments, trip.Lost)).then("CancelTrip").thenMoneyIs(trip.Money{Charged: 100000, Refunded: 1000})
	assert.Contains(t, s.trip().Books(), trip.Entry{Type: trip.ChargebackEntry, Of: "p", Amount: 99000})
	assert.Zero(t, s.trip().Refundable())
}

func TestACancelLeavesADropThatIsStillReleasingToItself(t *testing.T) {
	s := givenConfirmed(t, holiday(), drops("hotel"))
	s.thenQuoteIs(10000)
	s.when(endedBySupplier("flight", 0)).then("CancelExtra", "RefundPayment 70000", "UpdateTrip").
		when(released("hotel", 35000)).then("RefundPayment 35000", "UpdateTrip").thenMoneyIs(trip.Money{Charged: 140000, Fees: 35000})
}

func TestACancelWaitsForTheFeeOfALegThatWasDroppedForAGivenRefund(t *testing.T) {
	s := givenConfirmed(t, holiday(), changes(trip.ChangePlan{Drop: []string{"hotel"}, Refund: new(int64(35000))}))
	assert.ErrorContains(t, s.trip().CheckCancel(trip.Customer, trip.CancelTerms{ExpectRefund: new(int64)}, s.now), "cannot be quoted")
	s.and(customerCancels, released("flight", 58000), released("extra", 0), refuses("hotel"))
	assert.ErrorContains(t, s.trip().CheckResolve(trip.Resolution{Part: "hotel"}, ""), "fee: it is required")
	s.when(released("hotel", 35000)).then("RefundPayment 35000", "RefundPayment 10000", "UpdateTrip")
}

func TestFeesThatGoBackAsGoodwillBecomeLoss(t *testing.T) {
	givenConfirmed(t, holiday(), customerCancels, released("flight", 58000), released("hotel", 0), released("extra", 0), refunded(0), goodwill(60000), refunded(1)).
		thenMoneyIs(trip.Money{Charged: 140000, Refunded: 140000, Fees: 58000, Loss: 58000})
}

func TestAFirstExpectationIsRefusedOnceTheTripHasBeenCalledOffForLess(t *testing.T) {
	expecting := trip.CancelTerms{ExpectRefund: new(int64(90000))}
	s := givenConfirmed(t, holiday(), operatorCancels)
	assert.ErrorIs(t, s.trip().CheckCancel(trip.Customer, expecting, s.now), trip.ErrWrongState)
	assert.NoError(t, givenConfirmed(t, flexible(), endedBySupplier("flight", 0)).trip().CheckCancel(trip.Customer, expecting, s.now))
}

func TestARefundThatWasGivenUpAndLandsAfterAllIsFlaggedIfItIsOneTooMany(t *testing.T) {
	givenUp := func(t *trip.Trip) sagakit.Message {
		return payment.Event{ID: t.Refunds[0].Suffix.On(id), What: payment.Updated, Report: exchange.Report{Seq: 1, Standing: exchange.StandsReleased}}
	}
	givenConfirmed(t, flexible(), goodwill(60000), givenUp, goodwill(60000), refunded(1)).
		when(refunded(0)).then("UpdateTrip", "FlagTrip payment: 200.00 EUR more has gone back than was charged")
}

func TestADisputeThatIsLostBeforeTheCaptureIsHeardOfIsChargedBackAllTheSame(t *testing.T) {
	s := given(t, paying(45000, plain()), authorized, booked("flight"), booked("hotel"), disputed, resolves(trip.Payments, trip.Lost), captured)
	assert.Zero(t, s.trip().Refundable())
}
