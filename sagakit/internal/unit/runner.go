package unit

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/together"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	// maxConflicts bounds how often a unit that keeps losing runs again.
	maxConflicts = 100
	keepsLosing  = 3
	// On a shared store, one batch is on its way while the database works on another.
	sharedCommits = 2
)

// Options says how a unit runs.
type Options struct {
	// Store and Share are where it gets a transaction of its own. The defaults are the runner's store, and one share for all.
	Store store.Store
	Share *Share
	// Timeout bounds that transaction. The default is the runner's.
	Timeout time.Duration
	// Acknowledged says that a caller may be told of what the unit has merely read, so that has to be durable too.
	Acknowledged bool
	// Careful has it read every record from the store, and not from memory.
	Careful bool
	// Clock hears how long the unit's function may take from now on, and 0 while it waits for others or has ended.
	Clock func(time.Duration)
	// Published is called once later units would build on this one.
	Published func()
}

// Share bounds the transactions that one sort of work has at once, so that it cannot take every connection.
type Share struct{ slots *semaphore.Weighted }

func (s *Share) within(ctx context.Context, fn func() error) error {
	if s.slots == nil {
		return fn()
	}
	if err := s.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.slots.Release(1)
	return fn()
}

// Runner runs the units of one engine.
type Runner struct {
	// Outage says why the store takes no writes.
	Outage fault.Outage

	db, reads, touches store.Store
	shared             bool
	connections        int
	timeout            time.Duration
	share              *Share
	id                 int64

	cache     cache
	group     group
	fetches   together.Loader[records.Ref, *records.Record]
	pings     together.Lines[struct{}, *error]
	finishing sync.Mutex // hooks run one at a time
}

// NewRunner returns a runner whose units have that long for a transaction of their own.
func NewRunner(db store.Store, timeout time.Duration, logger *slog.Logger) *Runner {
	r := &Runner{db: db, reads: db, touches: db, timeout: timeout, id: 1}
	r.Outage.What, r.Outage.Logger = "the store", logger
	r.cache.pending, r.cache.turns = map[records.Ref]pending{}, map[records.Ref]*turnstile{}
	r.group.runner, r.group.db, r.group.limit = r, db, 1
	if shared, ok := db.(store.Shared); ok {
		r.shared, r.connections, r.id = true, shared.Connections(), 1+rand.Int64N(1<<62)
		r.group.db, r.group.limit = shared.Reserve(sharedCommits), sharedCommits
		r.reads = shared.Reserve(2) // one for fetches, and one for pings
		r.touches = r.reads
	}
	r.share, r.fetches.Read = r.NewShare(), r.fetch
	return r
}

// NewShare returns a share of half the store's connections.
func (r *Runner) NewShare() *Share {
	if !r.shared {
		return &Share{}
	}
	return &Share{semaphore.NewWeighted(int64(max(r.connections/2, 1)))}
}

// Run runs fn, again if it loses to another writer, and returns once it is on disk.
func (r *Runner) Run(ctx context.Context, o Options, fn func(*Unit) error) error {
	o.Store, o.Share, o.Timeout = cmp.Or(o.Store, r.db), cmp.Or(o.Share, r.share), cmp.Or(o.Timeout, r.timeout)
	u := r.newUnit(ctx, o)
	for try := 1; ; try++ {
		if err := ctx.Err(); err != nil {
			u.turn.end()
			return err
		}
		r.attempt(u, fn)
		switch {
		case errors.Is(u.err, store.ErrConflict) && try < maxConflicts:
			u = r.afterConflict(u, try)
		case u.mayHaveGuessedWrong():
			u = r.newUnit(ctx, o)
			u.Careful = true
		default:
			return r.conclude(u)
		}
	}
}

func (r *Runner) newUnit(ctx context.Context, o Options) *Unit {
	return &Unit{Options: o, runner: r, ctx: ctx, seen: map[records.Ref]sighting{}, held: make([]write, 0, 4), done: make(chan struct{})}
}

