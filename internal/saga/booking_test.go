package saga

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

func TestANewTripBooksBothLegsAtOnceAndIsConfirmedWhenBothAreBooked(t *testing.T) {
	s := whenCreated(t, plain()).then("BookFlight", "BookHotel", "UpdateTrip")
	s.ThenDeadline(BookingDeadline, bookingTimeout).ThenHolds("flightCode", "AZ610").ThenHolds("hotelCode", "ROMA")
	s.when(booked("hotel")).then("UpdateTrip").
		when(booked("flight")).then("ConfirmTrip").ThenNoDeadline(BookingDeadline).ThenDeadline(EndDeadline, 30*day)
	s.whenTimePasses(30 * day).then("CompleteTrip").ThenEnded()
}

func TestEachSupplierGetsThePartyAndItsOwnLegAndTheSagaKeepsNeither(t *testing.T) {
	plan := itinerary(leg("flight", "AZ610"), leg("car", "FIAT", during(1, 2)))
	plan.Party = trip.Party{Customer: trip.Contact{Name: "Zoë"}, Travellers: []trip.Traveller{{FamilyName: "Müller"}}}
	plan.Legs[1].Details, plan.Legs[1].Supplier = json.RawMessage(`{"seats":2}`), "hire"
	s := whenCreated(t, plan)
	s.ThenCommands(sagatest.Any[booking.Book](), booking.Book{
		Ref:     booking.Ref{BookingID: "T1-2", Supplier: "hire", Leg: booking.Name{Kind: "car"}},
		Request: booking.Request{Kind: "car", Code: "FIAT", Party: plan.Party, Details: plan.Legs[1].Details, StartsAt: onDay(1), EndsAt: onDay(2)},
		Until:   onDay(365),
	}, sagatest.Any[trip.Update]())
	assert.Zero(t, s.trip().Changes[0].Party)
	assert.Nil(t, s.trip().Legs[1].Details)
}

func TestLegsAreNamedAfterTheirKindsAroundTheNamesThatAreGiven(t *testing.T) {
	whenCreated(t, itinerary(leg("hotel", "A"), leg("hotel", "B"), leg("hotel", "C", named("hotel-2")), leg("extra", "D"))).
		then("BookHotel", "BookHotel [hotel-3]", "BookHotel [hotel-2]", "BookExtra", "UpdateTrip")
}

func TestARepeatedOrOvertakenEventChangesNothing(t *testing.T) {
	s := given(t, plain())
	first := booked("flight")(s.trip())
	s.and(plainly(first), endedBySupplier("flight", 0)).when(plainly(first)).then()
	s.when(plainly(trip.Created{TripID: id, Plan: plain()})).then()
}

func TestWhatIsDearToUndoIsBookedLast(t *testing.T) {
	whenCreated(t, itinerary(
		leg("flight", "A", costing(900)), leg("flight", "B", costing(100)), leg("car", "C"), leg("extra", "D"),
		leg("hotel", "E", fees(free)), leg("hotel", "F", fees(trip.Schedule{{From: onDay(1), Fee: 5000}})),
	)).then("BookHotel", "BookHotel [hotel-2]", "UpdateTrip").
		and(booked("hotel")).when(booked("hotel-2")).then("BookCar", "BookExtra", "UpdateTrip").
		and(booked("car")).when(booked("extra")).then("BookFlight [flight-2]", "UpdateTrip").
		when(booked("flight-2")).then("BookFlight", "UpdateTrip").
		when(booked("flight")).then("ConfirmTrip")
}

func TestAFareThatCannotBeRefundedIsNeverBoughtIfTheHotelSaysNo(t *testing.T) {
	given(t, holiday(), authorized, booked("extra")).
		when(rejected("hotel")).then("CancelExtra", "VoidPayment", "UpdateTrip").
		and(released("extra", 0)).when(voided).then("AbortTrip hotel_rejected").
		thenLegsAre(view.LegWaiting, view.LegRejected, view.LegCancelled).ThenEnded()
}

func TestHoldsAreConfirmedInTheSameOrderOnceAllIsHeldAndThenThePaymentIsCaptured(t *testing.T) {
	whenCreated(t, holiday()).then("AuthorizePayment", "UpdateTrip").
		when(authorized).then("BookHotel", "BookExtra", "UpdateTrip").
		and(booked("extra")).when(held("hotel", time.Hour)).then("BookFlight", "UpdateTrip").
		when(held("flight", time.Hour)).then("ConfirmHotel", "UpdateTrip").thenLegsAre(view.LegHeld, view.LegHeld, view.LegBooked).
		when(booked("hotel")).then("ConfirmFlight", "UpdateTrip").
		when(booked("flight")).then("CapturePayment", "UpdateTrip").
		when(captured).then("ConfirmTrip").thenMoneyIs(trip.Money{Charged: 140000})
}

