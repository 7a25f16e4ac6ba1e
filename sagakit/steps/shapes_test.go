package steps_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

// diary is what a flow's functions have done, in order.
type diary struct {
	sync.Mutex
	lines []string
}

func (d *diary) write(line string) {
	d.Lock()
	defer d.Unlock()
	d.lines = append(d.lines, line)
}

func (d *diary) read() []string {
	d.Lock()
	defer d.Unlock()
	return slices.Clone(d.lines)
}

func (d *diary) does(what string) func(context.Context, string, basket) error {
	return func(context.Context, string, basket) error {
		d.write(what)
		return nil
	}
}

func (d *diary) step(name string) steps.Step[basket] {
	return steps.Func(name, d.does(name)).Undo(d.does("undo " + name))
}

var refuses = steps.Func("refuses", func(context.Context, string, basket) error { return steps.Refuse(errors.New("no")) })

type verdict struct {
	ID, By string
	Yes    bool
}

func (verdict) Kind() string { return "Verdict" }

func approvalBy(who string) steps.Step[basket] {
	id := func(e verdict) string { return e.ID }
	return steps.Await(who,
		steps.When(func(e verdict) bool { return e.By == who && e.Yes }, steps.Succeeded(id, func(b *basket, e verdict) { b.Seat += e.By })),
		steps.When(func(e verdict) bool { return e.By == who && !e.Yes }, steps.Failed[basket](id)),
	).Timeout(time.Hour)
}

func TestSignalsOfOneTypeFindTheirStepsAlsoIfTheyComeEarly(t *testing.T) {
	flow := steps.MustDefine("booking", check, approvalBy("a"), approvalBy("b"))
	begun := func() *sagatest.Fixture[steps.State[basket]] {
		return sagatest.For(t, flow.Saga).Given(flow.Start("1", empty))
	}
	begun().Given(verdict{"1", "b", true}, checked).When(verdict{"1", "a", true}).Then(ended(basket{Seat: "ab"}, "", "")).ThenEnded()
	begun().Given(verdict{"1", "a", false}).When(checked).Then(undo("check", empty))
	begun().Given(checked).WhenTimePasses(time.Hour).Then(undo("check", empty))

	_, err := steps.Define("twice", seat, steps.Await("again", steps.Succeeded[basket](func(e seatHeld) string { return e.ID }, nil)))
	assert.ErrorContains(t, err, "needs a When")
}

func TestACancelUndoesWhatIsDoneAndIsRefusedPastThePivot(t *testing.T) {
	var d diary
	engine := newEngine(t)
	flow := steps.MustDefine("flow", steps.UndoOnly("made before", d.does("undo what was made before")), d.step("first"),
		approvalBy("a"), charge, steps.Await("delivery", steps.Succeeded[basket](func(e seatHeld) string { return e.ID }, nil)))
	sagas := flow.Register(engine).Sagas
	require.NoError(t, engine.Start())
	reaches := func(step string) {
		testkit.Eventually(t, "a saga is at "+step, func() bool {
			found, err := sagas.List(t.Context(), sagakit.Filter{State: step})
			return err == nil && len(found) == 1
		})
	}
	require.NoError(t, engine.Publish(t.Context(), "", flow.Start("1", empty)))
	reaches("a")
	require.NoError(t, sagas.Cancel(t.Context(), "1", "changed my mind"))
	cancelled, err := sagas.Await(t.Context(), "1")
	require.NoError(t, err)
	assert.Equal(t, steps.Failure{Step: steps.Cancelled, Reason: "changed my mind"}, cancelled.State.Failure)
	assert.Equal(t, []string{"first", "undo first", "undo what was made before"}, d.read())

	require.NoError(t, engine.Publish(t.Context(), "", verdict{"2", "a", true}))
	require.NoError(t, engine.Publish(t.Context(), "", flow.Start("2", empty)))
	reaches("delivery")
	assert.ErrorContains(t, sagas.Cancel(t.Context(), "2", "too late"), "point of no return")
}

func TestAFanOutUndoesEachItemThatMayHaveTakenEffect(t *testing.T) {
	for list, want := range map[string][]string{
		"": nil, "a b c": nil, "a refused c": {"a", "c"}, "a unknown": {"a", "unknown"},
	} {
		var undone diary
		engine := newEngine(t)
		runner := steps.MustDefine("flow", steps.EachWithReply("seats", func(b basket) []string { return strings.Fields(b.Seat) },
			func(_ context.Context, _, seat string) (string, error) {
				return "x", map[string]error{"refused": steps.Refuse(errors.New("taken")), "unknown": errors.New("reset")}[seat]
			},
			func(b *basket, reply string) { b.Room += reply },
			func(_ context.Context, _, seat string) error {
				undone.write(seat)
				return nil
			})).Register(engine)
		require.NoError(t, engine.Start())
		state, err := runner.Run(t.Context(), "1", basket{Seat: list})
		require.NoError(t, err)
		assert.ElementsMatch(t, want, undone.read(), list)
		if assert.Equal(t, want != nil, state.Failed(), list); want == nil {
			assert.Len(t, state.Data.Room, len(strings.Fields(list)))
		}
	}
}

