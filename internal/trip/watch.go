package trip

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/tripsaga/tripsaga/sagakit"
)

// watch is one caller's interest in a trip. Changes collapse into one signal, so a slow caller holds up nobody.
type watch struct {
	changed chan struct{}
	// seen is the trip with every change that this process has committed since the watch began.
	// It is whole only for a watch that began before the trip did.
	seen Trip
	// polled is the version that Poll last told, 0 if this process has told anything since, and -1 until Poll has met the watch.
	polled int64
}

type watchers struct {
	mu     sync.Mutex
	byTrip map[string][]*watch
}

func (ws *watchers) add(id string) *watch {
	w := &watch{changed: make(chan struct{}, 1), polled: -1}
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if ws.byTrip == nil {
		ws.byTrip = map[string][]*watch{}
	}
	ws.byTrip[id] = append(ws.byTrip[id], w)
	return w
}

func (ws *watchers) remove(id string, w *watch) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	ws.byTrip[id] = slices.DeleteFunc(ws.byTrip[id], func(other *watch) bool { return other == w })
	if len(ws.byTrip[id]) == 0 {
		delete(ws.byTrip, id)
	}
}

// tell passes on a commit of this process, which may be older than what Poll has told.
func (ws *watchers) tell(id string, change func(*Trip)) {
	ws.signal(id, func(w *watch) {
		change(&w.seen)
		w.polled = min(w.polled, 0)
	})
}

func (ws *watchers) signal(id string, change func(*watch)) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for _, w := range ws.byTrip[id] {
		change(w)
		select {
		case w.changed <- struct{}{}:
		default:
		}
	}
}

func (ws *watchers) seenBy(w *watch) Trip {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	return w.seen
}

// Open executes a Create, and the commands that go with it, and returns the trip once it is settled or
// patience is closed. A repeat returns the trip that the first request made.
func (m *Module) Open(ctx context.Context, patience <-chan struct{}, c Create, with ...sagakit.Message) (Trip, error) {
	w := m.watchers.add(c.TripID)
	defer m.watchers.remove(c.TripID, w)
	if err := m.admission.enter(); err != nil {
		return Trip{}, err
	}
	err := m.facade.Execute(ctx, c.TripID, append([]sagakit.Message{c}, with...)...)
	m.admission.leave()
	if repeat, ok := errors.AsType[repeatError](err); ok {
		return m.Await(ctx, patience, repeat.tripID)
	} else if err != nil {
		return Trip{}, err
	}
	for {
		if t := m.watchers.seenBy(w); t.Status.Settled() {
			return t, nil
		}
		select {
		case <-w.changed:
		case <-patience:
			return m.watchers.seenBy(w), nil
		}
	}
}

// Await returns the trip once it is settled or patience is closed.
func (m *Module) Await(ctx context.Context, patience <-chan struct{}, id string) (t Trip, err error) {
	for t, err = range m.Follow(ctx, patience, id) {
		if err != nil || t.Status.Settled() {
			break
		}
	}
	return t, err
}

// Follow yields the trip as it is now, and again after each change, until patience is closed.
func (m *Module) Follow(ctx context.Context, patience <-chan struct{}, id string) iter.Seq2[Trip, error] {
	return func(yield func(Trip, error) bool) {
		w := m.watchers.add(id)
		defer m.watchers.remove(id, w)
		var version int64
		for {
			t, err := m.Get(ctx, id)
			if (err != nil || t.Version != version) && (!yield(t, err) || err != nil) {
				return
			}
			version = t.Version
			select {
			case <-w.changed:
			case <-patience:
				return
			}
		}
	}
}
