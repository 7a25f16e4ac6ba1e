package sagakit

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
)

// ErrNoSaga means that a message found no saga to hear it. One from the outbox then waits for its saga.
var ErrNoSaga = fault.Early(errors.New("no saga was found"))

// errNewerBuild means that a saga's stored state is beyond this build. What it is to hear waits for one that can read it.
var errNewerBuild = fault.Early(errors.New("it waits for a newer build"))

// Instance is one saga at rest.
type Instance[S any] struct {
	State     S
	Deadlines []Deadline // earliest first
	Keys      []Address
	Ended     bool
	// Revision is set on an instance that was read from the store. It grows whenever the saga is stored.
	Revision int64
	// Starts has the kinds of the StartOn messages that it has heard, if its saga has several.
	Starts []string
}

// Decision is what one message does to one saga.
type Decision[S any] struct {
	Instance[S]
	Stored   []byte // the instance as it goes to the store
	Commands []Message
	Events   []Message
	// Ignored is set when no rule ran: a repeated start, a saga that has ended, or a key that it has let go.
	Ignored bool
}

// envelope is an instance's stored form. It lists its keys, so that a later build can tell which it has to add.
type envelope[S any] struct {
	Version   int              `json:"v,omitempty"`
	State     S                `json:"state"`
	Deadlines []storedDeadline `json:"deadlines,omitempty"`
	Keys      [][2]string      `json:"keys,omitempty"`
	Ended     bool             `json:"ended,omitempty"`
	Starts    []string         `json:"starts,omitempty"`
}

type storedDeadline struct {
	Name    string          `json:"name"`
	At      int64           `json:"at"`
	Carries string          `json:"carries,omitempty"`
	Payload json.RawMessage `json:"payload,omitempty"`
}

// Decide is the saga as a pure function; the engine, the fixture and the explorer all call it.
// stored is the Stored of the saga's last decision, or empty if it has not begun.
func (s *Saga[S]) Decide(id string, stored []byte, m Message, now time.Time) (d Decision[S], err error) {
	if len(stored) > 0 {
		if d.Instance, err = s.openToChange(stored); err != nil {
			return d, err
		}
	}
	if rule := s.rules[m.Kind()]; len(stored) == 0 && rule.absent == answered {
		c, err := s.forNobody(id, m, now)
		if err == nil {
			d.Commands, d.Events = c.commands, c.events
		}
		return d, err
	}
	c, err := s.apply(id, &d.Instance, len(stored) > 0, m, now)
	if err != nil {
		return d, err
	}
	if c == nil {
		d.Stored, d.Ignored = stored, true
		return d, nil
	}
	d.Commands, d.Events = c.commands, c.events
	d.Stored, err = s.seal(&d.Instance)
	return d, err
}

// apply runs the rule for m on an instance, and returns its effects, or nil if m is to be ignored.
func (s *Saga[S]) apply(id string, in *Instance[S], exists bool, m Message, now time.Time) (*Context, error) {
	rule, err := s.ruleFor(m)
	if err != nil {
		return nil, err
	}
	if !exists && !rule.starts {
		sought := s.name
		if rule.key != nil {
			sought, id = rule.key.Name, rule.value(m)
		}
		return nil, fmt.Errorf("%w: %s for %s %q", ErrNoSaga, m.Kind(), sought, id)
	}
	lostKey := rule.key != nil && !slices.Contains(rule.key.values(&in.State), rule.value(m))
	starts := in.Starts
	if exists && starts == nil { // it began when the saga had only its first StartOn
		starts = s.starts[:1:1]
	}
	heardBefore := slices.Contains(starts, rule.kind)
	if heardBefore && !rule.everyTime && rule.starts || in.Ended && !rule.afterEnd || lostKey {
		return nil, nil
	}
	if rule.starts && len(s.starts) > 1 && !heardBefore {
		in.Starts = append(starts, rule.kind)
	}

	c := &Context{id: id, now: now, deadlines: in.Deadlines}
	if deadline, fired := m.(Deadline); fired {
		c.ClearDeadline(deadline.Name)
	}
	if rule.handle(&in.State, c, m); c.err != nil {
		return nil, c.err
	}
	if in.Ended, in.Deadlines = c.ended, c.deadlines; in.Ended {
		in.Deadlines = nil
	}
	for _, deadline := range in.Deadlines {
		if _, err := s.ruleFor(deadline); err != nil {
			return nil, Permanent(err) // this build has just set it
		}
	}
	return c, nil
}

