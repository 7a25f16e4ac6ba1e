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

func (s Step[D]) addTo(f *Flow[D]) { f.stages = append(f.stages, []Step[D]{s}) }

// Parallel runs steps at the same time. If one fails, the others are left to finish and are then undone.
func Parallel[D any](steps ...Step[D]) Part[D] {
	return partFunc[D](func(f *Flow[D]) { f.stages = append(f.stages, steps) })
}

// Upgrade declares the version of D, as [sagakit.Upgrade] does for a saga's state.
func Upgrade[D any](version int, upgrade func(from int, data []byte) (D, error)) Part[D] {
	return partFunc[D](func(f *Flow[D]) { f.version, f.upgrade = version, upgrade })
}

// Flow is a saga made of steps.
type Flow[D any] struct {
	// Saga is an ordinary definition, for the fixture and the explorer.
	Saga *sagakit.Saga[State[D]]

	name    string
	stages  [][]Step[D]
	pivot   int // the pivot's stage, or len(stages)
	version int
	upgrade func(from int, data []byte) (D, error)
}

// Define checks the steps and makes a saga of them. The saga's name and its steps' names are stored.
func Define[D any](name string, parts ...Part[D]) (*Flow[D], error) {
	f := &Flow[D]{name: name}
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
	var names []string
	for i, stage := range f.stages {
		for _, step := range stage {
			var mistake string
			switch {
			case slices.Contains(names, step.name):
				mistake = "appears twice"
			case slices.Contains(reservedNames, step.name) || strings.Contains(step.name, "."):
				mistake = fmt.Sprintf("needs a name with no dot that is none of %q", reservedNames)
			case step.pivot && i != f.pivot:
				mistake = "cannot be the pivot: there is only one, and it is not in a parallel group"
			case i >= f.pivot && (step.undoCall != nil || step.undoCommand != nil):
				mistake = "has an undo, but nothing from the pivot on is ever undone"
			case step.undoCall != nil && step.undoCommand != nil:
				mistake = "has two undos"
			case step.command != nil && !step.hasReply(succeeded):
				mistake = "needs a Succeeded reply"
			}
			if mistake != "" {
				return fmt.Errorf("the step %q %s", step.name, mistake)
			}
			names = append(names, step.name)
		}
	}
	return nil
}

func (f *Flow[D]) rules() []sagakit.Rule[State[D]] {
	rules := []sagakit.Rule[State[D]]{
		sagakit.StartOn(func(m Start[D]) string { return m.ID }, func(s *State[D], c *sagakit.Context, m Start[D]) {
			s.Data, s.Steps = m.Data, map[string]Status{}
			f.advance(s, c)
		}).ForKind(Start[D]{Saga: f.name}.Kind()),
	}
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

func (f *Flow[D]) stepRules(step placed[D]) []sagakit.Rule[State[D]] {
	rules := []sagakit.Rule[State[D]]{sagakit.OnDeadline(step.name, func(s *State[D], c *sagakit.Context) { f.timeOut(s, c, step) })}
	replies := slices.Clone(step.replies)
	if step.call != nil {
		replies = append(replies, f.resultReply(step, succeeded), f.resultReply(step, refused), f.resultReply(step, unknown), f.resultReply(step, strayed))
	}
	if step.undoCall != nil {
		replies = append(replies, f.resultReply(step, reverted))
	}
	for _, r := range replies {
		rule := r.rule(func(s *State[D], c *sagakit.Context, reason string, fold func(*D)) {
			f.hear(s, c, step, r.means, reason, fold)
		})
		if r.means == succeeded || r.means == unknown || r.means == strayed {
			rule = rule.EvenAfterEnd() // a step that was given up on may still take effect
		}
		rules = append(rules, rule)
	}
	return rules
}

func (f *Flow[D]) resultReply(step placed[D], means outcome) Reply[D] {
	return Reply[D]{means, func(hear hearer[D]) sagakit.Rule[State[D]] {
		return sagakit.On(func(m Result) string { return m.ID }, func(s *State[D], c *sagakit.Context, m Result) {
			hear(s, c, m.Reason, func(data *D) {
				if step.fold == nil || m.Reply == nil {
					return
				}
				if err := step.fold(data, m.Reply); err != nil {
					panic(fmt.Errorf("the reply of step %s: %w", step.name, err)) // the engine keeps the message with this error
				}
			})
		}).ForKind(Result{Saga: f.name, Step: step.name, Outcome: means}.Kind())
	}}
}

func (f *Flow[D]) upgradeState(from int, stored []byte) (State[D], error) {
	old, err := codec.Decode[State[json.RawMessage]](stored)
	if err != nil {
		return State[D]{}, err
	}
	data, err := f.upgrade(from, old.Data)
	return State[D]{Data: data, Steps: old.Steps, Failure: old.Failure, Retries: old.Retries, Announced: old.Announced}, err
}
