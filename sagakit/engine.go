package sagakit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-co-op/gocron/v2"
	"go.opentelemetry.io/otel/trace"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// maxConflicts bounds how often a unit that keeps losing the version check runs again.
const maxConflicts = 50

// Config tunes an engine. The zero value is ready to use.
type Config struct {
	// Retry spaces the attempts at a message that fails. The default is 500 ms to 1 minute.
	Retry Backoff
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
	store    store.Store
	shared   bool
	database string
	config   Config
	term     atomic.Pointer[term]
	cache    recordCache
	pool     pool
	bus      *bus
	parcels  chan *task // waiting for the broker

	lanes       map[string]*lane
	subscribers map[string][]*subscriber // by message kind

	scheduler             gocron.Scheduler
	running               atomic.Bool
	lastUpdate            atomic.Int64 // when the application last called Update, in Unix milliseconds
	storeDown, brokerDown outage
	busy                  sync.WaitGroup
	calls                 context.Context // ends when Stop runs out of patience
	abort, stopConsuming  context.CancelFunc
	stopped               chan struct{}
}

// New returns an engine that does nothing until Start. The store and the broker stay the caller's to close.
func New(db store.Store, config Config) *Engine {
	config.Retry.Min = cmp.Or(config.Retry.Min, 500*time.Millisecond)
	config.Retry.Max = cmp.Or(config.Retry.Max, time.Minute)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	config.InboxRetention = cmp.Or(config.InboxRetention, 7*24*time.Hour)
	shared, isShared := db.(store.Shared)
	if config.Now == nil && isShared {
		config.Now = shared.Now
	} else if config.Now == nil {
		config.Now = time.Now
	}
	e := &Engine{
		store: db, shared: isShared, config: config, bus: newBus(), stopped: make(chan struct{}),
		lanes: map[string]*lane{}, subscribers: map[string][]*subscriber{},
	}
	e.calls, e.abort = context.WithCancel(context.Background())
	e.pool = newPool(e.stopped)
	e.term.Store(e.newTerm())
	e.addOutboxLane()
	return e
}

// Start begins delivering messages and firing deadlines, first those that an earlier run left.
func (e *Engine) Start() (err error) {
	if e.scheduler != nil {
		return errors.New("an engine starts only once")
	}
	if e.scheduler, err = e.newScheduler(); err != nil {
		return err
	}
	if err := e.prepare(); err != nil {
		return errors.Join(err, e.shutDown())
	}
	e.running.Store(true)
	e.scheduler.Start()
	return nil
}

func (e *Engine) prepare() (err error) {
	if e.database, err = DatabaseID(e.calls, e.store); err != nil {
		return err
	}
	if err := e.bus.start(); err != nil {
		return err
	}
	if e.shared {
		err = e.renew()
	} else {
		err = e.update(e.calls, (*Tx).obeyPauses)
	}
	if err != nil {
		return err
	}
	return e.connectBroker()
}

func (e *Engine) shutDown() error {
	e.abort()
	close(e.stopped)
	return errors.Join(e.scheduler.Shutdown(), e.bus.close())
}

func (e *Engine) connectBroker() error {
	var consuming context.Context
	consuming, e.stopConsuming = context.WithCancel(e.calls)
	if !e.hasBroker() {
		return nil
	}
	parcels, err := e.config.Broker.Subscriber.Subscribe(consuming, e.config.Broker.Topic)
	if err != nil {
		return fmt.Errorf("subscribe to the broker: %w", err)
	}
	e.busy.Go(func() { e.consume(consuming, parcels) })
	go e.relay()
	return nil
}

// Stop takes no more work and waits for what is under way. When ctx ends it cancels the outside calls that remain
// and records how they ended. Everything else waits in the store for the next Start.
func (e *Engine) Stop(ctx context.Context) error {
	if !e.running.Swap(false) {
		return nil
	}
	e.stopConsuming()
	for _, l := range e.lanes {
		l.dropWaiting()
	}
	defer context.AfterFunc(ctx, e.abort)()
	e.busy.Wait()
	err := e.shutDown()
	if e.shared && !e.storeDown.down.Load() {
		e.resign()
	}
	return err
}

// Update runs fn as one unit of work, and returns once it is on disk. What fn publishes joins the history of flow,
// the correlation id; "" starts a new one. fn may run more than once, must do no outside I/O and must not call Update.
func (e *Engine) Update(ctx context.Context, flow string, fn func(*Tx) error) error {
	if flow == "" {
		flow = NewID()
	}
	e.lastUpdate.Store(e.Now().UnixMilli())
	return e.update(ctx, func(tx *Tx) error {
		tx.flow, tx.trace = flow, e.traceOf(ctx)
		return fn(tx)
	})
}

// View runs fn on what has been committed.
func (e *Engine) View(ctx context.Context, fn func(store.Reader) error) error {
	return e.store.View(ctx, fn)
}

// Publish stores events in the outbox, under flow.
func (e *Engine) Publish(ctx context.Context, flow string, events ...Message) error {
	return e.Update(ctx, flow, func(tx *Tx) error { return tx.Publish(events...) })
}

func (e *Engine) update(ctx context.Context, fn func(*Tx) error) error {
	for try := 0; ; try++ {
		var tx *Tx
		err := e.store.Update(ctx, func(unit store.Tx) error {
			tx = &Tx{Tx: unit, engine: e, now: e.Now(), careful: try > 0}
			if err := fn(tx); err != nil {
				return err
			}
			if tx.written != nil {
				tx.AfterCommit(tx.offerWritten)
			}
			return tx.writeHistory()
		})
		if tx != nil && tx.written != nil || errors.Is(err, store.ErrUnavailable) {
			e.storeDown.note(e.config.Logger, "the store", unavailable(err))
		}
		switch {
		case err == nil || errors.Is(err, store.ErrUnavailable):
			return err
		case errors.Is(err, store.ErrConflict) && try < maxConflicts:
		case tx == nil || !tx.guessed:
			return err
		}
	}
}

// persist is update for work that must outlast an outage of the store. It gives up only when the engine stops.
func (e *Engine) persist(fn func(*Tx) error) error {
	for {
		if err := e.update(context.Background(), fn); !errors.Is(err, store.ErrUnavailable) || !pause(e.calls) {
			return err
		}
	}
}

// Now returns the time by the clock that due times follow.
func (e *Engine) Now() time.Time { return fromMillis(e.config.Now().UnixMilli()) }

func (e *Engine) addLane(name string, o options, begin func(*task)) *lane {
	if _, taken := e.lanes[name]; taken || name == "" || e.scheduler != nil {
		panic(fmt.Sprintf("sagakit: cannot register %q: names must be unique, and given before Start", name))
	}
	e.lanes[name] = newLane(e, name, o, begin)
	return e.lanes[name]
}
