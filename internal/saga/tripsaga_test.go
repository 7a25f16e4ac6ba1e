package saga

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/tripsaga/tripsaga/internal/car"
	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/supplier"
	"github.com/tripsaga/tripsaga/internal/trip"
)

func TestANewTripBooksBothLegsAtOnce(t *testing.T) {
	given(t).When(created()).
		Then(bookFlight, bookHotel, trip.Update(pending(requested, requested))).
		ThenDeadline(BookingDeadline, bookingTimeout).
		ThenHolds("flightCode", "AZ610").ThenHolds("hotelCode", "ROMA")
}

func TestEachSupplierGetsTheCustomerAndItsOwnDetails(t *testing.T) {
	e := created()
	e.Plan.Customer.Name, e.Plan.Legs[1].Details = "Zoë", json.RawMessage(`{"beds":2}`)
	wantFlight, wantHotel := bookFlight, bookHotel
	wantFlight.Request.Customer = supplier.Customer{Name: "Zoë"}
	wantHotel.Request = supplier.Request{Code: "ROMA", Customer: supplier.Customer{Name: "Zoë"}, Details: json.RawMessage(`{"beds":2}`)}
	given(t).When(e).Then(wantFlight, wantHotel, trip.Update(pending(requested, requested)))
}

func TestARepeatedStartChangesNothing(t *testing.T) {
	given(t, created()).When(created()).ThenNothing().ThenActive(1)
}

func TestTheTripIsConfirmedWhenBothLegsAreBooked(t *testing.T) {
	given(t, created()).
		When(hotelBooked).Then(trip.Update(pending(requested, booked))).
		When(hotelBooked).ThenNothing().
		When(flightBooked).Then(trip.Confirm(confirmed(booked, booked))).
		ThenNoDeadline(BookingDeadline).ThenDeadline(EndDeadline, tripLength)
}

func TestAConfirmedTripOutlivesItsDeadlineAndCompletesAtItsEnd(t *testing.T) {
	given(t, created(), flightBooked, hotelBooked).
		WhenTimePasses(bookingTimeout).ThenNothing().
		WhenTimePasses(tripLength).Then(trip.Complete(shown(trip.Completed, "", booked, booked))).
		ThenEnded().ThenDoesNotHold("flightCode", "AZ610").
		When(flightCancelled).ThenNothing().ThenEnded()
}

func TestARejectionReleasesTheOtherLeg(t *testing.T) {
	given(t, created(), flightBooked).
		When(hotelRejected).Then(cancelFlight, trip.Update(shown(trip.Aborting, "hotel_rejected", cancelling, rejected))).
		ThenNoDeadline(BookingDeadline).ThenDoesNotHold("flightCode", "AZ610").
		When(flightCancelled).Then(trip.Abort(shown(trip.Aborted, "hotel_rejected", cancelled, rejected))).
		ThenEnded()
}

func TestALegThatHasNotAnsweredIsReleasedToo(t *testing.T) {
	withReference := shown(trip.Aborting, "flight_rejected", rejected, cancelling)
	withReference.Legs[1].Reference = "H-77"
	given(t, created()).
		When(flightRejected).Then(cancelHotel, trip.Update(shown(trip.Aborting, "flight_rejected", rejected, cancelling))).
		When(hotel.Booked{Ref: nth(1), Reference: "H-77"}).Then(trip.Update(withReference))
}

func TestTwoRejectionsLeaveNothingToCancel(t *testing.T) {
	given(t, created(), flightRejected).
		When(hotelRejected).Then(trip.Abort(shown(trip.Aborted, "flight_rejected", rejected, rejected)))
}

func TestARejectionAfterAnUnansweredCallIsStillCancelled(t *testing.T) {
	given(t, created()).
		When(hotel.Rejected{Ref: nth(1), InDoubt: true}).
		Then(cancelHotel, cancelFlight, trip.Update(shown(trip.Aborting, "hotel_rejected", cancelling, cancelling))).
		Given(flightCancelled).
		When(hotelCancelled).Then(trip.Abort(shown(trip.Aborted, "hotel_rejected", cancelled, rejected)))
}

func TestTheDeadlineReleasesWhateverMayBeHeld(t *testing.T) {
	given(t, created(), flightBooked).
		WhenTimePasses(bookingTimeout-time.Millisecond).ThenNothing().
		WhenTimePasses(time.Millisecond).ThenFired(BookingDeadline).
		Then(cancelHotel, cancelFlight, trip.Update(shown(trip.Aborting, trip.Timeout, cancelling, cancelling)))
}

