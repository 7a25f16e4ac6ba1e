package service

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"slices"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/car"
	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/sandbox"
	"github.com/tripsaga/tripsaga/internal/supplier"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations
var migrations embed.FS

var schema = store.Schema{Name: "service", FS: migrations, Dir: "migrations"}

// mode is who holds one part's bookings.
type mode string

const (
	realSupplier mode = "real"
	sandboxed    mode = "sandbox"
	nobody       mode = "none"
)

func (m mode) describe() string {
	return map[mode]string{realSupplier: "a real supplier", sandboxed: "the sandbox", nobody: "no supplier"}[m]
}

type supplierSetup struct {
	LegConfig
	part trip.Part
	mode mode
}

var legModules = map[trip.Part]func(*sagakit.Engine, *commands.Facade, remote.Supplier) supplier.Module{
	trip.FlightPart: flight.Register, trip.HotelPart: hotel.Register, trip.CarPart: car.Register,
}

// suppliers decides each part's mode. Once one supplier is real, none becomes the sandbox unasked.
func (c *Config) suppliers() ([]supplierSetup, error) {
	setups := []supplierSetup{
		{LegConfig: c.Flight, part: trip.FlightPart}, {LegConfig: c.Hotel, part: trip.HotelPart},
		{LegConfig: c.Car, part: trip.CarPart}, {LegConfig: LegConfig{SupplierConfig: c.Payment}, part: trip.PaymentPart},
	}
	anyReal := slices.ContainsFunc(setups, func(s supplierSetup) bool { return s.URL != "" && s.URL != "sandbox" })
	for i := range setups {
		switch s := &setups[i]; {
		case !(s.Rate == 0 || s.Rate >= 0.001):
			return nil, fmt.Errorf("--%s-rate must be at least 0.001, or 0 for no limit", s.part)
		case s.URL == "sandbox" || !anyReal:
			s.mode = sandboxed
		case s.URL != "":
			s.mode = realSupplier
		case s.part == trip.FlightPart || s.part == trip.HotelPart:
			return nil, fmt.Errorf("--%s-url is missing: once one supplier is real, give a URL or the word sandbox", s.part)
		default:
			s.mode = nobody
		}
	}
	return setups, nil
}

func (s *Service) connectSuppliers() error {
	c, box := s.config, sandbox.New(s.around.DB)
	for _, setup := range s.suppliers {
		if setup.mode == nobody {
			s.ignoreRetries(setup.part)
			continue
		}
		config := remote.Config{URL: setup.URL, Timeout: c.SupplierTimeout, Concurrency: c.SupplierConcurrency, Rate: setup.Rate}
		if setup.mode == sandboxed {
			config.URL, config.Transport = "http://sandbox/"+string(setup.part), box
		}
		client, err := s.client(string(setup.part), config)
		if err != nil {
			return fmt.Errorf("--%s-url: %w, or the word sandbox", setup.part, err)
		}
		connected := remote.Supplier{Client: client, Concurrency: c.SupplierConcurrency, Pace: remote.Pace{
			Retry: sagakit.Backoff{Min: c.RetryMin, Max: c.RetryMax}, RecheckFor: c.RecheckFor, ReconcileEvery: c.ReconcileEvery,
		}}
		var module supplier.Module
		if register, isLeg := legModules[setup.part]; isLeg {
			module = register(s.Engine, s.Facade, connected)
		} else {
			payment.Register(s.Engine, s.Facade, connected)
		}
		s.Desk.Suppliers = append(s.Desk.Suppliers, ops.Supplier{Part: setup.part, Sandbox: setup.mode == sandboxed, Client: client, Module: module})
		if setup.Secret == "" {
			continue
		}
		verifier, err := webhooks.NewWebhook(setup.Secret)
		if err != nil {
			return fmt.Errorf("--%s-secret: expected whsec_ and a key in base64", setup.part)
		}
		s.Callbacks[setup.part] = api.CallbackRoute{Module: module, Verifier: verifier}
	}
	return nil
}

// ignoreRetries lets an operator retry an old trip that had a part whose supplier has since been removed.
func (s *Service) ignoreRetries(part trip.Part) {
	if part == trip.CarPart {
		commands.Handle(s.Facade, func(*sagakit.Tx, car.Retry) error { return nil })
	} else {
		commands.Handle(s.Facade, func(*sagakit.Tx, payment.Retry) error { return nil })
	}
}

func (s *Service) partsIn(m mode) []trip.Part {
	var parts []trip.Part
	for _, setup := range s.suppliers {
		if setup.mode == m {
			parts = append(parts, setup.part)
		}
	}
	return parts
}

// keepModes refuses a start that would hand live bookings to someone who does not hold them.
func (s *Service) keepModes(ctx context.Context) error {
	return s.Engine.Update(ctx, "", func(tx *sagakit.Tx) error {
		for _, setup := range s.suppliers {
			before, err := store.Value[mode](tx.QueryRow("SELECT mode FROM service_suppliers WHERE name = ?", string(setup.part)))
			if before == setup.mode {
				continue
			}
			if err == nil {
				err = checkHandover(tx, setup, before)
			}
			if err != nil && !errors.Is(err, sql.ErrNoRows) {
				return err
			}
			_, err = tx.Exec("INSERT INTO service_suppliers (name, mode) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET mode = excluded.mode",
				string(setup.part), string(setup.mode))
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func checkHandover(db store.Reader, setup supplierSetup, before mode) error {
	used, err := trip.Uses(db, setup.part)
	if err != nil {
		return err
	}
	nextCall, err := sagakit.NextDue(db, string(setup.part))
	if err != nil || !used && nextCall.IsZero() {
		return err
	}
	return fmt.Errorf("this database has live %[1]s bookings with %[2]s, and these settings would hand them to %[3]s: "+
		"set --%[1]s-url as before, or use another --db", setup.part, before.describe(), setup.mode.describe())
}
