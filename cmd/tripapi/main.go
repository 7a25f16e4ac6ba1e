// Command tripapi books trips: flights, hotels, cars and extras, all of it or none of it.
package main

import (
	"context"
	"log/slog"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/tripsaga/tripsaga/internal/cli"
)

const envPrefix = "TRIPAPI"

type commands struct {
	ShowVersion kong.VersionFlag `name:"version" env:"-" help:"Print the version."`

	Serve   serveCommand   `cmd:"" default:"withargs" help:"Serve trips. This is the default."`
	Demo    demoCommand    `cmd:"" help:"Serve on a throwaway database, with a steady mix of good and bad trips."`
	Sandbox sandboxCommand `cmd:"" help:"Serve the sandbox suppliers over HTTP."`
	Backup  backupCommand  `cmd:"" help:"Copy the SQLite database to a new file, also while it is being served."`
	Migrate migrateCommand `cmd:"" help:"Move everything from SQLite to an empty PostgreSQL database."`
	Version versionCommand `cmd:"" help:"Print the version."`

	Status    cli.Status    `cmd:"" group:"With a running server:" help:"Show counts, suppliers and the trips that need attention."`
	Trips     cli.Trips     `cmd:"" group:"With a running server:" help:"Book, find, change and repair trips."`
	Ledger    cli.Ledger    `cmd:"" group:"With a running server:" help:"List charges, refunds, fees and losses."`
	Audit     cli.Audit     `cmd:"" group:"With a running server:" help:"List what operators have done."`
	Messages  cli.Messages  `cmd:"" group:"With a running server:" help:"See and repair failed messages."`
	Suppliers cli.Suppliers `cmd:"" group:"With a running server:" help:"Check, pause and resume suppliers."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	command := kong.Parse(&commands{}, kong.Name("tripapi"), kong.DefaultEnvars(envPrefix), kong.BindFor(ctx), kong.Vars{"version": describeBuild()},
		kong.Description("Books flights, hotels, cars and extras as one trip: all of it, or none of it."))
	reportUnknownVariables(command.Model)
	command.FatalIfErrorf(command.Run())
}

// reportUnknownVariables only warns, because Kubernetes sets TRIPAPI_ variables of its own for a service of this name.
func reportUnknownVariables(model *kong.Application) {
	var known []string
	for _, command := range model.Leaves(false) {
		for _, flag := range command.Flags {
			known = append(known, flag.Envs...)
		}
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, envPrefix+"_") && !slices.Contains(known, name) {
			slog.Warn("this variable is not a setting and is ignored; is it misspelt?", "variable", name)
		}
	}
}
