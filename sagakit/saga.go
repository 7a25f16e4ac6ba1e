package sagakit

import (
	"errors"
	"fmt"
	"slices"
)

// Saga is the definition of a saga whose state is S. It holds no state itself and does no I/O.
type Saga[S any] struct {
	name      string
	rules     map[string]Rule[S] // by message kind
	deadlines map[string]Rule[S] // by name
	keys      []Key[S]
	version   int
	upgrade   func(from int, state []byte) (S, error)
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

// Rule is one part of a saga's definition.
type Rule[S any] struct {
	kind     string
	deadline string
	starts   bool
	afterEnd bool
	optional bool
	key      *Key[S]
	value    func(Message) string
	decode   decoder
	handle   func(*S, *Context, Message)

	version int
	upgrade func(from int, state []byte) (S, error)
}

// On hands each M to the saga whose id it names.
func On[S any, M Message](id func(M) string, handle func(*S, *Context, M)) Rule[S] {
	return Rule[S]{
		kind:   kindOf[M](),
		decode: decode[M],
		value:  func(m Message) string { return id(m.(M)) },
		handle: func(s *S, c *Context, m Message) { handle(s, c, m.(M)) },
	}
}

// StartOn begins a saga with the id that M names. If that saga exists, M is a repeat and changes nothing.
func StartOn[S any, M Message](id func(M) string, handle func(*S, *Context, M)) Rule[S] {
	rule := On(id, handle)
	rule.starts = true
	return rule
}

// OnKey hands each M to every saga that holds the value when M arrives.
func OnKey[S any, M Message](key Key[S], value func(M) string, handle func(*S, *Context, M)) Rule[S] {
	rule := On(value, handle)
	rule.key = &key
	return rule
}

// OnDeadline runs when the deadline of that name passes.
func OnDeadline[S any](name string, handle func(*S, *Context)) Rule[S] {
	return Rule[S]{deadline: name, handle: func(s *S, c *Context, _ Message) { handle(s, c) }}
}

// Upgrade declares the version of S; without it the version is 0. State stored under an earlier version
// reaches upgrade as JSON the next time its saga hears something.
func Upgrade[S any](version int, upgrade func(from int, state []byte) (S, error)) Rule[S] {
	return Rule[S]{version: version, upgrade: upgrade}
}

// ForKind makes the rule hear another kind than that of the zero M, for a type whose Kind depends on its value.
func (r Rule[S]) ForKind(kind string) Rule[S] {
	r.kind = kind
	return r
}

// Optional drops a message that finds no saga. Otherwise it is kept as a failure, for a person to see.
func (r Rule[S]) Optional() Rule[S] {
	r.optional = true
	return r
}

// EvenAfterEnd lets the message reopen a saga that has ended. Other messages to such a saga are dropped.
func (r Rule[S]) EvenAfterEnd() Rule[S] {
	r.afterEnd = true
	return r
}

// Define checks the rules and makes a saga of them. The name is stored with every instance.
func Define[S any](name string, rules ...Rule[S]) (*Saga[S], error) {
	s := &Saga[S]{name: name, rules: map[string]Rule[S]{}, deadlines: map[string]Rule[S]{}}
	var errs []error
	if name == "" {
		errs = append(errs, errors.New("it needs a name"))
	}
	for _, rule := range rules {
		errs = append(errs, s.add(rule))
	}
	if !slices.ContainsFunc(rules, func(r Rule[S]) bool { return r.starts }) {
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
	if rule.upgrade != nil {
		s.version, s.upgrade = rule.version, rule.upgrade
		return nil
	}
	table, name := s.rules, rule.kind
	if rule.deadline != "" {
		table, name = s.deadlines, rule.deadline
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
	if deadline, ok := m.(Deadline); ok {
		table, name = s.deadlines, deadline.Name
	}
	rule, ok := table[name]
	if !ok {
		return rule, Permanent(fmt.Errorf("saga %s has no rule for %s", s.name, name))
	}
	return rule, nil
}
