// Package tripstore is the projection of trips: the rows that find and count them, their papers, the ledger, and
// the waiting for them to change.
//
// What has been decided about a trip is stored once, in its saga, and read from there. So a step of the saga writes
// here only what a search needs, and nothing can show a trip other than as its rules see it.
package tripstore

import (
	"cmp"
	"context"
	"database/sql"
	"embed"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations
var migrations embed.FS

// Schema creates the tables. A database of format 1 also needs package format1, before version 3.
var Schema = store.Schema{Name: "trips", FS: migrations, Dir: "migrations", Before: map[int64]func(context.Context, *sql.DB) error{5: foldTerms}}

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
	trips    *sagakit.Lookup[trip.Stored]
	papers   *sagakit.Lookup[string]
	watchers watchers
}

// New returns the store.
func New(engine *sagakit.Engine, sagas Sagas, config Config) *Store {
	return &Store{
		config: config, engine: engine, sagas: sagas,
		trips: sagakit.NewLookup(engine, sagas.Trips), papers: sagakit.NewLookup(engine, readPapers, insertTrip, setPapers),
	}
}

// Get returns the trip with that id, or trip.ErrNotFound.
func (s *Store) Get(ctx context.Context, id string) (view.Trip, error) {
	t, err := s.Decided(ctx, id)
	if err != nil {
		return view.Trip{}, err
	}
	return s.show(id, t)
}

// Decided returns a trip without its papers, for its rules to be asked.
func (s *Store) Decided(ctx context.Context, id string) (trip.Stored, error) {
	if !trip.Storable(id) {
		return trip.Stored{}, trip.ErrNotFound
	}
	t, found, err := s.trips.Load(id)
	if err == nil && !found {
		err = trip.ErrNotFound
	}
	return t, cmp.Or(err, ctx.Err())
}

// show reads the papers after the trip, so that they are never the older of the two.
func (s *Store) show(id string, t trip.Stored) (view.Trip, error) {
	papers, err := decodePapers(s.papers.Load(id))
	if err != nil {
		return view.Trip{}, err
	}
	return view.Of(id, t, papers), nil
}

// readAll is Get for many trips, in the order given. It leaves out one that has been pruned meanwhile.
func (s *Store) readAll(db store.Reader, ids []string) ([]view.Trip, error) {
	shown := make([]view.Trip, 0, len(ids))
	trips, err := s.sagas.Trips(db, ids)
	if err != nil || len(ids) == 0 {
		return shown, err
	}
	texts, err := readPapers(db, ids)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if t, found := trips[id]; found && texts[id] != "" {
			papers, err := decodePapers(texts[id], true, nil)
			if err != nil {
				return nil, err
			}
			shown = append(shown, view.Of(id, t, papers))
		}
	}
	return shown, nil
}
