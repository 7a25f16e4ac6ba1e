package commands

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

// ErrOverloaded means that trips are arriving faster than they can be stored and booked.
var ErrOverloaded = errors.New("the service is overloaded")

const (
	// maxStoring new trips share a commit at most, which leaves the writer time for the trips that are under way.
	// With many more, an overloaded service accepts trips faster than it books them.
	maxStoring = 72
	// Up to maxQueued more wait for maxQueueing, which absorbs a burst.
	maxQueued   = 4096
	maxQueueing = 5 * time.Second
)

// admission sheds new trips when this service is the bottleneck. A slow supplier never causes that: its trips wait on disk.
type admission struct {
	storing *semaphore.Weighted
	queued  atomic.Int64
}

func (a *admission) enter(ctx context.Context) error {
	if a.storing.TryAcquire(1) {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, maxQueueing)
	defer cancel()
	defer a.queued.Add(-1)
	if a.queued.Add(1) > maxQueued || a.storing.Acquire(ctx, 1) != nil {
		return ErrOverloaded
	}
	return nil
}

func (a *admission) leave() { a.storing.Release(1) }

// Overloaded reports whether a new trip would be refused now, so that its request need not be read.
func (f *Facade) Overloaded() bool { return f.admission.queued.Load() >= maxQueued }
