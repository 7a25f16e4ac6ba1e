package relay

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"
	"golang.org/x/sync/errgroup"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/unit"
)

const (
	rejectsName   = "sagakit.unreadable"
	linesInFlight = 512
	pruneBatch    = 500
	// ReceivedLine is the type of the history entry for a message from another service.
	ReceivedLine = "received"
)

// readParcels acknowledges a parcel once every message in it is stored. No handler runs before that, so one that
// is slow, hangs or kills the process cannot hold up the broker.
func (r *Relay) readParcels(ctx context.Context, parcels <-chan *message.Message) {
	for {
		select {
		case parcel, open := <-parcels:
			if !open {
				return
			}
			r.hearing.heard()
			if err := r.unpack(parcel.Payload); err == nil {
				parcel.Ack()
			} else {
				r.warnUnstored(ctx, err)
				fault.Pause(ctx)
				parcel.Nack()
			}
		case <-ctx.Done():
			return
		}
	}
}

func (r *Relay) warnUnstored(ctx context.Context, err error) {
	if ctx.Err() == nil {
		r.config.Logger.Warn("a broker message cannot be stored, and will come again", "error", err)
	}
}

func (r *Relay) unpack(parcel []byte) error {
	var units errgroup.Group
	units.SetLimit(linesInFlight)
	for m, err := range codec.Stream[wireMessage](parcel) {
		if err == nil {
			err = m.check()
		}
		switch {
		case err != nil:
			units.Go(func() error { return r.keepUnreadable(parcel, m, err) })
		case m.Source == r.database && r.awaits(m.Kind):
			units.Go(func() error { return r.takeIn(m, r.takeOwn) })
		case r.hears(m.Kind):
			units.Go(func() error { return r.takeIn(m, r.takeForeign) })
		}
	}
	return units.Wait()
}

func (r *Relay) takeIn(m wireMessage, take func(*queue.Tx, wireMessage) error) error {
	ctx, span := r.queue.StartSpan(context.Background(), m.Trace, "receive", m.Kind, m.Flow)
	defer queue.EndSpan(span)
	err := r.queue.Persist(unit.Options{Acknowledged: m.Source != r.database}, func(tx *queue.Tx) error {
		tx.Flow, tx.Trace = cmp.Or(m.Flow, m.ID), r.queue.TraceOf(ctx)
		return take(tx, m)
	})
	if errors.Is(err, records.ErrSeen) {
		return nil
	}
	return err
}

// takeOwn retires a message's outbox record. One that has none is a duplicate.
func (r *Relay) takeOwn(tx *queue.Tx, m wireMessage) error {
	record, err := tx.Load(records.Ref{Owner: outboxName, ID: m.ID}, nil)
	if err == nil && record.Version > 0 {
		tx.Remove(record.Ref)
		r.deliverOwn(tx, record)
	}
	return err
}

func (r *Relay) takeForeign(tx *queue.Tx, m wireMessage) error {
	tx.Hold(records.AddToInbox(m.ID, tx.Now.UnixMilli()))
	tx.Note(tx.Flow, records.Line{Type: ReceivedLine, Kind: m.Kind})
	r.postLocally(tx, r.config.NewID(), m.Kind, string(m.Payload))
	return nil
}

func (r *Relay) keepUnreadable(parcel []byte, m wireMessage, cause error) error {
	if line, err := codec.Encode(m); err == nil && m.ID+m.Kind != "" {
		parcel = line
	}
	return r.queue.Persist(unit.Options{}, func(tx *queue.Tx) error {
		tx.Flow = r.config.NewID()
		record := NewRecord(tx, rejectsName, tx.Flow, "unreadable", fault.Storable(string(bytes.TrimSpace(parcel))))
		record.Failures, record.Error = 1, fault.Text(fmt.Errorf("a broker message cannot be read: %w", cause))
		tx.Park(record)
		return nil
	})
}

// keepInboxSmall works in small units, so that other work goes on between them.
func (r *Relay) keepInboxSmall(ctx context.Context) {
	for {
		var pruned int64
		err := r.queue.Update(ctx, unit.Options{}, func(tx *queue.Tx) (err error) {
			pruned, err = records.PruneInbox(tx, tx.Now.Add(-r.config.InboxRetention).UnixMilli(), pruneBatch)
			return err
		})
		if err == nil && pruned == pruneBatch {
			continue
		}
		select {
		case <-time.After(time.Minute): // also after an error
		case <-ctx.Done():
			return
		}
	}
}
