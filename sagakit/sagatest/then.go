package sagatest

import (
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
)

// Saga picks the saga that the following checks of state, keys and deadlines are about.
// Without it they are about the one that heard something last.
func (f *Fixture[S]) Saga(id string) *Fixture[S] {
	f.t.Helper()
	i := slices.IndexFunc(f.sagas, func(in *instance[S]) bool { return in.id == id })
	if i < 0 {
		f.fail("there is no saga %q", id)
	}
	f.subject = f.sagas[i]
	return f
}

// Then expects exactly these messages from the latest When, in order: each step's commands, then its events.
// Messages are compared whole, except where [Like] or [Any] stands in for one.
func (f *Fixture[S]) Then(want ...sagakit.Message) *Fixture[S] {
	f.t.Helper()
	return f.expectOutputs("messages", want, Step[S].outputs)
}

// ThenNothing expects no command and no event.
func (f *Fixture[S]) ThenNothing() *Fixture[S] {
	f.t.Helper()
	return f.Then()
}

// ThenCommands is Then for the commands alone.
func (f *Fixture[S]) ThenCommands(want ...sagakit.Message) *Fixture[S] {
	f.t.Helper()
	return f.expectOutputs("commands", want, func(s Step[S]) []sagakit.Message { return s.Commands })
}

// ThenEvents is Then for the events alone.
func (f *Fixture[S]) ThenEvents(want ...sagakit.Message) *Fixture[S] {
	f.t.Helper()
	return f.expectOutputs("events", want, func(s Step[S]) []sagakit.Message { return s.Events })
}

// ThenFired expects exactly these deadlines to have fired in the latest When, in order.
func (f *Fixture[S]) ThenFired(names ...string) *Fixture[S] {
	f.t.Helper()
	var fired []string
	for _, step := range f.latestSteps() {
		if deadline, ok := step.Input.(sagakit.Deadline); ok {
			fired = append(fired, deadline.Name)
		}
	}
	return f.expect(slices.Equal(names, fired), "expected the deadlines %q to fire, but these did: %q", names, fired)
}

// ThenNoSagaHears expects that the latest event found no saga.
func (f *Fixture[S]) ThenNoSagaHears() *Fixture[S] {
	f.t.Helper()
	unheard := f.unheard != nil
	f.unheard = nil
	return f.expect(unheard, "expected no saga to hear this, but one did")
}

// ThenDeadline expects a deadline to be set for that long from now.
func (f *Fixture[S]) ThenDeadline(name string, in time.Duration) *Fixture[S] {
	f.t.Helper()
	at, set := f.deadline(name)
	f.expect(set, "expected the deadline %s in %s, but it is not set", name, in)
	return f.expect(at.Sub(f.now) == in, "expected the deadline %s in %s, but it is in %s", name, in, at.Sub(f.now))
}

// ThenNoDeadline expects none of these deadlines to be set or, given no names, none at all.
func (f *Fixture[S]) ThenNoDeadline(names ...string) *Fixture[S] {
	f.t.Helper()
	for _, d := range f.current().Deadlines {
		f.expect(len(names) > 0 && !slices.Contains(names, d.Name), "expected no deadline %s, but it is set for %s from now", d.Name, d.At.Sub(f.now))
	}
	f.unchecked = false
	return f
}

// ThenHolds expects the saga to be findable by that key and value.
func (f *Fixture[S]) ThenHolds(key, value string) *Fixture[S] {
	f.t.Helper()
	keys := f.current().Keys
	return f.expect(slices.Contains(keys, sagakit.Address{Key: key, Value: value}), "expected it to hold %s %q, but it holds %v", key, value, keys)
}

// ThenDoesNotHold is the opposite of ThenHolds.
func (f *Fixture[S]) ThenDoesNotHold(key, value string) *Fixture[S] {
	f.t.Helper()
	return f.expect(!slices.Contains(f.current().Keys, sagakit.Address{Key: key, Value: value}), "expected it not to hold %s %q", key, value)
}

