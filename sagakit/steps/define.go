package steps

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
)

// Part is a step, a parallel group, or an upgrade.
type Part[D any] interface{ addTo(*Flow[D]) }

type partFunc[D any] func(*Flow[D])

func (p partFunc[D]) addTo(f *Flow[D]) { p(f) }

func (s Step[D]) addTo(f *Flow[D]) { Parallel(s).addTo(f) }

// Parallel runs steps at the same time. If one fails, the others are left to finish and are then undone.
func Parallel[D any](steps ...Step[D]) Part[D] {
	return partFunc[D](func(f *Flow[D]) {
		stage := slices.Clone(steps)
		for i, step := range stage {
			if step.child != nil {
				stage[i] = step.child.adopt(f.name, step)
			}
		}
		f.stages = append(f.stages, stage)
	})
}

// Upgrade declares the version of D, as [sagakit.Upgrade] does for a saga's state.
func Upgrade[D any](version int, upgrade func(from int, data []byte) (D, error)) Part[D] {
	return partFunc[D](func(f *Flow[D]) { f.version, f.upgrade = version, upgrade })
}

// Flow is a saga made of steps.
type Flow[D any] struct {
	// Saga is an ordinary definition, for the fixture and the explorer.
	Saga *sagakit.Saga[State[D]]

	name      string
	stages    [][]Step[D]
	names     []string                 // of its steps
	undoable  []string                 // of those with an undo
	listeners map[string][]listener[D] // by the kind of reply
	pivot     int                      // the pivot's stage, or len(stages)
	version   int
	upgrade   func(from int, data []byte) (D, error)
}

// Define checks the steps and makes a saga of them. The saga's name and its steps' names are stored.
func Define[D any](name string, parts ...Part[D]) (*Flow[D], error) {
	f := &Flow[D]{name: name, listeners: map[string][]listener[D]{}}
	for _, part := range parts {
		part.addTo(f)
	}
	f.pivot = slices.IndexFunc(f.stages, func(stage []Step[D]) bool { return len(stage) == 1 && stage[0].pivot })
	if f.pivot < 0 {
		f.pivot = len(f.stages)
	}
	if err := f.check(); err != nil {
		return nil, fmt.Errorf("saga %q: %w", name, err)
	}
	var err error
	f.Saga, err = sagakit.Define(name, f.rules()...)
	return f, err
}

// MustDefine is Define for package-level variables: it panics on a mistake.
func MustDefine[D any](name string, parts ...Part[D]) *Flow[D] {
	f, err := Define(name, parts...)
	if err != nil {
		panic(err)
	}
	return f
}

// Start returns the message that begins the saga with that id.
func (f *Flow[D]) Start(id string, data D) Start[D] { return Start[D]{f.name, id, data} }

var reservedNames = []string{"", "start", "ended", "inbox", "broadcast"}

func (f *Flow[D]) check() error {
	if len(f.stages) == 0 {
		return errors.New("it has no steps")
	}
	for i, stage := range f.stages {
		for _, step := range stage {
			var mistake string
			switch {
			case slices.Contains(f.names, step.name):
				mistake = "appears twice"
			case slices.Contains(reservedNames, step.name) || strings.Contains(step.name, "."):
				mistake = fmt.Sprintf("needs a name with no dot that is none of %q", reservedNames)
			case step.pivot && i != f.pivot:
				mistake = "cannot be the pivot: there is only one, and it is not in a parallel group"
			case step.child != nil && (i > f.pivot || i < f.pivot && !step.child.undoable):
				mistake = "cannot be here: a child with a pivot has to be the pivot, and none comes after that"
			case step.child != nil && strings.Contains(f.name+step.name, "/"):
				mistake = "needs a name, and a saga's name, with no slash: they are in its child's id"
			case step.items != nil && step.pivot:
				mistake = "fans out, and so cannot be the pivot"
			case (step.items != nil || step.child != nil) && (step.undoCall != nil || step.undoCommand != nil):
				mistake = "has an undo of its own, and takes no other"
			case step.awaits() && i >= f.pivot && (step.timeout > 0 || i > f.pivot && step.hasReply(refused)):
				mistake = "can give up on its signal, but nothing is given up after the pivot"
			case i >= f.pivot && (step.undoesByCall() || step.undoCommand != nil):
				mistake = "has an undo, but nothing from the pivot on is ever undone"
			case step.undoCall != nil && step.undoCommand != nil:
				mistake = "has two undos"
			case !step.calls() && (step.undoCall == nil || len(step.replies) > 0 || step.command != nil) && !step.hasReply(succeeded):
				mistake = "needs a Succeeded reply"
			}
			if mistake != "" {
				return fmt.Errorf("the step %q %s", step.name, mistake)
			}
			if f.names = append(f.names, step.name); step.hasUndo() {
				f.undoable = append(f.undoable, step.name)
			}
			for _, r := range step.replies {
				f.listeners[r.kind] = append(f.listeners[r.kind], listener[D]{r, placed[D]{step, i}})
			}
		}
	}
	return f.checkReplies()
}

