package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/callbacks"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/notify"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/sandbox"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
)

// callBackEvery is how often the sandbox looks for callbacks that are due.
const callBackEvery = 500 * time.Millisecond

// SandboxConfig is the settings of the sandbox on its own. It has variables of its own, so that it can share a shell with a server.
type SandboxConfig struct {
	Addr           string `default:"127.0.0.1:8081" env:"TRIPAPI_SANDBOX_ADDR" help:"Loopback address to listen on."`
	DB             string `default:"sandbox.db" env:"TRIPAPI_SANDBOX_DB" help:"Path of the SQLite file that keeps its bookings."`
	CallbackURL    string `name:"callback-url" and:"callback" env:"TRIPAPI_SANDBOX_CALLBACK_URL" placeholder:"URL" help:"Where payment callbacks go: the server's /v1/suppliers/payment/events."`
	CallbackSecret string `and:"callback" env:"TRIPAPI_SANDBOX_CALLBACK_SECRET" placeholder:"whsec_…" help:"The server's --payment-secret."`
}

// RunSandbox serves the sandbox suppliers over HTTP until ctx ends.
func RunSandbox(ctx context.Context, config SandboxConfig, out io.Writer, logger *slog.Logger) (err error) {
	if host, _, err := net.SplitHostPort(config.Addr); err != nil || !api.IsLoopback(host) {
		return errors.New("--addr: the sandbox has no key, so it needs a loopback address such as 127.0.0.1:8081")
	}
	send, err := config.sender(ctx)
	if err != nil {
		return err
	}
	if err := checkOurs(ctx, config.DB, "sandbox_bookings"); err != nil {
		return err
	}
	db, err := sqlite.Open(ctx, config.DB, sandbox.Schema)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	listener, err := listen(ctx, config.Addr)
	if err != nil {
		return err
	}
	flags := ""
	for _, name := range append(kinds.Names(), trip.Payments) {
		flags += fmt.Sprintf(" --supplier %[1]s=%[2]s/%[1]s", name, baseURL(listener))
	}
	fmt.Fprintf(out, "The sandbox is listening on %s\nUse it with:\n  tripapi serve %s\n", baseURL(listener), strings.TrimSpace(flags))

	box := sandbox.New(db)
	ctx, stop := context.WithCancel(ctx)
	var calling sync.WaitGroup
	defer calling.Wait()
	defer stop()
	if send != nil {
		calling.Go(func() { callBack(ctx, box, send, logger) })
	}
	return serve(ctx, listener, box, logger)
}

// sender returns nil if there is nowhere to send callbacks.
func (c SandboxConfig) sender(ctx context.Context) (func(sandbox.Callback) error, error) {
	if c.CallbackURL == "" {
		return nil, nil
	}
	client, err := remote.NewClient(remote.Config{URL: c.CallbackURL, Timeout: webhookTimeout, Concurrency: 1})
	if err != nil {
		return nil, fmt.Errorf("--callback-url: %w", err)
	}
	signer, err := notify.NewSigners([]string{c.CallbackSecret})
	if err != nil {
		return nil, fmt.Errorf("--callback-secret: %w", err)
	}
	return func(callback sandbox.Callback) error {
		body, err := json.Marshal(callback)
		if err != nil {
			return err
		}
		if reply, err := notify.Post(ctx, client, signer, callback.ID(), body); reply.Code != http.StatusNotFound {
			return err
		}
		return nil
	}, nil
}

// hearSandbox takes in the callbacks of the sandbox that is built in. One about a trip that has been pruned is dropped.
func (s *Service) hearSandbox(ctx context.Context) {
	if s.suppliers.find(trip.Payments).mode != sandboxed {
		return
	}
	callBack(ctx, s.sandbox, func(c sandbox.Callback) error {
		callback, err := remote.PaymentCallback{Type: c.Type, PaymentID: c.PaymentID, RefundID: c.RefundID}.Read(c.ID())
		return cmp.Or(err, callbacks.UnlessStranger(s.Callbacks.FromProvider(ctx, callback)))
	}, s.Logger)
}

func callBack(ctx context.Context, box *sandbox.Sandbox, send func(sandbox.Callback) error, logger *slog.Logger) {
	failing := false
	every(ctx, callBackEvery, func() {
		err := box.CallBack(ctx, send)
		if err != nil && !failing && ctx.Err() == nil {
			logger.Warn("the sandbox cannot send its callbacks, and keeps trying", "error", err)
		}
		failing = err != nil
	})
}
