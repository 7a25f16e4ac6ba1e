package remote

import (
	"context"
	"net/http"
	"sync"
	"time"
)

const (
	// outageAfter is how many failures in a row make an outage. Fewer may be the fault of single bookings.
	outageAfter = 20
	// In an outage, the gap between calls is its length so far divided by outageDivisor.
	outageDivisor = 50
	// maxGap keeps probing often enough to notice at once when the other side is back.
	maxGap      = 250 * time.Millisecond
	minThrottle = time.Millisecond
	// maxHold bounds how long one 429 stops the calls about other bookings.
	maxHold = time.Minute
	// catchUp lets a rate limit make up for timers that fire late.
	catchUp = 5 * time.Millisecond
)

// gate spaces all calls to one remote system: by its rate limit, after a 429, and while it is down.
type gate struct {
	turn    chan struct{} // held by the caller that is next
	rateGap time.Duration

	mu        sync.Mutex
	last      time.Time // when the latest call was let through
	failures  int
	downSince time.Time
	throttle  time.Duration // doubles on a 429 and shrinks with each success
	slowedAt  time.Time
	holdUntil time.Time // from a 429's Retry-After

	lastProblem   string
	lastProblemAt time.Time
}

func newGate(rate float64) *gate {
	g := &gate{turn: make(chan struct{}, 1)}
	if rate > 0 {
		g.rateGap = time.Duration(float64(time.Second) / rate)
	}
	return g
}

func (g *gate) enter(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case g.turn <- struct{}{}:
		defer func() { <-g.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for wait := g.pass(time.Now()); wait > 0; wait = g.pass(time.Now()) {
		select {
		case <-time.After(min(wait, maxGap/5)): // the gate may reopen meanwhile
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// pass lets a call through, or says how long until it could.
func (g *gate) pass(now time.Time) time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	gap := max(g.rateGap, g.throttle)
	if g.failures >= outageAfter {
		gap = max(gap, min(now.Sub(g.downSince)/outageDivisor, maxGap))
	}
	slot := g.last.Add(gap)
	if wait := max(slot.Sub(now), g.holdUntil.Sub(now)); wait > 0 {
		return wait
	}
	g.last = now.Add(-min(now.Sub(slot), catchUp))
	return 0
}

func (g *gate) observe(reply Reply, began time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := time.Now()
	if reply.Troubled() {
		g.lastProblem, g.lastProblemAt = reply.Problem(), now
	}
	switch {
	case reply.Code == http.StatusTooManyRequests:
		if until := now.Add(min(reply.RetryAfter, maxHold)); until.After(g.holdUntil) {
			g.holdUntil = until
		}
		if began.After(g.slowedAt) { // calls that were already out say nothing about the new pace
			g.throttle, g.slowedAt = min(max(2*g.throttle, minThrottle), maxGap), now
		}
	case reply.Troubled():
		if g.failures++; g.failures == outageAfter {
			g.downSince = now
		}
	default:
		g.failures = 0
		g.throttle -= g.throttle / 8
	}
}

func (g *gate) reopen() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.failures, g.throttle, g.holdUntil = 0, 0, time.Time{}
}

// Health is what the gate knows of a remote system.
type Health struct {
	State         string    `json:"state" enum:"healthy,failing,throttled,down"`
	LastProblem   string    `json:"lastProblem,omitempty"`
	LastProblemAt time.Time `json:"lastProblemAt,omitzero"`
}

func (g *gate) health() Health {
	g.mu.Lock()
	defer g.mu.Unlock()
	h := Health{"healthy", g.lastProblem, g.lastProblemAt.UTC()}
	switch {
	case g.failures >= outageAfter:
		h.State = "down"
	case g.throttle >= minThrottle || time.Now().Before(g.holdUntil):
		h.State = "throttled"
	case g.failures > 0:
		h.State = "failing"
	}
	return h
}
