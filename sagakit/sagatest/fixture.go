// Package sagatest tests sagas without a database or a clock: one run at a time with [For],
// and every run with [Explore].
package sagatest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
)

// Epoch is the time at which a fixture or an exploration begins.
var Epoch = time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)

// maxFirings stops a saga that keeps setting a deadline that has already passed.
const maxFirings = 100_000

// T is the part of testing.TB that this package uses.
type T interface {
	Helper()
	Cleanup(func())
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Fixture runs a saga's real correlation and rules over an in-memory repository and a fixed clock.
// Events and state pass through their stored form at every step.
type Fixture[S any] struct {
	t            T
	saga         *sagakit.Saga[S]
	now          time.Time
	sagas        []*instance[S] // in the order they began
	subject      *instance[S]   // what a Then is about
	early        []sagakit.Message
	steps        []Step[S]
	when         int // the index of the latest When's first step
	unheard      error
	unchecked    bool
	conversation []string
}

type instance[S any] struct {
	sagakit.Instance[S]
	id     string
	stored []byte
}

// For returns a fixture with no saga yet, at Epoch.
func For[S any](t T, saga *sagakit.Saga[S]) *Fixture[S] {
	f := &Fixture[S]{t: t, saga: saga, now: Epoch}
	t.Cleanup(func() {
		t.Helper()
		if problem := f.looseEnd(); problem != "" {
			t.Errorf("%s", f.explain(problem))
		}
	})
	return f
}

// At sets the clock, before anything is given.
func (f *Fixture[S]) At(now time.Time) *Fixture[S] {
	f.t.Helper()
	if len(f.sagas) > 0 {
		f.fail("At comes first; use GivenTimePasses to move the clock later")
	}
	f.now = now
	return f
}

// Given delivers events, whatever they cause. It passes over those that the saga has no rule for, or whose key no saga
// holds. One for a saga that has not begun waits for it, as on an engine.
func (f *Fixture[S]) Given(events ...sagakit.Message) *Fixture[S] {
	f.t.Helper()
	for _, event := range events {
		f.act("given", literal(event), func() error {
			if !f.saga.Hears(event) {
				return nil
			}
			event, err := f.decoded(event)
			if err == nil {
				err = f.deliver(event)
			}
			if errors.Is(err, sagakit.ErrNoSaga) {
				f.early, err = append(f.early, event), nil
			}
			return err
		})
	}
	return f
}

// GivenTimePasses moves the clock, firing the deadlines on the way.
func (f *Fixture[S]) GivenTimePasses(d time.Duration) *Fixture[S] {
	f.t.Helper()
	return f.act("given", d.String()+" pass", func() error { return f.pass(d) })
}

// GivenDeadlineFires moves the clock to the next deadline, which must have that name, and fires it.
func (f *Fixture[S]) GivenDeadlineFires(name string) *Fixture[S] {
	f.t.Helper()
	return f.act("given", "time passes until "+name, func() error { return f.fireNamed(name) })
}

// GivenStored adds a saga from its stored form, as an earlier version of the program wrote it.
func (f *Fixture[S]) GivenStored(id, stored string) *Fixture[S] {
	f.t.Helper()
	return f.act("given", "stored "+stored, func() (err error) {
		f.subject = &instance[S]{id: id, stored: []byte(stored)}
		f.sagas = append(f.sagas, f.subject)
		f.subject.Instance, err = f.saga.Open(f.subject.stored)
		return err
	})
}

// When delivers the event under test. At least one Then must follow.
func (f *Fixture[S]) When(event sagakit.Message) *Fixture[S] {
	f.t.Helper()
	return f.act("when", literal(event), func() error {
		err := f.deliver(event)
		if errors.Is(err, sagakit.ErrNoSaga) {
			f.unheard, err = err, nil
		}
		return err
	})
}

// WhenTimePasses is GivenTimePasses as the thing under test.
func (f *Fixture[S]) WhenTimePasses(d time.Duration) *Fixture[S] {
	f.t.Helper()
	return f.act("when", d.String()+" pass", func() error { return f.pass(d) })
}

// WhenDeadlineFires is GivenDeadlineFires as the thing under test.
func (f *Fixture[S]) WhenDeadlineFires(name string) *Fixture[S] {
	f.t.Helper()
	return f.act("when", "time passes until "+name, func() error { return f.fireNamed(name) })
}

func (f *Fixture[S]) act(word, what string, do func() error) *Fixture[S] {
	f.t.Helper()
	if problem := f.looseEnd(); problem != "" {
		f.fail("%s", problem)
	}
	f.say(word, what)
	f.when = len(f.steps)
	if err := do(); err != nil {
		f.fail("%v", err)
	}
	if f.unchecked = word == "when"; !f.unchecked {
		f.when = -1
	}
	return f
}

func (f *Fixture[S]) looseEnd() string {
	if f.unchecked {
		return "this When has no Then"
	}
	if f.unheard != nil {
		return f.unheard.Error() + "; if that is right, say ThenNoSagaHears"
	}
	return ""
}

func (f *Fixture[S]) deliver(event sagakit.Message) error {
	event, err := f.decoded(event)
	if err != nil {
		return err
	}
	to, err := f.saga.Route(event)
	if err != nil {
		return err
	}
	found := slices.DeleteFunc(slices.Clone(f.sagas), func(in *instance[S]) bool {
		return !slices.Contains(in.Keys, to) && (to.Key != "" || in.id != to.Value)
	})
	if len(found) == 0 && to.Key != "" {
		found = append(found, &instance[S]{}) // only an OnNoSaga rule can take it
	} else if len(found) == 0 {
		found = append(found, &instance[S]{id: to.Value})
	}
	for _, in := range found {
		if err := f.decide(in, event); err != nil {
			return err
		}
	}
	return f.deliverEarly(to)
}

// deliverEarly hands the saga with that id the next event that has been waiting for it.
func (f *Fixture[S]) deliverEarly(to sagakit.Address) error {
	for i, event := range f.early {
		if awaited, _ := f.saga.Route(event); to.Key == "" && awaited == to && f.subject != nil && f.subject.id == to.Value {
			f.early = slices.Delete(f.early, i, i+1)
			return f.deliver(event)
		}
	}
	return nil
}

func (f *Fixture[S]) decoded(event sagakit.Message) (sagakit.Message, error) {
	if json, ok := event.(stored); ok {
		return f.saga.Decode(json.kind, []byte(json.payload))
	}
	return throughStore(event)
}

func (f *Fixture[S]) decide(in *instance[S], input sagakit.Message) error {
	step, stored, err := decide(f.saga, in.id, in.Instance, in.stored, input, f.now)
	if err != nil {
		return err
	}
	if in.stored == nil && stored != nil {
		f.sagas = append(f.sagas, in)
	}
	if stored != nil {
		in.Instance, in.stored, f.subject = step.After, stored, in
	}
	f.steps = append(f.steps, step)
	for _, m := range step.outputs() {
		f.say("  -->", literal(m))
	}
	return nil
}

// decide runs one step, and reads its result back from the stored form.
func decide[S any](saga *sagakit.Saga[S], id string, before sagakit.Instance[S], stored []byte, input sagakit.Message, now time.Time) (Step[S], []byte, error) {
	d, err := saga.Decide(id, stored, input, now)
	if err != nil {
		return Step[S]{}, nil, err
	}
	step := Step[S]{Saga: saga.Name(), ID: id, Dropped: before.Ended && d.Ignored, Input: input, Before: before, After: before, Commands: d.Commands, Events: d.Events}
	if string(d.Stored) != string(stored) {
		step.After, err = saga.Open(d.Stored)
	}
	return step, d.Stored, err
}

func throughStore(m sagakit.Message) (sagakit.Message, error) {
	payload, err := codec.Encode(m)
	if err != nil {
		return nil, err
	}
	decoded := reflect.New(reflect.TypeOf(m))
	err = codec.DecodeInto(payload, decoded.Interface())
	return decoded.Elem().Interface().(sagakit.Message), err
}

// next returns the saga with the earliest deadline, or nil.
func (f *Fixture[S]) next() *instance[S] {
	var first *instance[S]
	for _, in := range f.sagas {
		if len(in.Deadlines) > 0 && (first == nil || in.Deadlines[0].At.Before(first.Deadlines[0].At)) {
			first = in
		}
	}
	return first
}

func (f *Fixture[S]) fire(in *instance[S]) error {
	deadline := in.Deadlines[0]
	if deadline.At.After(f.now) {
		f.now = deadline.At
	}
	f.say("  <--", "deadline "+deadline.Name+" of "+in.id)
	return f.decide(in, deadline)
}

func (f *Fixture[S]) fireNamed(name string) error {
	in := f.next()
	if in == nil || in.Deadlines[0].Name != name {
		return fmt.Errorf("the next deadline is not %s", name)
	}
	return f.fire(in)
}

func (f *Fixture[S]) pass(d time.Duration) error {
	until := f.now.Add(d)
	for range maxFirings {
		in := f.next()
		if in == nil || in.Deadlines[0].At.After(until) {
			f.now = until
			return nil
		}
		if err := f.fire(in); err != nil {
			return err
		}
	}
	f.conversation = f.conversation[:20]
	return errors.New("deadlines keep firing without end")
}

func (f *Fixture[S]) say(word, what string) {
	f.conversation = append(f.conversation, fmt.Sprintf("  %-5s %s", word, what))
}

func (f *Fixture[S]) explain(problem string) string {
	return fmt.Sprintf("saga %s:\n%s\n%s", f.saga.Name(), strings.Join(f.conversation, "\n"), problem)
}

func (f *Fixture[S]) fail(format string, args ...any) {
	f.t.Helper()
	f.unchecked, f.unheard = false, nil
	f.t.Fatalf("%s", f.explain(fmt.Sprintf(format, args...)))
}
