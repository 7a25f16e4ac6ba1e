package service

import (
	"embed"
	"fmt"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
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
	link := exchange.Link{Concurrency: c.SupplierConcurrency, Timeout: c.SupplierTimeout, Gate: client}
	if setup.name == trip.Payments {
		s.Facade.Payments.Connect(remote.Provider{Client: client}, link)
	} else {
		s.Facade.Bookings.Connect(setup.name, remote.Supplier{Client: client}, link)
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
