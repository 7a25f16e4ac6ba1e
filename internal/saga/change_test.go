package saga

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

func TestAChangeIsAuthorizedBookedAndCapturedAndOnlyThenAreItsDropsReleased(t *testing.T) {
	givenConfirmed(t, holiday()).
		when(changes(swap())).then("AuthorizePayment", "UpdateTrip").thenChangeIs("pending").thenTripIs("confirmed").
		when(authorized).then("BookHotel [hotel-2]", "UpdateTrip").
		when(booked("hotel-2")).then("CapturePayment", "UpdateTrip").
		when(captured).then("CancelHotel", "WatchFlight", "WatchExtra", "WatchHotel [hotel-2]", "UpdateTrip", "AnnounceTripChange").thenChangeIs("done").
		when(released("hotel", 0)).then("RefundPayment 70000", "UpdateTrip").
		ThenDeadline(EndDeadline, 40*day).ThenDoesNotHold("hotelCode", "ROMA").ThenHolds("hotelCode", "SUITE")
}

func TestAChangeThatFailsIsUndoneAndItsFeesAreLoss(t *testing.T) {
	plan := swap()
	plan.Add = append(plan.Add, leg("car", "FIAT"))
	givenConfirmed(t, holiday(), changes(plan), authorized, booked("hotel-2")).
		when(rejected("car")).then("CancelHotel [hotel-2]", "VoidPayment", "UpdateTrip").thenChangeIs("pending car_rejected").
		and(released("hotel-2", 500), voided).thenChangeIs("failed car_rejected").thenTripIs("confirmed").
		thenLegsAre(view.LegBooked, view.LegBooked, view.LegBooked, view.LegCancelled, view.LegRejected).
		thenMoneyIs(trip.Money{Charged: 140000, Fees: 500, Loss: 500}).thenQuoteIs(80000)
}

func TestAChangeHasItsOwnDeadlineAndTheTripDoesNotCompleteUnderIt(t *testing.T) {
	givenConfirmed(t, holiday()).after(37*day-bookingTimeout/2).and(changes(trip.ChangePlan{Add: []trip.LegPlan{leg("hotel", "SUITE")}})).
		whenTimePasses(bookingTimeout).then("CancelHotel [hotel-2]", "UpdateTrip").thenTripIs("confirmed").
		and(released("hotel-2", 0)).thenChangeIs("failed timeout").
		whenTimePasses(0).then("CompleteTrip")
}

func TestACancelBeforeItIsDoneFailsTheChangeWhoseChargeGoesBackWhole(t *testing.T) {
	givenConfirmed(t, holiday(), changes(swap()), authorized, booked("hotel-2")).
		when(customerCancels).then("CancelHotel [hotel-2]", "CancelExtra", "CancelHotel", "CancelFlight", "UpdateTrip").
		and(released("hotel-2", 900), released("extra", 0), released("hotel", 0)).
		when(released("flight", 58000)).then("UpdateTrip").
		when(captured).then("RefundPayment 90000", "RefundPayment 80000", "UpdateTrip").thenChangeIs("failed customer_cancelled").
		and(refunded(0), refunded(1)).thenMoneyIs(trip.Money{Charged: 230000, Refunded: 170000, Fees: 58900, Loss: 900})
}

func TestADroppedLegThatWillNotReleaseFlagsTheTripAndDelaysOnlyItsRefund(t *testing.T) {
	s := givenConfirmed(t, inSequence(holiday())).when(drops("hotel", "extra")).then("CancelExtra", "CancelHotel", "WatchFlight", "UpdateTrip", "AnnounceTripChange").
		when(refuses("hotel")).then("UpdateTrip", "FlagTrip").
		when(released("extra", 0)).then("RefundPayment 6000", "UpdateTrip").thenChangeIs("done").and(refunded(0))
	assert.False(t, s.trip().Finished(1))
	s.when(released("hotel", 100)).then("RefundPayment 69900", "UpdateTrip").and(refunded(1))
	assert.True(t, s.trip().Finished(1))
}

