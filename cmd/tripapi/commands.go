package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/tripsaga/tripsaga/internal/service"
	"github.com/tripsaga/tripsaga/internal/telemetry"
)

// stopWithin keeps the promise to exit in 10 s even when the database does not answer. Leaving is as safe as a crash.
const stopWithin = 9 * time.Second

const ballastBytes = 44 << 20

type serveCommand struct {
	service.Config `embed:""`
	Log            telemetry.LogConfig `embed:"" prefix:"log-" group:"Logging"`
}

func (c *serveCommand) Run(ctx context.Context) error {
	// The live heap is a few megabytes, so the collector would run all the time. This counts as heap, but is never
	// touched and takes no memory. A higher GOGC would instead multiply what thousands of connections hold.
	defer runtime.KeepAlive(make([]byte, ballastBytes))
	logger := c.Log.Logger(os.Stderr)
	slog.SetDefault(logger)
	context.AfterFunc(ctx, func() {
		time.AfterFunc(stopWithin, func() {
			logger.Warn("stopping without waiting any longer; the next start takes up what is left")
			os.Exit(0)
		})
	})
	return service.Run(ctx, c.Config, os.Stdout, logger)
}

type demoCommand struct {
	Addr string `default:"127.0.0.1:8080" help:"Loopback address to listen on."`
}

func (c *demoCommand) Run(ctx context.Context) error {
	return service.RunDemo(ctx, c.Addr, os.Stdout, slog.Default())
}

type sandboxCommand struct {
	service.SandboxConfig `embed:""`
}

func (c *sandboxCommand) Run(ctx context.Context) error {
	return service.RunSandbox(ctx, c.SandboxConfig, os.Stdout, slog.Default())
}

type backupCommand struct {
	DB   string `default:"tripapi.db" help:"Path of the SQLite database."`
	File string `arg:"" help:"The file to create."`
}

func (c *backupCommand) Run(ctx context.Context) error {
	err := service.Backup(ctx, c.DB, c.File)
	if err == nil {
		fmt.Printf("Copied %s to %s\n", c.DB, c.File)
	}
	return err
}

type migrateCommand struct {
	From string `required:"" placeholder:"PATH" help:"The SQLite database. Stop its server first."`
	To   string `required:"" placeholder:"URL" help:"The postgres:// URL of an empty database."`
}

func (c *migrateCommand) Run(ctx context.Context) error {
	rows, err := service.Migrate(ctx, c.From, c.To, os.Stderr)
	if err == nil {
		fmt.Printf("Moved %d rows. Serve the new database from now on: serving %s again would act on the same trips twice.\n", rows, c.From)
	}
	return err
}

// version is set by `make dist`.
var version string

type versionCommand struct{}

func (versionCommand) Run() error {
	fmt.Println(describeBuild())
	return nil
}

func describeBuild() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		version = info.Main.Version
	}
	return fmt.Sprintf("tripapi %s, built with %s for %s/%s", version, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
