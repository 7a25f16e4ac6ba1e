package sagakit

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tripsaga/tripsaga/sagakit/internal/group"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// subscriber is a saga, Handle or Call: something that gets its own outbox row for each message it wants.
type subscriber struct {
	lane     *lane
	decoders map[string]decoder // by kind
	// One of these is set. target is the saga that a broadcast picked, if any.
	handle func(tx *Tx, m Message, target string) error
	call   func(ctx context.Context, d Delivery, m Message) ([]Message, error)
}

// Delivery describes one attempt at a message.
type Delivery struct {
	// ID is the same on every attempt, so it can serve as an idempotency key.
	ID      string
	Flow    string
	Attempt int // from 1
	// Repeat is set when an earlier attempt may have had an effect: it failed, or a crash cut it short.
	Repeat bool
}

// Handle runs handle for each M, in one transaction with the removal of the message: its writes and what it
// publishes take effect exactly once. handle must do no outside I/O. The name is stored with waiting messages.
func Handle[M Message](e *Engine, name string, handle func(*Tx, M) error, opts ...Option) {
	o := optionsOf(opts)
	e.subscribe(name, o, &subscriber{
		decoders: map[string]decoder{cmp.Or(o.kind, kindOf[M]()): decode[M]},
		handle:   func(tx *Tx, m Message, _ string) error { return handle(tx, m.(M)) },
	})
}

// Call runs call for each M, outside any transaction, and publishes the events that it returns.
// After an error or a crash it is called again, so what it does must be safe to repeat.
func Call[M Message](e *Engine, name string, call func(context.Context, Delivery, M) ([]Message, error), opts ...Option) {
	o := optionsOf(opts)
	e.subscribe(name, o, &subscriber{
		decoders: map[string]decoder{cmp.Or(o.kind, kindOf[M]()): decode[M]},
		call:     func(ctx context.Context, d Delivery, m Message) ([]Message, error) { return call(ctx, d, m.(M)) },
	})
}

func (e *Engine) subscribe(name string, o options, s *subscriber) {
	s.lane = e.addLane(name, o, func(t *task) {
		e.bus.send(s, t.record.ID, t.record.Kind, []byte(t.record.Body), func(m Message, err error) { s.receive(t, m, err) })
	})
	e.bus.subscribers = append(e.bus.subscribers, s)
	for kind := range s.decoders {
		if kind == "" || kind[0] == '.' {
			panic(fmt.Sprintf("sagakit: the kind that %s hears depends on its value; name it with ForKind", name))
		}
		e.subscribers[kind] = append(e.subscribers[kind], s)
	}
}

func (s *subscriber) decode(kind string, payload []byte) (m Message, err error) {
	decode, ok := s.decoders[kind]
	if !ok {
		return nil, Permanent(fmt.Errorf("%s does not handle %s", s.lane.name, kind))
	}
	err = group.Guard(func() (err error) {
		m, err = decode(payload)
		return err
	})
	return m, err
}

// receive handles a message that came over the bus, and retires its outbox row.
func (s *subscriber) receive(t *task, m Message, err error) {
	var replies []Message
	if err == nil && s.call != nil {
		err = group.Guard(func() (err error) {
			r := t.record
			replies, err = s.call(t.ctx, Delivery{r.ID, r.Flow, r.Failures + 1, r.Resumed || r.Failures > 0}, m)
			return err
		})
	}
	switch {
	case err != nil:
		t.fail(err)
	case s.call != nil:
		t.completeAndPublish(replies, func(tx *Tx, record records.Record) (bool, error) { return true, tx.remove(record) })
	default:
		t.complete(func(tx *Tx, record records.Record) error {
			if err := tx.remove(record); err != nil {
				return err
			}
			return s.handle(tx, m, record.Target)
		})
	}
}

// handlesInline reports whether the subscriber can take a message inside someone else's transaction.
func (s *subscriber) handlesInline() bool { return s.handle != nil && !s.lane.paused.Load() }

func (s *subscriber) deliverNow(tx *Tx, m Message) error {
	if s.handlesInline() {
		return s.handle(tx, m, "")
	}
	record, err := tx.messageRecord(m)
	if err != nil {
		return err
	}
	record.Owner = s.lane.name
	return tx.save(record)
}
