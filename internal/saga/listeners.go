package saga

import (
	"slices"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Name is what trip sagas are stored under.
const Name = "trip"

type rule = sagakit.Rule[TripSaga]

// Definition is TripSaga as sagakit runs, tests and explores it.
func Definition(p Policy) *sagakit.Saga[TripSaga] {
	byStatus := sagakit.Label(func(s *TripSaga) string { return string(s.Status) })
	return sagakit.MustDefine(Name, append(listeners(p), byStatus)...)
}

// listeners lists all that the SagaManager hears, and how each event finds its saga.
func listeners(p Policy) []rule {
	return slices.Concat(
		// By tripId, from customers and operators:
		[]rule{
			sagakit.StartOn(func(e trip.Created) string { return e.TripID }, handler(p, (*TripSaga).begin)),
			on(p, func(e trip.CancelRequested) string { return e.TripID }, (*TripSaga).cancel),
			on(p, func(e trip.ChangeRequested) string { return e.TripID }, (*TripSaga).change),
			on(p, func(e trip.RetryRequested) string { return e.TripID }, (*TripSaga).retry),
			on(p, func(e trip.Resolved) string { return e.TripID }, (*TripSaga).resolve),
			on(p, func(e trip.DeadlineMoved) string { return e.TripID }, (*TripSaga).moveDeadline),
			on(p, func(e trip.Erased) string { return e.TripID }, (*TripSaga).erase),
			on(p, func(e trip.Restored) string { return e.TripID }, (*TripSaga).restored),
		},
		// By tripId: FlightBooked, HotelBooked, FlightCancelled, HotelRejected and the rest, for every kind of leg.
		onEveryBookingEvent(p, (*TripSaga).hearBooking),
		// By flightCode, hotelCode and so on: FlightWithdrawn, HotelWithdrawn and their fellows.
		onEveryNotice(p, (*TripSaga).hearNotice),
		// By tripId: PaymentAuthorized, PaymentCaptured, PaymentRefundFailed and the rest.
		onEveryPaymentEvent(p, (*TripSaga).hearPayment),
		// From gocron:
		[]rule{
			onDeadline(p, BookingDeadline, (*TripSaga).timeOut),
			onDeadline(p, HoldDeadline, (*TripSaga).timeOut),
			onDeadline(p, AttentionDeadline, (*TripSaga).becomeOverdue),
			onDeadline(p, EndDeadline, (*TripSaga).complete),
		},
	)
}

// listener records what one event says.
type listener[E sagakit.Message] func(*TripSaga, *step, E)

func handler[E sagakit.Message](p Policy, listen listener[E]) func(*TripSaga, *sagakit.Context, E) {
	return func(s *TripSaga, ctx *sagakit.Context, e E) { p.run(s, ctx, func(c *step) { listen(s, c, e) }) }
}

// on hears an event even after the trip has ended: a booking may land, and a refund bounce, long after.
func on[E sagakit.Message](p Policy, tripID func(E) string, listen listener[E]) rule {
	return sagakit.On(tripID, handler(p, listen)).EvenAfterEnd()
}

func onDeadline(p Policy, name string, record func(*TripSaga, *step)) rule {
	return sagakit.OnDeadline(name, func(s *TripSaga, ctx *sagakit.Context) { p.run(s, ctx, func(c *step) { record(s, c) }) })
}

func onEveryBookingEvent(p Policy, listen listener[booking.Event]) (rules []rule) {
	for _, kind := range kinds.All {
		for _, what := range booking.Happenings {
			rules = append(rules, on(p, func(e booking.Event) string { return tripOf(e.BookingID) }, listen).ForKind(kind.Event(what)))
		}
	}
	return rules
}

func onEveryNotice(p Policy, listen listener[booking.Notice]) (rules []rule) {
	for _, kind := range kinds.All {
		code := func(e booking.Notice) string { return codeValue(e.Of, e.Supplier, e.Code) }
		rules = append(rules, sagakit.OnKey(codeKey(kind), code, handler(p, listen)).ForKind(kind.Event(booking.Withdrawn)))
	}
	return rules
}

func onEveryPaymentEvent(p Policy, listen listener[payment.Event]) (rules []rule) {
	for _, what := range payment.Happenings {
		rules = append(rules, on(p, func(e payment.Event) string { return tripOf(e.ID) }, listen).ForKind(string(what)))
	}
	return rules
}

func tripOf(id string) string {
	tripID, _ := trip.SplitID(id)
	return tripID
}

// codeKey finds every trip that may still take place on one product: flightCode, hotelCode and so on.
func codeKey(kind booking.Kind) sagakit.Key[TripSaga] {
	return sagakit.Key[TripSaga]{Name: kind.CodeKey(), Each: func(s *TripSaga) (values []string) {
		for i := range s.Legs {
			if leg := &s.Legs[i]; leg.Kind == kind.Name && s.onCode(leg) {
				values = append(values, codeValue(leg.Kind, leg.SupplierName(), leg.Code))
			}
		}
		return values
	}}
}

// codeValue keeps one supplier's codes apart from another's.
func codeValue(kind trip.Kind, supplier, code string) string {
	if supplier != string(kind) {
		code += " at " + supplier
	}
	return trip.Indexable(code)
}
