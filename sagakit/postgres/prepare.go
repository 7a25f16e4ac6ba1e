package postgres

import (
	"context"
	"fmt"
	"hash/crc32"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/tripsaga/tripsaga/sagakit/internal/migrate"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// prepare checks the database and migrates it. It holds one lock over all the schemas, because goose creates its own
// table before it takes its lock. That lock is a transaction's, since a pooler may not keep a session.
func prepare(ctx context.Context, config *pgx.ConnConfig, schemas []store.Schema) error {
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx)) // and with it the lock
	if err := inspect(ctx, conn, config); err != nil {
		return err
	}
	_, err = conn.Exec(ctx, fmt.Sprintf(`BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 0;
		SELECT pg_advisory_xact_lock(%d)`, crc32.ChecksumIEEE([]byte("sagakit"))))
	if err != nil {
		return err
	}
	db := stdlib.OpenDB(*config)
	defer db.Close()
	db.SetMaxOpenConns(1)
	return migrate.Up(ctx, db, goose.DialectPostgres, append([]store.Schema{{Name: "sagakit", FS: migrations, Dir: "migrations"}}, schemas...))
}

// inspect refuses a new database that cannot hold all text, and turns off named statements behind a pooler.
func inspect(ctx context.Context, conn *pgx.Conn, config *pgx.ConnConfig) error {
	var encoding string
	var process int64
	var isNew bool
	err := conn.QueryRow(ctx, "SELECT current_setting('server_encoding'), pg_backend_pid(), to_regclass('sagakit_records') IS NULL",
		pgx.QueryExecModeExec).Scan(&encoding, &process, &isNew)
	if err != nil {
		return err
	}
	if isNew && encoding != "UTF8" && encoding != "SQL_ASCII" {
		return fmt.Errorf("its encoding is %s, which cannot hold every name; create it with ENCODING 'UTF8'", encoding)
	}
	if behindPooler := process != int64(conn.PgConn().PID()); behindPooler { // a pooler makes up the id that it greets with
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return nil
}
