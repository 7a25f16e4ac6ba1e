package simulation

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/service"
	"github.com/tripsaga/tripsaga/internal/supplier"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	runs      = flag.Uint64("runs", 8, "how many seeds to run, of 250 trips each")
)

const (
	tripsPerRun = 250
	storm       = 30 * time.Second
	recheckFor  = 12 * time.Second
	maxJump     = 5 * time.Second // a jump longer than half of recheckFor could end the rechecks before a late PUT lands
)

// run is one seed's world.
type run struct {
	dice
	t          *testing.T
	db         store.Store
	suppliers  *ledger.Ledger
	background sync.WaitGroup
	calm       atomic.Bool
	skew       atomic.Int64

	current atomic.Pointer[life]
	service atomic.Pointer[service.Service]

	crashes, failedCommits atomic.Int64
	cancelled              sync.Map // the trips whose cancellation was acknowledged
}

func TestSimulation(t *testing.T) {
	var crashes, failedCommits atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d trips, %d crashes, %d failed commits", *runs*tripsPerRun, crashes.Load(), failedCommits.Load())
	})
	for seed := *firstSeed; seed < *firstSeed+*runs; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			defer func() {
				if t.Failed() {
					t.Logf("replay with: go test ./internal/simulation -run TestSimulation -seed %d -runs 1", seed)
				}
			}()
			r, _ := simulate(t, seed)
			crashes.Add(r.crashes.Load())
			failedCommits.Add(r.failedCommits.Load())
		})
	}
}

func TestASeedReplays(t *testing.T) {
	t.Parallel()
	outcomes := func() (all []string) {
		r, trips := simulate(t, *firstSeed)
		for _, t := range trips {
			all = append(all, fmt.Sprint(t.ID, t.Status, t.Reason, t.Payment))
		}
		return append(all, fmt.Sprint(r.crashes.Load(), " crashes"))
	}
	assert.Equal(t, outcomes(), outcomes())
}

func simulate(t *testing.T, seed uint64) (r *run, trips []trip.Trip) {
	synctest.Test(t, func(t *testing.T) {
		db, err := service.OpenDatabase(t.Context(), testkit.Database(t, "sqlite"))
		require.NoError(t, err)
		defer db.Close()
		r = &run{dice: dice(seed), t: t, db: db, suppliers: ledger.New()}
		r.suppliers.Intercept(r.misbehave)
		stop, stopped := make(chan struct{}), make(chan struct{})
		go r.keepAlive(stop, stopped)

		var actors sync.WaitGroup
		for i := range tripsPerRun {
			actors.Go(func() { r.customer(fmt.Sprintf("T%03d", i)) })
		}
		actors.Go(r.meddle)
		actors.Wait()
		r.calm.Store(true)
		time.Sleep(time.Minute)
		trips = r.check()

		close(stop)
		<-stopped
		r.background.Wait()
	})
	return r, trips
}