func (f *Flow[D]) rules() []sagakit.Rule[State[D]] {
	rules := []sagakit.Rule[State[D]]{
		sagakit.StartOn(func(m Start[D]) string { return m.ID }, func(s *State[D], c *sagakit.Context, m Start[D]) {
			s.Data, s.Steps = m.Data, map[string]Status{}
			f.advance(s, c)
		}).ForKind(Start[D]{Saga: f.name}.Kind()),
	}
	rules = append(rules, sagakit.Understands(f.knowsEveryOpenStep), sagakit.OnCancel(f.cancel), f.revokeRule(),
		sagakit.Label(f.label), sagakit.Diagram[State[D]](f.diagram()))
	rules = append(rules, f.replyRules()...)
	if f.upgrade != nil {
		rules = append(rules, sagakit.Upgrade(f.version, f.upgradeState))
	}
	for i, stage := range f.stages {
		for _, step := range stage {
			rules = append(rules, f.stepRules(placed[D]{step, i})...)
		}
	}
	return rules
}

// knowsEveryOpenStep keeps this build from a saga that is at, or may have to undo, a step which only another build has.
func (f *Flow[D]) knowsEveryOpenStep(s *State[D]) error {
	for name, status := range s.Steps {
		mayNeedUndo := (status.Phase == Done || status.Phase == InDoubt) && slices.Contains(s.Undoable, name)
		open := status.Phase == Running || status.Phase == Undoing || mayNeedUndo
		if open && !slices.Contains(f.names, name) {
			return fmt.Errorf("this build has no step %s", name)
		} else if open && slices.Contains(s.Undoable, name) && !slices.Contains(f.undoable, name) {
			return fmt.Errorf("this build has no undo for the step %s", name)
		}
	}
	return nil
}

func (f *Flow[D]) stepRules(step placed[D]) []sagakit.Rule[State[D]] {
	rules := []sagakit.Rule[State[D]]{sagakit.OnDeadline(step.name, func(s *State[D], c *sagakit.Context) { f.timeOut(s, c, step) })}
	var outcomes []outcome
	if step.calls() {
		outcomes = append(outcomes, succeeded, refused, unknown, strayed)
	}
	if step.undoesByCall() {
		outcomes = append(outcomes, reverted)
	}
	for _, o := range outcomes {
		rules = append(rules, sagakit.On(func(m Result) string { return m.ID }, func(s *State[D], c *sagakit.Context, m Result) {
			f.hearResult(s, c, step, m)
			f.advance(s, c)
		}).ForKind(Result{Saga: f.name, Step: step.name, Outcome: o}.Kind()).EvenAfterEnd())
	}
	return rules
}

func (f *Flow[D]) hearResult(s *State[D], c *sagakit.Context, step placed[D], m Result) {
	fold := func(data *D) {
		if step.fold == nil || m.Reply == nil {
			return
		}
		if err := step.fold(data, m.Reply); err != nil {
			panic(fmt.Errorf("the reply of step %s: %w", step.name, err)) // the engine keeps the message with this error
		}
	}
	if m.Item > 0 {
		f.hearItem(s, c, step, m, fold)
	} else {
		f.hear(s, c, step, m.Outcome, m.Reason, fold)
	}
}

func (f *Flow[D]) upgradeState(from int, stored []byte) (State[D], error) {
	old, err := codec.Decode[State[json.RawMessage]](stored)
	if err != nil {
		return State[D]{}, err
	}
	data, err := f.upgrade(from, old.Data)
	return State[D]{Data: data, Steps: old.Steps, Failure: old.Failure, Retries: old.Retries, Announced: old.Announced, Undoable: old.Undoable,
		Early: old.Early, Fans: old.Fans}, err
}
