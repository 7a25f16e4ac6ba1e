package unit

import (
	"sync"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// longestTurn keeps a unit that is slow, or hangs, from holding up those behind it.
const longestTurn = time.Second

// turnstile lets the units that contend for a record through one at a time, so that none keeps losing.
// A record has one only from when a unit loses it until nobody is waiting.
type turnstile struct {
	inside chan struct{}
	users  int
}

// turn is a unit's passage. A unit has at most one.
type turn struct {
	ref   records.Ref
	leave func()
	timer *time.Timer
}

func (c *cache) awaitTurn(ref records.Ref) *turn {
	c.mu.Lock()
	gate := c.turns[ref]
	if gate == nil {
		gate = &turnstile{inside: make(chan struct{}, 1)}
		c.turns[ref] = gate
	}
	gate.users++
	c.mu.Unlock()

	gate.inside <- struct{}{}
	leave := sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if gate.users--; gate.users == 0 {
			delete(c.turns, ref)
		}
		<-gate.inside
	})
	return &turn{ref, leave, time.AfterFunc(longestTurn, leave)}
}

func (t *turn) isFor(ref records.Ref) bool { return t != nil && t.ref == ref }

func (t *turn) end() {
	if t != nil {
		t.timer.Stop()
		t.leave()
	}
}
