package e2e

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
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
	asking    sync.RWMutex // a test locks it to keep customers away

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

func (c *chaos) dice(sides int, _ string) int { return c.roll(sides) }

func (c *chaos) customer(ctx context.Context) {
	c.asking.RLock()
	defer c.asking.RUnlock()
	body, key := ledger.RandomTrip(c.dice), sagakit.NewID()
	var t view.Trip
	for ; t.ID == "" && ctx.Err() == nil; c.pause(20) {
		if r, err := c.anyServer().try("POST", "/v1/trips", body, "Idempotency-Key", key, "Prefer", fmt.Sprint("wait=", c.roll(2))); err == nil && r.code != 503 {
			assert.Equal(c.t, 201, r.code, r.body)
			assert.NoError(c.t, json.Unmarshal([]byte(r.body), &t))
			c.acknowledge(t.ID, false)
		}
	}
	if t.ID != "" && c.roll(2) == 0 {
		c.post("/v1/trips/"+t.ID+"/changes", ledger.RandomChange(c.dice, t))
	}
	if t.ID != "" && c.roll(3) == 0 {
		if c.pause(40); c.post("/v1/trips/"+t.ID+"/cancel", "") {
			c.acknowledge(t.ID, true)
		}
	}
}

// post reports whether a call was accepted. The trip's rules may refuse it, and the server may be down.
func (c *chaos) post(path, body string) bool {
	r, err := c.anyServer().try("POST", path, body, "Idempotency-Key", sagakit.NewID())
	if err == nil {
		assert.Contains(c.t, []int{202, 409, 422, 503}, r.code, r.body)
	}
	return r.code == 202
}

// operate follows the runbook for each flagged trip.
func (c *chaos) operate(trips []view.Trip) (flagged int) {
	for _, t := range trips {
		if t.NeedsAttention {
			flagged++
			for _, action := range c.suppliers.Remedies(c.dice, t) {
				c.post("/v1/admin/trips/"+t.ID+"/"+action.Verb, action.Body)
			}
		}
	}
	return flagged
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

func (c *chaos) behave(call ledger.Call, act func() ledger.Reply) ledger.Reply {
	reply := act()
	if call.Method == "PUT" && strings.HasPrefix(call.Body.Code, "PEND") {
		go c.decideLater(call)
	}
	return reply
}

func (c *chaos) misbehave(call ledger.Call, act func() ledger.Reply) ledger.Reply {
	c.pause(10)
	fault := c.roll(25)
	land := func() ledger.Reply { return c.behave(call, act) }
	switch {
	case fault == 0:
		return ledger.Reply{Code: 500}
	case fault == 1:
		land()
		return ledger.Reply{}
	case fault == 2 && c.roll(2) == 0:
		return ledger.Proxy404
	case fault == 3 && call.Action == "PUT": // it lands after its connection was cut, perhaps after the DELETE
		time.AfterFunc(time.Duration(c.roll(150))*time.Millisecond, func() { land() })
		return ledger.Reply{}
	}
	return land()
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
var chaosFlags = []string{"--reconcile-every=3s", "--retry-max=100ms", "--recheck-for=2s"}

// judge ends the load, and checks every acknowledged trip against the ledger.
func (c *chaos) judge(u user) {
	c.stop()
	c.group.Wait()
	u.balanced()
	c.suppliers.Intercept(c.behave)
	var trips []view.Trip
	testkit.Eventually(c.t, "the operators have cleared every flag", func() bool {
		trips = u.balanced()
		return c.operate(trips) == 0
	})
	u.reconciled()
	outcomes := map[trip.Status]int{}
	for _, t := range trips {
		outcomes[t.Status]++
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
	for kill := range *kills {
		c.pause(600)
		c.operate(u.list("needsAttention=true"))
		if u.crash(); kill == *kills/2 {
			c.restore(u)
		}
	}
	c.judge(u)
}

// restore makes a backup with trips in flight, lets them finish, and serves the copy.
// Customers wait meanwhile, because the copy could not know what they asked for.
func (c *chaos) restore(u user) {
	var resume []string
	for _, name := range ledger.Suppliers {
		u.expect(202, "POST", "/v1/admin/suppliers/"+name+"/pause", "")
		resume = append(resume, "/v1/admin/suppliers/"+name+"/resume")
	}
	c.pause(300)
	c.asking.Lock()
	defer c.asking.Unlock()
	out, code := run(c.t, "backup", "--db", u.db, u.db+".copy")
	assert.Zero(c.t, code, out)
	for _, db := range []string{u.db, u.db + ".copy"} {
		u.args = append(u.args, "--db="+db)
		u.crash()
		c.suppliers.Restored()
		for _, path := range resume {
			u.expect(202, "POST", path, "")
		}
		u.balanced()
	}
}
