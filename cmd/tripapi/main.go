// Command tripapi books trips: a flight, a hotel and perhaps a car, all of it or none of it.
package main

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/tripsaga/tripsaga/internal/service"
)

type cli struct {
	Serve   serveCommand   `cmd:"" default:"withargs" help:"Serve trips. This is the default."`
	Sandbox sandboxCommand `cmd:"" help:"Serve the sandbox suppliers over HTTP."`
}

type serveCommand struct {
	service.Config `embed:""`
}

func (c *serveCommand) Run(ctx context.Context) error {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400) // the live heap is a few megabytes, so the default would collect all the time
	}
	return service.Run(ctx, c.Config, os.Stdout, slog.Default())
}

type sandboxCommand struct {
	service.SandboxConfig `embed:""`
}

func (c *sandboxCommand) Run(ctx context.Context) error {
	return service.RunSandbox(ctx, c.SandboxConfig, os.Stdout, slog.Default())
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	command := kong.Parse(&cli{}, kong.Name("tripapi"), kong.DefaultEnvars("TRIPAPI"), kong.BindFor(ctx),
		kong.Description("Books a flight, a hotel and perhaps a car as one trip: all of it, or none of it."))
	command.FatalIfErrorf(command.Run())
}
