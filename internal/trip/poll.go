package trip

import (
	"context"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// pollChunk is how many trips one query asks about.
const pollChunk = 100

var selectVersions = "SELECT id, version FROM trips WHERE id IN (?" + strings.Repeat(", ?", pollChunk-1) + ")"

// Poll tells those who wait for a trip what other replicas have done to it. Most waits end before their second poll,
// and cost nothing.
func (m *Module) Poll(ctx context.Context) error {
	return m.engine.View(ctx, func(db store.Reader) error {
		for ids := range slices.Chunk(m.watchers.lingering(), pollChunk) {
			args := make([]any, pollChunk)
			for i := range args {
				args[i] = ids[min(i, len(ids)-1)]
			}
			found, err := store.Collect(db.Query(selectVersions, args...), func(row store.Row) (t Trip, err error) {
				err = row.Scan(&t.ID, &t.Version)
				return t, err
			})
			if err != nil {
				return err
			}
			for _, t := range found {
				if !m.watchers.notePolled(t.ID, t.Version) {
					continue
				}
				latest, err := load(db, t.ID)
				if err != nil {
					m.watchers.notePolled(t.ID, 0)
					return err
				}
				m.watchers.tell(t.ID, func(seen *Trip) { *seen = latest })
			}
		}
		return nil
	})
}

// lingering lists the trips with a watch that was there at the previous poll.
func (ws *watchers) lingering() []string {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	var ids []string
	for id, watches := range ws.byTrip {
		if watches[0].polled >= 0 && Storable(id) {
			ids = append(ids, id)
		}
		for _, w := range watches {
			w.polled = max(w.polled, 0)
		}
	}
	return ids
}

// notePolled reports whether the version is news to any watch.
func (ws *watchers) notePolled(id string, version int64) (news bool) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for _, w := range ws.byTrip[id] {
		news, w.polled = news || w.polled != version, version
	}
	return news
}
