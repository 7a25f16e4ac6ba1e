package saga

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

type (
	messages = []sagakit.Message
	outcome  = sagatest.Step[TripSaga]
	model    = sagatest.Model[TripSaga]
)

func report(ref booking.Ref, what booking.Happening, seq int, standing exchange.Standing, end exchange.End) booking.Event {
	return booking.Event{BookingID: ref.BookingID, Leg: ref.Leg, What: what, Report: exchange.Report{Seq: seq, Standing: standing, End: end}}
}

func paymentReport(id string, what payment.Happening, seq int, standing exchange.Standing, end exchange.End) payment.Event {
	return payment.Event{ID: id, What: what, Report: exchange.Report{Seq: seq, Standing: standing, End: end}}
}

// bookAnswers is what a supplier may say to a request. The start of the code picks the repertoire.
func bookAnswers(c booking.Book) messages {
	booked := report(c.Ref, booking.Booked, 1, exchange.StandsConfirmed, "")
	rejected := report(c.Ref, booking.Rejected, 1, exchange.StandsReleased, exchange.EndRejected)
	switch c.Request.Code {
	case "HOLDS":
		held := report(c.Ref, booking.Held, 1, exchange.StandsHeld, "")
		held.ExpiresAt = sagatest.Epoch.Add(bookingTimeout / 2)
		return messages{held, rejected}
	case "ENDS":
		return messages{rejected, sagatest.Several(booked, report(c.Ref, booking.Cancelled, 2, exchange.StandsReleased, exchange.EndWithdrawn))}
	case "LOSES":
		return messages{sagatest.Several(booked, report(c.Ref, booking.Missing, 2, exchange.StandsLost, ""))}
	case "SURE":
		return messages{booked}
	}
	return messages{booked, rejected}
}

// suppliers always answer. The car's refuses to cancel if stubborn is set, and the hotel's charges a fee.
func suppliers(stubborn bool) []sagatest.Reply {
	release := func(ref booking.Ref) messages {
		released := report(ref, booking.Cancelled, 5, exchange.StandsReleased, exchange.EndUndone)
		if ref.Leg.Kind == "hotel" {
			released.Fee = &trip.Fee{Amount: 700}
		}
		if stubborn && ref.Leg.Kind == "car" {
			refusal := report(ref, booking.CancelRefused, 4, exchange.StandsConfirmed, "")
			refusal.Problem = booking.RefusalPrefix + "no"
			return messages{released, refusal}
		}
		return messages{released}
	}
	return []sagatest.Reply{
		sagatest.Answers(bookAnswers).NeverLost(),
		sagatest.Answers(func(c booking.Confirm) messages {
			return messages{report(c.Ref, booking.Booked, 2, exchange.StandsConfirmed, "")}
		}).NeverLost(),
		sagatest.Answers(func(c booking.Cancel) messages { return release(c.Ref) }).NeverLost(),
		sagatest.Answers(func(c booking.Withdraw) messages { return release(c.Ref) }).NeverLost(),
		sagatest.Answers(func(c booking.Resolve) messages {
			return messages{report(c.Ref, booking.Cancelled, 6, exchange.StandsReleased, "")}
		}).NeverLost(),
	}
}

var provider = []sagatest.Reply{
	sagatest.Answers(func(c payment.Authorize) messages {
		return messages{
			paymentReport(c.ID, payment.Authorized, 1, exchange.StandsHeld, ""),
			paymentReport(c.ID, payment.Declined, 1, exchange.StandsReleased, exchange.EndRejected),
		}
	}).NeverLost(),
	sagatest.Answers(func(c payment.Capture) messages {
		return messages{
			paymentReport(c.ID, payment.Captured, 2, exchange.StandsConfirmed, ""),
			sagatest.Several(paymentReport(c.ID, payment.CaptureDeclined, 2, exchange.StandsHeld, exchange.EndDenied),
				paymentReport(c.ID, payment.Voided, 3, exchange.StandsReleased, exchange.EndUndone)),
		}
	}).NeverLost(),
	sagatest.Answers(func(c payment.Void) messages {
		return messages{paymentReport(c.ID, payment.Voided, 3, exchange.StandsReleased, exchange.EndUndone)}
	}).NeverLost(),
	sagatest.Answers(func(c payment.Refund) messages {
		return messages{paymentReport(c.ID, payment.Refunded, 1, exchange.StandsConfirmed, "")}
	}).NeverLost(),
}

