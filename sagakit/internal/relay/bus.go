package relay

import (
	"context"
	"strconv"
	"sync"
	"time"

	"github.com/ThreeDotsLabs/watermill"
	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// subscriberKey is the metadata that says whose copy a message is.
const subscriberKey = "subscriber"

// Delivery is a message that has reached its subscriber.
type Delivery struct {
	Kind    string
	Payload []byte
	// Task is the message's own or, if Reply is set, that of the call which it answers.
	Task  *queue.Task
	Reply *Reply
}

// Reply is how to end the call that a message answers, in the subscriber's transaction or else without it.
type Reply struct {
	// Settle stores the call's outcome, and reports whether the message still holds.
	Settle func(*queue.Tx, records.Record) (bool, error)
	// Otherwise stores the outcome and puts the message in the outbox.
	Otherwise func(cause error)
}

// bus is a Watermill router with a topic and a handler for each kind of message. A message is its id, its subscriber's
// name and its JSON. It is acknowledged once it has been handled, also if that failed: a retry comes from the store,
// after a pause, where a Nack would bring it back at once.
//
// Each message stands for a task, whose lane bounds it and whose time limit notices its loss. The handler finds that
// task by the message's id, and only once, so a duplicate does nothing.
type bus struct {
	pubSub    PubSub
	router    *message.Router
	receivers map[string]func(Delivery) // by subscriber
	topics    map[string]bool

	mu       sync.Mutex
	sent     int64
	onTheWay map[string]Delivery // by message id, without kind and payload
}

func newBus(pubSub PubSub) *bus {
	// The queue has waited for the handlers by the time that the router closes, or has given up on them.
	router, err := message.NewRouter(message.RouterConfig{CloseTimeout: 100 * time.Millisecond}, watermill.NopLogger{})
	if err != nil {
		panic(err) // the configuration is fixed
	}
	return &bus{pubSub: pubSub, router: router, receivers: map[string]func(Delivery){}, topics: map[string]bool{}, onTheWay: map[string]Delivery{}}
}

func (b *bus) subscribe(name string, kinds []string, receive func(Delivery)) {
	b.receivers[name] = receive
	for _, kind := range kinds {
		if !b.topics[kind] {
			b.topics[kind] = true
			b.router.AddConsumerHandler(kind, kind, b.pubSub, b.handler(kind))
		}
	}
}

func (b *bus) handler(kind string) message.NoPublishHandlerFunc {
	return func(m *message.Message) error {
		if d, awaited := b.arrive(m.UUID); awaited {
			d.Kind, d.Payload = kind, m.Payload
			b.receivers[m.Metadata.Get(subscriberKey)](d)
		}
		return nil
	}
}

func (b *bus) start() error {
	if len(b.topics) == 0 {
		return nil
	}
	failed := make(chan error, 1)
	go func() { failed <- b.router.Run(context.Background()) }()
	select {
	case <-b.router.Running():
		return nil
	case err := <-failed:
		return err
	}
}

func (b *bus) send(to string, d Delivery) {
	m := &message.Message{UUID: b.depart(Delivery{Task: d.Task, Reply: d.Reply}), Metadata: message.Metadata{subscriberKey: to}, Payload: d.Payload}
	err := b.pubSub.Publish(d.Kind, m)
	if err == nil {
		return
	}
	if _, awaited := b.arrive(m.UUID); awaited && d.Reply != nil {
		go d.Reply.Otherwise(err)
	} else if awaited {
		go d.Task.Fail(err)
	}
}

func (b *bus) depart(d Delivery) (id string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.sent++
	id = strconv.FormatInt(b.sent, 10)
	b.onTheWay[id] = d
	return id
}

func (b *bus) arrive(id string) (d Delivery, awaited bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	d, awaited = b.onTheWay[id]
	delete(b.onTheWay, id)
	return d, awaited
}

// close does not wait for a handler that hangs. The router ends by itself when its last subscription does.
func (b *bus) close() error { return b.pubSub.Close() }
