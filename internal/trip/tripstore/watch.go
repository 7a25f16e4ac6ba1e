package tripstore

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// Watch is one caller's interest in a trip. Changes collapse into one signal, so a slow caller holds up nobody.
type Watch struct {
	store   *Store
	id      string
	changed chan struct{}
	// seen is the trip as this process last committed it, or nil if the store has to be asked.
	seen *trip.Trip
	// polled is the revision that Poll last told. It is -1 when the watch begins or this process tells it anything,
	// and 0 once Poll has met it since.
	polled int64
}

type watchers struct {
	mu     sync.Mutex
	byTrip map[string][]*Watch
}

// Watch begins to watch a trip, which need not exist yet. The caller closes it.
func (s *Store) Watch(id string) *Watch {
	w, ws := &Watch{store: s, id: id, changed: make(chan struct{}, 1), polled: -1}, &s.watchers
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if ws.byTrip == nil {
		ws.byTrip = map[string][]*Watch{}
	}
	ws.byTrip[id] = append(ws.byTrip[id], w)
	return w
}

// Close ends the watch.
func (w *Watch) Close() {
	ws := &w.store.watchers
	ws.mu.Lock()
	defer ws.mu.Unlock()
	ws.byTrip[w.id] = slices.DeleteFunc(ws.byTrip[w.id], func(other *Watch) bool { return other == w })
	if len(ws.byTrip[w.id]) == 0 {
		delete(ws.byTrip, w.id)
	}
}

// tell passes on a commit of this process, which may be older than what Poll has told.
func (ws *watchers) tell(id string, t *trip.Trip) {
	ws.signal(id, func(w *Watch) { w.seen, w.polled = t, -1 })
}

func (ws *watchers) signal(id string, change func(*Watch)) {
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

func (w *Watch) latest() *trip.Trip {
	w.store.watchers.mu.Lock()
	defer w.store.watchers.mu.Unlock()
	return w.seen
}

// AwaitNew returns a trip that was created after the watch began, once it is at rest or patience is closed.
// As a rule this process has made every change to it, and nothing has to be read.
func (w *Watch) AwaitNew(ctx context.Context, patience <-chan struct{}, papers trip.Papers) (view.Trip, error) {
	t, err := w.await(ctx, patience, (*trip.Trip).AtRest)
	if err != nil {
		return view.Trip{}, err
	}
	if len(t.Changes) > 1 || t.AnyLeg(func(leg *trip.Leg) bool { return leg.HasDocuments }) {
		return w.store.show(w.id, t)
	}
	return view.Of(w.id, t, papers), nil
}

// Await returns the trip once it is as ready asks, or patience is closed.
func (s *Store) Await(ctx context.Context, patience <-chan struct{}, id string, ready func(*trip.Trip) bool) (view.Trip, error) {
	w := s.Watch(id)
	defer w.Close()
	t, err := w.await(ctx, patience, ready)
	if err != nil {
		return view.Trip{}, err
	}
	return s.show(id, t)
}

func (w *Watch) await(ctx context.Context, patience <-chan struct{}, ready func(*trip.Trip) bool) (t trip.Stored, err error) {
	for patient := true; ; patient = w.wait(patience) {
		if seen := w.latest(); seen != nil {
			t = trip.Stored{Trip: *seen}
		} else if t, err = w.store.Decided(ctx, w.id); err != nil {
			return t, err
		}
		if ready(&t.Trip) || !patient {
			return t, nil
		}
	}
}

// Follow yields the trip as it is now, and again after each change, until patience is closed.
func (s *Store) Follow(ctx context.Context, patience <-chan struct{}, id string) iter.Seq2[view.Trip, error] {
	return func(yield func(view.Trip, error) bool) {
		w := s.Watch(id)
		defer w.Close()
		for {
			if shown, err := s.Get(ctx, id); !yield(shown, err) || err != nil || !w.wait(patience) {
				return
			}
		}
	}
}

func (w *Watch) wait(patience <-chan struct{}) (changed bool) {
	select {
	case <-w.changed:
		return true
	case <-patience:
		return false
	}
}
