package service

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// keepModes refuses a start that would hand live bookings to someone who does not hold them.
func (s *Service) keepModes(ctx context.Context) error {
	earlier, err := s.storedModes(ctx)
	if err != nil {
		return err
	}
	all := slices.Clone(s.suppliers)
	for _, before := range earlier {
		if all.find(before.name) == nil {
			all = append(all, &supplierSetup{name: before.name, mode: nobody})
		}
	}
	for i, setup := range all {
		if before := earlier.find(setup.name); before != nil && before.mode != setup.mode && before.mode != nobody {
			others, err := s.Engine.OthersRunning(ctx)
			if err == nil {
				err = s.checkHandover(ctx, setup, before.mode, others)
			}
			if err != nil {
				return err
			}
			if others && setup.mode == nobody { // they go on with what is stored
				all[i] = before
			}
		}
	}
	return s.Engine.Update(ctx, "", func(tx *sagakit.Tx) error {
		for _, setup := range all {
			_, err := tx.Exec("INSERT INTO service_suppliers (name, mode) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET mode = excluded.mode",
				setup.name, string(setup.mode))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) checkHandover(ctx context.Context, setup *supplierSetup, before mode, othersRun bool) error {
	if othersRun && setup.mode != nobody {
		return fmt.Errorf("another replica is running with %s for %s, and these settings have %s: stop every replica before you change %s",
			before.describe(), setup.name, setup.mode.describe(), setup.flag("url"))
	}
	var used bool
	err := s.Engine.View(ctx, func(db store.Reader) error {
		nextCall, err := sagakit.NextDue(db, setup.name)
		used = !nextCall.IsZero()
		return err
	})
	if err == nil && !used {
		used, err = s.Trips.Uses(ctx, setup.name)
	}
	if err != nil || !used {
		return err
	}
	return fmt.Errorf("this database has live %s bookings with %s, and these settings would hand them to %s: set %s as before, or use another --db",
		setup.name, before.describe(), setup.mode.describe(), setup.flag("url"))
}

func (s *Service) storedModes(ctx context.Context) (stored roster, err error) {
	err = s.Engine.View(ctx, func(db store.Reader) (err error) {
		stored, err = store.Collect(db.Query("SELECT name, mode FROM service_suppliers ORDER BY name"), func(row store.Row) (*supplierSetup, error) {
			var setup supplierSetup
			return &setup, row.Scan(&setup.name, &setup.mode)
		})
		return err
	})
	return stored, err
}

// watchModes returns an error once another replica has swapped the sandbox for a real supplier, or back. keepModes cannot
// see a replica that starts at the same moment, or is cut off.
func (s *Service) watchModes(ctx context.Context) error {
	if _, shared := s.around.DB.(store.Shared); !shared {
		return nil
	}
	for {
		stored, _ := s.storedModes(ctx) // the engine logs an outage
		for _, theirs := range stored {
			if ours := s.suppliers.find(theirs.name); ours != nil && ours.mode != theirs.mode && ours.mode != nobody && theirs.mode != nobody {
				return fmt.Errorf("another replica has started with %s for %s, and this one has %s, so it stops: give all the same %s",
					theirs.mode.describe(), ours.name, ours.mode.describe(), ours.flag("url"))
			}
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return nil
		}
	}
}