// afterConflict returns a unit's next run, once it is its turn at the records that it needs. One that keeps losing also
// lets their pending writes end, since those may fail and take it with them. Only another process can beat it then.
func (r *Runner) afterConflict(loser *Unit, losses int) *Unit {
	u, refs := r.newUnit(loser.ctx, loser.Options), loser.contended()
	lost, lostHere := errors.AsType[lostError](loser.err)
	if lostHere {
		refs = append(refs, lost.ref)
	} else if loser.session != nil && losses > 1 {
		refs = append(refs, applicationRows)
	}
	u.Careful, u.turn = loser.Careful || !lostHere, r.cache.awaitTurn(refs...)
	if loser.session != nil || losses >= keepsLosing {
		r.cache.awaitPending(u.turn.refs)
	}
	return u
}

func (u *Unit) mayHaveGuessedWrong() bool {
	return u.guessed && u.err != nil && !errors.Is(u.err, store.ErrUnavailable) && !errors.Is(u.err, store.ErrTimeout) &&
		!errors.Is(u.err, store.ErrConflict)
}

// attempt runs fn once, and leaves the result in u.err.
func (r *Runner) attempt(u *Unit, fn func(*Unit) error) {
	u.RestartClock()
	err := fault.Guard(func() error {
		if err := enter(func() error { return fn(u) }); err != nil {
			return err
		}
		return u.storeDrafts()
	})
	u.stopClock()
	if err = cmp.Or(u.spoiled, err); err == nil {
		err = r.cache.publish(u)
	}
	if err == nil && u.Published != nil {
		u.Published()
	}
	if u.session != nil {
		r.commitSession(u, err)
		u.turn.end()
		return
	}
	u.turn.end()
	if err == nil && len(u.held) > 0 {
		r.group.commit(u)
	} else {
		r.finish(cmp.Or(u.awaitFollowed(), err), u) // even an error may rest on what an earlier unit wrote
	}
}

func (r *Runner) commitSession(u *Unit, err error) {
	if err == nil {
		err = u.Flush()
	}
	r.finish(u.session.close(err), u)
	r.group.wake()
}

func (r *Runner) commitAlone(u *Unit) {
	err := u.awaitFollowed()
	if err == nil {
		writes, _ := merge([]*Unit{u})
		err = u.explainMiss(u.Share.within(context.Background(), func() error {
			return r.db.Update(context.Background(), func(tx store.Tx) error {
				tx.SetTimeout(u.Timeout)
				return tx.WriteAll(writes...)
			})
		}), writes)
	}
	r.finish(err, u)
	r.group.wake()
}

// finish ends units in their order. Hooks run while a unit's records are still pending, so those of one record run in
// the order of its versions.
func (r *Runner) finish(err error, units ...*Unit) {
	r.finishing.Lock()
	defer r.finishing.Unlock()
	for _, u := range units {
		u.Run(err)
		r.cache.settle(u, err == nil)
		u.err = err
		close(u.done)
	}
}

// AwaitHooks returns once the hooks that are running have all run.
func (r *Runner) AwaitHooks() { r.finish(nil) }

// conclude waits until what the unit read is durable. On a replicated database a commit can be seen before a standby
// has it; a later commit that the standby confirms proves that it has.
func (r *Runner) conclude(u *Unit) error {
	u.follows = nil // so that a chain of units does not stay in memory
	committed := u.err == nil && u.wrote
	switch {
	case committed || errors.Is(u.err, store.ErrUnavailable):
		r.Outage.Note(u.err)
	case u.Acknowledged && r.shared:
		return cmp.Or(r.Ping(), u.err)
	}
	return u.err
}

func (r *Runner) fetch(refs []records.Ref) (map[records.Ref]*records.Record, error) {
	ids := make([]string, len(refs))
	for i, ref := range refs {
		ids[i] = ref.ID
	}
	found := make(map[records.Ref]*records.Record, len(ids))
	return found, r.reads.View(context.Background(), func(db store.Reader) error {
		all, err := records.WithIDs(db, ids)
		for _, record := range all {
			found[record.Ref] = &record
		}
		return err
	})
}

// Ping commits a write that means nothing.
func (r *Runner) Ping() (err error) {
	r.pings.Do(struct{}{}, &err, func(results []*error, _ func()) {
		err := r.touches.Update(context.Background(), func(tx store.Tx) error { return records.Touch(tx, r.id) })
		if errors.Is(err, store.ErrTimeout) { // only an earlier ping that cannot commit holds this row
			err = errors.Join(store.ErrUnavailable, err)
		}
		r.Outage.Note(err)
		for _, result := range results {
			*result = err
		}
	})
	return err
}
