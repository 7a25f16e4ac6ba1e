package service

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"log/slog"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/telemetry"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations
var migrations embed.FS

var schema = store.Schema{Name: "service", FS: migrations, Dir: "migrations"}

// connection is one supplier, ready to be called. It has a supplier or a provider.
type connection struct {
	ops.Supplier
	supplier booking.Supplier
	provider payment.Provider
}

// dial is the one place that chooses who implements booking.Supplier or payment.Provider for a name.
func (s *Service) dial(setup *supplierSetup) (c connection, err error) {
	config := remote.Config{URL: setup.url, Timeout: s.config.SupplierTimeout, Concurrency: s.config.SupplierConcurrency, Rate: setup.rate}
	if setup.mode == sandboxed {
		config.URL, config.Transport = "http://sandbox/"+setup.name, s.sandbox
	}
	if setup.mode == sandboxed || setup.mode == realSupplier {
		c, err = s.dialProtocol(setup, config)
	} else {
		c, err = s.dialVendor(setup, config)
	}
	c.Name, c.Sandbox = setup.name, setup.mode == sandboxed
	if c.supplier != nil {
		c.Ping = c.supplier.Ping
	} else if c.provider != nil {
		c.Ping = c.provider.Ping
	}
	return c, err
}

func (s *Service) dialProtocol(setup *supplierSetup, config remote.Config) (c connection, err error) {
	if c.Client, err = s.client(setup.name, config); err != nil {
		return c, fmt.Errorf("%s: %w, a vendor's such as stripe://, duffel:// or liteapi://, or the word sandbox", setup.flag("url"), err)
	}
	if setup.name == trip.Payments {
		c.provider = remote.Provider{Client: c.Client}
	} else {
		c.supplier = remote.Supplier{Client: c.Client}
	}
	for _, secret := range setup.secrets {
		verifier, err := webhooks.NewWebhook(secret)
		if err != nil || secret == "whsec_" {
			return c, fmt.Errorf("%s: expected whsec_ and a key in base64", setup.flag("secret"))
		}
		c.Verifiers = append(c.Verifiers, verifier)
	}
	return c, nil
}

func (s *Service) connect(setup *supplierSetup) error {
	c, err := s.dial(setup)
	if err != nil {
		return err
	}
	const callsInAStep = 3 // a vendor may have to be asked several things
	link := exchange.Link{Concurrency: s.config.SupplierConcurrency, Timeout: callsInAStep * s.config.SupplierTimeout, Gate: c.Client}
	if c.provider != nil {
		s.Facade.Payments.Connect(c.provider, link)
	} else {
		s.Facade.Bookings.Connect(setup.name, c.supplier, link)
	}
	s.Desk.Suppliers = append(s.Desk.Suppliers, c.Supplier)
	return nil
}

// Given reports whether any supplier has been given a URL.
func (c *Suppliers) Given() bool {
	return len(c.Supplier) > 0 || c.Flight.URL+c.Hotel.URL+c.Car.URL+c.Payment.URL != ""
}

// Check tries each supplier that has a URL. It needs no database.
func (c *Suppliers) Check(ctx context.Context) (ops.Checks, error) {
	s := &Service{config: Defaults(), metrics: telemetry.NewMetrics(slog.Default())}
	lenient := *c
	lenient.Sandbox = true // so that one can be checked alone
	all, err := lenient.read(true)
	var suppliers []ops.Supplier
	for _, setup := range all {
		if setup.url != "" {
			c, dialErr := s.dial(setup)
			suppliers, err = append(suppliers, c.Supplier), errors.Join(err, dialErr)
		}
	}
	if err != nil {
		return ops.Checks{}, err
	}
	return ops.Check(ctx, suppliers), nil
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
