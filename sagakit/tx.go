package sagakit

import (
	"fmt"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Tx is one unit of work: the application's rows, saga state, history and outgoing messages commit together
// or not at all.
type Tx struct {
	store.Tx
	engine  *Engine
	now     time.Time
	flow    string
	trace   string
	history []chapter
	written []written

	background bool // what it causes yields to work that a caller is waiting for
	careful    bool // an earlier run of the unit failed, so it neither guesses nor trusts the cache
	guessed    bool
}

// Now returns the time of this unit, to the millisecond.
func (tx *Tx) Now() time.Time { return tx.now }

// Flow returns the correlation id that this unit's messages and history go under.
func (tx *Tx) Flow() string { return tx.flow }

// Optimistic reports whether the unit may skip a look-up and count on a Write to fail if it guessed wrong.
// A unit that fails in any way after hearing true runs again and hears false.
func (tx *Tx) Optimistic() bool {
	tx.guessed = !tx.careful
	return tx.guessed
}

// Publish puts events in the outbox. Each subscriber gets them over the bus, in a transaction of its own.
func (tx *Tx) Publish(events ...Message) error {
	for _, event := range events {
		tx.Record(EventEntry, event)
		if err := tx.post(event); err != nil {
			return err
		}
	}
	return nil
}

// Send puts a command in the outbox. Unlike an event, it must have a handler,
// which with a broker may be in another service.
func (tx *Tx) Send(command Message) error {
	if len(tx.engine.subscribers[command.Kind()]) == 0 && !tx.engine.hasBroker() {
		return fmt.Errorf("nothing handles the command %s", command.Kind())
	}
	tx.Record(CommandEntry, command)
	return tx.post(command)
}

// Deliver hands an event to this engine's sagas and handlers inside this transaction, so that nothing can overtake it.
// Subscribers that do outside I/O, or are paused, still get it through the outbox.
func (tx *Tx) Deliver(event Message) error {
	tx.Record(EventEntry, event)
	for _, s := range tx.engine.subscribers[event.Kind()] {
		if err := s.deliverNow(tx, event); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) post(m Message) error {
	broker := tx.engine.hasBroker()
	if !broker && len(tx.engine.subscribers[m.Kind()]) == 0 {
		return nil
	}
	record, err := tx.messageRecord(m)
	switch {
	case err != nil:
		return err
	case !broker:
		return tx.postLocally(record.ID, record.Kind, record.Body)
	case len(record.Body) > maxBrokerBytes:
		return Permanent(fmt.Errorf("%s is %d bytes, and a broker takes at most %d", m.Kind(), len(record.Body), maxBrokerBytes))
	}
	if err := (wireMessage{ID: record.ID, Kind: record.Kind, Flow: record.Flow, Payload: []byte(record.Body)}).check(); err != nil {
		return Permanent(err)
	}
	record.Owner = outboxName
	return tx.save(record)
}

// postLocally gives each subscriber in this engine its own outbox row.
func (tx *Tx) postLocally(id, kind, payload string) error {
	for _, s := range tx.engine.subscribers[kind] {
		err := tx.save(records.Record{
			Ref: records.Ref{Owner: s.lane.name, ID: id}, Flow: tx.flow, Kind: kind, Body: payload, Due: tx.now.UnixMilli(),
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) messageRecord(m Message) (records.Record, error) {
	payload, err := codec.Encode(m)
	if err != nil {
		return records.Record{}, Permanent(fmt.Errorf("encode %s: %w", m.Kind(), err))
	}
	return records.Record{
		Ref: records.Ref{ID: NewID()}, Flow: tx.flow, Kind: m.Kind(), Body: string(payload), Due: tx.now.UnixMilli(),
	}, nil
}

// within runs fn under another flow.
func (tx *Tx) within(flow string, fn func() error) error {
	outer := tx.flow
	tx.flow = flow
	defer func() { tx.flow = outer }()
	return fn()
}
