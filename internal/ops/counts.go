package ops

import (
	"context"
	"sync"
	"time"

	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
)

const (
	// Counting reads an index entry for every trip, so a count that takes longer than cheapCount is reused
	// for restFactor times as long as it took. That keeps it to a few percent of one core.
	cheapCount = 5 * time.Millisecond
	restFactor = 50
	// maxRest keeps one count that was held up from delaying an alert.
	maxRest = 30 * time.Second
	// countPatience is how long a caller waits for a new count before it takes the last one.
	countPatience = 30 * time.Millisecond
)

type countCache struct {
	mu       sync.Mutex
	last     tripstore.Counts
	err      error
	staleAt  time.Time
	counting chan struct{} // closed when the count under way is in
}

// Counts returns how many trips there are. On a large database the figures may be some seconds old, and say so.
func (d *Desk) Counts(ctx context.Context) (tripstore.Counts, error) {
	c := &d.counts
	c.mu.Lock()
	if c.counting == nil && !time.Now().Before(c.staleAt) {
		c.counting = make(chan struct{})
		go d.recount(context.WithoutCancel(ctx))
	}
	counting := c.counting
	var enough <-chan time.Time
	if c.last.ByStatus != nil {
		enough = time.After(countPatience)
	}
	c.mu.Unlock()
	if counting != nil {
		select {
		case <-counting:
		case <-enough:
		case <-ctx.Done():
			return tripstore.Counts{}, ctx.Err()
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.last, c.err
}

func (d *Desk) recount(ctx context.Context) {
	began := time.Now()
	counts, err := d.Trips.Count(ctx)
	c := &d.counts
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.err = err; err == nil {
		c.last = counts
		if took := time.Since(began); took > cheapCount {
			c.staleAt = time.Now().Add(min(restFactor*took, maxRest))
		}
	}
	close(c.counting)
	c.counting = nil
}
