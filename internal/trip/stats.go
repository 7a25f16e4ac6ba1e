package trip

import (
	"context"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Statuses lists every status, in the order of a trip's life.
var Statuses = []Status{Pending, Confirmed, Completed, Aborting, Aborted, Cancelling, Cancelled}

// Counts is how many trips are stored.
type Counts struct {
	ByStatus map[Status]int `json:"byStatus"`
	Flagged  int            `json:"needsAttention"`
	AsOf     time.Time      `json:"asOf"`
}

// Count reads every trip's index entry, so its cost grows with the database.
func (m *Module) Count(ctx context.Context) (Counts, error) {
	counts := Counts{ByStatus: map[Status]int{}, AsOf: m.engine.Now()}
	err := m.engine.View(ctx, func(db store.Reader) (err error) {
		for _, status := range Statuses {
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
	Status    Status
	Settled   bool
	Took      time.Duration // until it first settled
}

// Latest returns the outcomes of the newest trips, newest first.
func (m *Module) Latest(ctx context.Context, limit int) (samples []Sample, err error) {
	err = m.engine.View(ctx, func(db store.Reader) error {
		samples, err = store.Collect(db.Query("SELECT status, created_at, settled_at FROM trips ORDER BY seq DESC LIMIT ?", limit),
			func(row store.Row) (s Sample, err error) {
				var created, settled int64
				err = row.Scan(&s.Status, &created, &settled)
				s.CreatedAt, s.Settled, s.Took = time.UnixMilli(created).UTC(), settled > 0, time.Duration(settled-created)*time.Millisecond
				return s, err
			})
		return err
	})
	return samples, err
}