func TestWhatAChangeMayNotAskFor(t *testing.T) {
	confirmed := givenConfirmed(t, holiday())
	hotels := func(n int) []trip.LegPlan { return slices.Repeat([]trip.LegPlan{leg("hotel", "H")}, n) }
	for cause, c := range map[string]struct {
		story *story
		plan  trip.ChangePlan
	}{
		"a change needs legs":               {confirmed, trip.ChangePlan{}},
		`no leg "train"`:                    {confirmed, trip.ChangePlan{Drop: []string{"train"}}},
		"named twice":                       {confirmed, trip.ChangePlan{Drop: []string{"hotel", "hotel"}}},
		"leave no leg":                      {confirmed, trip.ChangePlan{Drop: []string{"flight", "hotel", "extra"}}},
		"at most 32 legs":                   {confirmed, trip.ChangePlan{Add: hotels(30)}},
		"another leg with this id":          {confirmed, trip.ChangePlan{Add: []trip.LegPlan{leg("car", "C", named("hotel"))}}},
		"only 1400.00 EUR has been charged": {confirmed, trip.ChangePlan{Refund: new(int64(140001))}},
		"would add up to 1400.01":           {confirmed, trip.ChangePlan{Add: []trip.LegPlan{leg("car", "C", priced(1))}}},
		"would be in the past":              {confirmed, trip.ChangePlan{Add: []trip.LegPlan{leg("car", "C", during(-2, -1))}, Drop: []string{"flight", "hotel", "extra"}}},
		"the trip is in EUR":                {confirmed, trip.ChangePlan{Payment: trip.Amount{Amount: 1, Currency: "USD"}}},
		"only 1399.00 EUR has been charged": {givenConfirmed(t, holiday(), goodwill(100)), trip.ChangePlan{Refund: new(int64(140000))}},
		"it was dropped":                    {givenConfirmed(t, holiday(), drops("extra")), trip.ChangePlan{Drop: []string{"extra"}}},
		"another change is pending":         {givenConfirmed(t, holiday(), changes(swap())), trip.ChangePlan{Refund: new(int64(1))}},
		"the trip is pending":               {given(t, holiday()), swap()},
		"the trip is completed":             {givenConfirmed(t, holiday()).after(40 * day), swap()},
		"the leg hotel has no price":        {givenConfirmed(t, paying(100, plain())), trip.ChangePlan{Drop: []string{"hotel"}}},
		"because the trip has none yet":     {givenConfirmed(t, plain()), trip.ChangePlan{Payment: trip.Amount{Amount: 1}}},
	} {
		assert.ErrorContains(t, c.story.trip().CheckChange(trip.Operator, c.plan, c.story.now), cause)
	}
	assert.NoError(t, givenConfirmed(t, plain()).trip().CheckChange(trip.Customer, trip.ChangePlan{Drop: []string{"hotel"}}, confirmed.now))
}

func TestOnlyAnOperatorMayReleaseALegThatHasStartedIsLostOrWasANoShow(t *testing.T) {
	for cause, s := range map[string]*story{
		"has started":   givenConfirmed(t, holiday()).after(29 * day),
		"has been lost": givenConfirmed(t, holiday(), lost("flight")),
		"with a fee":    givenConfirmed(t, holiday(), endedBySupplier("flight", 1)),
	} {
		drop := trip.ChangePlan{Drop: []string{"flight"}}
		for _, err := range []error{s.trip().CheckCancel(trip.Customer, trip.CancelTerms{}, s.now), s.trip().CheckChange(trip.Customer, drop, s.now)} {
			assert.ErrorIs(t, err, trip.ErrWrongState)
			assert.ErrorContains(t, err, cause)
		}
		assert.NoError(t, s.trip().CheckCancel(trip.Operator, trip.CancelTerms{}, s.now))
		assert.NoError(t, s.trip().CheckChange(trip.Operator, drop, s.now))
		assert.NoError(t, s.trip().CheckChange(trip.Customer, trip.ChangePlan{Drop: []string{"extra"}}, s.now))
	}
}
