package sagakit

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/ThreeDotsLabs/watermill/pubsub/gochannel"
	"go.opentelemetry.io/otel/trace"

	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/relay"
	"github.com/tripsaga/tripsaga/sagakit/internal/unit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Config tunes an engine. The zero value is ready to use.
type Config struct {
	// Retry spaces the attempts at a message that fails. The default is 500 ms to 1 minute.
	Retry Backoff
	// TxTimeout bounds a unit of work: its own SQL, the locks that it waits for, and a rule or handler that hangs.
	// The default is 5 s. The Timeout option and Tx.SetTimeout change it for one handler or one unit.
	TxTimeout time.Duration
	// Logger gets failures. The default is slog.Default().
	Logger *slog.Logger
	// Now replaces the wall clock or, on a shared store, the database's.
	Now func() time.Time
	// Tracer, if set, gets a span for each piece of work, in the trace of the Update that led to it.
	Tracer trace.Tracer
	// Broker, if set, carries what is published and sent. Without it, messages stay in the process.
	Broker Broker
	// InboxRetention is how long a duplicate from another service is recognised. The default is 7 days.
	InboxRetention time.Duration
}

// Engine runs sagas, handlers and workers on one store. Register them all, then call Start.
type Engine struct {
	store       store.Store
	queue       *queue.Queue
	relay       *relay.Relay
	subscribers map[string][]*subscriber // by message kind
	sagas       []*Sagas
	started     bool
}

// New returns an engine that does nothing until Start. The store and the broker stay the caller's to close.
func New(db store.Store, config Config) *Engine {
	retry := Backoff{Min: cmp.Or(config.Retry.Min, 500*time.Millisecond), Max: cmp.Or(config.Retry.Max, time.Minute)}
	logger, now := cmp.Or(config.Logger, slog.Default()), config.Now
	if shared, isShared := db.(store.Shared); now == nil && isShared {
		now = shared.Now
	} else if now == nil {
		now = time.Now
	}
	q := queue.New(db, queue.Config{
		Now: now, Backoff: retry.Wait, TxTimeout: cmp.Or(config.TxTimeout, 5*time.Second), Logger: logger, Tracer: config.Tracer,
	})
	return &Engine{store: db, queue: q, subscribers: map[string][]*subscriber{}, relay: relay.New(q, relay.Config{
		Local:  gochannel.NewGoChannel(gochannel.Config{OutputChannelBuffer: 256, PreserveContext: true}, nil),
		Broker: relay.Broker(config.Broker), InboxRetention: cmp.Or(config.InboxRetention, 7*24*time.Hour), NewID: NewID, Logger: logger,
	})}
}

// Retire says that a saga's or a handler's name is no longer in use, before Start. Otherwise its messages go on being kept
// for it, in case it is only away. What is waiting already stays. For a name that is still registered, it ends
// the messages of kinds that only other builds have heard.
func (e *Engine) Retire(name string) {
	e.queue.Retire(name)
	e.queue.Retire(name + relay.InboxSuffix)
}

// Start begins delivering messages and firing deadlines, first those that an earlier run left.
func (e *Engine) Start() error {
	if e.started {
		return errors.New("an engine starts only once")
	}
	e.started = true
	database, err := DatabaseID(context.Background(), e.store)
	if err != nil {
		return err
	}
	if err := e.queue.Start(func() error { return e.relay.Start(database) }); err != nil {
		return errors.Join(err, e.relay.Close())
	}
	return nil
}

// Stop takes no more work and waits for what is under way. When ctx ends it cancels the outside calls that remain, and
// records how they ended; it waits 2 s at most for that. Everything else waits in the store for the next Start.
func (e *Engine) Stop(ctx context.Context) error {
	if !e.queue.Running() {
		return nil
	}
	e.relay.StopListening()
	return errors.Join(e.queue.Stop(ctx), e.relay.Close())
}

// Update runs fn as one unit of work, and returns once it is on disk. What fn publishes joins the history of flow,
// the correlation id; "" starts a new one. fn may run more than once, and beside other units. It must do no outside I/O
// and gets an error if it calls Update or Publish.
//
// Whatever Update returns, what fn has read is as durable as a commit, unless the error is store.ErrUnavailable.
func (e *Engine) Update(ctx context.Context, flow string, fn func(*Tx) error) error {
	if flow == "" {
		flow = NewID()
	}
	e.queue.NoteDemand()
	return e.update(ctx, func(tx *Tx) error {
		tx.work.Flow, tx.work.Trace = flow, e.queue.TraceOf(ctx)
		return fn(tx)
	})
}

func (e *Engine) update(ctx context.Context, fn func(*Tx) error) error {
	if unit.Nested() {
		return Permanent(unit.ErrNested)
	}
	return e.queue.Update(ctx, unit.Options{Acknowledged: true}, func(work *queue.Tx) error { return fn(e.txOf(work)) })
}

// View runs fn on what has been committed.
func (e *Engine) View(ctx context.Context, fn func(store.Reader) error) error {
	return e.store.View(ctx, fn)
}

// Publish stores events in the outbox, under flow.
func (e *Engine) Publish(ctx context.Context, flow string, events ...Message) error {
	return e.Update(ctx, flow, func(tx *Tx) error { return tx.Publish(events...) })
}

// Now returns the time by the clock that due times follow.
func (e *Engine) Now() time.Time { return e.queue.Now() }
