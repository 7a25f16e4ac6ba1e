package e2e

import (
	"context"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

var (
	kills = flag.Int("kills", 12, "how often TestKillsUnderLoad kills the server")
	seed  = flag.Uint64("seed", 1, "seed of the load and the faults")
)

// chaos is customers and suppliers who do everything that they may, against servers that come and go.
type chaos struct {
	t         *testing.T
	servers   []*server
	suppliers *ledger.Ledger
	stop      context.CancelFunc
	group     sync.WaitGroup

	mu               sync.Mutex
	random           *rand.Rand
	acknowledged     map[string]bool // trip id → whether a cancellation was acknowledged too
	lastAccepted     time.Time
	refusedCallbacks []string
}

func unleash(t *testing.T, servers ...*server) *chaos {
	ctx, stop := context.WithTimeout(t.Context(), 20*time.Minute)
	c := &chaos{t: t, servers: servers, suppliers: servers[0].suppliers, stop: stop, random: rand.New(rand.NewPCG(*seed, 0)), acknowledged: map[string]bool{}}
	c.suppliers.Intercept(c.misbehave)
	for range 8 {
		c.group.Go(func() {
			for ctx.Err() == nil {
				c.customer(ctx)
				c.pause(60)
			}
		})
	}
	return c
}

func (c *chaos) roll(n int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.random.IntN(n)
}

func (c *chaos) pause(upToMillis int) {
	time.Sleep(time.Duration(c.roll(upToMillis)) * time.Millisecond)
}
func (c *chaos) anyServer() *server { return c.servers[c.roll(len(c.servers))] }

func (c *chaos) code() string {
	return []string{"FULL", "PEND", "PEND", "FEE", "FEE", "OK", "OK", "OK", "OK", "OK", "OK", "OK"}[c.roll(12)]
}

func (c *chaos) customer(ctx context.Context) {
	var more []string
	for _, option := range []string{withCar(c.code()), sequential, paidWith([]string{"declined", "nocapture", "a", "b", "c", "d"}[c.roll(6)])} {
		if c.roll(3) > 0 {
			more = append(more, option)
		}
	}
	body, key := order(c.code(), c.code(), more...), sagakit.NewID()
	var t trip.Trip
	for ; t.ID == "" && ctx.Err() == nil; c.pause(20) {
		if r, err := c.anyServer().try("POST", "/v1/trips", body, "Idempotency-Key", key); err == nil && r.code != 503 {
			assert.Equal(c.t, 201, r.code, r.body)
			assert.NoError(c.t, json.Unmarshal([]byte(r.body), &t))
			c.acknowledge(t.ID, false)
		}
	}
	if t.ID != "" && c.roll(3) == 0 {
		c.pause(40)
		if r, err := c.anyServer().try("POST", "/v1/trips/"+t.ID+"/cancel", ""); err == nil && r.code != 503 {
			assert.Equal(c.t, 202, r.code, r.body)
			c.acknowledge(t.ID, true)
		}
	}
}

func (c *chaos) acknowledge(id string, cancelled bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.acknowledged[id], c.lastAccepted = cancelled, time.Now()
}

func (c *chaos) acceptedSince(t time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lastAccepted.After(t)
}

func (c *chaos) misbehave(call ledger.Call, act func() ledger.Reply) ledger.Reply {
	c.pause(10)
	fault := c.roll(25)
	if fault == 0 {
		return ledger.Reply{Code: 500}
	}
	reply := act()
	if call.Method == "PUT" && strings.HasPrefix(call.Body.Code, "PEND") {
		go c.decideLater(call)
	}
	if fault == 1 {
		return ledger.Reply{}
	}
	return reply
}

// decideLater settles a pending booking, sometimes changes its mind, and sends each callback zero to two times.
func (c *chaos) decideLater(call ledger.Call) {
	decide := func(from, to string) {
		if c.pause(50); !c.suppliers.Decide(call.ID, from, to) {
			return
		}
		id := sagakit.NewID()
		for range c.roll(3) {
			go func() {
				c.pause(80)
				if r, err := c.anyServer().tryCallback(call.Supplier, id, about(to, call.ID)); err == nil && r.code != 202 && r.code != 503 {
					c.mu.Lock()
					defer c.mu.Unlock()
					c.refusedCallbacks = append(c.refusedCallbacks, r.body)
				}
			}()
		}
	}
	if c.roll(5) == 0 {
		decide("pending", "rejected")
		return
	}
	decide("pending", "booked")
	if c.roll(8) == 0 {
		decide("booked", "cancelled")
	}
}

// chaosFlags lets reconciliation find the cancellations whose callbacks were lost.
var chaosFlags = []string{"--reconcile-every=3s", "--retry-max=100ms"}

// judge ends the load, and checks every acknowledged trip against the ledger.
func (c *chaos) judge(u user) {
	c.stop()
	c.group.Wait()
	outcomes := map[trip.Status]int{}
	for _, t := range u.balanced() {
		outcomes[t.Status]++
		assert.False(c.t, t.NeedsAttention, "%s: %s", t.ID, t.Attention)
		assert.False(c.t, c.acknowledged[t.ID] && t.Status == trip.Confirmed, "%s was cancelled", t.ID)
		delete(c.acknowledged, t.ID)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	assert.Empty(c.t, c.refusedCallbacks)
	assert.Empty(c.t, c.acknowledged, "acknowledged trips were lost")
	assert.Positive(c.t, outcomes[trip.Confirmed]*outcomes[trip.Aborted])
	assert.Contains(c.t, u.expect(200, "GET", "/v1/admin/messages", "").body, `"total":0`)
	c.t.Logf("seed %d: %v", *seed, outcomes)
}

func TestKillsUnderLoad(t *testing.T) {
	u := alone(t, chaosFlags...)
	c := unleash(t, u.server)
	for range *kills {
		c.pause(600)
		u.crash()
	}
	c.judge(u)
}
