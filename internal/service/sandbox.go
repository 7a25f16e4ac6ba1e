package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/sandbox"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
)

// SandboxConfig is the settings of the sandbox on its own. It has variables of its own, so that it can share a shell with a server.
type SandboxConfig struct {
	Addr string `default:"127.0.0.1:8081" env:"TRIPAPI_SANDBOX_ADDR" help:"Loopback address to listen on."`
	DB   string `default:"sandbox.db" env:"TRIPAPI_SANDBOX_DB" help:"Path of the SQLite file that keeps its bookings."`
}

// RunSandbox serves the sandbox suppliers over HTTP until ctx ends.
func RunSandbox(ctx context.Context, config SandboxConfig, out io.Writer, logger *slog.Logger) (err error) {
	if host, _, err := net.SplitHostPort(config.Addr); err != nil || !api.IsLoopback(host) {
		return errors.New("--addr: the sandbox has no key, so it needs a loopback address such as 127.0.0.1:8081")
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
	fmt.Fprintf(out, "The sandbox is listening on %s\nUse it with:\n  tripapi serve --flight-url %[1]s/flight "+
		"--hotel-url %[1]s/hotel --car-url %[1]s/car --payment-url %[1]s/payment\n", baseURL(listener))
	return serve(ctx, listener, sandbox.New(db), logger)
}
