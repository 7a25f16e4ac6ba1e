package tripstore

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

const pruneBatch = 25

// Prune deletes the trips that finished before a time, with their sagas, bookings and history. It keeps those that
// are flagged or have work outstanding. Each commit takes a few, so bookings go on meanwhile.
func (s *Store) Prune(ctx context.Context, before time.Time) error {
	spared := func(t Found) bool { return t.Attention() != "" || t.UpdatedAt >= before.UnixMilli() }
	for _, status := range []trip.Status{trip.Aborted, trip.Cancelled, trip.Completed} {
		for batch, err := range s.WithStatus(ctx, status) {
			tooYoung := len(batch) > 0 && !batch[len(batch)-1].CreatedAt().Before(before)
			if err == nil {
				err = s.remove(ctx, slices.DeleteFunc(batch, spared))
			}
			if err != nil {
				return err
			}
			if tooYoung {
				break
			}
		}
	}
	return nil
}

func (s *Store) remove(ctx context.Context, expired []Found) error {
	for batch := range slices.Chunk(expired, pruneBatch) {
		err := s.engine.Update(ctx, "", func(tx *sagakit.Tx) error {
			for _, t := range batch {
				if err := s.removeIfUnchanged(tx, t); err != nil {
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

func (s *Store) removeIfUnchanged(tx *sagakit.Tx, t Found) error {
	revisions, err := s.sagas.Revisions(tx, []string{t.ID})
	if err != nil || revisions[t.ID] != t.Revision {
		return err
	}
	if forgotten, err := tx.Forget(t.ID); err != nil || !forgotten {
		return err
	}
	papers, err := decodePapers(s.papers.Get(tx, t.ID))
	if err == nil {
		err = removeTerms(tx, t.ID, append(Terms(&t.Trip), paperTerms(papers)...))
	}
	return cmp.Or(err, tx.WriteAll(deleteTrip.With(t.ID, t.ID)))
}
