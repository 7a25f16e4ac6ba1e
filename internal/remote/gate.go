package remote

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// urgentGap keeps first attempts going in an outage: nothing else can show that it is only some codes that fail.
	urgentGap = 20 * time.Millisecond
	// early lets a call begin a little before its time, which makes up for timers that fire late.
	early = 5 * time.Millisecond
	// silentAfter is how long calls may be out with no answer to any before that counts as trouble.
	silentAfter = 10 * time.Second
)

// Gate spaces the calls to one remote system, and knows how it is doing. It is a sagakit.Pacer.
// It has a brake for all calls, whose witnesses are groups, and one for each group in trouble, whose witnesses are bookings.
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
	now, outageGap := time.Now(), maxGap
	if urgent {
		outageGap = urgentGap
	}
	delay := g.all.delay(now, outageGap)
	if b := g.groups[group]; b != nil {
		delay = max(delay, b.delay(now, maxGap))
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

// observe takes in how a call ended.
func (g *Gate) observe(request Request, reply Reply, understood bool, began time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now, group := time.Now(), request.Group
	if g.out--; reply.Code != 0 {
		g.silentSince = now
	}
	if understood {
		if reply.Code != http.StatusNotFound { // which a proxy may say of everything
			g.succeed(group, now)
		}
		return
	}
	g.lastProblem, g.lastProblemAt = reply.Problem(), now
	note := func(b *brake, witness string) {
		if reply.Code == http.StatusTooManyRequests {
			b.refuse(witness, reply.RetryAfter, began, now)
		} else {
			b.fail(witness, now)
		}
	}
	if note(&g.all, cmp.Or(group, request.About)); group != "" {
		note(g.brakeOf(group, now), request.About)
	}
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
	case g.all.throttled(now) || g.all.refusing.first != "":
		h.State = "throttled"
	case g.all.failures > 0:
		h.State = "failing"
	}
	return h
}
