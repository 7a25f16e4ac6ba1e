package sagakit

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Tx is one unit of work: the application's rows, saga state, history and outgoing messages commit together
// or not at all.
//
// A unit that only changes sagas and jobs, publishes, and uses WriteAll and View shares its commit with others.
// Its first Exec, Write or Query gives it a database transaction of its own.
type Tx struct {
	store.Tx
	work   *queue.Tx
	engine *Engine
	begun  begun
}

func (e *Engine) txOf(work *queue.Tx) *Tx { return &Tx{Tx: work, work: work, engine: e} }

// Now returns the time of this unit, to the millisecond.
func (tx *Tx) Now() time.Time { return tx.work.Now }

// Flow returns the correlation id that this unit's messages and history go under.
func (tx *Tx) Flow() string { return tx.work.Flow }

// Optimistic reports whether the unit may skip a look-up and count on a Write to fail if it guessed wrong.
// A unit that fails in any way after hearing true runs again and hears false.
func (tx *Tx) Optimistic() bool { return tx.work.Optimistic() }

// View reads rows that change only together with a saga or job which this unit has read already and goes on to change,
// and so need no transaction to hold them still. It sees what has been committed, and what this unit has written. After a WriteAll, that
// takes a transaction after all.
func (tx *Tx) View(fn func(store.Reader) error) error { return tx.work.View(fn) }

// Publish puts events in the outbox. Each subscriber, in any process on this store, gets them over the bus, in a
// transaction of its own.
func (tx *Tx) Publish(events ...Message) error {
	for _, event := range events {
		if _, err := tx.post(EventEntry, event); err != nil {
			return err
		}
	}
	return nil
}

// Send puts a command in the outbox. Unlike an event, it must have a handler,
// which with a broker may be in another service.
func (tx *Tx) Send(command Message) error {
	heard, err := tx.post(CommandEntry, command)
	if err == nil && !heard {
		err = fmt.Errorf("nothing handles the command %s", command.Kind())
	}
	return err
}

// Deliver hands an event to this engine's sagas and handlers inside this transaction, so that nothing can overtake it.
// Subscribers that do outside I/O, are paused or are in another process still get it through the outbox.
func (tx *Tx) Deliver(event Message) error {
	owners, err := tx.work.Listeners(event.Kind())
	if err != nil {
		return err
	}
	tx.Record(EventEntry, event)
	for _, owner := range owners {
		if s := tx.engine.subscriberOf(event.Kind(), owner); s != nil && s.handlesInline() {
			err = s.handle(tx, event, "")
		} else {
			err = tx.postTo(owner, event, owners...)
		}
		if errors.Is(err, errNewerBuild) {
			err = tx.postTo(owner, event)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) post(as EntryType, m Message) (heard bool, err error) {
	heard, err = tx.engine.relay.Post(tx.work, m.Kind(), func() (string, error) { return encode(m) })
	if err == nil && (heard || as == EventEntry) {
		tx.Record(as, m)
	}
	return heard, err
}

func (tx *Tx) postTo(owner string, m Message, listeners ...string) error {
	payload, err := encode(m)
	if err == nil {
		tx.work.Save(tx.engine.relay.CopyFor(tx.work, owner, listeners, NewID(), m.Kind(), payload))
	}
	return err
}

func encode(m Message) (string, error) {
	if err := checkMessage(reflect.TypeOf(m)); err != nil {
		return "", Permanent(err)
	}
	payload, err := codec.Encode(m)
	if err != nil {
		return "", Permanent(fmt.Errorf("encode %s: %w", m.Kind(), err))
	}
	return string(payload), nil
}

// within runs fn under another flow.
func (tx *Tx) within(flow string, fn func() error) error {
	outer := tx.work.Flow
	tx.work.Flow = flow
	defer func() { tx.work.Flow = outer }()
	return fn()
}

// flush lets a query of the engine's tables see what the unit has written, if db is one.
func flush(db store.Reader) error {
	if tx, isUnit := db.(*Tx); isUnit {
		return tx.work.Flush()
	}
	return nil
}
