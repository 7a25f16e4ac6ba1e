package sagakit

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	outboxName = "sagakit.outbox"
	// A broker message holds up to maxParcel bytes and then one more message, which stays under the 1 MB that
	// NATS and Kafka take by default.
	maxParcel      = 256 << 10
	maxBrokerBytes = 512 << 10
	relayInFlight  = 1024
)

// redrive is the wait before repeating a message that the broker confirmed but did not bring back.
// It doubles, up to 80 s, so that repeats do not bury a consumer that is only behind.
func redrive(record records.Record) time.Duration {
	return 5 * time.Second << min(record.Attempts-1, 4)
}

// Broker connects engines, and services in other languages, through one topic of any Watermill adapter.
// Publisher must return only once the broker has stored a message. Subscriber must be a durable consumer
// that the replicas of one database share, and nobody else.
type Broker struct {
	Publisher  message.Publisher
	Subscriber message.Subscriber
	Topic      string
}

// wireMessage is one line of a broker message; docs/brokers.md describes the format.
type wireMessage struct {
	ID      string          `json:"id"`
	Kind    string          `json:"kind"`
	Flow    string          `json:"flow,omitempty"`
	Source  string          `json:"source,omitempty"`
	Trace   string          `json:"traceparent,omitempty"`
	Payload json.RawMessage `json:"payload"`
}

// DatabaseID returns the random name that a store was given when it was created.
func DatabaseID(ctx context.Context, db store.Store) (id string, err error) {
	err = db.View(ctx, func(r store.Reader) error {
		id, err = records.DatabaseID(r)
		return err
	})
	return id, err
}

func (e *Engine) hasBroker() bool { return e.config.Broker.Publisher != nil }

func (e *Engine) addOutboxLane() {
	e.parcels = make(chan *task, relayInFlight)
	e.addLane(outboxName, options{concurrency: relayInFlight}, func(t *task) {
		if e.hasBroker() {
			e.parcels <- t
		} else {
			e.pool.run(func() { t.complete(takeBack) })
		}
	})
}

// takeBack delivers in process what an earlier run meant for a broker.
func takeBack(tx *Tx, record records.Record) error {
	if len(tx.engine.subscribers[record.Kind]) == 0 {
		return Permanent(fmt.Errorf("%s was meant for a broker, and none is set", record.Kind))
	}
	if err := tx.remove(record); err != nil {
		return err
	}
	return tx.postLocally(record.ID, record.Kind, record.Body)
}

// relay publishes whatever is waiting as one broker message, again and again.
func (e *Engine) relay() {
	for {
		var tasks []*task
		var parcel []byte
		select {
		case t := <-e.parcels:
			tasks, parcel = e.pack(tasks, parcel, t)
		case <-e.stopped:
			return
		}
		for more := true; more && len(parcel) < maxParcel; {
			select {
			case t := <-e.parcels:
				tasks, parcel = e.pack(tasks, parcel, t)
			default:
				more = false
			}
		}
		confirmed := len(tasks) > 0 && e.publish(parcel)
		for _, t := range tasks {
			if confirmed {
				e.pool.run(func() { t.complete(published) })
			} else {
				t.lane.finish(t)
			}
		}
	}
}

func (e *Engine) pack(tasks []*task, parcel []byte, t *task) ([]*task, []byte) {
	r := t.record
	line, err := codec.Encode(wireMessage{r.ID, r.Kind, r.Flow, e.database, e.traceOf(t.ctx), []byte(r.Body)})
	if err != nil {
		go t.fail(Permanent(err))
		return tasks, parcel
	}
	return append(tasks, t), append(append(parcel, line...), '\n')
}

// published retires a confirmed message. One that this database itself listens to stays until it comes back,
// so that neither a broker that loses it nor a change of broker can strand it.
func published(tx *Tx, record records.Record) error {
	if len(tx.engine.subscribers[record.Kind]) == 0 {
		return tx.remove(record)
	}
	record.Due = dueMillis(tx.now.Add(redrive(record)))
	return tx.save(record)
}

// publish keeps trying until the broker confirms or the engine stops.
func (e *Engine) publish(parcel []byte) bool {
	for {
		result := make(chan error, 1)
		e.pool.run(func() {
			result <- e.config.Broker.Publisher.Publish(e.config.Broker.Topic, message.NewMessage(NewID(), parcel))
		})
		select {
		case err := <-result:
			if e.brokerDown.note(e.config.Logger, "the broker", err); err == nil {
				return true
			}
		case <-e.calls.Done():
			return false
		}
		if !e.running.Load() || !pause(e.calls) {
			return false
		}
	}
}
