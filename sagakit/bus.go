package sagakit

import (
	"context"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/pubsub/gochannel"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/group"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// bus carries messages to their subscribers on a Watermill GoChannel, with a topic for each subscriber.
// GoChannel neither bounds nor keeps what it carries, so every message on it stands for a task: the task's lane
// bounds it, and the task's record is the truth.
type bus struct {
	channel     *gochannel.GoChannel
	subscribers []*subscriber
}

// arrival is what to do with a message at the other end.
type arrival func(m Message, decodeErr error)

// passenger is a message's context. It holds the kind, because GoChannel would copy metadata twice.
type passenger struct {
	context.Context
	kind string
	then arrival
}

func newBus() *bus {
	return &bus{channel: gochannel.NewGoChannel(gochannel.Config{OutputChannelBuffer: 256, PreserveContext: true}, nil)}
}

func (b *bus) start() error {
	for _, s := range b.subscribers {
		messages, err := b.channel.Subscribe(context.Background(), s.lane.name)
		if err != nil {
			return err
		}
		go listen(s, messages)
	}
	return nil
}

func (b *bus) send(to *subscriber, id, kind string, payload []byte, then arrival) {
	m := &message.Message{UUID: id, Payload: payload}
	m.SetContext(&passenger{context.Background(), kind, then})
	if err := b.channel.Publish(to.lane.name, m); err != nil {
		go then(nil, err)
	}
}

func listen(s *subscriber, messages <-chan *message.Message) {
	for m := range messages {
		m.Ack() // retries come from the store, with backoff; a Nack would come back at once
		s.lane.engine.pool.run(func() {
			p := m.Context().(*passenger)
			p.then(s.decode(p.kind, m.Payload))
		})
	}
}

func (b *bus) close() error { return b.channel.Close() }

// completeAndPublish ends a task whose outside call produced events. settle stores the task's record, and reports
// whether the events still hold.
//
// A lone event for a lone subscriber needs no outbox row: it crosses the bus first, and the subscriber's transaction
// settles the task too. After a crash the call is simply made again.
func (t *task) completeAndPublish(events []Message, settle func(*Tx, records.Record) (bool, error)) {
	then := func(next func(*Tx) error) func(*Tx, records.Record) error {
		return func(tx *Tx, record records.Record) error {
			if current, err := settle(tx, record); err != nil || !current {
				return err
			}
			return next(tx)
		}
	}
	throughOutbox := then(func(tx *Tx) error { return tx.Publish(events...) })
	e := t.lane.engine
	to, payload := e.loneListener(events)
	if to == nil {
		t.complete(throughOutbox)
		return
	}
	e.bus.send(to, t.record.ID, events[0].Kind(), payload, func(m Message, err error) {
		ctx, span := e.startSpan(t.ctx, "", to.lane.name, events[0].Kind(), t.record.Flow)
		defer endSpan(span)
		if err == nil {
			err = t.commit(then(func(tx *Tx) error {
				tx.trace = e.traceOf(ctx)
				tx.Record(EventEntry, m)
				return to.handle(tx, m, "")
			}))
		}
		if err != nil {
			t.complete(throughOutbox) // the subscriber's failure must not undo the call's outcome
		}
	})
}

func (e *Engine) loneListener(events []Message) (to *subscriber, payload []byte) {
	if len(events) != 1 || e.hasBroker() {
		return nil, nil
	}
	err := group.Guard(func() (err error) {
		if all := e.subscribers[events[0].Kind()]; len(all) == 1 && all[0].handlesInline() {
			to = all[0]
			payload, err = codec.Encode(events[0])
		}
		return err
	})
	if err != nil {
		return nil, nil
	}
	return to, payload
}
