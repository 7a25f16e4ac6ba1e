package unit

import (
	"fmt"
	"sync"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// cacheBytes is the size of each of the cache's two generations.
const cacheBytes = 2 << 20

// cache is what this process has lately written. A record is pending from when its unit ends until that is on disk,
// and is then remembered for a while. A remembered record is a guess, since another process may have changed it:
// the version check of the next write finds that out.
type cache struct {
	mu         sync.Mutex
	pending    map[records.Ref]pending
	young, old map[records.Ref]*records.Record
	bytes      int
	turns      map[records.Ref]*turnstile
}

type pending struct {
	record *records.Record
	by     *Unit
}

// lostError is a conflict with another unit of this process, over one record.
type lostError struct{ ref records.Ref }

func (e lostError) Error() string {
	return fmt.Sprintf("%v: %s of %s", store.ErrConflict, e.ref.ID, e.ref.Owner)
}

func (lostError) Unwrap() error { return store.ErrConflict }

// recall returns a record from memory, or nil.
func (u *Unit) recall(ref records.Ref) (*records.Record, error) {
	c := &u.runner.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	if u.barred(ref) {
		if u.turn != nil || u.session != nil { // to wait while others wait for it could deadlock
			return nil, lostError{ref}
		}
		c.mu.Unlock()
		u.stopClock()
		u.turn = c.awaitTurn(ref)
		u.RestartClock()
		c.mu.Lock()
	}
	if p, ok := c.pending[ref]; ok {
		if u.session != nil { // its transaction would not see that write
			return nil, lostError{ref}
		}
		if len(u.follows) == 0 || u.follows[len(u.follows)-1] != p.by {
			u.follows = append(u.follows, p.by)
		}
		return p.record, nil
	}
	if record := c.remembered(ref); record != nil && u.Optimistic() {
		return record, nil
	}
	c.forget(ref)
	return nil, nil
}

// yield gives way to a record that was just read from the store, unless a write of it is pending.
func (c *cache) yield(read *records.Record) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.forget(read.Ref)
	_, changing := c.pending[read.Ref]
	return !changing
}

// publish makes a unit's records pending, unless another unit has changed one of them since this one read it.
func (c *cache) publish(u *Unit) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for ref, s := range u.seen {
		latest := c.pending[ref].record
		if latest == nil {
			latest = c.remembered(ref)
		}
		overtaken := latest != nil && latest.Version != s.found.Version
		if s.now != s.found && (overtaken || u.barred(ref)) {
			return lostError{ref}
		}
	}
	for ref, s := range u.seen {
		if s.now != s.found {
			c.pending[ref] = pending{s.now, u}
		}
	}
	return nil
}

// settle takes in how a unit ended. If the store refused it, what the unit found may have been out of date.
func (c *cache) settle(u *Unit, committed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for ref, s := range u.seen {
		if c.pending[ref].by != u {
			continue
		}
		delete(c.pending, ref)
		if mayReturn := s.now.Version == 0 && s.found.Kind == ""; committed && !mayReturn { // unlike a saga, a message never does
			c.remember(s.now)
		} else {
			c.forget(ref)
		}
	}
}

// awaitPending returns once the writes of these records that are pending now have ended.
func (c *cache) awaitPending(refs []records.Ref) {
	for _, ref := range refs {
		c.mu.Lock()
		writer := c.pending[ref].by
		c.mu.Unlock()
		if writer != nil {
			<-writer.done
		}
	}
}

func (c *cache) remembered(ref records.Ref) *records.Record {
	if record := c.young[ref]; record != nil {
		return record
	}
	return c.old[ref]
}

func (c *cache) remember(record *records.Record) {
	const overhead = 256
	if c.bytes += overhead + len(record.Body); c.bytes > cacheBytes || c.young == nil {
		c.old, c.young, c.bytes = c.young, make(map[records.Ref]*records.Record, len(c.young)), overhead+len(record.Body)
	}
	c.young[record.Ref] = record
}

func (c *cache) forget(ref records.Ref) {
	delete(c.young, ref)
	delete(c.old, ref)
}
