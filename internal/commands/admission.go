package commands

import (
	"errors"
	"sync/atomic"
	"time"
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
	turns  chan struct{}
	queued atomic.Int64
}

func (a *admission) enter() error {
	select {
	case a.turns <- struct{}{}:
		return nil
	default:
	}
	defer a.queued.Add(-1)
	if a.queued.Add(1) > maxQueued {
		return ErrOverloaded
	}
	select {
	case a.turns <- struct{}{}:
		return nil
	case <-time.After(maxQueueing):
		return ErrOverloaded
	}
}

func (a *admission) leave() { <-a.turns }

// Overloaded reports whether a new trip would be refused now, so that its request need not be read.
func (f *Facade) Overloaded() bool { return f.admission.queued.Load() >= maxQueued }