func TestAChildHandsBackItsDataAndIsUndoneWithItsParent(t *testing.T) {
	for name, c := range map[string]struct {
		inChild, inParent steps.Step[basket]
		want              []string
	}{
		"both succeed":     {mail, mail, []string{"outer", "inner"}},
		"the child fails":  {refuses, mail, []string{"outer", "inner", "undo inner", "undo outer"}},
		"the parent fails": {mail, refuses, []string{"outer", "inner", "undo inner", "undo outer"}},
	} {
		var d diary
		engine := newEngine(t)
		child := steps.MustDefine("child", d.step("inner"), room, c.inChild)
		child.Register(engine)
		runner := steps.MustDefine("parent", d.step("outer"),
			steps.Child("lodging", child, func(string, basket) basket { return empty }, func(b *basket, of basket) { b.Room = of.Room }), c.inParent).Register(engine)
		require.NoError(t, engine.Start())
		state, err := runner.Run(t.Context(), "1", empty)
		require.NoError(t, err)
		assert.Equal(t, c.want, d.read(), name)
		if assert.Equal(t, name != "both succeed", state.Failed(), name); !state.Failed() {
			assert.Equal(t, roomOnly, state.Data)
		}
	}
}

func BenchmarkEach(b *testing.B) {
	for _, n := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			engine := newEngine(b)
			runner := steps.MustDefine("flow", steps.Each("items", func(n int) []int { return make([]int, n) },
				func(context.Context, string, int) error { return nil }, nil)).Register(engine)
			require.NoError(b, engine.Start())
			for b.Loop() {
				_, err := runner.Run(b.Context(), sagakit.NewID(), n)
				require.NoError(b, err)
			}
		})
	}
}

func TestAnEarlySuccessCountsAndAnEarlyRefusalDoesNot(t *testing.T) {
	started(t).Given(seatHeld{"1", "4A"}, checked).When(roomBooked).Then(call("charge", full))
	started(t).Given(seatRefused{"1"}, checked, roomBooked).When(seatHeld{"1", "4A"}).Then(call("charge", full))
}

func TestParentsWithOneIDHaveAChildEach(t *testing.T) {
	var d diary
	engine := newEngine(t)
	child := steps.MustDefine("child", d.step("inner"))
	child.Register(engine)
	pay := steps.Child("pay", child, func(string, basket) basket { return empty }, nil)
	parents := []*steps.Runner[basket]{steps.MustDefine("order", pay).Register(engine), steps.MustDefine("renewal", pay).Register(engine)}
	require.NoError(t, engine.Start())
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	for _, parent := range parents {
		_, err := parent.Run(ctx, "1", empty)
		require.NoError(t, err)
	}
	assert.Equal(t, []string{"inner", "inner"}, d.read())
}

func TestNoOrderingOfACancelAndAChildLeavesEitherOpen(t *testing.T) {
	child := steps.MustDefine("child", check, steps.Func("second", works).Undo(works))
	parent := steps.MustDefine("parent", steps.Child("lodging", child, func(string, basket) basket { return empty }, nil).Timeout(time.Hour), charge)
	sagatest.Explore(t, parent.Saga, sagatest.Model[steps.State[basket]]{
		Start: parent.Start("1", empty), Others: []sagatest.Peer{sagatest.With(child.Saga)},
		Unasked: []sagakit.Message{sagakit.Cancel{Saga: "parent", ID: "1"}},
		Replies: []sagatest.Reply{sagatest.Answers(invoke.Outcomes).NeverLost()},
		Bounds:  sagatest.Bounds{Deadlines: 2, MayCut: true},
		Invariants: []sagatest.Invariant[steps.State[basket]]{{Name: "the child fails once", Holds: func(s sagatest.Step[steps.State[basket]]) bool {
			return len(slices.DeleteFunc(slices.Clone(s.Sent), func(m sagakit.Message) bool {
				end, isEnd := m.(steps.Ended[basket])
				return !isEnd || end.Saga != "child" || !end.Failed()
			})) < 2
		}}},
	})
}

func TestASignalThatFlowsShareCanBeOptional(t *testing.T) {
	signal := steps.Succeeded[basket](func(e verdict) string { return e.ID }, nil)
	for name, c := range map[string]struct {
		signal steps.Reply[basket]
		want   error
	}{"it waits": {signal, sagakit.ErrNoSaga}, "it is dropped": {signal.Optional(), nil}} {
		engine := newEngine(t)
		steps.MustDefine("flow", steps.Await("verdict", c.signal)).Register(engine)
		assert.ErrorIs(t, engine.Update(t.Context(), "", func(tx *sagakit.Tx) error { return tx.Deliver(verdict{ID: "of another flow"}) }), c.want, name)
	}
}
