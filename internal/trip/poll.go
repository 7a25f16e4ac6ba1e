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
				if !m.watchers.isNews(t.ID, t.Version) {
					continue
				}
				latest, err := load(db, t.ID)
				if err != nil {
					return err
				}
				m.watchers.signal(t.ID, func(w *watch) { w.seen, w.polled = latest, latest.Version })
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

func (ws *watchers) isNews(id string, version int64) bool {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	return slices.ContainsFunc(ws.byTrip[id], func(w *watch) bool { return w.polled != version })
}
