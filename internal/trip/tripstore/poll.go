package tripstore

import (
	"context"
	"slices"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// pollChunk is how many trips one query asks about.
const pollChunk = 128

// Poll tells those who wait for a trip what other replicas have done to it. A wait costs nothing while this process
// keeps changing the trip itself.
func (s *Store) Poll(ctx context.Context) error {
	return s.engine.View(ctx, func(db store.Reader) error {
		for ids := range slices.Chunk(s.watchers.lingering(), pollChunk) {
			revisions, err := s.sagas.Revisions(db, ids)
			if err != nil {
				return err
			}
			for id, revision := range revisions {
				if s.watchers.isNews(id, revision) {
					s.watchers.signal(id, func(w *Watch) { w.seen, w.polled = nil, revision })
				}
			}
		}
		return nil
	})
}

// lingering lists the trips with a watch that has heard nothing since the previous poll.
func (ws *watchers) lingering() []string {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	var ids []string
	for id, watches := range ws.byTrip {
		if watches[0].polled >= 0 && trip.Storable(id) {
			ids = append(ids, id)
		}
		for _, w := range watches {
			w.polled = max(w.polled, 0)
		}
	}
	return ids
}

func (ws *watchers) isNews(id string, revision int64) bool {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	return slices.ContainsFunc(ws.byTrip[id], func(w *Watch) bool { return w.polled != revision })
}