// ThenActive expects that many sagas to have begun and not ended.
func (f *Fixture[S]) ThenActive(want int) *Fixture[S] {
	f.t.Helper()
	active := 0
	for _, in := range f.sagas {
		if !in.Ended {
			active++
		}
	}
	return f.expect(active == want, "expected %d active sagas, but there are %d", want, active)
}

// ThenState expects the saga's whole state.
func (f *Fixture[S]) ThenState(want S) *Fixture[S] {
	f.t.Helper()
	difference := diff(want, f.current().State)
	return f.expect(difference == "", "the state differs (-want +got):\n%s", difference)
}

// ThenStateMatches expects the saga's state to satisfy a predicate.
func (f *Fixture[S]) ThenStateMatches(matches func(S) bool) *Fixture[S] {
	f.t.Helper()
	if state := f.current().State; !matches(state) {
		f.fail("the state does not match: %s", literal(state))
	}
	f.unchecked = false
	return f
}

// ThenEnded expects the saga to have ended.
func (f *Fixture[S]) ThenEnded() *Fixture[S] {
	f.t.Helper()
	return f.expect(f.current().Ended, "expected the saga to have ended")
}

// ThenNotEnded expects the saga to be active.
func (f *Fixture[S]) ThenNotEnded() *Fixture[S] {
	f.t.Helper()
	return f.expect(!f.current().Ended, "expected the saga not to have ended")
}

// ThenInvariantsHold checks the model's invariants on every step so far.
func (f *Fixture[S]) ThenInvariantsHold(model Model[S]) *Fixture[S] {
	f.t.Helper()
	sent := map[string][]sagakit.Message{}
	for _, step := range f.steps {
		for _, m := range step.outputs() {
			if model.tracks(m) {
				sent[step.ID] = append(sent[step.ID], m)
			}
		}
		step.Sent = sent[step.ID]
		problem := model.violation(step)
		f.expect(problem == "", "%s", problem)
	}
	return f
}

// ThenHeard expects that the latest event was not dropped for coming after its saga's end.
func (f *Fixture[S]) ThenHeard() *Fixture[S] {
	f.t.Helper()
	return f.expect(!slices.ContainsFunc(f.latestSteps(), func(s Step[S]) bool { return s.Dropped }), "it was dropped, because the saga has ended")
}

// ThenCannotWaitForever expects the saga to have ended, to have a deadline, or to be where the model lets it rest.
func (f *Fixture[S]) ThenCannotWaitForever(model Model[S]) *Fixture[S] {
	f.t.Helper()
	in := f.current()
	return f.expect(len(in.Deadlines) > 0 || model.final(in.Instance), "the saga can wait forever: it has no deadline")
}

func (f *Fixture[S]) expect(ok bool, format string, args ...any) *Fixture[S] {
	f.t.Helper()
	if !ok {
		f.fail(format, args...)
	}
	f.unchecked = false
	return f
}

func (f *Fixture[S]) current() *instance[S] {
	f.t.Helper()
	if f.subject == nil {
		f.fail("no saga has begun")
	}
	return f.subject
}

func (f *Fixture[S]) deadline(name string) (time.Time, bool) {
	f.t.Helper()
	for _, d := range f.current().Deadlines {
		if d.Name == name {
			return d.At, true
		}
	}
	return time.Time{}, false
}

func (f *Fixture[S]) latestSteps() []Step[S] {
	f.t.Helper()
	if f.when < 0 || len(f.conversation) == 0 {
		f.fail("this Then has no When before it")
	}
	return f.steps[f.when:]
}

func (f *Fixture[S]) expectOutputs(what string, want []sagakit.Message, pick func(Step[S]) []sagakit.Message) *Fixture[S] {
	f.t.Helper()
	var got []sagakit.Message
	for _, step := range f.latestSteps() {
		got = append(got, pick(step)...)
	}
	difference := diffMessages(want, got)
	return f.expect(difference == "", "the %s differ (-want +got):\n%s", what, difference)
}
