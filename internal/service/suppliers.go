package service

import (
	"context"
	"embed"
	"fmt"
	"slices"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations
var migrations embed.FS

var schema = store.Schema{Name: "service", FS: migrations, Dir: "migrations"}

// connect is the one place that chooses who implements booking.Supplier or payment.Provider for a name.
func (s *Service) connect(setup *supplierSetup) error {
	c := s.config
	config := remote.Config{URL: setup.url, Timeout: c.SupplierTimeout, Concurrency: c.SupplierConcurrency, Rate: setup.rate}
	if setup.mode == sandboxed {
		config.URL, config.Transport = "http://sandbox/"+setup.name, s.sandbox
	}
	client, err := s.client(setup.name, config)
	if err != nil {
		return fmt.Errorf("%s: %w, or the word sandbox", setup.flag("url"), err)
	}
	if setup.name == trip.Payments {
		s.Facade.Payments.Connect(remote.Provider{Client: client}, c.SupplierConcurrency, client.Reopen)
	} else {
		s.Facade.Bookings.Connect(setup.name, remote.Supplier{Client: client}, c.SupplierConcurrency, client.Reopen)
	}

	supplier := ops.Supplier{Name: setup.name, Sandbox: setup.mode == sandboxed, Client: client}
	for _, secret := range setup.secrets {
		verifier, err := webhooks.NewWebhook(secret)
		if err != nil {
			return fmt.Errorf("%s: expected whsec_ and a key in base64", setup.flag("secret"))
		}
		supplier.Verifiers = append(supplier.Verifiers, verifier)
	}
	s.Desk.Suppliers = append(s.Desk.Suppliers, supplier)
	return nil
}

func (s *Service) connectSuppliers() error {
	for _, setup := range s.suppliers {
		if setup.mode == nobody {
			continue
		}
		if err := s.connect(setup); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) namesIn(m mode) (names []string) {
	for _, setup := range s.suppliers {
		if setup.mode == m {
			names = append(names, setup.name)
		}
	}
	return names
}

// keepModes refuses a start that would hand live bookings to someone who does not hold them.
func (s *Service) keepModes(ctx context.Context) error {
	var earlier []*supplierSetup
	err := s.Engine.View(ctx, func(db store.Reader) (err error) {
		earlier, err = store.Collect(db.Query("SELECT name, mode FROM service_suppliers ORDER BY name"), func(row store.Row) (*supplierSetup, error) {
			var setup supplierSetup
			return &setup, row.Scan(&setup.name, &setup.mode)
		})
		return err
	})
	if err != nil {
		return err
	}
	all := slices.Clone(s.suppliers)
	for _, before := range earlier {
		if all.find(before.name) == nil {
			all = append(all, &supplierSetup{name: before.name, mode: nobody})
		}
	}
	for _, setup := range all {
		if before := roster(earlier).find(setup.name); before != nil && before.mode != setup.mode {
			if err := s.checkHandover(ctx, setup, before.mode); err != nil {
				return err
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

func (s *Service) checkHandover(ctx context.Context, setup *supplierSetup, before mode) error {
	if before == nobody {
		return nil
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