func (r *run) keepAlive(stop <-chan struct{}, stopped chan<- struct{}) {
	defer close(stopped)
	config := service.Defaults()
	config.Flight.URL, config.Hotel.URL, config.Car.URL, config.Payment.URL = "http://x/flight", "http://x/hotel", "http://x/car", "http://x/payment"
	config.RetryMin, config.RetryMax = 2*time.Second, 2*time.Second // no jitter, so that a seed replays
	config.BookingTimeout, config.AttentionAfter, config.SupplierTimeout = 8*time.Second, 15*time.Second, 4*time.Second
	config.RecheckFor, config.ReconcileEvery = recheckFor, 40*time.Second
	gone, cancel := context.WithCancel(context.Background())
	cancel()
	for stopping := false; !stopping; time.Sleep(r.upTo(time.Second, "downtime", now())) {
		l := newLife(r)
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
		r.service.Store(s)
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

// insist repeats a request until the service answers it.
func (r *run) insist(who string, request func(*service.Service) error) error {
	for {
		if s := r.service.Load(); s != nil {
			if err := request(s); !errors.Is(err, store.ErrUnavailable) {
				return err
			}
		}
		time.Sleep(r.upTo(time.Second, "insist", who, now()))
	}
}

func (r *run) execute(id string, commands ...sagakit.Message) error {
	return r.insist(id, func(s *service.Service) error { return s.Facade.Execute(r.t.Context(), id, commands...) })
}

func (r *run) customer(id string) {
	time.Sleep(r.upTo(storm, "arrives", id))
	code := func(leg string) string {
		return []string{"FULL", "STUCK", "PEND", "PEND", "PEND", "FEE", "FEE", "FEE", "A", "B", "C", "D", "E", "F", "G", "H"}[r.roll(16, leg, id)]
	}
	request := api.NewTrip{FlightCode: code("flight"), HotelCode: code("hotel"), Order: []trip.Order{trip.Parallel, trip.Sequential}[r.roll(2, "order", id)]}
	if r.roll(2, "has car", id) == 0 {
		request.CarCode = code("car")
	}
	create, _, err := request.Commands()
	assert.NoError(r.t, err)
	create.TripID, create.Key, create.Fingerprint = id, []byte(id), []byte{1}
	var with []sagakit.Message
	if token := []string{"", "", "declined", "nocapture", "a", "b", "c", "d", "e", "f"}[r.roll(10, "token", id)]; token != "" {
		create.Plan.Amount, create.Plan.Currency = 1+int64(r.roll(10_000, "amount", id)), "EUR"
		with = append(with, payment.KeepToken{TripID: id, Token: token})
	}
	noWait := make(chan struct{})
	close(noWait)
	assert.NoError(r.t, r.insist(id, func(s *service.Service) error {
		_, err := s.Trips.Open(r.t.Context(), noWait, create, with...)
		return err
	}))

	if r.roll(3, "cancels", id) == 0 {
		time.Sleep(r.upTo([]time.Duration{time.Second, 8 * time.Second}[r.roll(2, "soon", id)], "when", id))
		assert.NoError(r.t, r.execute(id, trip.RequestCancel{TripID: id}))
		r.cancelled.Store(id, true)
	}
	if r.roll(8, "is retried", id) == 0 {
		time.Sleep(r.upTo(5*time.Second, "retry", id))
		assert.NoError(r.t, r.execute(id, trip.Retry{Action: trip.Action{TripID: id}}))
	}
}

// meddle makes the clock jump both ways, and withdraws a flight.
func (r *run) meddle() {
	for i := range 4 {
		time.Sleep(r.upTo(storm/3, "jump at", i))
		r.skew.Store(int64(r.upTo(maxJump, "jump to", i) - maxJump/2))
	}
	assert.NoError(r.t, r.callback("flight", "notice", supplier.Callback{Type: "cancelled", Code: "A"}))
}

func (r *run) callback(name, id string, c supplier.Callback) error {
	return r.insist(id, func(s *service.Service) error {
		i := slices.IndexFunc(s.Desk.Suppliers, func(s ops.Supplier) bool { return string(s.Part) == name })
		return s.Desk.Suppliers[i].Module.Receive(r.t.Context(), id, c)
	})
}

// decideLater settles a pending booking, or never, and sometimes changes its mind. Callbacks are lost, doubled and overtaken.
func (r *run) decideLater(call ledger.Call, which string) {
	decide := func(from, to string) {
		time.Sleep(r.upTo(3*time.Second, "decides", which, to))
		if !r.suppliers.Decide(call.ID, from, to) {
			return
		}
		for i := range r.roll(3, "copies", which, to) {
			r.background.Go(func() {
				time.Sleep(r.upTo(4*time.Second, "tells", which, to, i))
				assert.NoError(r.t, r.callback(call.Supplier, call.ID+to, supplier.Callback{Type: to, BookingID: call.ID}))
			})
		}
	}
	switch mind := r.roll(10, "mind", which); mind {
	case 0:
	case 1:
		decide("pending", "rejected")
	default:
		if decide("pending", "booked"); mind == 2 {
			decide("booked", "cancelled")
		}
	}
}

func (r *run) trips() []trip.Trip {
	page, err := r.service.Load().Trips.List(r.t.Context(), trip.Filter{Limit: tripsPerRun + 1})
	assert.NoError(r.t, err)
	assert.Len(r.t, page.Trips, tripsPerRun)
	slices.SortFunc(page.Trips, func(a, b trip.Trip) int { return strings.Compare(a.ID, b.ID) })
	return page.Trips
}

// check audits the world, has an operator clear every flag, and audits it again.
func (r *run) check() []trip.Trip {
	flagged := r.trips()
	assert.NoError(r.t, r.suppliers.Audit(flagged))
	for _, t := range flagged {
		refusing := false
		for _, leg := range t.Legs() {
			if leg.Code == "STUCK" && leg.Status == trip.LegCancelling {
				refusing = true
				r.suppliers.Release(leg.BookingID)
			}
		}
		assert.Equal(r.t, refusing, t.NeedsAttention, "%s is flagged only for a refusal: %+v", t.ID, t)
		if refusing {
			assert.NoError(r.t, r.execute(t.ID, trip.Retry{Action: trip.Action{TripID: t.ID}}))
		}
	}
	time.Sleep(5 * time.Second)
	trips := r.trips()
	assert.NoError(r.t, r.suppliers.Audit(trips))
	for _, t := range trips {
		_, cancelled := r.cancelled.Load(t.ID)
		assert.False(r.t, t.NeedsAttention || cancelled && t.Status == trip.Confirmed, "%+v", t)
	}
	messages, err := r.service.Load().Desk.Messages(r.t.Context(), "", 10)
	assert.NoError(r.t, err)
	assert.Empty(r.t, slices.DeleteFunc(messages.Messages, func(m ops.Message) bool { return m.Kind == "FlightWithdrawn" && !m.AboutTrip() }))
	return trips
}