func sent[C sagakit.Message](all messages) (commands []C) {
	for _, m := range all {
		if command, ok := m.(C); ok {
			commands = append(commands, command)
		}
	}
	return commands
}

func justBecame(o outcome, statuses ...trip.Status) bool {
	return o.Before.State.Status != o.After.State.Status && slices.Contains(statuses, o.After.State.Status)
}

func legOf(o outcome, ref booking.Ref) *trip.Leg {
	return &o.After.State.Legs[slices.IndexFunc(o.After.State.Legs, func(l trip.Leg) bool { return l.Suffix.On(id) == ref.BookingID })]
}

// invariants go by the commands that were sent and the suppliers' reports, and as little as they can by the saga's own opinion.
var invariants = []sagatest.Invariant[TripSaga]{
	{Name: "a change is done only with each of its legs booked and its money captured", Holds: func(o outcome) bool {
		s := &o.After.State
		change, place := s.Latest()
		if change.State != trip.ChangeDone || len(o.Before.State.Changes) > place && o.Before.State.Changes[place].State == trip.ChangeDone {
			return true
		}
		return (change.Charge == nil || change.Charge.Standing == exchange.StandsConfirmed) &&
			!s.AnyLeg(func(l *trip.Leg) bool { return l.AddedBy == place && l.Standing != exchange.StandsConfirmed })
	}},
	{Name: "money is captured only once every leg is booked", Holds: func(o outcome) bool {
		_, place := o.After.State.Latest()
		return len(sent[payment.Capture](o.Commands)) == 0 ||
			!o.After.State.AnyLeg(func(l *trip.Leg) bool { return l.AddedBy == place && l.Standing != exchange.StandsConfirmed })
	}},
	{Name: "a trip is aborted or cancelled only once every leg and all its money are released", Holds: func(o outcome) bool {
		if !justBecame(o, trip.Aborted, trip.Cancelled) {
			return true
		}
		for _, charge := range o.After.State.Charges() {
			if !charge.Captured() && !charge.Standing.Released() {
				return false
			}
		}
		return !slices.ContainsFunc(sent[booking.Book](o.Sent), func(c booking.Book) bool { return !legOf(o, c.Ref).Standing.Released() })
	}},
	{Name: "when it is, the agency keeps the fees that the customer bore, and no more", Holds: func(o outcome) bool {
		m := o.After.State.Money()
		return !justBecame(o, trip.Aborted, trip.Cancelled) || m.Charged-m.Refunded == m.Fees-m.Loss
	}},
	{Name: "a customer who cancels bears the fees, and nobody else does", Holds: func(o outcome) bool {
		s := &o.After.State
		if m := s.Money(); justBecame(o, trip.Aborted, trip.Cancelled) && len(s.Changes) == 1 {
			pays := m.Charged > 0 && (s.Reason == trip.CustomerCancelled || s.Reason == trip.OperatorCancelled)
			return pays && m.Loss == 0 || !pays && m.Loss == m.Fees
		}
		return true
	}},
	{Name: "no charge is captured twice, or refunded beyond its amount", Holds: func(o outcome) bool {
		for _, charge := range o.After.State.Charges() {
			var back int64
			for _, refund := range sent[payment.Refund](o.Sent) {
				if refund.ChargeID == charge.Suffix.On(id) {
					back += refund.Amount.Amount
				}
			}
			if back > 0 && !charge.Captured() || back > charge.Amount {
				return false
			}
		}
		return len(sent[payment.Capture](o.Sent)) <= len(o.After.State.Changes)
	}},
	{Name: "nothing is voided, and no deadline fails a change, while its capture is unknown", Holds: func(o outcome) bool {
		for change, charge := range o.After.State.Charges() {
			chargeID := charge.Suffix.On(id)
			unknown := slices.Contains(sent[payment.Capture](o.Sent), payment.Capture{ID: chargeID}) && charge.Seq < 2
			if unknown && (change.Reason == trip.Timeout || slices.Contains(sent[payment.Void](o.Sent), payment.Void{ID: chargeID})) {
				return false
			}
		}
		return true
	}},
	{Name: "nothing is booked, confirmed or captured for a change that has failed", Holds: func(o outcome) bool {
		change, _ := o.After.State.Latest()
		forward := len(sent[booking.Book](o.Commands)) + len(sent[booking.Confirm](o.Commands)) + len(sent[payment.Capture](o.Commands))
		return change.Reason == "" && o.After.State.Reason == "" || forward == 0
	}},
	{Name: "a trip that stands loses a leg only to a change that is done", Holds: func(o outcome) bool {
		s := &o.After.State
		return !s.Status.Stands() || !slices.ContainsFunc(sent[booking.Cancel](o.Commands), func(c booking.Cancel) bool {
			l := legOf(o, c.Ref)
			return l.AddedBy == 0 && (l.DroppedBy == 0 || s.Changes[l.DroppedBy].State != trip.ChangeDone)
		})
	}},
	{Name: "a trip that stands with a leg missing is flagged", Holds: func(o outcome) bool {
		s := &o.After.State
		missing := s.AnyLeg(func(l *trip.Leg) bool { return s.InItinerary(l) && l.Standing != exchange.StandsConfirmed })
		return !s.Status.Stands() || !missing || s.Attention() != "" || len(s.Accepted) > 0
	}},
	{Name: "the first cause stays", Holds: func(o outcome) bool {
		return o.Before.State.Reason == "" || o.Before.State.Reason == o.After.State.Reason
	}},
	{Name: "no report is taken over a later one", Holds: func(o outcome) bool {
		for i, before := range o.Before.State.Legs {
			if o.After.State.Legs[i].Seq < before.Seq {
				return false
			}
		}
		return true
	}},
	{Name: "the trip's row follows its status and its flag", Holds: func(o outcome) bool {
		before, after := &o.Before.State, &o.After.State
		if before.Status == "" || before.Status == after.Status && before.Attention() == after.Attention() {
			return true
		}
		return slices.ContainsFunc(o.Commands, func(m sagakit.Message) bool {
			update, isUpdate := m.(trip.Update)
			return isUpdate && update.Moved || slices.Contains([]string{"ConfirmTrip", "AbortTrip", "CancelTrip", "CompleteTrip"}, m.Kind())
		})
	}},
}

