package sagakit

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
)

// ErrNoSaga means that a message found no saga to hear it.
var ErrNoSaga = errors.New("no saga was found")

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

	keysBefore []Address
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
func (s *Saga[S]) Decide(id string, stored []byte, m Message, now time.Time) (Decision[S], error) {
	var d Decision[S]
	rule, err := s.ruleFor(m)
	if err != nil {
		return d, err
	}
	exists := len(stored) > 0
	if exists {
		if d.Instance, err = s.Open(stored); err != nil {
			return d, err
		}
	} else if !rule.starts {
		return d, fmt.Errorf("%w: %s for %s %q", ErrNoSaga, m.Kind(), s.name, id)
	}
	d.keysBefore = d.Keys
	lostKey := rule.key != nil && !slices.Contains(rule.key.values(&d.State), rule.value(m))
	if exists && rule.starts || d.Ended && !rule.afterEnd || lostKey {
		d.Stored, d.Ignored = stored, true
		return d, nil
	}

	c := &Context{id: id, now: now, deadlines: d.Deadlines}
	c.ClearDeadline(rule.deadline)
	rule.handle(&d.State, c, m)
	d.Commands, d.Events, d.Ended, d.Deadlines, d.Keys = c.commands, c.events, c.ended, nil, nil
	if !d.Ended {
		d.Deadlines, d.Keys = c.deadlines, s.keysOf(&d.State)
	}
	for _, deadline := range d.Deadlines {
		if _, err := s.ruleFor(deadline); err != nil {
			return d, err
		}
	}
	d.Stored, err = s.seal(d.Instance)
	return d, err
}

func (s *Saga[S]) keysOf(state *S) []Address {
	var held []Address
	for _, key := range s.keys {
		for _, value := range key.values(state) {
			if address := (Address{key.Name, value}); value != "" && !slices.Contains(held, address) {
				held = append(held, address)
			}
		}
	}
	return held
}

func (s *Saga[S]) seal(in Instance[S]) ([]byte, error) {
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
