package sagakit

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	rejectsName     = "sagakit.unreadable"
	parcelsInFlight = 32
	linesInFlight   = 512
	maxWireName     = 255
	pruneBatch      = 500
)

// consume takes in broker messages until ctx ends, and subscribes again if the adapter gives up.
func (e *Engine) consume(ctx context.Context, parcels <-chan *message.Message) {
	for {
		var readers sync.WaitGroup
		for range parcelsInFlight {
			readers.Go(func() { e.readParcels(ctx, parcels) })
		}
		readers.Wait()
		for err := context.Canceled; err != nil; {
			if !pause(ctx) {
				return
			}
			parcels, err = e.config.Broker.Subscriber.Subscribe(ctx, e.config.Broker.Topic)
			e.brokerDown.note(e.config.Logger, "the broker", err)
		}
	}
}

func (e *Engine) readParcels(ctx context.Context, parcels <-chan *message.Message) {
	for {
		select {
		case parcel, open := <-parcels:
			if !open {
				return
			}
			if e.unpack(parcel.Payload) {
				parcel.Ack()
			} else {
				pause(ctx)
				parcel.Nack()
			}
		case <-ctx.Done():
			return
		}
	}
}

// unpack reports whether every message in a parcel has been committed.
func (e *Engine) unpack(parcel []byte) bool {
	var units sync.WaitGroup
	var failed atomic.Bool
	started := 0
	for m, err := range codec.Stream[wireMessage](parcel) {
		if err == nil {
			err = m.check()
		}
		if err == nil && len(e.subscribers[m.Kind]) == 0 {
			continue // for another service
		}
		units.Add(1)
		e.pool.run(func() {
			defer units.Done()
			if err != nil && e.keepUnreadable(parcel, m, err) != nil || err == nil && e.takeIn(m) != nil {
				failed.Store(true)
			}
		})
		if started++; started%linesInFlight == 0 {
			units.Wait()
		}
	}
	units.Wait()
	return !failed.Load()
}

func (m wireMessage) check() error {
	names := m.ID + m.Kind + m.Flow
	if m.ID == "" || m.Kind == "" || m.Payload == nil {
		return errors.New("a message needs an id, a kind and a payload")
	}
	if max(len(m.ID), len(m.Kind), len(m.Flow)) > maxWireName || strings.ContainsRune(names, 0) || !utf8.Valid(m.Payload) {
		return fmt.Errorf("id, kind and flow must be at most %d bytes with no NUL, and the payload must be UTF-8", maxWireName)
	}
	return nil
}

// takeIn handles a message at once or, if that fails, gives each subscriber a stored copy to retry.
func (e *Engine) takeIn(m wireMessage) error {
	ctx, span := e.startSpan(e.calls, m.Trace, "receive", m.Kind, m.Flow)
	defer endSpan(span)
	once := func(fn func(*Tx) error) error {
		return e.persist(func(tx *Tx) error {
			tx.flow, tx.trace = cmp.Or(m.Flow, m.ID), e.traceOf(ctx)
			if first, err := tx.firstSight(m); err != nil || !first {
				return err
			}
			return fn(tx)
		})
	}
	err := once(func(tx *Tx) error {
		for _, s := range e.subscribers[m.Kind] {
			decoded, err := s.decode(m.Kind, m.Payload)
			if err == nil {
				err = s.deliverNow(tx, decoded)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil || errors.Is(err, store.ErrUnavailable) {
		return err
	}
	return once(func(tx *Tx) error { return tx.postLocally(NewID(), m.Kind, string(m.Payload)) })
}

// firstSight marks a message as handled: our own by retiring its outbox row, another's in the inbox.
func (tx *Tx) firstSight(m wireMessage) (bool, error) {
	if m.Source == tx.engine.database {
		record, err := tx.load(records.Ref{Owner: outboxName, ID: m.ID}, false)
		if err != nil || record.Version == 0 {
			return false, err
		}
		return true, tx.remove(record)
	}
	first, err := records.AddToInbox(tx, m.ID, tx.now.UnixMilli())
	if first {
		tx.note(tx.flow, Entry{Type: ReceivedEntry, Kind: m.Kind})
	}
	return first, err
}

func (e *Engine) keepUnreadable(parcel []byte, m wireMessage, cause error) error {
	if line, err := codec.Encode(m); err == nil && m.ID+m.Kind != "" {
		parcel = line
	}
	return e.persist(func(tx *Tx) error {
		id := NewID()
		return tx.park(records.Record{
			Ref: records.Ref{Owner: rejectsName, ID: id}, Flow: id, Kind: "unreadable", Body: storable(string(bytes.TrimSpace(parcel))),
			Failures: 1, Error: errorText(fmt.Errorf("a broker message cannot be read: %w", cause)),
		})
	})
}

// pruneInbox works in small units, so that other work goes on between them.
func (e *Engine) pruneInbox() {
	for pruned := int64(pruneBatch); pruned == pruneBatch && e.running.Load(); {
		err := e.update(e.calls, func(tx *Tx) (err error) {
			pruned, err = records.PruneInbox(tx, tx.now.Add(-e.config.InboxRetention).UnixMilli(), pruneBatch)
			return err
		})
		if err != nil {
			return // the next round tries again
		}
	}
}
