package sagakit

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/relay"
	"github.com/tripsaga/tripsaga/sagakit/internal/together"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// subscriber is a saga, Handle or Call: something that gets its own outbox row for each message it wants.
type subscriber struct {
	engine   *Engine
	lane     *queue.Lane
	decoders map[string]decoder // by kind
	bounded  bool               // so every message has to pass through its lane
	inOrder  bool
	// One of these is set. target is the saga that a broadcast picked, if any.
	handle func(tx *Tx, m Message, target string) error
	call   func(ctx context.Context, d Delivery, m Message) ([]Message, error)

	// sagaOf is set for a saga. Messages that are waiting for the same instance are handled in one unit of work.
	sagaOf    func(m Message, target string) string
	mailboxes together.Lines[string, queue.Outcome]
}

// Delivery describes one attempt at a message.
type Delivery struct {
	// ID is the same on every attempt, so it can serve as an idempotency key.
	ID      string
	Flow    string
	Attempt int // from 1; one in which the process died counts
	// Repeat is set when an earlier attempt may have had an effect: it failed, or a crash cut it short.
	Repeat bool
}

// Handle runs handle for each M, in one transaction with the removal of the message: its writes and what it
// publishes take effect exactly once. handle must do no outside I/O. The name is stored with waiting messages.
func Handle[M Message](e *Engine, name string, handle func(*Tx, M) error, opts ...Option) {
	o := optionsOf(opts)
	e.subscribe(name, o.formerly, o.forUnits(), &subscriber{
		decoders: decodersOf[M](name, o),
		bounded:  o.bounded,
		handle:   func(tx *Tx, m Message, _ string) error { return handle(tx, m.(M)) },
	})
}

// Call runs call for each M, outside any transaction, and publishes the events that it returns.
// After an error or a crash it is called again, so what it does must be safe to repeat.
func Call[M Message](e *Engine, name string, call func(context.Context, Delivery, M) ([]Message, error), opts ...Option) {
	o := optionsOf(opts)
	e.subscribe(name, o.formerly, o.forCalls(), &subscriber{
		decoders: decodersOf[M](name, o),
		inOrder:  o.inOrder,
		call:     func(ctx context.Context, d Delivery, m Message) ([]Message, error) { return call(ctx, d, m.(M)) },
	})
}

func decodersOf[M Message](name string, o options) map[string]decoder {
	if err := checkMessage(reflect.TypeFor[M]()); err != nil {
		panic(fmt.Sprintf("sagakit: cannot register %q: %v", name, err))
	}
	return map[string]decoder{cmp.Or(o.kind, kindOf[M]()): decode[M]}
}

func (e *Engine) subscribe(name string, formerly []string, limits queue.Limits, s *subscriber) {
	kinds := slices.Sorted(maps.Keys(s.decoders))
	if slices.ContainsFunc(kinds, func(kind string) bool { return kind == "" || kind[0] == '.' }) {
		panic(fmt.Sprintf("sagakit: the kind that %s hears depends on its value; name it with ForKind", name))
	}
	s.engine, s.lane = e, e.relay.Subscribe(name, kinds, limits, s.receive)
	for _, former := range formerly {
		e.relay.Drain(former, name, kinds, limits, s.receive)
	}
	for _, kind := range kinds {
		e.subscribers[kind] = append(e.subscribers[kind], s)
	}
}

// receive handles a message that came over the bus, and ends its task.
func (s *subscriber) receive(d relay.Delivery) {
	growStack(0)
	var m Message
	var saga string
	err := fault.Guard(func() (err error) {
		if m, err = s.decoders[d.Kind](d.Payload); err == nil && s.sagaOf != nil {
			saga = s.sagaOf(m, targetOf(d))
		}
		return err
	})
	switch {
	case err != nil && d.Reply != nil:
		d.Reply.Otherwise(err)
	case err != nil:
		d.Task.Fail(err)
	case s.call != nil:
		s.makeCall(d.Task, m)
	case d.Reply != nil:
		s.hearReply(saga, d, m)
	default:
		s.complete(saga, queue.Outcome{Task: d.Task, Step: func(tx *queue.Tx, record records.Record) error {
			tx.Remove(record.Ref)
			return s.handle(s.engine.txOf(tx), m, record.Target)
		}})
	}
}

func targetOf(d relay.Delivery) string {
	if d.Reply != nil {
		return ""
	}
	return d.Task.Record.Target
}

func (s *subscriber) complete(saga string, outcome queue.Outcome) {
	if saga == "" {
		s.lane.Complete([]queue.Outcome{outcome}, nil)
		return
	}
	s.mailboxes.Do(saga, outcome, s.lane.Complete)
}

func (s *subscriber) makeCall(t *queue.Task, m Message) {
	var replies []Message
	err := fault.Guard(func() (err error) {
		if err := s.checkTurn(t); err != nil {
			return err
		}
		replies, err = s.call(t.Context, Delivery{t.Record.ID, t.Record.Flow, t.Attempt(), t.Attempt() > 1}, m)
		return err
	})
	if err != nil {
		t.Fail(err)
		return
	}
	s.engine.reply(t, replies, func(tx *queue.Tx, record records.Record) (bool, error) {
		tx.Remove(record.Ref)
		return true, nil
	})
}

func (s *subscriber) checkTurn(t *queue.Task) error {
	if !s.inOrder {
		return nil
	}
	return s.engine.store.View(t.Context, func(db store.Reader) error {
		behind, err := records.Behind(db, t.Record)
		if behind {
			return fault.ErrNotItsTurn
		}
		return err
	})
}

// handlesInline reports whether the subscriber can take a message inside someone else's transaction.
func (s *subscriber) handlesInline() bool { return s.handle != nil && !s.lane.Paused() }

// subscriberOf returns nil unless this engine has that owner, and in this build it hears that kind.
func (e *Engine) subscriberOf(kind, owner string) *subscriber {
	for _, s := range e.subscribers[kind] {
		if s.lane.Name() == owner {
			return s
		}
	}
	return nil
}
