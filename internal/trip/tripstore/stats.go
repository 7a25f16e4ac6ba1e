package tripstore

import (
	"context"
	"time"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Counts is how many trips are stored.
type Counts struct {
	ByStatus map[trip.Status]int `json:"byStatus"`
	Flagged  int                 `json:"needsAttention"`
	AsOf     time.Time           `json:"asOf"`
}

// Count reads every trip's index entry, so its cost grows with the database.
func (s *Store) Count(ctx context.Context) (Counts, error) {
	counts := Counts{ByStatus: map[trip.Status]int{}, AsOf: s.engine.Now()}
	err := s.engine.View(ctx, func(db store.Reader) (err error) {
		for _, status := range trip.Statuses {
			counts.ByStatus[status], err = store.Value[int](db.QueryRow("SELECT count(*) FROM trips WHERE status = ?", string(status)))
			if err != nil {
				return err
			}
		}
		counts.Flagged, err = store.Value[int](db.QueryRow("SELECT count(*) FROM trips WHERE attention <> ''"))
		return err
	})
	return counts, err
}

// Sample is one trip's outcome.
type Sample struct {
	CreatedAt time.Time
	Status    trip.Status
	Settled   bool
	Took      time.Duration // until it first settled
}

// Latest returns the outcomes of the newest trips, newest first.
func (s *Store) Latest(ctx context.Context, limit int) (samples []Sample, err error) {
	err = s.engine.View(ctx, func(db store.Reader) error {
		samples, err = store.Collect(db.Query("SELECT status, created_at, settled_at FROM trips ORDER BY seq DESC LIMIT ?", limit),
			func(row store.Row) (sample Sample, err error) {
				var created, settled int64
				err = row.Scan(&sample.Status, &created, &settled)
				sample.CreatedAt, sample.Settled, sample.Took = time.UnixMilli(created).UTC(), settled > 0, time.Duration(settled-created)*time.Millisecond
				return sample, err
			})
		return err
	})
	return samples, err
}
