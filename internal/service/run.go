package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/telemetry"
	"github.com/tripsaga/tripsaga/sagakit/broker"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
)

// Requests and then supplier calls each get this long to finish, so that a stop takes under 10 s.
const drainTimeout = 2 * time.Second

// Run serves trips until ctx ends, then drains. It tells out where it listens.
func Run(ctx context.Context, config Config, out io.Writer, logger *slog.Logger) error {
	return runWith(ctx, config, out, logger, (*Service).keepHouse, (*Service).hearSandbox, (*Service).pollStripe)
}

// runWith also runs each of the chores until ctx ends.
func runWith(ctx context.Context, config Config, out io.Writer, logger *slog.Logger, chores ...func(*Service, context.Context)) error {
	if err := config.check(); err != nil {
		return err
	}
	for {
		err := runOnce(ctx, config, out, logger, chores)
		if errors.Is(err, context.Canceled) && ctx.Err() != nil {
			return nil // told to stop before it had started
		}
		if !sqlite.IsLocked(err) {
			return err
		}
		logger.Warn("another program holds the database's write lock; waiting for it", "db", config.DB)
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return nil
		}
	}
}

func runOnce(ctx context.Context, config Config, out io.Writer, logger *slog.Logger, chores []func(*Service, context.Context)) (err error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	around := Surroundings{Logger: logger}
	if around.DB, err = OpenDatabase(ctx, config.DB); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, around.DB.Close()) }()
	listener, err := listen(ctx, config.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	if around.Tracing, err = telemetry.NewTracing(ctx); err != nil {
		return fmt.Errorf("the OTEL_ variables: %w", err)
	}
	defer around.Tracing.Flush()
	if config.Bus != "" {
		connection, err := broker.Open(ctx, config.Bus, around.DB)
		if err != nil {
			return fmt.Errorf("--bus: %w", err)
		}
		defer connection.Close()
		around.Broker = connection.Broker
	}

	s, err := Start(ctx, config, around)
	if err != nil {
		return err
	}
	var background sync.WaitGroup
	for _, chore := range chores {
		background.Go(func() { chore(s, ctx) })
	}
	var mismatch error
	background.Go(func() {
		if mismatch = s.watchModes(ctx); mismatch != nil {
			stop()
		}
	})
	handler := s.handler()
	s.greet(out, baseURL(listener))
	err = serve(ctx, listener, handler, logger)
	stop()
	background.Wait()

	patience, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	return errors.Join(err, mismatch, s.Engine.Stop(patience))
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
