package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/tripsaga/tripsaga/internal/callbacks"
	"github.com/tripsaga/tripsaga/internal/format1"
	"github.com/tripsaga/tripsaga/internal/people"
	"github.com/tripsaga/tripsaga/internal/sandbox"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/sagakit/postgres"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

var schemas = []store.Schema{tripsSchema(), callbacks.Schema, people.Schema, sandbox.Schema, schema}

func tripsSchema() store.Schema {
	trips := tripstore.Schema
	trips.Before = maps.Clone(trips.Before)
	trips.Before[format1.Before] = format1.Convert
	return trips
}

func isPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

// OpenDatabase opens and migrates a SQLite path or a postgres:// URL.
func OpenDatabase(ctx context.Context, location string) (store.Store, error) {
	if isPostgres(location) {
		return postgres.Open(ctx, location, schemas...)
	}
	if err := checkOurs(ctx, location, "trips"); err != nil {
		return nil, err
	}
	return sqlite.Open(ctx, location, schemas...)
}

// checkOurs refuses, without touching it, a file that some other program's tables are in. Ours has the table mark.
func checkOurs(ctx context.Context, path, mark string) error {
	if strings.Contains(path, "://") {
		return errors.New("the database must be a SQLite path or a postgres:// URL")
	}
	tables, err := sqlite.Tables(ctx, path)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("open database %s: %w", path, err)
	}
	other := slices.IndexFunc(tables, func(table string) bool { return !strings.HasPrefix(table, "sagakit_") })
	if ours := slices.Contains(tables, mark) && slices.Contains(tables, "sagakit_records"); other >= 0 && !ours {
		return fmt.Errorf("%s is not a tripapi database: it holds another program's table %q", path, tables[other])
	}
	return nil
}

// Backup copies a SQLite database, which may be in use, to a new file, and marks that as a backup.
func Backup(ctx context.Context, location, file string) error {
	if isPostgres(location) {
		return errors.New("backup copies SQLite databases; for PostgreSQL use pg_dump, and serve what you restore with --restored")
	}
	if err := checkOurs(ctx, location, "trips"); err != nil {
		return err
	}
	return sqlite.Backup(ctx, location, file, createMark, setMark)
}

// Migrate copies everything from a SQLite database that no server is using into an empty PostgreSQL one.
func Migrate(ctx context.Context, from, to string, progress io.Writer) (rows int64, err error) {
	if isPostgres(from) || !isPostgres(to) {
		return 0, errors.New("--from must be a SQLite path, and --to a postgres:// URL")
	}
	if _, err := os.Stat(from); err != nil {
		return 0, err
	}
	source, err := OpenDatabase(ctx, from)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	tables, err := sqlite.Tables(ctx, from)
	if err != nil {
		return 0, err
	}
	tables = slices.DeleteFunc(tables, func(table string) bool {
		return !slices.ContainsFunc(append(schemas, store.Schema{Name: "sagakit"}), func(s store.Schema) bool { return strings.HasPrefix(table, s.Name) })
	})
	target, err := postgres.Open(ctx, to, schemas...)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	err = source.View(ctx, func(db store.Reader) error {
		for _, table := range tables {
			count, err := store.Value[int64](db.QueryRow(`SELECT count(*) FROM "` + table + `"`))
			if err != nil {
				return err
			}
			rows += count
		}
		bar := progressbar.NewOptions64(rows, progressbar.OptionSetWriter(progress), progressbar.OptionSetDescription("copying rows"),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(200*time.Millisecond))
		defer fmt.Fprintln(progress)
		return target.Import(ctx, db, tables, func() { _ = bar.Add(1) }) // a bar that cannot be drawn stops nothing
	})
	return rows, err
}
