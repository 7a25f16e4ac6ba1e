package sagakit

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
)

// Saga is the definition of a saga whose state is S. It holds no state itself and does no I/O.
type Saga[S any] struct {
	name        string
	rules       map[string]Rule[S] // by message kind
	deadlines   map[string]Rule[S] // by name
	scheduled   map[string]Rule[S] // by the kind of the deadline's message
	forAbsent   map[string]Rule[S] // by message kind
	starts      []string           // the kinds of its StartOn rules, in order
	understands func(*S) error
	keys        []Key[S]
	version     int
	upgrade     func(from int, state []byte) (S, error)
	label       func(*S) string
	diagram     string
}

// Key finds sagas by something other than their id. Many sagas may hold the same value.
type Key[S any] struct {
	Name string
	// Of derives the value from the state; "" means that the saga does not hold the key now.
	Of func(*S) string
	// Each takes the place of Of for a key of which a saga may hold several values.
	Each func(*S) []string
}

func (k Key[S]) values(state *S) []string {
	if k.Each != nil {
		return k.Each(state)
	}
	return []string{k.Of(state)}
}

// Define checks the rules and makes a saga of them. The name is stored with every instance.
func Define[S any](name string, rules ...Rule[S]) (*Saga[S], error) {
	s := &Saga[S]{name: name, rules: map[string]Rule[S]{}, deadlines: map[string]Rule[S]{}, scheduled: map[string]Rule[S]{}, forAbsent: map[string]Rule[S]{}}
	errs := []error{checkStorable(reflect.TypeFor[S](), map[reflect.Type]bool{})}
	if name == "" {
		errs = append(errs, errors.New("it needs a name"))
	}
	for _, rule := range rules {
		errs = append(errs, s.add(rule))
	}
	for kind := range s.forAbsent {
		errs = append(errs, s.answerAbsence(kind))
	}
	if len(s.starts) == 0 {
		errs = append(errs, errors.New("it needs a StartOn rule"))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, fmt.Errorf("saga %q: %w", name, err)
	}
	return s, nil
}

// MustDefine is Define for package-level variables: it panics on a mistake.
func MustDefine[S any](name string, rules ...Rule[S]) *Saga[S] {
	s, err := Define(name, rules...)
	if err != nil {
		panic(err)
	}
	return s
}

func (s *Saga[S]) add(rule Rule[S]) error {
	if rule.message != nil {
		if err := checkMessage(rule.message); err != nil {
			return err
		}
	}
	if rule.starts {
		s.starts = append(s.starts, rule.kind)
	}
	table, name := s.rules, rule.kind
	switch rule.sort {
	case upgradeRule:
		s.version, s.upgrade = rule.version, rule.upgrade
		return nil
	case understandsRule:
		s.understands = rule.understands
		return nil
	case deadlineRule:
		table, name = s.deadlines, rule.deadline
	case scheduledRule:
		table = s.scheduled
	case noSagaRule:
		table = s.forAbsent
	case labelRule:
		s.label = rule.label
		return nil
	case diagramRule:
		s.diagram = rule.diagram
		return nil
	case cancelRule:
		name = Cancel{Saga: s.name}.Kind()
	case messageRule:
	}
	if name == "" {
		return errors.New("a rule has an empty message kind or deadline name")
	}
	if _, taken := table[name]; taken {
		return fmt.Errorf("it has two rules for %s", name)
	}
	table[name] = rule
	if key := rule.key; key != nil && !slices.ContainsFunc(s.keys, func(k Key[S]) bool { return k.Name == key.Name }) {
		if key.Name == "" || (key.Of == nil) == (key.Each == nil) {
			return fmt.Errorf("the key for %s needs a Name, and either Of or Each", name)
		}
		s.keys = append(s.keys, *key)
	}
	return nil
}

func (s *Saga[S]) answerAbsence(kind string) error {
	rule, heard := s.rules[kind]
	if !heard || rule.starts || rule.absent != usual {
		return fmt.Errorf("OnNoSaga for %s needs an On or OnKey rule for it, which is neither Optional nor WaitsForKey", kind)
	}
	rule.absent = answered
	s.rules[kind] = rule
	return nil
}

func (s *Saga[S]) checkKey(key Key[S]) error {
	if !slices.ContainsFunc(s.keys, func(k Key[S]) bool { return k.Name == key.Name }) {
		return fmt.Errorf("no rule of the saga %s uses the key %q, so it is not stored", s.name, key.Name)
	}
	return nil
}

// Label returns what the saga's Label rule calls an instance's state, or else "running" or "ended".
func (s *Saga[S]) Label(in Instance[S]) string {
	switch {
	case s.label != nil:
		return s.label(&in.State)
	case in.Ended:
		return "ended"
	}
	return "running"
}

// Decode reads a message of a kind that the saga hears from its JSON.
func (s *Saga[S]) Decode(kind string, payload []byte) (Message, error) {
	rule, ok := s.rules[kind]
	if !ok {
		return nil, fmt.Errorf("saga %s has no rule for %s", s.name, kind)
	}
	return rule.decode(payload)
}

// Hears reports whether the saga has a rule for m.
func (s *Saga[S]) Hears(m Message) bool {
	_, err := s.ruleFor(m)
	return err == nil
}

// Name returns the name given to Define.
func (s *Saga[S]) Name() string { return s.name }

// Address says which sagas a message is for: those that hold Value under Key or, with no Key, the one whose id it is.
type Address struct{ Key, Value string }

// Route returns the address of m, or an error if the saga has no rule for it.
func (s *Saga[S]) Route(m Message) (Address, error) {
	rule, err := s.ruleFor(m)
	if err != nil {
		return Address{}, err
	}
	to := Address{Value: rule.value(m)}
	if to.Value == "" {
		return to, Permanent(fmt.Errorf("%s names no %s saga: its id or key is empty", m.Kind(), s.name))
	}
	if rule.key != nil {
		to.Key = rule.key.Name
	}
	return to, nil
}

func (s *Saga[S]) ruleFor(m Message) (Rule[S], error) {
	table, name := s.rules, m.Kind()
	if deadline, ok := m.(Deadline); ok && deadline.Carries != "" {
		table, name = s.scheduled, deadline.Carries
	} else if ok {
		table, name = s.deadlines, deadline.Name
	}
	rule, ok := table[name]
	if !ok {
		return rule, fault.Early(fmt.Errorf("saga %s has no rule for %s", s.name, name))
	}
	return rule, nil
}
