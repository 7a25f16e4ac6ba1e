package saga

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/car"
	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/supplier"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

var update = flag.Bool("update", false, "rewrite the diagram in docs/architecture.md")

type (
	messages = []sagakit.Message
	outcome  = sagatest.Step[TripSaga]
)

// plainSupplier books or rejects, and cancels when asked.
func plainSupplier[L supplier.Leg]() []sagatest.Reply {
	return []sagatest.Reply{
		sagatest.Answers(func(supplier.Book[L]) messages {
			return messages{supplier.Booked[L]{Ref: nth(1)}, supplier.Rejected[L]{Ref: nth(1)}}
		}),
		sagatest.Answers(func(supplier.Cancel[L]) messages { return messages{supplier.Cancelled[L]{Ref: nth(3)}} }),
	}
}

// awkwardSupplier also doubts, cancels by itself, refuses, and charges a fee.
func awkwardSupplier[L supplier.Leg]() []sagatest.Reply {
	return []sagatest.Reply{
		sagatest.Answers(func(supplier.Book[L]) messages {
			return messages{
				supplier.Rejected[L]{Ref: nth(1)}, supplier.Rejected[L]{Ref: nth(1), InDoubt: true},
				sagatest.Several(supplier.Booked[L]{Ref: nth(1)}, supplier.Cancelled[L]{Ref: nth(2)}),
			}
		}),
		sagatest.Answers(func(supplier.Cancel[L]) messages {
			return messages{sagatest.Several(supplier.CancelRefused[L]{Ref: nth(3)}, supplier.Cancelled[L]{Ref: nth(4), Fee: 700})}
		}),
	}
}

var provider = []sagatest.Reply{
	sagatest.Answers(func(payment.Authorize) messages {
		return messages{authorized, payment.Declined{Ref: nth(1)}, payment.Declined{Ref: nth(1), InDoubt: true}}
	}),
	sagatest.Answers(func(payment.Capture) messages {
		return messages{sagatest.Several(payment.Refused{Ref: nth(2), Problem: "409"}, captured), payment.CaptureDeclined{Ref: nth(3)}}
	}),
	sagatest.Answers(func(payment.Void) messages { return messages{voided} }),
	sagatest.Answers(func(c payment.Refund) messages { return messages{refunded(c.Amount)} }),
}

func released[L supplier.Leg](o outcome, i int) bool {
	return sagatest.Count[supplier.Book[L]](o.Sent) == 0 ||
		o.After.State.Legs[i].Status == cancelled || o.After.State.Legs[i].Status == rejected
}

func justBecame(o outcome, statuses ...trip.Status) bool {
	return o.Before.State.Status != o.After.State.Status && slices.Contains(statuses, o.After.State.Status)
}

var invariants = []sagatest.Invariant[TripSaga]{
	{Name: "a confirmed trip has every leg booked and its money captured", Holds: func(o outcome) bool {
		s := o.After.State
		return s.Status != trip.Confirmed ||
			!s.anyLeg(waiting, requested, rejected, cancelling, cancelled) && (s.Payment.Amount == 0 || s.Payment.Status == trip.Captured)
	}},
	{Name: "a trip is aborted or cancelled only once every leg is released", Holds: func(o outcome) bool {
		return !justBecame(o, trip.Aborted, trip.Cancelled) || released[flight.Leg](o, 0) && released[hotel.Leg](o, 1) && released[car.Leg](o, 2)
	}},
	{Name: "and only once the money is released or refunded", Holds: func(o outcome) bool {
		return !justBecame(o, trip.Aborted, trip.Cancelled) ||
			slices.Contains([]trip.PaymentStatus{"", trip.Voided, trip.Declined, trip.Refunded}, o.After.State.Payment.Status)
	}},
	{Name: "a refund is everything or, for a customer who cancels, waits for the fees and leaves them out", Holds: func(o outcome) bool {
		s, due := o.After.State, int64(45000)
		if sagatest.Count[payment.Refund](o.Commands) == 0 {
			return true
		}
		if s.Reason == trip.CustomerCancelled {
			for _, leg := range s.Legs {
				due -= leg.Fee
			}
		}
		return slices.Contains(o.Commands, sagakit.Message(refund(due))) &&
			(s.Reason != trip.CustomerCancelled || !s.anyLeg(requested, booked, cancelling))
	}},
	{Name: "money moves at most once each way", Holds: func(o outcome) bool {
		return sagatest.Count[payment.Capture](o.Sent) <= 1 && sagatest.Count[payment.Refund](o.Sent) <= 1
	}},
	{Name: "nothing is voided, and no deadline aborts, while the capture is unknown", Holds: func(o outcome) bool {
		s := o.After.State
		return s.Payment.Status != trip.Capturing || s.Reason != trip.Timeout && sagatest.Count[payment.Void](o.Sent) == 0
	}},
	{Name: "nothing is booked or captured once the trip has failed", Holds: func(o outcome) bool {
		forward := sagatest.Count[flight.Book](o.Commands) + sagatest.Count[hotel.Book](o.Commands) +
			sagatest.Count[car.Book](o.Commands) + sagatest.Count[payment.Capture](o.Commands)
		return o.After.State.Reason == "" || forward == 0 && o.After.State.Status != trip.Confirmed
	}},
	{Name: "the first cause stays", Holds: func(o outcome) bool {
		return o.Before.State.Reason == "" || o.Before.State.Reason == o.After.State.Reason
	}},
	{Name: "a leg that is released stays so, unless a later event says otherwise", Holds: func(o outcome) bool {
		for i, before := range o.Before.State.Legs {
			if after := o.After.State.Legs[i]; before.Status == cancelled && after.Status != cancelled && after.Seq <= before.Seq {
				return false
			}
		}
		return true
	}},
	{Name: "the customer sees every change", Holds: func(o outcome) bool {
		told := slices.ContainsFunc(o.Commands, func(m sagakit.Message) bool { return strings.HasSuffix(m.Kind(), "Trip") })
		return told == (o.Before.State.Progress(id) != o.After.State.Progress(id))
	}},
}

