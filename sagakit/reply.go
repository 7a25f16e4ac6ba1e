package sagakit

import (
	"reflect"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/relay"
)

// reply ends a task whose outside call produced events. settle stores the task's record, and reports whether the
// events still hold.
//
// A lone event for a lone subscriber needs no outbox row: it crosses the bus first, and the subscriber's transaction
// settles the task too. After a crash the call is made again, and its event then takes the outbox, so that a subscriber
// which kills the process is the one to be parked for it.
func (e *Engine) reply(t *queue.Task, events []Message, settle func(*queue.Tx, records.Record) (bool, error)) {
	throughOutbox := func(error) {
		t.Complete(func(tx *queue.Tx, record records.Record) error {
			if current, err := settle(tx, record); err != nil || !current {
				return err
			}
			return e.txOf(tx).Publish(events...)
		})
	}
	to, payload := e.loneListener(events)
	if to == nil || t.Record.Crashes > 0 {
		throughOutbox(nil)
		return
	}
	e.relay.Forward(to.lane.Name(), relay.Delivery{
		Kind: events[0].Kind(), Payload: payload, Task: t, Reply: &relay.Reply{Settle: settle, Otherwise: throughOutbox},
	})
}

func (e *Engine) loneListener(events []Message) (to *subscriber, payload []byte) {
	if len(events) != 1 || e.relay.HasBroker() {
		return nil, nil
	}
	err := fault.Guard(func() (err error) {
		kind := events[0].Kind()
		if all := e.subscribers[kind]; len(all) == 1 && all[0].handlesInline() && !all[0].bounded && len(e.queue.Listeners(kind)) == 1 {
			if to, err = all[0], checkMessage(reflect.TypeOf(events[0])); err == nil {
				payload, err = codec.Encode(events[0])
			}
		}
		return err
	})
	if err != nil {
		return nil, nil
	}
	return to, payload
}

// hearReply handles such an event. If that fails, it must not undo the call's outcome.
func (s *subscriber) hearReply(saga string, d relay.Delivery, m Message) {
	q := s.engine.queue
	ctx, span := q.StartSpan(d.Task.Context, "", s.lane.Name(), d.Kind, d.Task.Record.Flow)
	defer queue.EndSpan(span)
	s.complete(saga, queue.Outcome{Task: d.Task, Otherwise: d.Reply.Otherwise, Step: func(work *queue.Tx, record records.Record) error {
		if current, err := d.Reply.Settle(work, record); err != nil || !current {
			return err
		}
		work.Trace = q.TraceOf(ctx)
		tx := s.engine.txOf(work)
		tx.Record(EventEntry, m)
		return s.handle(tx, m, "")
	}})
}