var (
	customerMayCancel = trip.CancelRequested{TripID: id, By: trip.Customer}
	operatorMayCancel = trip.CancelRequested{TripID: id, By: trip.Operator}
)

// troubled is a world in which a run may end with a person told.
func troubled(plan trip.Plan, unasked ...sagakit.Message) model {
	return model{
		Start: trip.Created{TripID: id, Plan: plan}, Replies: slices.Concat(suppliers(true), provider), Unasked: unasked, Invariants: invariants,
		MayRest: func(s TripSaga) bool {
			// Only a refusal, a lost booking or a disruption excuses a stall. Being overdue does not: every call here is answered.
			return s.Attention() != "" && s.AnyLeg(func(l *trip.Leg) bool { return l.Problem != "" || l.Lost() || l.Ended() && s.Needs(l) })
		},
		Label:  func(s TripSaga) string { return string(s.Status) },
		Bounds: sagatest.Bounds{Deadlines: 12},
		// The invariants count only commands that are answered, and those are tracked anyway.
		Untracked: func(sagakit.Message) bool { return true },
	}
}

// healthy is a world in which every run must end, settled and unflagged.
func healthy(plan trip.Plan, unasked ...sagakit.Message) model {
	m := troubled(plan, unasked...)
	m.Replies, m.MayRest = slices.Concat(suppliers(false), provider), nil
	m.Invariants = append(slices.Clip(invariants), sagatest.Invariant[TripSaga]{Name: "it ends settled and unflagged", Holds: func(o outcome) bool {
		return !o.After.Ended || o.After.State.Status.Settled() && o.After.State.Attention() == ""
	}})
	return m
}