func TestTheFirstCauseStays(t *testing.T) {
	given(t, created(), hotelRejected).
		When(customerCancels).ThenNothing().
		GivenTimePasses(bookingTimeout).
		When(flightCancelled).Then(trip.Abort(shown(trip.Aborted, "hotel_rejected", cancelled, rejected)))
}

func TestTheCustomerCancelsBeforeConfirmation(t *testing.T) {
	given(t, created()).
		When(customerCancels).
		Then(cancelHotel, cancelFlight, trip.Update(shown(trip.Aborting, trip.CustomerCancelled, cancelling, cancelling)))
}

func TestTheCustomerCancelsAfterConfirmation(t *testing.T) {
	given(t, created(), flightBooked, hotelBooked).
		When(customerCancels).
		Then(cancelHotel, cancelFlight, trip.Update(shown(trip.Cancelling, trip.CustomerCancelled, cancelling, cancelling))).
		ThenNoDeadline(EndDeadline).
		Given(hotelCancelled).
		When(flightCancelled).Then(trip.Cancel(shown(trip.Cancelled, trip.CustomerCancelled, cancelled, cancelled))).
		ThenEnded()
}

func TestASupplierCancelsAConfirmedTrip(t *testing.T) {
	given(t, created(), flightBooked, hotelBooked).
		When(flightCancelled).Then(cancelHotel, trip.Update(shown(trip.Cancelling, "flight_cancelled", cancelled, cancelling)))
}

func TestACancellationThatOvertakesItsBookingIsFinal(t *testing.T) {
	given(t, created(), hotelBooked).
		When(flightCancelled).Then(cancelHotel, trip.Update(shown(trip.Aborting, "flight_cancelled", cancelled, cancelling))).
		When(flightBooked).ThenNothing()
}

func TestAWithdrawnFlightEndsEveryTripOnItAndNoOther(t *testing.T) {
	second, elsewhere := created(), created()
	second.TripID, elsewhere.TripID, elsewhere.Plan.Legs[0].Code = "T2", "T3", "LH1"
	secondAborts := shown(trip.Aborting, "flight_cancelled", cancelling, cancelling)
	secondAborts.TripID = "T2"
	given(t, created(), flightBooked, hotelBooked, second, elsewhere).
		When(flight.Withdrawn{Code: "AZ610"}).
		Then(cancelHotel, cancelFlight, trip.Update(shown(trip.Cancelling, "flight_cancelled", cancelling, cancelling)),
			hotel.Cancel{TripID: "T2"}, flight.Cancel{TripID: "T2"}, trip.Update(secondAborts)).
		Saga("T3").ThenHolds("flightCode", "LH1").
		When(flight.Withdrawn{Code: "AZ610"}).ThenNoSagaHears()
}

func TestAWithdrawnHotelIsFoundByItsCode(t *testing.T) {
	given(t, created()).
		When(hotel.Withdrawn{Code: "ROMA"}).
		Then(cancelHotel, cancelFlight, trip.Update(shown(trip.Aborting, "hotel_cancelled", cancelling, cancelling)))
}

func TestACarIsAThirdLeg(t *testing.T) {
	given(t).When(created(withCar)).
		Then(bookFlight, bookHotel, bookCar, trip.Update(pending(requested, requested, requested))).
		Given(flightBooked, hotelBooked).
		When(carBooked).Then(trip.Confirm(confirmed(booked, booked, booked))).
		When(car.Withdrawn{Code: "FIAT"}).
		Then(cancelCar, cancelHotel, cancelFlight, trip.Update(shown(trip.Cancelling, "car_cancelled", cancelling, cancelling, cancelling)))
}

func TestInSequenceEachLegWaitsForTheOneBeforeAndIsUndoneInReverse(t *testing.T) {
	given(t).When(created(withCar, inSequence)).Then(bookFlight, trip.Update(pending(requested, waiting, waiting))).
		When(flightBooked).Then(bookHotel, trip.Update(pending(booked, requested, waiting))).
		When(hotelBooked).Then(bookCar, trip.Update(pending(booked, booked, requested))).
		When(carRejected).Then(cancelHotel, trip.Update(shown(trip.Aborting, "car_rejected", booked, cancelling, rejected))).
		When(hotelCancelled).Then(cancelFlight, trip.Update(shown(trip.Aborting, "car_rejected", cancelling, cancelled, rejected)))
}

