package simulation

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/service"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	runs      = flag.Uint64("runs", 6, "how many seeds to run, of 200 trips each")
)

const (
	tripsPerRun    = 200
	storm          = 30 * time.Second
	bookingTimeout = 12 * time.Second
	recheckFor     = 16 * time.Second
	maxJump        = 5 * time.Second // a jump longer than half of recheckFor could end the rechecks before a late PUT lands
)

// run is one seed's world.
type run struct {
	dice
	t          *testing.T
	suppliers  *ledger.Ledger
	background sync.WaitGroup
	calm       atomic.Bool
	skew       atomic.Int64

	db       atomic.Pointer[store.Store] // that the next life opens
	current  atomic.Pointer[life]
	service  atomic.Pointer[served]
	restored atomic.Bool
	// quiet is set from a backup until its restore, when people ask for nothing: the copy could not know of it.
	quiet  atomic.Bool
	asking atomic.Int64

	crashes, failedCommits atomic.Int64
	cancelled              sync.Map // the trips whose cancellation was acknowledged
	confirmedOnce          sync.Map // the trips that were confirmed between the backup and its restore
}

type served struct {
	*service.Service
	handler func() http.Handler
}

func TestSimulation(t *testing.T) {
	var mu sync.Mutex
	seen := map[string]int64{}
	t.Cleanup(func() { t.Logf("%d trips: %v", *runs*tripsPerRun, seen) })
	count := *runs
	if testkit.Race {
		count = min(count, 3)
	}
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			defer func() {
				if t.Failed() {
					t.Logf("replay with: go test ./internal/simulation -run TestSimulation -seed %d -runs 1", seed)
				}
			}()
			r, trips := simulate(t, seed)
			mu.Lock()
			defer mu.Unlock()
			seen["crashes"] += r.crashes.Load()
			seen["failed commits"] += r.failedCommits.Load()
			for _, t := range trips {
				seen[string(t.Status)]++
				for _, change := range t.Changes {
					seen["changes "+string(change.Status)]++
				}
			}
		})
	}
}

func TestASeedReplays(t *testing.T) {
	t.Parallel()
	outcomes := func() (all []string) {
		r, trips := simulate(t, *firstSeed)
		for _, t := range trips {
			all = append(all, fmt.Sprint(t.ID, t.Status, t.Reason, t.Money))
		}
		return append(all, fmt.Sprint(r.crashes.Load(), " crashes"))
	}
	assert.Equal(t, outcomes(), outcomes())
}

// simulate restores a backup in the middle of every third seed.
func simulate(t *testing.T, seed uint64) (r *run, trips []view.Trip) {
	synctest.Test(t, func(t *testing.T) {
		r = &run{dice: dice(seed), t: t, suppliers: ledger.New()}
		path := testkit.Database(t, "sqlite")
		r.open(path)
		r.suppliers.Intercept(r.misbehave)
		stop, stopped := make(chan struct{}), make(chan struct{})
		go r.keepAlive(stop, stopped)

		var actors sync.WaitGroup
		for i := range tripsPerRun {
			actors.Go(func() { r.customer(fmt.Sprintf("T%03d", i)) })
		}
		actors.Go(r.meddle)
		if seed%3 == 0 {
			actors.Go(func() { r.restore(path) })
		}
		actors.Wait()
		r.calm.Store(true)
		time.Sleep(2 * time.Minute)
		trips = r.check()

		close(stop)
		<-stopped
		r.background.Wait()
	})
	return r, trips
}

func (r *run) open(path string) {
	db, err := service.OpenDatabase(r.t.Context(), path)
	require.NoError(r.t, err)
	r.t.Cleanup(func() { assert.NoError(r.t, db.Close()) })
	r.db.Store(&db)
}

// restore makes a backup with trips in flight, lets the service go on, and then serves the copy after every deadline in it.
func (r *run) restore(path string) {
	time.Sleep(storm / 2)
	for r.quiet.Store(true); r.asking.Load() > 0; {
		time.Sleep(time.Millisecond)
	}
	assert.NoError(r.t, service.Backup(r.t.Context(), path, path+".copy"))
	time.Sleep(2 * bookingTimeout)
	for _, t := range r.list() {
		if t.Status == trip.Confirmed {
			r.confirmedOnce.Store(t.ID, true)
		}
	}
	r.open(path + ".copy")
	r.restored.Store(true)
	r.suppliers.Restored()
	r.current.Load().die()
	time.Sleep(bookingTimeout)
	r.quiet.Store(false)
}

func (r *run) keepAlive(stop <-chan struct{}, stopped chan<- struct{}) {
	defer close(stopped)
	config := service.Defaults()
	for _, name := range append([]string{trip.Payments}, ledger.Suppliers...) {
		config.Supplier = append(config.Supplier, name+"=http://x/"+name)
	}
	config.RetryMin, config.RetryMax = 2*time.Second, 2*time.Second // no jitter, so that a seed replays
	config.BookingTimeout, config.AttentionAfter, config.SupplierTimeout = bookingTimeout, 15*time.Second, 4*time.Second
	config.RecheckFor, config.ReconcileEvery = recheckFor, 40*time.Second
	gone, cancel := context.WithCancel(context.Background())
	cancel()
	for stopping := false; !stopping; time.Sleep(r.upTo(time.Second, "downtime", now())) {
		l := newLife(r, *r.db.Load())
		r.current.Store(l)
		around := service.Surroundings{
			DB: l, Transport: l, Logger: slog.New(slog.DiscardHandler),
			Now: func() time.Time { return time.Now().Add(time.Duration(r.skew.Load())) },
		}
		if r.roll(3, "broker", r.crashes.Load()) == 0 { // so the bus also changes between lives
			around.Broker = sagakit.Broker{Publisher: l, Subscriber: l}
		}
		s, err := service.Start(r.t.Context(), config, around)
		if err != nil {
			assert.ErrorIs(r.t, err, store.ErrUnavailable)
			l.die()
			continue
		}
		r.service.Store(&served{s, sync.OnceValue(func() http.Handler { return s.Mount(http.NewServeMux()) })})
		select {
		case <-l.died:
			r.crashes.Add(1)
		case <-stop:
			stopping = true
			l.die()
		}
		time.Sleep(time.Nanosecond)
		assert.NoError(r.t, s.Engine.Stop(gone))
	}
}
