// Package relay carries messages from the outbox to their subscribers.
//
// A message for this engine is a record for each subscriber. When one is due, a copy crosses a Watermill Pub/Sub to a
// handler, whose transaction retires the record (bus.go). With a broker, a message is first one record in the outbox
// (outbox.go), and becomes the subscribers' records when the broker brings it (inbox.go).
package relay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// Config is what a relay needs.
type Config struct {
	// Local carries messages within the process. It need not keep, order or bound them.
	Local  PubSub
	Broker Broker
	// InboxRetention is how long a duplicate from another service is recognised.
	InboxRetention time.Duration
	NewID          func() string
	Logger         *slog.Logger
}

// PubSub is both ends of a Watermill adapter.
type PubSub interface {
	message.Publisher
	message.Subscriber
}

// Broker is sagakit.Broker.
type Broker struct {
	Publisher  message.Publisher
	Subscriber message.Subscriber
	Topic      string
	MaxBytes   int
}

// Relay is the messaging of one engine. Subscribe all, then call Start.
type Relay struct {
	config   Config
	queue    *queue.Queue
	bus      *bus
	database string

	outgoing           chan *queue.Task
	sending, receiving fault.Outage
	hearing            hearing
	stopListening      context.CancelFunc
}

// New returns a relay that stores messages at once, and carries none until Start.
func New(q *queue.Queue, config Config) *Relay {
	r := &Relay{config: config, queue: q, bus: newBus(config.Local), stopListening: func() {}}
	r.sending.What, r.sending.Logger = "the broker", config.Logger
	r.receiving.What, r.receiving.Logger = "the broker's subscription", config.Logger
	r.addOutbox()
	return r
}

// Subscribe has receive called, by a Watermill handler, for each message of those kinds. It must end the delivery's task.
func (r *Relay) Subscribe(name string, kinds []string, limits queue.Limits, receive func(Delivery)) *queue.Lane {
	r.queue.Subscribe(name, kinds...)
	return r.addLane(name, kinds, limits, receive)
}

// Drain gives a subscriber the messages that are stored under its former name, except those that it has had a copy of.
func (r *Relay) Drain(former, name string, kinds []string, limits queue.Limits, receive func(Delivery)) {
	r.queue.Rename(former, name)
	r.addLane(former, kinds, limits, func(d Delivery) {
		if !slices.Contains(strings.Split(d.Task.Record.Target, "\n"), name) {
			receive(d)
			return
		}
		d.Task.Complete(func(tx *queue.Tx, record records.Record) error {
			tx.Remove(record.Ref)
			return nil
		})
	})
}

func (r *Relay) addLane(name string, kinds []string, limits queue.Limits, receive func(Delivery)) *queue.Lane {
	limits.Report = r.reportFailure
	lane := r.queue.AddLane(name, limits, func(t *queue.Task) {
		if !slices.Contains(kinds, t.Record.Kind) {
			go t.Fail(fault.Early(fmt.Errorf("in this build %s does not handle %s", name, t.Record.Kind)))
			return
		}
		r.bus.send(name, Delivery{Task: t, Kind: t.Record.Kind, Payload: []byte(t.Record.Body)})
	})
	r.bus.subscribe(name, kinds, receive)
	return lane
}

// Failure is the payload of the message that says that another has failed for good.
type Failure struct {
	Command json.RawMessage `json:"command"`
	Reason  string          `json:"reason"`
}

// FailureKind returns the kind of that message.
func FailureKind(kind string) string { return kind + ".failedForGood" }

func (r *Relay) reportFailure(tx *queue.Tx, record records.Record) (taken bool, err error) {
	kind := FailureKind(record.Kind)
	payload, unreadable := codec.Encode(Failure{[]byte(record.Body), record.Error})
	if !r.hears(kind) || unreadable != nil {
		return false, nil
	}
	tx.Remove(record.Ref)
	tx.Note(record.Flow, records.Line{Type: "event", Kind: kind, Note: record.Error})
	r.postLocally(tx, r.config.NewID(), kind, string(payload))
	return true, nil
}

// Forward sends a subscriber a message that has no record, as the reply to a task that has not ended.
func (r *Relay) Forward(to string, d Delivery) { r.bus.send(to, d) }

// HasBroker reports whether messages leave the process.
func (r *Relay) HasBroker() bool { return r.config.Broker.Publisher != nil }

func (r *Relay) hears(kind string) bool { return len(r.queue.Listeners(kind)) > 0 }

// Post puts a message in the outbox, and reports whether anyone may be listening. It asks for the payload only then.
func (r *Relay) Post(tx *queue.Tx, kind string, encode func() (string, error)) (heard bool, err error) {
	owners := []string{outboxName}
	if !r.HasBroker() {
		if owners, err = tx.Listeners(kind); len(owners) == 0 || err != nil {
			return false, err
		}
	}
	id := r.config.NewID()
	payload, err := encode()
	if err == nil && r.HasBroker() {
		err = CheckForBroker(id, kind, tx.Flow, payload)
	}
	if err != nil {
		return false, err
	}
	for _, owner := range owners {
		tx.Save(r.CopyFor(tx, owner, owners, id, kind, payload))
	}
	return true, nil
}

// postLocally gives each subscriber on this store a record of its own.
func (r *Relay) postLocally(tx *queue.Tx, id, kind, payload string) {
	owners := r.queue.Listeners(kind)
	for _, owner := range owners {
		tx.Save(r.CopyFor(tx, owner, owners, id, kind, payload))
	}
}

// InboxSuffix ends the name under which a saga gets its messages.
const InboxSuffix = ".inbox"

// CopyFor returns the record of a message for one of its listeners. That of a handler which this engine lacks lists them
// all, since one may turn out to be the same handler under a new name.
func (r *Relay) CopyFor(tx *queue.Tx, owner string, listeners []string, id, kind, payload string) records.Record {
	record := NewRecord(tx, owner, id, kind, payload)
	if len(listeners) > 1 && r.queue.Lane(owner) == nil && !strings.HasSuffix(owner, InboxSuffix) {
		record.Target = strings.Join(listeners, "\n")
	}
	return record
}

// NewRecord returns a message that is due now, in the unit's flow.
func NewRecord(tx *queue.Tx, owner, id, kind, payload string) records.Record {
	return records.Record{Ref: records.Ref{Owner: owner, ID: id}, Flow: tx.Flow, Kind: kind, Body: payload, Due: tx.Now.UnixMilli()}
}

// Start is for the queue's Start to call. database is the name that this store's messages go out under.
func (r *Relay) Start(database string) error {
	r.database = database
	if err := r.bus.start(); err != nil || !r.HasBroker() {
		return err
	}
	var ctx context.Context
	ctx, r.stopListening = context.WithCancel(r.queue.Life())
	first, err := r.subscribe(ctx)
	if err != nil {
		return fmt.Errorf("subscribe to the broker: %w", err)
	}
	go r.listen(ctx, first)
	go r.keepInboxSmall(ctx)
	go r.publishAll()
	return nil
}

// StopListening takes no more from the broker. It comes before the queue's Stop, and Close after that.
func (r *Relay) StopListening() { r.stopListening() }

// Close ends the bus. What is on it has its record, and is not lost.
func (r *Relay) Close() error {
	r.stopListening()
	return r.bus.close()
}

// Err says why the broker cannot be used, or is nil.
func (r *Relay) Err() error { return errors.Join(r.sending.Err(), r.receiving.Err()) }
