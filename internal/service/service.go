// Package service wires the modules into one running tripapi.
package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/internal/console"
	"github.com/tripsaga/tripsaga/internal/notify"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/saga"
	"github.com/tripsaga/tripsaga/internal/telemetry"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const webhookTimeout = 30 * time.Second

// Surroundings is everything outside the service. A simulation supplies its own.
type Surroundings struct {
	DB      store.Store
	Logger  *slog.Logger
	Broker  sagakit.Broker
	Tracing telemetry.Tracing
	// Now and Transport replace the clock and the network.
	Now       func() time.Time
	Transport http.RoundTripper
}

// Service is the modules on one database.
type Service struct {
	*api.API

	config    Config
	around    Surroundings
	suppliers []supplierSetup
	metrics   *telemetry.Metrics
}

// Start assembles the modules and starts their engine. Requests stop waiting when ctx ends; the caller stops the engine.
func Start(ctx context.Context, c Config, around Surroundings) (s *Service, err error) {
	engine := sagakit.New(around.DB, sagakit.Config{
		Retry: sagakit.Backoff{Min: c.RetryMin, Max: c.RetryMax}, Logger: around.Logger,
		Broker: around.Broker, Tracer: around.Tracing.Tracer(), Now: around.Now,
	})
	facade := commands.New(engine)
	s = &Service{config: c, around: around, metrics: telemetry.NewMetrics(around.Logger), API: &api.API{
		Engine: engine, Facade: facade, Callbacks: map[trip.Part]api.CallbackRoute{},
		Keys: api.Keys{API: c.APIKey, Operator: c.OperatorKey}, Logger: around.Logger, Draining: ctx,
	}}
	if s.suppliers, err = c.suppliers(); err != nil {
		return nil, err
	}
	s.Trips = trip.Register(engine, facade, trip.Config{
		Missing: s.partsIn(nobody), Announce: c.WebhookURL+c.SMTPURL != "", Observe: s.metrics.ObserveTrip,
	})
	manager := saga.NewSagaManager(engine, facade, saga.Policy{BookingTimeout: c.BookingTimeout, AttentionAfter: c.AttentionAfter})
	s.Desk = &ops.Desk{Engine: engine, Trips: s.Trips, Sagas: manager.Repository}
	if err := errors.Join(s.connectSuppliers(), s.connectWebhook(), s.connectMail()); err != nil {
		return nil, err
	}
	if err := errors.Join(s.keepModes(ctx), s.reportUnsent(ctx)); err != nil {
		return nil, err
	}
	return s, engine.Start()
}

func (s *Service) handler() http.Handler {
	mux := http.NewServeMux()
	console.Mount(mux, s.API)
	mux.Handle("GET /metrics", s.metrics.Handler(s.Desk))
	return s.around.Tracing.Server(s.Mount(mux))
}

func (s *Service) client(name string, config remote.Config) (*remote.Client, error) {
	config.Instrument, config.Observe = s.around.Tracing.Client, s.metrics.ObserveCalls(name)
	if config.Transport == nil {
		config.Transport = s.around.Transport
	}
	return remote.NewClient(config)
}

func (s *Service) connectWebhook() error {
	if s.config.WebhookURL == "" {
		return nil
	}
	client, err := s.client("webhook", remote.Config{URL: s.config.WebhookURL, Timeout: webhookTimeout, Concurrency: notify.WebhookConcurrency})
	if err != nil {
		return fmt.Errorf("--webhook-url: %w", err)
	}
	signer, err := webhooks.NewWebhook(s.config.WebhookSecret)
	if err != nil {
		return errors.New("--webhook-secret: expected whsec_ and a key in base64")
	}
	notify.RegisterWebhook(s.Engine, client, signer)
	return nil
}

func (s *Service) connectMail() error {
	if s.config.SMTPURL == "" {
		return nil
	}
	if err := notify.RegisterMail(s.Engine, s.config.SMTPURL, s.config.MailFrom); err != nil {
		return fmt.Errorf("--smtp-url or --mail-from: %w", err)
	}
	return nil
}

// reportUnsent warns of notifications that an earlier run left for a channel which is now off.
func (s *Service) reportUnsent(ctx context.Context) error {
	return s.Engine.View(ctx, func(db store.Reader) error {
		for _, channel := range []struct{ name, flag, url string }{
			{notify.Webhook, "--webhook-url", s.config.WebhookURL}, {notify.Mail, "--smtp-url", s.config.SMTPURL},
		} {
			due, err := sagakit.NextDue(db, channel.name)
			if err != nil {
				return err
			}
			if channel.url == "" && !due.IsZero() {
				s.Logger.Warn("notifications are waiting, and are kept until " + channel.flag + " is set again")
			}
		}
		return nil
	})
}

func (s *Service) greet(out io.Writer, url string) {
	fmt.Fprintf(out, "tripapi is listening on %s\n  reference  %[1]s/docs\n", url)
	if s.Keys.OperatorsAllowed() {
		fmt.Fprintf(out, "  console    %s/console\n", url)
	}
	if parts := s.partsIn(sandboxed); len(parts) > 0 {
		fmt.Fprintf(out, "The built-in sandbox stands in for %v: nothing real is booked there.\n", parts)
	}
	auth := ""
	if s.config.APIKey != "" {
		auth = ` -H "Authorization: Bearer $TRIPAPI_API_KEY"`
	}
	fmt.Fprintf(out, "Book a trip:\n  curl %s/v1/trips%s -H 'Prefer: wait=10' -d '%s'\n",
		url, auth, `{"flightCode":"AZ610-20270301","hotelCode":"ROMA-DBL-20270301"}`)
}
