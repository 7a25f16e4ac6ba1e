package trip

import (
	"context"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	pruneScan  = 500
	pruneBatch = 25
)

// Prune deletes the trips that finished before a time, with their sagas, bookings and history. It keeps those that
// are flagged or have work outstanding. Each commit takes a few, so bookings go on meanwhile.
func (m *Module) Prune(ctx context.Context, before time.Time) error {
	for _, status := range []Status{Aborted, Cancelled, Completed} {
		for after, more := int64(0), true; more; {
			var scanned []stored
			err := m.engine.View(ctx, func(db store.Reader) (err error) {
				scanned, err = store.Collect(db.Query(selectTrips+"WHERE status = ? AND seq > ? ORDER BY seq LIMIT ?", string(status), after, pruneScan), scan)
				return err
			})
			if err != nil || len(scanned) == 0 {
				more = false
			} else {
				last := scanned[len(scanned)-1]
				after, more = last.seq, last.CreatedAt.Before(before)
				err = m.remove(ctx, slices.DeleteFunc(scanned, func(s stored) bool { return s.NeedsAttention || !s.UpdatedAt.Before(before) }))
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *Module) remove(ctx context.Context, expired []stored) error {
	for batch := range slices.Chunk(expired, pruneBatch) {
		err := m.engine.Update(ctx, "", func(tx *sagakit.Tx) error {
			for _, s := range batch {
				if err := removeIfUnchanged(tx, s); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func removeIfUnchanged(tx *sagakit.Tx, s stored) error {
	unchanged, err := store.Value[bool](tx.QueryRow("SELECT EXISTS (SELECT 1 FROM trips WHERE id = ? AND version = ?)", s.ID, s.Version))
	if err != nil || !unchanged {
		return err
	}
	if forgotten, err := tx.Forget(s.ID); err != nil || !forgotten {
		return err
	}
	return tx.Write(s.ID, "DELETE FROM trips WHERE id = ? AND version = ?", s.ID, s.Version)
}