func TestInSequenceLaterLegsAreNeverAskedForAfterAFailure(t *testing.T) {
	given(t, created(withCar, inSequence)).
		When(flightRejected).Then(trip.Abort(shown(trip.Aborted, "flight_rejected", rejected, waiting, waiting)))
}

func TestInSequenceARefusalLetsTheUndoMoveOn(t *testing.T) {
	given(t, created(inSequence), flightBooked, hotelBooked, customerCancels).
		When(hotelRefuses).
		Then(cancelFlight, trip.Flag(shown(trip.Cancelling, trip.CustomerCancelled, cancelling, cancelling).flagged(hotelRefusal)))
}

func TestInSequenceAnOverdueLegLetsTheUndoMoveOnAndTheNextGetsItsOwnTime(t *testing.T) {
	given(t, created(withCar, inSequence), flightBooked, hotelBooked, carBooked, customerCancels).
		WhenTimePasses(attentionAfter).
		Then(cancelHotel, trip.Flag(shown(trip.Cancelling, trip.CustomerCancelled, booked, cancelling, cancelling).flagged("car: the cancellation is overdue"))).
		ThenDeadline(AttentionDeadline, attentionAfter).
		When(carCancelled).
		Then(trip.Update(shown(trip.Cancelling, trip.CustomerCancelled, booked, cancelling, cancelled).flagged("the trip has been cancelling for too long")))
}

func TestARefusedCancellationFlagsTheTripUntilItIsResolved(t *testing.T) {
	undoing := func(flightStatus trip.LegStatus) view {
		return shown(trip.Cancelling, trip.CustomerCancelled, flightStatus, cancelling).flagged(hotelRefusal)
	}
	given(t, created(), flightBooked, hotelBooked, customerCancels).
		When(hotelRefuses).Then(trip.Flag(undoing(cancelling))).
		When(flightCancelled).Then(trip.Update(undoing(cancelled))).ThenNotEnded().
		When(trip.RetryRequested{TripID: id}).Then(flight.Retry{TripID: id}, hotel.Retry{TripID: id}).
		When(trip.Resolved{TripID: id, Resolution: trip.Resolution{Part: trip.HotelPart, Fee: 900}}).Then(hotel.Resolve{TripID: id, Fee: 900}).
		When(hotelCancelled).Then(trip.Cancel(shown(trip.Cancelled, trip.CustomerCancelled, cancelled, cancelled))).
		When(hotelRefuses).ThenNothing().ThenEnded()
}

func TestAnUndoThatDragsOnIsFlaggedUntilItEnds(t *testing.T) {
	given(t, created(), hotelRejected).
		WhenTimePasses(attentionAfter).
		Then(trip.Flag(shown(trip.Aborting, "hotel_rejected", cancelling, rejected).flagged("flight: the cancellation is overdue"))).
		ThenNoDeadline().
		When(flightCancelled).Then(trip.Abort(shown(trip.Aborted, "hotel_rejected", cancelled, rejected)))
}

func TestABookingThatLandsLateAndCannotBeCancelledFlagsATripThatHasEnded(t *testing.T) {
	given(t, created(), flightRejected, hotelCancelled).
		When(hotel.CancelRefused{Ref: nth(4), Reason: "non-refundable"}).
		Then(trip.Flag(shown(trip.Aborted, "flight_rejected", rejected, cancelling).flagged(hotelRefusal))).ThenNotEnded().
		When(hotel.Cancelled{Ref: nth(5)}).Then(trip.Update(shown(trip.Aborted, "flight_rejected", rejected, cancelled))).ThenEnded().
		When(trip.RetryRequested{TripID: id}).Then(flight.Retry{TripID: id}, hotel.Retry{TripID: id}).ThenEnded()
}

func TestABookingThatItsSupplierHasLostFlagsTheTripUntilItIsFound(t *testing.T) {
	given(t, created(), flightBooked, hotelBooked).
		When(hotel.Missing{Ref: nth(2)}).Then(trip.Flag(confirmed(booked, booked).flagged("hotel: the supplier no longer knows this booking"))).
		When(hotel.Booked{Ref: nth(3)}).Then(trip.Update(confirmed(booked, booked)))
}

func TestAnOperatorMovesTheDeadline(t *testing.T) {
	given(t, created()).GivenTimePasses(time.Minute).
		When(trip.DeadlineMoved{TripID: id, To: endsAt}).ThenNothing().ThenDeadline(BookingDeadline, tripLength-time.Minute)
}
