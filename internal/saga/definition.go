package saga

import (
	"cmp"
	"slices"

	"github.com/tripsaga/tripsaga/internal/car"
	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/supplier"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Name is what trip sagas are stored under.
const Name = "trip"

type rule = sagakit.Rule[TripSaga]

// Definition lists what TripSaga listens to, and how each event finds it.
func Definition(p Policy) *sagakit.Saga[TripSaga] {
	return sagakit.MustDefine(Name, rules(p)...)
}

func rules(p Policy) []rule {
	return slices.Concat(
		[]rule{
			sagakit.StartOn(func(e trip.Created) string { return e.TripID },
				step(p, func(s *TripSaga, e trip.Created) { s.begin(e.Plan) })),
			sagakit.On(func(e trip.CancelRequested) string { return e.TripID },
				step(p, func(s *TripSaga, _ trip.CancelRequested) { s.fail(trip.CustomerCancelled) })),

			onDeadline(p, BookingDeadline, (*TripSaga).timeOut),
			onDeadline(p, AttentionDeadline, (*TripSaga).becomeOverdue),
			onDeadline(p, EndDeadline, (*TripSaga).complete),

			onPayment(p, (*Payment).authorized),
			onPayment(p, (*Payment).declined),
			onPayment(p, (*Payment).captured).EvenAfterEnd(),
			onPayment(p, (*Payment).captureDeclined),
			onPayment(p, (*Payment).voided).EvenAfterEnd(),
			onPayment(p, (*Payment).refunded).EvenAfterEnd(),
			onPayment(p, (*Payment).refused).EvenAfterEnd(),
		},
		legRules[flight.Leg](p), legRules[hotel.Leg](p), legRules[car.Leg](p),
		operatorRules(p),
	)
}

func legRules[L supplier.Leg](p Policy) []rule {
	var leg L
	part := trip.Part(leg.Name())
	i := slices.Index(trip.LegParts[:], part)
	return []rule{
		sagakit.On(tripOf, step(p, func(s *TripSaga, e supplier.Booked[L]) {
			s.Legs[i].Reference = cmp.Or(s.Legs[i].Reference, e.Reference) // worth having even when it comes late
			if isNews(&s.Legs[i].Seq, e.Ref) {
				s.Legs[i].booked()
			}
		})),
		onLeg(p, i, func(l *Leg, _ supplier.Missing[L]) trip.Reason { return l.missing() }),
		onLeg(p, i, func(l *Leg, e supplier.Rejected[L]) trip.Reason { return l.rejected(part, e.InDoubt) }),
		// A recheck can find a booking that landed late, and be refused, long after the trip has ended.
		onLeg(p, i, func(l *Leg, e supplier.Cancelled[L]) trip.Reason { return l.cancelled(part, e.Fee) }).EvenAfterEnd(),
		onLeg(p, i, func(l *Leg, e supplier.CancelRefused[L]) trip.Reason { return l.cancelRefused(part, e.Reason) }).EvenAfterEnd(),
		sagakit.OnKey(codeKey(part), func(e supplier.Withdrawn[L]) string { return e.Code },
			step(p, func(s *TripSaga, _ supplier.Withdrawn[L]) { s.fail(part.Cancelled()) })),
	}
}

// codeKey finds every trip that may still take place on one product: flightCode, hotelCode or carCode.
func codeKey(part trip.Part) sagakit.Key[TripSaga] {
	i := slices.Index(trip.LegParts[:], part)
	return sagakit.Key[TripSaga]{Name: string(part) + "Code", Of: func(s *TripSaga) string {
		if !s.Status.Live() || i >= len(s.Legs) {
			return ""
		}
		return s.Legs[i].Code
	}}
}

// step records a fact, does what the facts now call for, and reports the change.
func step[E any](p Policy, record func(*TripSaga, E)) func(*TripSaga, *sagakit.Context, E) {
	return func(s *TripSaga, c *sagakit.Context, e E) {
		before := s.Progress(c.ID())
		record(s, e)
		s.advance(c, p)
		report(c, before, s.Progress(c.ID()))
	}
}

func onDeadline(p Policy, name string, record func(*TripSaga)) rule {
	handle := step(p, func(s *TripSaga, _ struct{}) { record(s) })
	return sagakit.OnDeadline(name, func(s *TripSaga, c *sagakit.Context) { handle(s, c, struct{}{}) })
}

type numbered interface {
	sagakit.Message
	Origin() remote.Ref
}

func tripOf[E numbered](e E) string { return e.Origin().TripID }

// isNews drops an event that is a repeat, or that a later one has overtaken.
func isNews(latest *int, ref remote.Ref) bool {
	if ref.Seq <= *latest {
		return false
	}
	*latest = ref.Seq
	return true
}

func (s *TripSaga) failIf(reason trip.Reason) {
	if reason != "" {
		s.fail(reason)
	}
}

func onLeg[E numbered](p Policy, i int, record func(*Leg, E) trip.Reason) rule {
	return sagakit.On(tripOf, step(p, func(s *TripSaga, e E) {
		if leg := &s.Legs[i]; s.Status != trip.Completed && isNews(&leg.Seq, e.Origin()) {
			s.failIf(record(leg, e))
		}
	}))
}

func onPayment[E numbered](p Policy, record func(*Payment, E) trip.Reason) rule {
	return sagakit.On(tripOf, step(p, func(s *TripSaga, e E) {
		if isNews(&s.Payment.Seq, e.Origin()) {
			s.Payment.Problem = ""
			s.failIf(record(&s.Payment, e))
		}
	}))
}

func operatorRules(p Policy) []rule {
	return []rule{
		sagakit.On(func(e trip.RetryRequested) string { return e.TripID }, func(s *TripSaga, c *sagakit.Context, _ trip.RetryRequested) {
			for i, leg := range s.Legs {
				if leg.Status != trip.LegWaiting && s.Status != trip.Completed {
					c.Send(modules[i].retry(c.ID()))
				}
			}
			if s.Payment.Amount > 0 && s.Status != trip.Completed {
				c.Send(payment.Retry{TripID: c.ID()})
			}
			s.advance(c, p) // ends again a saga that this reopened
		}).EvenAfterEnd(),
		sagakit.On(func(e trip.Resolved) string { return e.TripID }, func(_ *TripSaga, c *sagakit.Context, e trip.Resolved) {
			if i := slices.Index(trip.LegParts[:], e.Part); i >= 0 {
				c.Send(modules[i].resolve(c.ID(), e.Fee))
			} else {
				c.Send(payment.Resolve{TripID: c.ID(), Outcome: payment.Outcome(e.Outcome)})
			}
		}),
		sagakit.On(func(e trip.DeadlineMoved) string { return e.TripID }, func(s *TripSaga, c *sagakit.Context, e trip.DeadlineMoved) {
			c.SetDeadline(BookingDeadline, e.To)
			step(p, func(s *TripSaga, _ trip.DeadlineMoved) { s.Late = false })(s, c, e)
		}),
	}
}