// world has a plain flight supplier: the three legs share their code, and a third awkward one only multiplies the states.
func world(start trip.Created) sagatest.Model[TripSaga] {
	return sagatest.Model[TripSaga]{
		Start:      start,
		Replies:    slices.Concat(plainSupplier[flight.Leg](), awkwardSupplier[hotel.Leg](), awkwardSupplier[car.Leg](), provider),
		Unasked:    messages{customerCancels, flight.Withdrawn{Code: "AZ610"}},
		Invariants: invariants,
		MayRest:    func(s TripSaga) bool { return s.attention() != "" }, // a person has been told
		Label:      func(s TripSaga) string { return string(s.Status) },
	}
}

func TestEveryOrderingEndsBookedReleasedOrFlagged(t *testing.T) {
	starts := map[string]trip.Created{
		"parallel": created(withCar, withPayment), "sequential": created(withCar, withPayment, inSequence), "plain": created(),
	}
	if testkit.Race {
		starts["parallel"] = created(withPayment) // the walk is one goroutine, and ten times slower under the detector
		starts["sequential"] = created(withPayment, inSequence)
	}
	for name, start := range starts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.Empty(t, sagatest.Explore(t, definition, world(start)).Cut)
		})
	}
}

func TestTheDiagramInTheDocsIsCurrent(t *testing.T) {
	const path, fence = "../../docs/architecture.md", "```mermaid\nstateDiagram-v2\n"
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	before, rest, found := strings.Cut(string(page), fence)
	require.True(t, found)
	_, after, _ := strings.Cut(rest, "```\n")
	want := before + "```mermaid\n" + sagatest.Mermaid(sagatest.Explore(t, definition, world(created()))) + "```\n" + after
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(want), 0o644))
		return
	}
	assert.Equal(t, want, string(page), "run: make diagram")
}

// planted returns the definition with bug in place of the rule for the same message.
func planted(t *testing.T, bug rule) *sagakit.Saga[TripSaga] {
	t.Helper()
	for i := range rules(policy) {
		if mutant, err := sagakit.Define(Name, slices.Replace(rules(policy), i, i+1, bug)...); err == nil {
			return mutant
		}
	}
	require.FailNow(t, "the bug replaces no rule")
	return nil
}

func TestTheExplorerFindsPlantedBugs(t *testing.T) {
	for name, bug := range map[string]struct {
		rule  rule
		found string
	}{
		"the deadline ignores the pivot": {
			onDeadline(policy, BookingDeadline, func(s *TripSaga) { s.fail(trip.Timeout) }),
			"while the capture is unknown",
		},
		"a late booking revives a cancelled leg": {
			sagakit.On(tripOf, step(policy, func(s *TripSaga, _ hotel.Booked) { s.Legs[1].Status = booked })),
			"stays so",
		},
		"the customer's cancel overwrites the cause": {
			sagakit.On(func(e trip.CancelRequested) string { return e.TripID }, step(policy, func(s *TripSaga, _ trip.CancelRequested) {
				s.fail(trip.CustomerCancelled)
				s.Reason = trip.CustomerCancelled
			})),
			"the first cause stays",
		},
		"a repeated capture event refunds again": {
			sagakit.On(tripOf, step(policy, func(s *TripSaga, _ payment.Captured) { s.Payment.Status, s.Payment.Problem = trip.Captured, "" })),
			"at most once each way",
		},
		"nobody is told of an undo that never ends": {
			sagakit.OnDeadline(AttentionDeadline, func(*TripSaga, *sagakit.Context) {}),
			"can wait forever",
		},
		"a refusal ends the saga": {
			sagakit.On(tripOf, func(s *TripSaga, c *sagakit.Context, _ hotel.CancelRefused) {
				before := s.Progress(id)
				s.Status = trip.Aborted
				report(c, before, s.Progress(id))
				c.End()
			}),
			"only once every leg is released",
		},
		"an authorization that comes after the void is used": {
			sagakit.On(tripOf, step(policy, func(s *TripSaga, _ payment.Authorized) { s.Status, s.Payment.Status = trip.Pending, trip.Authorized })),
			"once the trip has failed",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report, err := sagatest.Walk(planted(t, bug.rule), world(created(withPayment)))
			require.NoError(t, err)
			assert.Contains(t, report.Problem, bug.found, report.Test)
			assert.LessOrEqual(t, strings.Count(report.Test, "\n"), 10, "the run should be a short one:\n%s", report.Test)
		})
	}
}
