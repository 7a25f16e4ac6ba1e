// Package service wires the modules into one running tripapi.
package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/internal/notify"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/saga"
	"github.com/tripsaga/tripsaga/internal/sandbox"
	"github.com/tripsaga/tripsaga/internal/supplier"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	// Requests and then supplier calls each get this long to finish, so that a stop takes under 10 s.
	drainTimeout   = 3 * time.Second
	webhookTimeout = 30 * time.Second
)

// Service is the modules on one database.
type Service struct {
	config    Config
	db        store.Store
	suppliers []supplierSetup
	api       *api.API
	sagas     *saga.SagaManager
}

// Run serves trips until ctx ends, then drains. It tells out where it listens.
func Run(ctx context.Context, config Config, out io.Writer, logger *slog.Logger) (err error) {
	if err := config.check(); err != nil {
		return err
	}
	db, err := sqlite.Open(ctx, config.DB, trip.Schema, supplier.Schema, sandbox.Schema, schema)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	listener, err := listen(ctx, config.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()

	s, err := assemble(ctx, config, db, logger)
	if err != nil {
		return err
	}
	if err := s.api.Engine.Start(); err != nil {
		return err
	}
	s.greet(out, baseURL(listener))
	err = serve(ctx, listener, s.api.Mount(http.NewServeMux()), logger)

	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	return errors.Join(err, s.api.Engine.Stop(patience))
}

func assemble(ctx context.Context, c Config, db store.Store, logger *slog.Logger) (s *Service, err error) {
	engine := sagakit.New(db, sagakit.Config{Retry: sagakit.Backoff{Min: c.RetryMin, Max: c.RetryMax}, Logger: logger})
	facade := commands.New(engine)
	s = &Service{config: c, db: db, api: &api.API{
		Engine: engine, Facade: facade, Callbacks: map[trip.Part]api.CallbackRoute{},
		Keys: api.Keys{API: c.APIKey, Operator: c.OperatorKey}, Logger: logger, Draining: ctx,
	}}
	if s.suppliers, err = c.suppliers(); err != nil {
		return nil, err
	}
	s.api.Trips = trip.Register(engine, facade, trip.Config{Missing: s.partsIn(nobody), Announce: c.WebhookURL+c.SMTPURL != ""})
	s.sagas = saga.NewSagaManager(engine, facade, saga.Policy{BookingTimeout: c.BookingTimeout, AttentionAfter: c.AttentionAfter})
	if err := errors.Join(s.connectSuppliers(), s.connectWebhook(), s.connectMail()); err != nil {
		return nil, err
	}
	return s, s.keepModes(ctx)
}

func (s *Service) connectWebhook() error {
	if s.config.WebhookURL == "" {
		return nil
	}
	client, err := remote.NewClient(remote.Config{URL: s.config.WebhookURL, Timeout: webhookTimeout, Concurrency: notify.WebhookConcurrency})
	if err != nil {
		return fmt.Errorf("--webhook-url: %w", err)
	}
	signer, err := webhooks.NewWebhook(s.config.WebhookSecret)
	if err != nil {
		return errors.New("--webhook-secret: expected whsec_ and a key in base64")
	}
	notify.RegisterWebhook(s.api.Engine, client, signer)
	return nil
}

func (s *Service) connectMail() error {
	if s.config.SMTPURL == "" {
		return nil
	}
	if err := notify.RegisterMail(s.api.Engine, s.config.SMTPURL, s.config.MailFrom); err != nil {
		return fmt.Errorf("--smtp-url or --mail-from: %w", err)
	}
	return nil
}

func (s *Service) greet(out io.Writer, url string) {
	fmt.Fprintf(out, "tripapi is listening on %s (reference: %[1]s/docs)\n", url)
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

func listen(ctx context.Context, addr string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --addr", err)
	}
	return listener, nil
}

func baseURL(listener net.Listener) string {
	addr := *listener.Addr().(*net.TCPAddr)
	if addr.IP.IsUnspecified() {
		addr.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + addr.String()
}

func serve(ctx context.Context, listener net.Listener, handler http.Handler, logger *slog.Logger) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       api.ReadTimeout,
		WriteTimeout:      api.WriteTimeout,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if server.Shutdown(patience) != nil {
		return server.Close()
	}
	return nil
}
