package tripstore

import (
	"context"
	"iter"
	"slices"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const scanBatch = 250

// Found is a trip that a scan has met.
type Found struct {
	ID string
	trip.Stored
}

// WithStatus yields the trips that have a status, oldest first, a few hundred at a time.
func (s *Store) WithStatus(ctx context.Context, status trip.Status) iter.Seq2[[]Found, error] {
	return s.scan(ctx, statusIs(status))
}

func (s *Store) scan(ctx context.Context, m match) iter.Seq2[[]Found, error] {
	return func(yield func([]Found, error) bool) {
		for after, more := int64(0), true; more; {
			var batch []Found
			err := s.engine.View(ctx, func(db store.Reader) error {
				rows, err := store.Collect(db.Query("SELECT seq, id, 0 FROM trips WHERE seq IN ("+m.indexed.sql+" AND seq > ? ORDER BY seq LIMIT ?) ORDER BY seq",
					append(slices.Clip(m.indexed.args), after, scanBatch)...), scanRow)
				if more = len(rows) == scanBatch; err != nil || len(rows) == 0 {
					return err
				}
				after = rows[len(rows)-1].seq
				trips, err := s.sagas.Trips(db, idsOf(rows))
				for _, r := range rows {
					if t, found := trips[r.id]; found {
						batch = append(batch, Found{r.id, t})
					}
				}
				return err
			})
			if !yield(batch, err) || err != nil {
				return
			}
		}
	}
}

// Uses reports whether any trip that is unfinished or flagged depends on the supplier of that name.
func (s *Store) Uses(ctx context.Context, supplier string) (bool, error) {
	for _, m := range []match{statusIs(trip.Pending), statusIs(trip.Aborting), statusIs(trip.Cancelling), flagged, statusIs(trip.Confirmed)} {
		for batch, err := range s.scan(ctx, m) {
			if err != nil {
				return false, err
			}
			for _, t := range batch {
				if t.Uses(supplier) {
					return true, nil
				}
			}
		}
	}
	return false, nil
}