// forNobody runs the OnNoSaga rule for m, if there is one.
func (s *Saga[S]) forNobody(id string, m Message, now time.Time) (*Context, error) {
	rule, ok := s.forAbsent[m.Kind()]
	if !ok {
		return nil, nil
	}
	c := &Context{id: id, now: now}
	if rule.handle(nil, c, m); len(c.deadlines) > 0 {
		return nil, Permanent(fmt.Errorf("the OnNoSaga rule for %s sets a deadline, and there is no saga to keep it", m.Kind()))
	}
	return c, nil
}

// openToChange refuses an instance that a build with more rules or steps has written.
func (s *Saga[S]) openToChange(stored []byte) (Instance[S], error) {
	in, err := s.Open(stored)
	if err != nil {
		return in, err
	}
	if s.understands != nil {
		err = s.understands(&in.State)
	}
	for i := 0; i < len(in.Deadlines) && err == nil; i++ {
		_, err = s.ruleFor(in.Deadlines[i])
	}
	if err != nil {
		err = fmt.Errorf("%w: %w", err, errNewerBuild)
	}
	return in, err
}

func (s *Saga[S]) keysOf(state *S) []Address {
	var held []Address
	seen := map[Address]bool{}
	for _, key := range s.keys {
		for _, value := range key.values(state) {
			if address := (Address{key.Name, value}); value != "" && !seen[address] {
				held, seen[address] = append(held, address), true
			}
		}
	}
	return held
}

// seal brings an instance's keys up to date with its state, and returns its stored form.
func (s *Saga[S]) seal(in *Instance[S]) ([]byte, error) {
	if in.Keys = nil; !in.Ended {
		in.Keys = s.keysOf(&in.State)
	}
	e := &envelope[S]{Version: s.version, State: in.State, Ended: in.Ended, Starts: in.Starts}
	for _, d := range in.Deadlines {
		e.Deadlines = append(e.Deadlines, storedDeadline{d.Name, d.At.UnixMilli(), d.Carries, []byte(d.Payload)})
	}
	for _, k := range in.Keys {
		e.Keys = append(e.Keys, [2]string{k.Key, k.Value})
	}
	return codec.Encode(e)
}

// Open reads an instance's stored form, upgrading its state if an earlier version wrote it.
func (s *Saga[S]) Open(stored []byte) (Instance[S], error) {
	e, err := codec.Decode[envelope[S]](stored)
	if err != nil || e.Version != s.version {
		e, err = s.upgraded(stored, err)
	}
	if err != nil {
		return Instance[S]{}, fmt.Errorf("read the state of a %s saga: %w", s.name, err)
	}
	return e.instance(), nil
}

func (e *envelope[S]) instance() Instance[S] {
	in := Instance[S]{State: e.State, Ended: e.Ended, Starts: e.Starts, Deadlines: slices.Grow([]Deadline(nil), len(e.Deadlines))}
	for _, d := range e.Deadlines {
		in.Deadlines = append(in.Deadlines, Deadline{d.Name, fromMillis(d.At), d.Carries, string(d.Payload)})
	}
	for _, k := range e.Keys {
		in.Keys = append(in.Keys, Address{k[0], k[1]})
	}
	return in
}

func (s *Saga[S]) upgraded(stored []byte, decodeErr error) (envelope[S], error) {
	old, err := codec.Decode[envelope[json.RawMessage]](stored)
	e := envelope[S]{Deadlines: old.Deadlines, Keys: old.Keys, Ended: old.Ended, Starts: old.Starts}
	switch {
	case err != nil:
	case old.Version == s.version:
		err = decodeErr
	case old.Version > s.version || s.upgrade == nil:
		err = fmt.Errorf("it has version %d, and this build reads up to %d: %w", old.Version, s.version, errNewerBuild)
	default:
		e.State, err = s.upgrade(old.Version, old.State)
	}
	return e, err
}
