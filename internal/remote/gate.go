package remote

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// early lets a call begin a little before its time, which makes up for timers that fire late.
	early = 5 * time.Millisecond
	// silentAfter is how long calls may be out with no answer to any before that counts as trouble.
	silentAfter = 10 * time.Second
	// forgiveAfter is how long a few failures count as trouble when no call follows them.
	forgiveAfter = 2 * time.Minute
)

// Gate spaces the calls to one remote system, and knows how it is doing. It is a sagakit.Pacer.
// It has a brake for all calls, whose witnesses are groups, and one for each group in trouble, whose witnesses are trips.
type Gate struct {
	rate *rate.Limiter // nil is no limit

	mu       sync.Mutex
	all      brake
	groups   map[string]*brake
	tidiedAt time.Time

	out           int
	silentSince   time.Time // since when calls have been out and none has been answered
	lastProblem   string
	lastProblemAt time.Time
}

func newGate(perSecond float64) *Gate {
	g := &Gate{groups: map[string]*brake{}}
	if perSecond > 0 {
		g.rate = rate.NewLimiter(rate.Limit(perSecond), 1)
	}
	return g
}

// Delay implements sagakit.Pacer.
func (g *Gate) Delay(group string, urgent bool) time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := time.Now()
	delay := g.all.delay(now, urgent) // only first attempts can show that it is just some codes, or some bookings, that fail
	if b := g.groups[group]; b != nil {
		delay = max(delay, b.delay(now, false))
	}
	if g.rate != nil {
		missing := 1 - g.rate.TokensAt(now)
		delay = max(delay, time.Duration(missing/float64(g.rate.Limit())*float64(time.Second))-early)
	}
	return delay
}

// Begin implements sagakit.Pacer.
func (g *Gate) Begin(group string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.all.last = time.Now(); g.rate != nil {
		g.rate.Reserve()
	}
	if b := g.groups[group]; b != nil {
		b.last = g.all.last
	}
}

// Reopen forgets that the remote system was down or asked for a pause.
func (g *Gate) Reopen() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.all = brake{}
	clear(g.groups)
}

// leave notes that a call is out, and returns the time.
func (g *Gate) leave() time.Time {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := time.Now()
	if g.out++; g.out == 1 {
		g.silentSince = now
	}
	return now
}

// observe takes in how a call ended, and reports whether that counts against the remote system.
func (g *Gate) observe(request Request, reply Reply, understood bool, began time.Time) (trouble bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now, group := time.Now(), request.Group
	if g.out--; reply.Code != 0 {
		g.silentSince = now
	}
	switch gaveUpEarly := errors.Is(reply.Err, context.Canceled) && now.Sub(began) < silentAfter; {
	case understood && reply.fromSomethingElse():
	case gaveUpEarly, understood && reply.Code == http.StatusNotFound: // neither says how it is doing
		return false
	case understood:
		g.succeed(group, now)
		return false
	}
	g.lastProblem, g.lastProblemAt = reply.Problem(), now
	note := func(b *brake, w witness) {
		if reply.Code == http.StatusTooManyRequests {
			b.refuse(w, reply.RetryAfter, began, now)
		} else {
			b.fail(w, now)
		}
	}
	if note(&g.all, witness{request.About, group}); group != "" {
		note(g.brakeOf(group, now), witness{about: request.About})
	}
	return true
}

func (g *Gate) succeed(group string, now time.Time) {
	g.all.succeed()
	if b := g.groups[group]; b != nil {
		if b.succeed(); b.throttle == 0 && !b.throttled(now) {
			delete(g.groups, group)
		}
	}
}

// brakeOf also forgets, now and then, the groups that are no longer being called.
func (g *Gate) brakeOf(group string, now time.Time) *brake {
	if now.Sub(g.tidiedAt) > maxHold {
		g.tidiedAt = now
		maps.DeleteFunc(g.groups, func(_ string, b *brake) bool { return now.Sub(b.last) > 2*maxHold && now.After(b.holdUntil) })
	}
	if g.groups[group] == nil {
		g.groups[group] = &brake{last: now}
	}
	return g.groups[group]
}

// Healthy is the State of a remote system that is in no trouble.
const Healthy = "healthy"

// Health is what the gate knows of a remote system.
type Health struct {
	State         string    `json:"state" enum:"healthy,failing,throttled,down"`
	LastProblem   string    `json:"lastProblem,omitempty"`
	LastProblemAt time.Time `json:"lastProblemAt,omitzero"`
}

// Health says how the remote system has been answering this process.
func (g *Gate) Health() Health {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := time.Now()
	h := Health{Healthy, g.lastProblem, g.lastProblemAt.UTC()}
	switch silence := now.Sub(g.silentSince); {
	case g.all.down():
		h.State = "down"
	case g.out > 0 && silence >= silentAfter:
		h = Health{"failing", fmt.Sprintf("no answer to any call for %s", silence.Round(time.Second)), now.UTC()}
	case g.all.throttled(now):
		h.State = "throttled"
	case now.Sub(g.lastProblemAt) >= forgiveAfter:
	case g.all.refusing.first != witness{}:
		h.State = "throttled"
	case g.all.failures > 0:
		h.State = "failing"
	}
	return h
}
