package service

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	createMark = "CREATE TABLE IF NOT EXISTS service_restored (marked BIGINT NOT NULL)"
	setMark    = "INSERT INTO service_restored (marked) VALUES (1)"
)

// distrustBackup tells every pending and confirmed trip that it comes from a backup, if the database is marked as one.
// It runs before the engine starts, so no deadline has fired. The mark goes last, so a kill meanwhile loses nothing.
func (s *Service) distrustBackup(ctx context.Context) error {
	if s.config.Restored {
		if err := s.exec(ctx, setMark); err != nil {
			return err
		}
	}
	var marked bool
	err := s.Engine.View(ctx, func(db store.Reader) (err error) {
		marked, err = store.Value[bool](db.QueryRow("SELECT EXISTS (SELECT 1 FROM service_restored)"))
		return err
	})
	if err != nil || !marked {
		return err
	}
	s.Logger.Warn("this database is a backup: each open trip is checked with its suppliers, and trips made since the backup are unknown here")
	for _, status := range []trip.Status{trip.Pending, trip.Confirmed} {
		for batch, err := range s.Trips.WithStatus(ctx, status) {
			var together errgroup.Group // so that they share commits
			for _, t := range batch {
				together.Go(func() error {
					return s.Engine.Update(ctx, t.ID, func(tx *sagakit.Tx) error { return tx.Deliver(trip.Restored{TripID: t.ID}) })
				})
			}
			if err = cmp.Or(err, together.Wait()); err != nil {
				return err
			}
		}
	}
	return s.exec(ctx, "DELETE FROM service_restored")
}

func (s *Service) exec(ctx context.Context, statement string, args ...any) error {
	return s.Engine.Update(ctx, "", func(tx *sagakit.Tx) error {
		_, err := tx.Exec(statement, args...)
		return err
	})
}
