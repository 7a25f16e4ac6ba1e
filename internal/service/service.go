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

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/callbacks"
	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/internal/console"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/notify"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/payment/stripe"
	"github.com/tripsaga/tripsaga/internal/people"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/saga"
	"github.com/tripsaga/tripsaga/internal/sandbox"
	"github.com/tripsaga/tripsaga/internal/telemetry"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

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
	suppliers roster
	sandbox   *sandbox.Sandbox
	metrics   *telemetry.Metrics
	stripe    *stripe.Provider // nil with any other provider
}

// Start assembles the modules and starts their engine. Requests stop waiting when ctx ends; the caller stops the engine.
func Start(ctx context.Context, c Config, around Surroundings) (s *Service, err error) {
	engine := sagakit.New(around.DB, sagakit.Config{
		Retry: sagakit.Backoff{Min: c.RetryMin, Max: c.RetryMax}, TxTimeout: c.DBTimeout, Logger: around.Logger,
		Broker: around.Broker, Tracer: around.Tracing.Tracer(), Now: around.Now,
	})
	s = &Service{config: c, around: around, metrics: telemetry.NewMetrics(around.Logger), sandbox: sandbox.New(around.DB)}
	if s.suppliers, err = c.roster(); err != nil {
		return nil, err
	}
	if err := s.assemble(ctx, engine); err != nil {
		return nil, err
	}
	if err := errors.Join(s.connectSuppliers(), s.connectWebhook(ctx), s.connectMail()); err != nil {
		return nil, err
	}
	if err := errors.Join(s.keepModes(ctx), s.reportUnsent(ctx)); err != nil {
		return nil, err
	}
	if err := s.distrustBackup(ctx); err != nil {
		return nil, err
	}
	return s, engine.Start()
}

func (s *Service) assemble(ctx context.Context, engine *sagakit.Engine) error {
	c, facade := s.config, commands.New(engine)
	keys, err := c.keys()
	if err != nil {
		return err
	}
	pace := exchange.Pace{Retry: sagakit.Backoff{Min: c.RetryMin, Max: c.RetryMax}, RecheckFor: c.RecheckFor, ReconcileEvery: c.ReconcileEvery}
	manager := saga.NewSagaManager(engine, facade, saga.Policy{BookingTimeout: c.BookingTimeout, AttentionAfter: c.AttentionAfter})
	trips := tripstore.New(engine, manager, tripstore.Config{Announces: s.announces, MaxAnnouncement: s.maxAnnouncement(), Observe: s.metrics.ObserveTrip})
	bookings, payments := booking.New(engine, pace), payment.New(engine, pace)
	receiver := &callbacks.Receiver{Engine: engine, Sagas: manager, Trips: trips, Bookings: bookings, Payments: payments}
	s.API = &api.API{
		Engine: engine, Facade: facade, Trips: trips, Callbacks: receiver, Desk: &ops.Desk{Receiver: receiver, HasBroker: s.around.Broker.Publisher != nil},
		Office: people.NewOffice(engine, keys, s.around.Logger), Scrub: func() {}, Logger: s.around.Logger, Draining: ctx,
	}
	if file, isFile := s.around.DB.(*sqlite.Store); isFile {
		s.Scrub = file.Scrub
	}
	return facade.Open(commands.Modules{Sagas: manager, Trips: trips, Bookings: bookings, Payments: payments, Sandboxed: s.namesIn(sandboxed)})
}

// announces reports whether anyone may be listening: with a broker, other services hear every outcome, and another replica
// may have a webhook or mail although this one has none.
func (s *Service) announces(news view.News) bool {
	return s.around.Broker.Publisher != nil || news != view.CompletedNews && (s.config.WebhookURL+s.config.SMTPURL != "" || s.Engine.Listens(view.Announced{}))
}

// maxAnnouncement leaves room under what a broker takes.
func (s *Service) maxAnnouncement() int {
	const usual, envelope = 448 << 10, 2 << 10
	if limit := s.around.Broker.MaxBytes; limit > 0 {
		return min(usual, limit-envelope)
	}
	return usual
}

func (s *Service) handler() http.Handler {
	mux := http.NewServeMux()
	console.Mount(mux, s.API)
	mux.Handle("GET /metrics", s.metrics.Handler(s.Desk))
	return s.around.Tracing.Server(s.Mount(mux))
}

func (s *Service) client(name string, config remote.Config) (*remote.Client, error) {
	config.Instrument, config.Observe = s.around.Tracing.Client(name == notify.Webhook), s.metrics.ObserveCalls(name)
	if config.Transport == nil {
		config.Transport = s.around.Transport
	}
	return remote.NewClient(config)
}

func (s *Service) greet(out io.Writer, url string) {
	fmt.Fprintf(out, "tripapi is listening on %s\n  reference  %[1]s/docs\n", url)
	if s.Office.OperatorsAllowed() {
		fmt.Fprintf(out, "  console    %s/console\n", url)
	}
	if names := s.namesIn(sandboxed); len(names) > 0 {
		fmt.Fprintf(out, "The built-in sandbox stands in for %v: nothing real is booked there.\n", names)
	}
	auth := ""
	if s.Office.HasAPIKey() {
		auth = ` -H "Authorization: Bearer $TRIPAPI_API_KEY"`
	}
	fmt.Fprintf(out, "Book a trip:\n  curl %s/v1/trips%s -H 'Prefer: wait=10' -d '%s'\n",
		url, auth, `{"flightCode":"AZ610-20270301","hotelCode":"ROMA-DBL-20270301"}`)
}
