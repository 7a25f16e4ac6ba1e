package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/callbacks"
	"github.com/tripsaga/tripsaga/internal/flight/duffel"
	"github.com/tripsaga/tripsaga/internal/hotel/liteapi"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/payment/stripe"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// The vendors that have an adapter. Each name is also the scheme of its URL.
const (
	atStripe  mode = "stripe"
	atDuffel  mode = "duffel"
	atLiteAPI mode = "liteapi"
)

// plainSuffix follows a vendor's name in the URL of a stand-in that has no TLS.
const plainSuffix = "+http"

func modeOf(rawURL string) mode {
	scheme, _, _ := strings.Cut(strings.ToLower(rawURL), "://")
	switch vendor := mode(strings.TrimSuffix(scheme, plainSuffix)); vendor {
	case atStripe, atDuffel, atLiteAPI:
		return vendor
	}
	return realSupplier
}

// vendorURL is what VENDOR://KEY@HOST?payment=METHOD says.
type vendorURL struct{ base, key, payment string }

// parseVendorURL has errors that never repeat the URL.
func parseVendorURL(setup *supplierSetup) (vendorURL, error) {
	u, err := url.Parse(setup.url)
	if err != nil || u.Hostname() == "" || u.User.Username() == "" {
		return vendorURL{}, fmt.Errorf("expected %s://KEY@HOST", setup.mode)
	}
	query := u.Query()
	parsed := vendorURL{base: "https://" + u.Host + u.EscapedPath(), key: u.User.Username(), payment: query.Get("payment")}
	if setup.mode != atStripe {
		query.Del("payment")
	}
	switch plain := strings.HasSuffix(u.Scheme, plainSuffix); {
	case len(query) > 0:
		return parsed, errors.New("its query has a setting that this vendor does not take")
	case (setup.mode == atStripe) != (setup.name == trip.Payments):
		return parsed, errors.New("stripe:// goes with --payment-url, and the other vendors with a supplier of legs")
	case plain && !api.IsLoopback(u.Hostname()):
		return parsed, fmt.Errorf("%s sends the key in clear, so it is only for a stand-in on loopback", u.Scheme)
	case plain:
		parsed.base = "http://" + u.Host + u.EscapedPath()
	}
	return parsed, nil
}

func (s *Service) dialVendor(setup *supplierSetup, config remote.Config) (c connection, err error) {
	target, err := parseVendorURL(setup)
	if config.URL = target.base; setup.mode == atLiteAPI {
		config.URL = liteapi.BaseURL(target.base)
	}
	if err == nil {
		c.Client, err = s.client(setup.name, config)
	}
	if err == nil {
		err = s.adapt(&c, setup, remote.NewVendor(c.Client, target.key, setup.rate), target.payment)
	}
	if err != nil {
		return c, fmt.Errorf("%s: %w", setup.flag("url"), err)
	}
	return c, nil
}

func (s *Service) adapt(c *connection, setup *supplierSetup, vendor *remote.Vendor, paidBy string) (err error) {
	switch setup.mode {
	case atStripe:
		s.stripe, err = stripe.New(vendor, setup.secrets)
		c.provider, c.Receive = s.stripe, func(ctx context.Context, header http.Header, body []byte) error {
			callback, err := s.stripe.ReadEvent(ctx, header, body)
			return cmp.Or(err, s.hearProvider(ctx, callback))
		}
	case atDuffel:
		var flights *duffel.Supplier
		flights, err = duffel.New(vendor, paidBy, setup.secrets)
		c.supplier, c.Receive = flights, func(ctx context.Context, header http.Header, body []byte) error {
			callback, err := flights.ReadEvent(ctx, header, body)
			return cmp.Or(err, callbacks.UnlessStranger(s.Callbacks.FromSupplier(ctx, setup.name, callback)))
		}
	case atLiteAPI:
		if c.supplier, err = liteapi.New(vendor, paidBy); len(setup.secrets) > 0 {
			err = errors.New("LiteAPI is polled, and takes no secret for callbacks")
		}
	}
	return err
}

func (s *Service) hearProvider(ctx context.Context, callback payment.Callback) error {
	return callbacks.UnlessStranger(s.Callbacks.FromProvider(ctx, callback))
}

// pollStripe asks for the events that may come long after a trip has settled, so that none depends on a webhook.
// It begins with all that Stripe still has. One that has been stored before changes nothing.
func (s *Service) pollStripe(ctx context.Context) {
	if s.stripe == nil {
		return
	}
	var since time.Time
	failing := false
	every(ctx, min(s.config.ReconcileEvery, time.Minute), func() {
		began := time.Now()
		err := s.stripe.LateEvents(ctx, since, s.hearProvider)
		if err == nil {
			since = began
		} else if !failing && ctx.Err() == nil {
			s.Logger.Warn("Stripe's disputes and failed refunds cannot be read, and are asked for again", "error", err)
		}
		failing = err != nil
	})
}
