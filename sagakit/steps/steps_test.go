package steps_test

import (
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

type basket struct{ Seat, Room string }

type (
	holdSeat    struct{ ID string }
	freeSeat    struct{ ID, Seat string }
	seatHeld    struct{ ID, Seat string }
	seatRefused struct{ ID string }
	seatFreed   struct{ ID string }
)

func (holdSeat) Kind() string    { return "HoldSeat" }
func (freeSeat) Kind() string    { return "FreeSeat" }
func (seatHeld) Kind() string    { return "SeatHeld" }
func (seatRefused) Kind() string { return "SeatRefused" }
func (seatFreed) Kind() string   { return "SeatFreed" }

func works(context.Context, string, basket) error { return nil }

var (
	seat = steps.Send("seat", func(id string, _ basket) sagakit.Message { return holdSeat{id} },
		steps.Succeeded(func(e seatHeld) string { return e.ID }, func(b *basket, e seatHeld) { b.Seat = e.Seat }),
		steps.Failed[basket](func(e seatRefused) string { return e.ID }),
		steps.Undone[basket](func(e seatFreed) string { return e.ID }),
	).UndoBySending(func(id string, b basket) sagakit.Message { return freeSeat{id, b.Seat} }).Timeout(time.Minute)

	room = steps.FuncWithReply("room", func(context.Context, string, basket) (string, error) { return "12", nil },
		func(b *basket, room string) { b.Room = room }).Undo(works)

	check, charge, mail = steps.Func("check", works).Undo(works), steps.Func("charge", works).Pivot(), steps.Func("mail", works)

	booking = steps.MustDefine("booking", check, steps.Parallel(seat, room), charge, mail)
)

type invoke = steps.Invoke[basket]

func call(step string, b basket) invoke { return invoke{Saga: "booking", Step: step, ID: "1", Data: b} }

func undo(step string, b basket) invoke {
	return invoke{Saga: "booking", Step: step, ID: "1", Data: b, Undo: true}
}

func ended(b basket, step, reason string) steps.Ended[basket] {
	return steps.Ended[basket]{Saga: "booking", ID: "1", Data: b, Failure: steps.Failure{Step: step, Reason: reason}}
}

var (
	empty, roomOnly, full = basket{}, basket{Room: "12"}, basket{"4A", "12"}
	checked, roomBooked   = call("check", empty).Succeeded(""), call("room", empty).Succeeded(`"12"`)
)

func started(t *testing.T) *sagatest.Fixture[steps.State[basket]] {
	return sagatest.For(t, booking.Saga).Given(booking.Start("1", empty))
}

func TestStepsRunInOrderAndRepliesAreFoldedIn(t *testing.T) {
	started(t).When(checked).Then(holdSeat{"1"}, call("room", empty)).
		When(roomBooked).ThenNothing().
		When(seatHeld{"1", "4A"}).Then(call("charge", full)).ThenNoDeadline().
		When(call("charge", full).Succeeded("")).Then(call("mail", full)).
		When(call("mail", full).Succeeded("")).Then(ended(full, "", "")).ThenEnded()
}

func TestARefusalWaitsForItsGroupAndUndoesTheRestInReverse(t *testing.T) {
	started(t).Given(checked).When(seatRefused{"1"}).ThenNothing().
		When(roomBooked).Then(undo("room", roomOnly)).
		When(undo("room", roomOnly).Succeeded("")).Then(undo("check", roomOnly)).
		When(undo("check", roomOnly).Succeeded("")).Then(ended(roomOnly, "seat", "SeatRefused")).ThenEnded()
}

func TestAStepThatTimesOutIsUndoneAndAgainIfItAnswersAfterAll(t *testing.T) {
	started(t).Given(checked, call("room", empty).Refused("full")).
		WhenTimePasses(time.Minute).Then(freeSeat{ID: "1"}).
		WhenTimePasses(time.Minute).Then(freeSeat{ID: "1"}).
		Given(seatFreed{"1"}).
		When(undo("check", empty).Succeeded("")).Then(ended(empty, "room", "full")).ThenEnded().
		When(seatHeld{"1", "4A"}).Then(freeSeat{"1", "4A"}).
		When(seatFreed{"1"}).ThenNothing().ThenEnded()
}

func TestThePivotIsRepeatedWhileUnknownAndLaterStepsUntilTheySucceed(t *testing.T) {
	started(t).Given(checked, roomBooked, seatHeld{"1", "4A"}).
		When(call("charge", full).Unknown("?")).ThenNothing().
		WhenTimePasses(time.Second).Then(call("charge", full)).
		Given(call("charge", full).Succeeded(""), call("mail", full).Refused("bounced")).
		WhenTimePasses(time.Second).Then(call("mail", full)).
		When(call("mail", full).Refused("bounced")).ThenNothing().ThenDeadline("mail", 2*time.Second)
}

func TestProgressIsKeptByNameSoStepsCanBeAddedAndDataUpgraded(t *testing.T) {
	newer := steps.MustDefine("booking", steps.Func("added before", works), check, steps.Func("added after", works), room,
		steps.Upgrade(1, func(_ int, old []byte) (b basket, err error) { return b, json.Unmarshal(old, &b.Seat) }))
	next := call("added after", basket{Seat: "4A"})
	next.Version = 1
	sagatest.For(t, newer.Saga).GivenStored("1", `{"state": {"data": "4A", "steps": {"check": {"phase": "running"}}}}`).
		When(checked).Then(next)
}

func TestNoOrderingLeavesAStepDoneWithoutTheRest(t *testing.T) {
	sent := func(s sagatest.Step[steps.State[basket]], kind string) bool {
		for _, m := range s.Sent {
			if m.Kind() == kind {
				return true
			}
		}
		return false
	}
	sagatest.Explore(t, booking.Saga, sagatest.Model[steps.State[basket]]{
		Start:  booking.Start("1", empty),
		Bounds: sagatest.Bounds{Deadlines: 3, MayCut: true},
		Replies: []sagatest.Reply{
			sagatest.Answers(invoke.Outcomes).NeverLost(),
			sagatest.Answers(func(c holdSeat) []sagakit.Message { return []sagakit.Message{seatHeld{c.ID, "4A"}, seatRefused(c)} }),
			sagatest.Answers(func(c freeSeat) []sagakit.Message { return []sagakit.Message{seatFreed{c.ID}} }),
		},
		Invariants: []sagatest.Invariant[steps.State[basket]]{
			{Name: "an ended saga has every step done, or none", Holds: func(s sagatest.Step[steps.State[basket]]) bool {
				for _, status := range s.After.State.Steps {
					if s.After.Ended && s.After.State.Failed() != (status.Phase == steps.RolledBack || status.Phase == steps.Refused) {
						return false
					}
				}
				return true
			}},
			{Name: "nothing is undone once the pivot has succeeded", Holds: func(s sagatest.Step[steps.State[basket]]) bool {
				return !sent(s, "booking.mail") || !sent(s, "FreeSeat") && !sent(s, "booking.room.undo")
			}},
		},
	})
}

func TestDefineNamesItsMistakes(t *testing.T) {
	for want, parts := range map[string][]steps.Part[basket]{
		"has no steps":          nil,
		"appears twice":         {check, check},
		"cannot be the pivot":   {charge, mail.Pivot()},
		"not in a parallel":     {steps.Parallel(charge, mail)},
		"from the pivot on":     {charge, check},
		"needs a name":          {steps.Func("a.b", works)},
		"needs a Succeeded":     {steps.Send("x", func(string, basket) sagakit.Message { return holdSeat{} })},
		"the step \"seat\" has": {seat.Undo(works)},
	} {
		_, err := steps.Define("booking", parts...)
		assert.ErrorContains(t, err, want)
	}
}