func TestAHoldThatExpiresUnconfirmedIsATimeoutWhoeverSaysSoFirst(t *testing.T) {
	given(t, plain(), held("hotel", time.Minute)).
		whenTimePasses(time.Minute).then("CancelHotel", "CancelFlight", "UpdateTrip aborting: timeout")

	lapsed := about("hotel", booking.Cancelled, func(e *booking.Event) {
		e.Standing, e.End, e.ExpiresAt = exchange.StandsReleased, exchange.EndWithdrawn, sagatest.Epoch
	})
	given(t, plain()).when(lapsed).then("CancelFlight", "UpdateTrip aborting: timeout")
}

func TestTheDeadlineReleasesWhateverMayBeHeldAndTheFirstCauseStays(t *testing.T) {
	given(t, plain(), booked("flight")).
		whenTimePasses(bookingTimeout).then("CancelHotel", "CancelFlight", "UpdateTrip aborting: timeout").
		and(customerCancels, rejected("hotel")).when(released("flight", 300)).then("AbortTrip timeout").
		thenMoneyIs(trip.Money{Fees: 300, Loss: 300})
}

func TestAnOperatorMovesTheDeadline(t *testing.T) {
	given(t, plain(), plainly(trip.DeadlineMoved{TripID: id, To: onDay(1)})).
		whenTimePasses(day - time.Second).then().
		whenTimePasses(time.Second).thenTripIs("aborting timeout")
}

func TestInSequenceEachLegWaitsForTheOneBeforeAndIsUndoneInReverse(t *testing.T) {
	whenCreated(t, inSequence(plain(leg("car", "FIAT", fees(free))))).then("BookFlight", "UpdateTrip").
		when(booked("flight")).then("BookHotel", "UpdateTrip").
		when(booked("hotel")).then("BookCar", "UpdateTrip").
		when(rejected("car")).then("CancelHotel", "UpdateTrip").
		when(released("hotel", 0)).then("CancelFlight", "UpdateTrip")
}

func TestInSequenceTheUndoMovesOnFromALegThatIsRefusedOrOverdueAndTheNextGetsItsOwnTime(t *testing.T) {
	givenConfirmed(t, inSequence(plain(leg("car", "FIAT"))), customerCancels).
		when(refuses("car")).then("CancelHotel", "UpdateTrip", "FlagTrip").
		whenTimePasses(attentionAfter).then("CancelFlight", "UpdateTrip", "FlagTrip").
		thenAttentionIs("hotel: the cancellation is overdue; car: the cancellation was refused: no").
		ThenDeadline(AttentionDeadline, attentionAfter)
}

func TestADeclinedPaymentBooksNothingAndOneThatExpiresReleasesAll(t *testing.T) {
	given(t, paying(45000, plain())).when(declined).then("AbortTrip payment_declined")
	given(t, paying(45000, plain()), authorized, booked("flight")).
		when(expired).then("CancelHotel", "CancelFlight", "UpdateTrip aborting: payment_declined")
	given(t, paying(45000, plain()), authorized, booked("flight"), booked("hotel")).
		when(captureDenied).then("CancelHotel", "CancelFlight", "UpdateTrip aborting: payment_declined").
		and(released("flight", 0), released("hotel", 0)).when(voided).then("AbortTrip")
}

func TestAPaymentThatNeedsTheCustomerShowsItsActionUntilItIsFinal(t *testing.T) {
	s := given(t, paying(45000, plain()), aboutCharge(payment.NeedsAction, func(e *payment.Event) { e.Action = json.RawMessage(`{"url":"x"}`) }))
	assert.JSONEq(t, `{"url":"x"}`, string(s.shown().Payment.Action))
	assert.True(t, s.trip().AtRest())
	s.and(authorized)
	assert.Nil(t, s.shown().Payment.Action)
	assert.False(t, s.trip().AtRest())
}

func TestTheDeadlineCannotAbortAnUnknownCaptureButFlagsItInTime(t *testing.T) {
	given(t, paying(45000, plain()), authorized, booked("flight"), booked("hotel")).
		whenTimePasses(bookingTimeout).then("UpdateTrip").
		whenTimePasses(attentionAfter).then("UpdateTrip", "FlagTrip the trip has been pending for too long: the capture is overdue").
		when(captured).then("ConfirmTrip").thenAttentionIs("")
}

