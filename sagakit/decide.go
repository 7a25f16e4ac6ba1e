package sagakit

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
)

// ErrNoSaga means that a message found no saga to hear it.
// Such a message is tried five times, in case it has overtaken the one that starts the saga.
var ErrNoSaga error = queue.FewerAttempts{Cause: errors.New("no saga was found"), Attempts: 5}

// Instance is one saga at rest.
type Instance[S any] struct {
	State     S
	Deadlines []Deadline // earliest first
	Keys      []Address
	Ended     bool
	// Revision is set on an instance that was read from the store. It grows whenever the saga is stored.
	Revision int64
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
}

type storedDeadline struct {
	Name string `json:"name"`
	At   int64  `json:"at"`
}

// Decide is the saga as a pure function; the engine, the fixture and the explorer all call it.
// stored is the Stored of the saga's last decision, or empty if it has not begun.
func (s *Saga[S]) Decide(id string, stored []byte, m Message, now time.Time) (d Decision[S], err error) {
	if len(stored) > 0 {
		if d.Instance, err = s.Open(stored); err != nil {
			return d, err
		}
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
		return nil, fmt.Errorf("%w: %s for %s %q", ErrNoSaga, m.Kind(), s.name, id)
	}
	lostKey := rule.key != nil && !slices.Contains(rule.key.values(&in.State), rule.value(m))
	if exists && rule.starts || in.Ended && !rule.afterEnd || lostKey {
		return nil, nil
	}

	c := &Context{id: id, now: now, deadlines: in.Deadlines}
	c.ClearDeadline(rule.deadline)
	rule.handle(&in.State, c, m)
	if in.Ended, in.Deadlines = c.ended, c.deadlines; in.Ended {
		in.Deadlines = nil
	}
	for _, deadline := range in.Deadlines {
		if _, err := s.ruleFor(deadline); err != nil {
			return nil, err
		}
	}
	return c, nil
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
	e := &envelope[S]{Version: s.version, State: in.State, Ended: in.Ended}
	for _, d := range in.Deadlines {
		e.Deadlines = append(e.Deadlines, storedDeadline{d.Name, d.At.UnixMilli()})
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
	in := Instance[S]{State: e.State, Ended: e.Ended, Deadlines: slices.Grow([]Deadline(nil), len(e.Deadlines))}
	for _, d := range e.Deadlines {
		in.Deadlines = append(in.Deadlines, Deadline{d.Name, fromMillis(d.At)})
	}
	for _, k := range e.Keys {
		in.Keys = append(in.Keys, Address{k[0], k[1]})
	}
	return in, nil
}

func (s *Saga[S]) upgraded(stored []byte, decodeErr error) (envelope[S], error) {
	old, err := codec.Decode[envelope[json.RawMessage]](stored)
	e := envelope[S]{Deadlines: old.Deadlines, Keys: old.Keys, Ended: old.Ended}
	switch {
	case err != nil:
	case old.Version == s.version:
		err = decodeErr
	case old.Version > s.version || s.upgrade == nil:
		err = fmt.Errorf("it has version %d, and this build reads up to %d", old.Version, s.version)
	default:
		e.State, err = s.upgrade(old.Version, old.State)
	}
	return e, err
}
