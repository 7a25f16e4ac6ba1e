package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// FromPool returns a store whose transactions and views run on the application's pool, with its settings and hooks.
// The engine opens up to seven more connections like them, so that no load of the application's delays a lease.
// Nothing is migrated: see [Migrate]. Closing the store leaves the pool open.
func FromPool(ctx context.Context, conns *pgxpool.Pool) (*Store, error) {
	config := conns.Config()
	guard(config)
	if err := checkMigrated(ctx, conns); err != nil {
		return nil, err
	}
	s := newStore(ctx, config)
	theirs := applicationRules
	theirs.reset = "" // it would undo what the pool's AfterConnect has set
	s.transactions = &pool{theirs, s.life, conns}
	s.views = s.transactions
	return s.started(ctx)
}

// Migrate brings the engine's tables, and any other schemas, up to date. Several processes may call it at once.
func Migrate(ctx context.Context, conns *pgxpool.Pool, schemas ...store.Schema) error {
	return prepare(ctx, conns.Config().ConnConfig, schemas)
}

// Migrations returns the engine's migrations, for a tool of your own to run in order. Each is plain SQL after
// a line for goose.
func Migrations() fs.FS {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		panic(err) // they are embedded
	}
	return files
}

// checkMigrated asks for what the latest migration adds, since a tool of the application's may have run it.
func checkMigrated(ctx context.Context, conns *pgxpool.Pool) error {
	_, err := conns.Exec(ctx, "SELECT stage FROM sagakit_records, sagakit_subscribers LIMIT 0")
	if hasCode(err, undefinedTable, undefinedColumn) {
		return errors.New("the database lacks sagakit's tables, or has an earlier version of them: run postgres.Migrate or postgres.Migrations")
	} else if err != nil {
		return fmt.Errorf("open the database: %w", err)
	}
	return nil
}

func newStore(ctx context.Context, config *pgxpool.Config) *Store {
	s := &Store{config: config, clock: clock{start: time.Now()}}
	s.life, s.close = context.WithCancel(context.WithoutCancel(ctx))
	return s
}

// PublishTx is [sagakit.PublishTx] for pgx.
func PublishTx(ctx context.Context, tx pgx.Tx, flow string, events ...sagakit.Message) error {
	return sagakit.PublishWith(func(statement string, args ...any) error {
		_, err := tx.Exec(ctx, statement, args...)
		return err
	}, flow, events...)
}