func TestACancellationInMidCaptureWaitsForItsOutcome(t *testing.T) {
	midCapture := func() *story {
		return given(t, paying(45000, plain()), authorized, booked("flight"), booked("hotel")).
			when(customerCancels).then("CancelHotel", "CancelFlight", "UpdateTrip").and(released("flight", 700), released("hotel", 0))
	}
	midCapture().when(captured).then("RefundPayment 44300", "UpdateTrip").when(refunded(0)).then("AbortTrip customer_cancelled")
	midCapture().and(captureDenied).when(voided).then("AbortTrip customer_cancelled").thenMoneyIs(trip.Money{Fees: 700, Loss: 700})
}

func TestATripThatAbortsAfterItsCaptureGivesBackWhatIsLeftAtOnce(t *testing.T) {
	given(t, paying(45000, plain()), authorized, booked("flight"), booked("hotel"), endedBySupplier("hotel", 0)).
		when(captured).then("RefundPayment 45000", "UpdateTrip").
		and(released("flight", 900)).when(refunded(0)).then("AbortTrip hotel_cancelled").
		thenMoneyIs(trip.Money{Charged: 45000, Refunded: 45000, Fees: 900, Loss: 900})
}

func TestALegThatIsLostIsNeitherCapturedNorConfirmed(t *testing.T) {
	given(t, paying(45000, plain()), authorized, booked("flight")).
		when(lost("flight")).then("UpdateTrip", "FlagTrip flight: the supplier no longer knows this booking").
		when(booked("hotel")).then("UpdateTrip").
		when(booked("flight")).then("CapturePayment", "UpdateTrip").thenAttentionIs("").
		and(lost("hotel")).when(captured).then("UpdateTrip").thenTripIs("pending").
		whenTimePasses(bookingTimeout).then("CancelHotel", "CancelFlight", "RefundPayment 45000", "UpdateTrip aborting: timeout")
}

func TestALegThatCostsMoreThanItsLimitFlagsTheTripUntilAPersonAccepts(t *testing.T) {
	plan := itinerary(leg("hotel", "ROMA"))
	plan.Legs[0].MaxCost = trip.Amount{Amount: 10000, Currency: "EUR"}
	costs := func(amount int64, currency string) happening {
		return about("hotel", booking.Booked, func(e *booking.Event) {
			e.Standing, e.Cost = exchange.StandsConfirmed, trip.Amount{Amount: amount, Currency: currency}
		})
	}
	given(t, plan).when(costs(10000, "EUR")).then("ConfirmTrip").
		when(costs(10001, "EUR")).then("UpdateTrip", "FlagTrip hotel: it costs 100.01 EUR, and maxCost is 100.00 EUR").
		and(resolves("", trip.Accepted)).thenAttentionIs("").
		when(costs(50, "USD")).then("UpdateTrip", "FlagTrip")
}

func TestTheEndFollowsTheLegsIfEachHasOne(t *testing.T) {
	s := given(t, itinerary(leg("flight", "A", during(1, 2)), leg("hotel", "B")), booked("flight"))
	assert.Equal(t, onDay(365), s.trip().EndsAt)
	s.when(about("hotel", booking.Booked, func(e *booking.Event) { e.Standing, e.EndsAt = exchange.StandsConfirmed, onDay(9) })).
		then("WatchFlight", "WatchHotel", "ConfirmTrip").ThenDeadline(EndDeadline, 9*day)
	s.and(drops("hotel")).ThenDeadline(EndDeadline, 2*day)
}

func TestFeesThatComeWithAHoldOrderTheConfirmations(t *testing.T) {
	holds := func(legID string, s trip.Schedule) happening {
		return about(legID, booking.Held, func(e *booking.Event) { e.Standing, e.Fees = exchange.StandsHeld, s })
	}
	given(t, plain(), holds("flight", trip.Schedule{{Fee: 9000}})).when(holds("hotel", free)).then("ConfirmHotel", "UpdateTrip")
}

func TestASuppliersEndBeforeTheTripExistedIsLeftOutAndOneAfterItsCompletionIsFlagged(t *testing.T) {
	endsOn := func(n int) happening {
		return about("hotel", booking.Booked, func(e *booking.Event) { e.Standing, e.EndsAt = exchange.StandsConfirmed, onDay(n) })
	}
	s := given(t, itinerary(leg("hotel", "H", during(1, 2))), endsOn(-9000))
	s.ThenDeadline(EndDeadline, 2*day)
	s.after(3*day).when(endsOn(5)).then("UpdateTrip", "FlagTrip")
}
