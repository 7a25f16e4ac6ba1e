package unit

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// longestTurn keeps a unit that is slow, or hangs, from holding up those behind it.
const longestTurn = time.Second

// applicationRows stands for all of them: the store does not say over which one a transaction has lost.
var applicationRows = records.Ref{}

// turnstile lets the units that contend for a record through one at a time, so that none keeps losing.
// A record has one only from when a unit loses it until nobody is waiting.
type turnstile struct {
	inside chan struct{}
	users  int
}

// turn is a unit's passage through the turnstiles of some records. A unit has at most one.
type turn struct {
	refs  []records.Ref
	leave func()
	timer *time.Timer
}

// awaitTurn takes the records in one order, so that no two units wait for each other.
func (c *cache) awaitTurn(refs ...records.Ref) *turn {
	slices.SortFunc(refs, compareRefs)
	refs = slices.Compact(refs)
	gates := make([]*turnstile, len(refs))
	for i, ref := range refs {
		gates[i] = c.queueFor(ref)
		gates[i].inside <- struct{}{}
	}
	leave := sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		for i, gate := range gates {
			if gate.users--; gate.users == 0 {
				delete(c.turns, refs[i])
			}
			<-gate.inside
		}
	})
	return &turn{refs, leave, time.AfterFunc(longestTurn, leave)}
}

func compareRefs(a, b records.Ref) int {
	return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Owner, b.Owner))
}

func (c *cache) queueFor(ref records.Ref) *turnstile {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.turns[ref] == nil {
		c.turns[ref] = &turnstile{inside: make(chan struct{}, 1)}
	}
	c.turns[ref].users++
	return c.turns[ref]
}

// barred reports whether it is another unit's turn at a record. The caller holds the cache's lock.
func (u *Unit) barred(ref records.Ref) bool {
	if u.runner.cache.turns[ref] == nil {
		return false
	} else if u.turn == nil {
		return true
	}
	_, mine := slices.BinarySearchFunc(u.turn.refs, ref, compareRefs)
	return !mine
}

// contended lists what a unit that has lost will need again: all that it has read, or had a turn at.
func (u *Unit) contended() (refs []records.Ref) {
	if u.turn != nil {
		refs = slices.Clone(u.turn.refs)
	}
	for ref, s := range u.seen {
		if s.found.Version > 0 {
			refs = append(refs, ref)
		}
	}
	return refs
}

func (t *turn) end() {
	if t != nil {
		t.timer.Stop()
		t.leave()
	}
}
