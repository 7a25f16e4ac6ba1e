package sagakit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-co-op/gocron/v2"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// maxConflicts bounds how often a unit that keeps losing the version check runs again.
const maxConflicts = 100

// Config tunes an engine. The zero value is ready to use.
type Config struct {
	// Retry spaces the attempts at a message that fails. The default is 500 ms to 1 minute.
	Retry Backoff
	// Logger gets failures. The default is slog.Default().
	Logger *slog.Logger
	// Now replaces the wall clock.
	Now func() time.Time
}

// Engine runs sagas, handlers and workers on one store. Register them all, then call Start.
type Engine struct {
	store  store.Store
	config Config
	id     int64 // marks the records that this run has in hand
	cache  recordCache
	pool   pool
	bus    *bus

	lanes       map[string]*lane
	subscribers map[string][]*subscriber // by message kind

	scheduler  gocron.Scheduler
	running    atomic.Bool
	lastUpdate atomic.Int64 // when the application last called Update, in Unix milliseconds
	busy       sync.WaitGroup
	calls      context.Context // ends when Stop runs out of patience
	abort      context.CancelFunc
}

// New returns an engine that does nothing until Start. The store stays the caller's to close.
func New(db store.Store, config Config) *Engine {
	config.Retry.Min = cmp.Or(config.Retry.Min, 500*time.Millisecond)
	config.Retry.Max = cmp.Or(config.Retry.Max, time.Minute)
	config.Logger = cmp.Or(config.Logger, slog.Default())
	if config.Now == nil {
		config.Now = time.Now
	}
	e := &Engine{
		store: db, config: config, id: 1 + rand.Int64N(math.MaxInt64), bus: newBus(),
		lanes: map[string]*lane{}, subscribers: map[string][]*subscriber{},
	}
	e.calls, e.abort = context.WithCancel(context.Background())
	e.pool = newPool(e.calls.Done())
	return e
}

// Start begins delivering messages and firing deadlines, first those that an earlier run left.
func (e *Engine) Start() error {
	if e.scheduler != nil {
		return errors.New("an engine starts only once")
	}
	if err := e.bus.start(); err != nil {
		return err
	}
	e.running.Store(true)
	return e.startSweeping()
}

// Stop takes no more work and waits for what is under way. When ctx ends it cancels the outside calls that remain
// and records how they ended. Everything else waits in the store for the next Start.
func (e *Engine) Stop(ctx context.Context) error {
	if !e.running.Swap(false) {
		return nil
	}
	err := e.scheduler.Shutdown()
	for _, l := range e.lanes {
		l.quiesce()
	}
	defer context.AfterFunc(ctx, e.abort)()
	e.busy.Wait()
	e.abort()
	return errors.Join(err, e.bus.close())
}

// Update runs fn as one unit of work, and returns once it is on disk. What fn publishes joins the history of flow,
// the correlation id; "" starts a new one. fn may run more than once, must do no outside I/O and must not call Update.
func (e *Engine) Update(ctx context.Context, flow string, fn func(*Tx) error) error {
	if flow == "" {
		flow = NewID()
	}
	e.lastUpdate.Store(e.now().UnixMilli())
	return e.update(ctx, func(tx *Tx) error {
		tx.flow = flow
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
			tx = &Tx{Tx: unit, engine: e, now: e.now(), careful: try > 0}
			if err := fn(tx); err != nil {
				return err
			}
			return tx.writeHistory()
		})
		switch {
		case err == nil || errors.Is(err, store.ErrUnavailable):
			return err
		case errors.Is(err, store.ErrConflict) && try < maxConflicts:
		case tx == nil || !tx.guessed:
			return err
		}
	}
}

func (e *Engine) now() time.Time { return fromMillis(e.config.Now().UnixMilli()) }

// Option tunes one saga, handler or worker.
type Option func(*options)

type options struct {
	concurrency int
	maxAttempts int
	kind        string
	dispatch    func(*Tx, Message) error
}

// Concurrency bounds the work that is in flight at once. The default is 256; the rest waits in the store.
func Concurrency(n int) Option { return func(o *options) { o.concurrency = max(n, 1) } }

// MaxAttempts sets how often failing work is tried before it is parked with its error.
// The default is 20, and 0 is without end.
func MaxAttempts(n int) Option { return func(o *options) { o.maxAttempts = n } }

// ForKind makes a handler hear another kind than that of the zero M, for a type whose Kind depends on its value.
func ForKind(kind string) Option { return func(o *options) { o.kind = kind } }

// DispatchWith hands a saga's commands to dispatch, inside the saga's transaction, instead of to [Tx.Send].
func DispatchWith(dispatch func(*Tx, Message) error) Option {
	return func(o *options) { o.dispatch = dispatch }
}

func optionsOf(given []Option) options {
	o := options{concurrency: 256, maxAttempts: 20}
	for _, apply := range given {
		apply(&o)
	}
	return o
}

func (e *Engine) addLane(name string, o options, begin func(*task)) *lane {
	if _, taken := e.lanes[name]; taken || name == "" || e.scheduler != nil {
		panic(fmt.Sprintf("sagakit: cannot register %q: names must be unique, and given before Start", name))
	}
	e.lanes[name] = newLane(e, name, o, begin)
	return e.lanes[name]
}

// Ping reports whether the store takes writes.
func (e *Engine) Ping(ctx context.Context) error {
	return e.store.Update(ctx, func(tx store.Tx) error {
		_, err := tx.Exec("DELETE FROM sagakit_records WHERE seq < 0")
		return err
	})
}