func hotelSwap(code string) trip.ChangeRequested {
	plan := trip.ChangePlan{Add: []trip.LegPlan{leg("hotel", code, priced(300))}, Drop: []string{"hotel"}, Payment: trip.Amount{Amount: 300}, Key: []byte("k")}
	return trip.ChangeRequested{TripID: id, Plan: plan}
}

// changing has a first booking with few ways to go, which leaves the states for what races the change.
func changing() model {
	plan := paying(9000, itinerary(leg("hotel", "SURE", priced(5000), fees(free))))
	plan.FixedEnd, plan.EndsAt = true, onDay(30)
	return troubled(plan, hotelSwap("ANY"), customerMayCancel, booking.Notice{Of: "hotel", Supplier: "hotel", Code: "SURE"})
}

func worlds() map[string]model {
	flight, hotel, car := leg("flight", "ANY"), leg("hotel", "ANY"), leg("car", "ANY")
	return map[string]model{
		"one leg":                  healthy(paying(9000, itinerary(leg("hotel", "HOLDS"))), customerMayCancel, operatorMayCancel),
		"two legs with holds":      healthy(paying(9000, itinerary(leg("flight", "HOLDS", costing(1)), leg("hotel", "HOLDS"))), customerMayCancel),
		"three legs in sequence":   healthy(inSequence(paying(9000, itinerary(flight, leg("hotel", "HOLDS"), car))), customerMayCancel),
		"four legs in three waves": healthy(paying(9000, itinerary(leg("flight", "ANY", costing(1)), leg("hotel", "HOLDS", fees(free)), car, leg("extra", "ANY"))), customerMayCancel),
		"a notice about a code":    healthy(paying(9000, plain()), customerMayCancel, booking.Notice{Of: "flight", Supplier: "flight", Code: "AZ610"}),
		"a supplier that ends its leg": troubled(paying(9000, itinerary(leg("flight", "ENDS"), hotel)), customerMayCancel,
			trip.Resolved{TripID: id, Resolution: trip.Resolution{Outcome: trip.Accepted}}),
		"a lost booking": troubled(paying(9000, itinerary(leg("flight", "LOSES"), leg("hotel", "HOLDS"))), operatorMayCancel),
		"an operator": troubled(inSequence(paying(9000, itinerary(hotel, car))), operatorMayCancel, trip.RetryRequested{TripID: id},
			trip.DeadlineMoved{TripID: id, To: sagatest.Epoch.Add(time.Hour)}, trip.Resolved{TripID: id, Resolution: trip.Resolution{Part: "car", Fee: new(int64)}}),
		"a change that races a cancel, a disruption and a deadline": changing(),
	}
}

func TestEveryOrderingEndsBookedReleasedOrFlagged(t *testing.T) {
	for name, world := range worlds() {
		if testkit.Race && !strings.HasPrefix(name, "one") {
			continue // a walk is one goroutine, and ten times slower under the detector
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.Empty(t, sagatest.Explore(t, definition, world).Cut)
		})
	}
}

func TestTheDiagramInTheDocsIsCurrent(t *testing.T) {
	world := healthy(plain(), customerMayCancel, booking.Notice{Of: "flight", Supplier: "flight", Code: "AZ610"})
	testkit.Diagram(t, "../../docs/architecture.md", "trip", sagatest.Mermaid(sagatest.Explore(t, definition, world)))
}
