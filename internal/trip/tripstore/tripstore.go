// Package tripstore is the projection of trips: the rows that find and count them, their papers, the ledger, and
// the waiting for them to change.
//
// What has been decided about a trip is stored once, in its saga, and read from there. So a step of the saga writes
// here only what a search needs, and nothing can show a trip other than as its rules see it.
package tripstore

import (
	"context"
	"embed"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations
var migrations embed.FS

// Schema creates the tables. A database of format 1 also needs package format1, before version 3.
var Schema = store.Schema{Name: "trips", FS: migrations, Dir: "migrations"}

// Sagas is where the trips themselves are. Both methods leave out an id that no trip has.
type Sagas interface {
	Trips(db store.Reader, ids []string) (map[string]trip.Stored, error)
	Revisions(db store.Reader, ids []string) (map[string]int64, error)
}

// Config says who listens.
type Config struct {
	// Announces reports whether anything listens for that news.
	Announces func(view.News) bool
	// MaxAnnouncement is the size in bytes above which news leaves out a trip's papers.
	MaxAnnouncement int
	// Observe hears of each settled or flagged trip once that is committed. It must not block.
	Observe func(p trip.Progress, flagged bool)
}

// Store writes the projection, and answers questions about trips.
type Store struct {
	config   Config
	engine   *sagakit.Engine
	sagas    Sagas
	watchers watchers
}

// New returns the store.
func New(engine *sagakit.Engine, sagas Sagas, config Config) *Store {
	return &Store{config: config, engine: engine, sagas: sagas}
}

// Get returns the trip with that id, or trip.ErrNotFound.
func (s *Store) Get(ctx context.Context, id string) (view.Trip, error) {
	_, shown, err := s.read(ctx, id)
	return shown, err
}

// Decided returns a trip without its papers, for its rules to be asked.
func (s *Store) Decided(ctx context.Context, id string) (t trip.Stored, err error) {
	err = s.engine.View(ctx, func(db store.Reader) error {
		t, err = s.decided(db, id)
		return err
	})
	return t, err
}

func (s *Store) decided(db store.Reader, id string) (trip.Stored, error) {
	if !trip.Storable(id) {
		return trip.Stored{}, trip.ErrNotFound
	}
	found, err := s.sagas.Trips(db, []string{id})
	if err == nil && len(found) == 0 {
		err = trip.ErrNotFound
	}
	return found[id], err
}

// read takes the papers after the trip, so that they are never the older of the two.
func (s *Store) read(ctx context.Context, id string) (t trip.Stored, shown view.Trip, err error) {
	err = s.engine.View(ctx, func(db store.Reader) error {
		if t, err = s.decided(db, id); err != nil {
			return err
		}
		papers, err := Papers(db, id)
		if err == nil {
			shown = view.Of(id, t, papers)
		}
		return err
	})
	return t, shown, err
}

// readAll is read for many trips, in the order given. It leaves out one that has been pruned meanwhile.
func (s *Store) readAll(db store.Reader, ids []string) ([]view.Trip, error) {
	shown := make([]view.Trip, 0, len(ids))
	trips, err := s.sagas.Trips(db, ids)
	if err != nil || len(ids) == 0 {
		return shown, err
	}
	texts := map[string][]byte{}
	list, args := store.List(ids)
	for row, err := range db.Query("SELECT id, papers FROM trips WHERE id IN "+list, args...) {
		var id, text string
		if err == nil {
			err = row.Scan(&id, &text)
		}
		if err != nil {
			return nil, err
		}
		texts[id] = []byte(text)
	}
	for _, id := range ids {
		if t, found := trips[id]; found && texts[id] != nil {
			var papers trip.Papers
			if err := json.Unmarshal(texts[id], &papers); err != nil {
				return nil, err
			}
			shown = append(shown, view.Of(id, t, papers))
		}
	}
	return shown, nil
}
