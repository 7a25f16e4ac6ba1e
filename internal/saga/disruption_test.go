package saga

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

func TestWhenTheAirlineCancelsAndThatIsHarmlessTheWholeTripIsCancelledAndRefunded(t *testing.T) {
	givenConfirmed(t, flexible()).
		when(endedBySupplier("flight", 0)).then("CancelCar", "CancelHotel", "RefundPayment 100000", "UpdateTrip cancelling: flight_cancelled").
		and(released("car", 0), released("hotel", 0)).when(refunded(0)).then("CancelTrip flight_cancelled")
}

func TestInTheShortFormItIsEnoughThatNoLegIsKnownToCost(t *testing.T) {
	givenConfirmed(t, plain()).when(endedBySupplier("flight", 0)).thenTripIs("cancelling flight_cancelled")
	givenConfirmed(t, plain(), about("hotel", booking.Updated, func(e *booking.Event) { e.Fees = trip.Schedule{{Fee: 1}} })).
		when(endedBySupplier("flight", 0)).thenTripIs("confirmed")
}

func TestOtherwiseTheOtherLegsAreKeptAndTheTripIsFlagged(t *testing.T) {
	with := func(edit func(*trip.Plan)) trip.Plan {
		plan := flexible()
		edit(&plan)
		return plan
	}
	for why, c := range map[string]struct {
		story *story
		event happening
	}{
		"the leg is not essential":         {givenConfirmed(t, flexible()), endedBySupplier("car", 0)},
		"the request says it is not":       {givenConfirmed(t, with(func(p *trip.Plan) { p.Legs[0].Essential = false })), endedBySupplier("flight", 0)},
		"the supplier named a fee":         {givenConfirmed(t, flexible()), endedBySupplier("hotel", 40000)},
		"a leg has started":                {givenConfirmed(t, flexible()).after(29 * day), endedBySupplier("hotel", 0)},
		"a change is pending":              {givenConfirmed(t, flexible(), changes(swap())), endedBySupplier("flight", 0)},
		"the trip says to ask":             {givenConfirmed(t, with(func(p *trip.Plan) { p.OnSupplierCancel = trip.AskFirst })), endedBySupplier("flight", 0)},
		"another leg costs to cancel":      {givenConfirmed(t, holiday()), endedBySupplier("hotel", 0)},
		"another leg's fees are not known": {givenConfirmed(t, with(func(p *trip.Plan) { p.Legs[2].Fees = nil })), endedBySupplier("flight", 0)},
	} {
		c.story.when(c.event).then("UpdateTrip", "AnnounceTripDisruption", "FlagTrip")
		assert.Equal(t, trip.Confirmed, c.story.trip().Status, why)
	}
}

func TestAChangeThatDropsTheEndedLegClearsTheFlagWithOrWithoutAReplacement(t *testing.T) {
	givenConfirmed(t, holiday(), endedBySupplier("extra", 0)).
		when(drops("extra")).then("RefundPayment 6000", "UpdateTrip", "AnnounceTripChange").thenAttentionIs("")
	givenConfirmed(t, holiday(), endedBySupplier("hotel", 0), changes(swap())).
		thenAttentionIs("hotel: the supplier has cancelled it").allGoesWell().thenAttentionIs("")
}

func TestACancelAfterASupplierHasEndedOrLostAnEssentialLegGivesWhatIsLeftWithTheTrueCause(t *testing.T) {
	givenConfirmed(t, holiday(), endedBySupplier("hotel", 0)).
		when(customerCancels).then("CancelExtra", "CancelFlight", "RefundPayment 140000", "UpdateTrip cancelling: hotel_cancelled").
		thenAttentionIs("").and(released("flight", 58000), released("extra", 0), refunded(0)).
		thenMoneyIs(trip.Money{Charged: 140000, Refunded: 140000, Fees: 58000, Loss: 58000})
	givenConfirmed(t, holiday(), lost("hotel")).
		when(operatorCancels).then("CancelExtra", "CancelHotel", "CancelFlight", "RefundPayment 140000", "UpdateTrip cancelling: hotel_cancelled")
}

func TestAfterANoShowAnOperatorMayGiveLess(t *testing.T) {
	givenConfirmed(t, holiday(), endedBySupplier("hotel", 70000)).thenMoneyIs(trip.Money{Charged: 140000, Fees: 70000}).
		and(cancels(trip.Operator, trip.CancelTerms{Refund: new(int64(6000))}), released("flight", 58000), released("extra", 0), refunded(0)).
		thenTripIs("cancelled hotel_cancelled").thenMoneyIs(trip.Money{Charged: 140000, Refunded: 6000, Fees: 128000})
}

func TestANoticeAboutACodeEndsEachLegOnItAtThatSupplier(t *testing.T) {
	plan := itinerary(leg("hotel", "ROMA", fees(free)), leg("hotel", "ROMA", fees(free)), leg("hotel", "ROMA", fees(free)))
	plan.Legs[2].Supplier = "beds"
	givenConfirmed(t, plan).when(notice("hotel", "hotel", "ROMA", sagatest.Epoch)).
		then("WithdrawHotel", "WithdrawHotel [hotel-2]", "CancelHotel [hotel-3]", "UpdateTrip cancelling: hotel_cancelled").
		ThenDoesNotHold("hotelCode", "ROMA")

	givenConfirmed(t, holiday()).when(notice("hotel", "hotel", "ROMA", sagatest.Epoch)).
		then("WithdrawHotel", "UpdateTrip", "AnnounceTripDisruption", "FlagTrip").
		when(endedBySupplier("hotel", 0)).then("UpdateTrip")
}

func TestANoticeEndsATripThatIsStillBeingBookedAndNoLegThatCameAfterIt(t *testing.T) {
	given(t, inSequence(plain())).when(notice("hotel", "hotel", "ROMA", sagatest.Epoch)).
		then("CancelFlight", "UpdateTrip aborting: hotel_cancelled").thenLegsAre(view.LegCancelling, view.LegCancelled)
	givenConfirmed(t, flexible()).after(time.Second).and(changes(swap())).
		when(notice("hotel", "hotel", "SUITE", sagatest.Epoch)).then()
}

func TestASuppliersChangeIsAnnouncedAndCancelsNothing(t *testing.T) {
	s := givenConfirmed(t, holiday()).
		when(about("flight", booking.Changed, func(e *booking.Event) { e.Notices, e.StartsAt, e.Reference = 1, onDay(28), "NEW" })).
		then("UpdateTrip", "AnnounceTripChange")
	assert.Equal(t, []any{onDay(28), "NEW"}, []any{s.shown().Legs[0].StartsAt, s.shown().Legs[0].Reference})
}
