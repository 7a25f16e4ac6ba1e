// Package migrate brings a database's schemas up to date.
package migrate

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Up applies what is missing of each schema. It refuses a database that a newer build has migrated.
func Up(ctx context.Context, db *sql.DB, dialect goose.Dialect, schemas []store.Schema) error {
	for _, schema := range schemas {
		if err := up(ctx, db, dialect, schema); err != nil {
			return fmt.Errorf("schema %s: %w", schema.Name, err)
		}
	}
	return nil
}

func up(ctx context.Context, db *sql.DB, dialect goose.Dialect, schema store.Schema) error {
	dir := path.Join(".", schema.Dir)
	own := path.Join(dir, strings.TrimSuffix(string(dialect), "3"))
	if _, err := fs.Stat(schema.FS, own); err == nil {
		dir = own
	}
	files, err := fs.Sub(schema.FS, dir)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db, files,
		goose.WithTableName(schema.Name+"_migrations"), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if stored > known {
		return fmt.Errorf("a newer build wrote this database (version %d; this build knows %d)", stored, known)
	}
	for _, version := range slices.Sorted(maps.Keys(schema.Before)) {
		if version <= stored {
			continue
		}
		if _, err := provider.UpTo(ctx, version-1); err != nil {
			return err
		}
		if err := schema.Before[version](ctx, db); err != nil {
			return err
		}
	}
	_, err = provider.Up(ctx)
	return err
}
