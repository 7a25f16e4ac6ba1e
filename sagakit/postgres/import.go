package postgres

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Import copies tables from another store that has the same schemas, in one transaction. It refuses if this
// database holds anything. No engine may be running on either. copied is called after each row.
func (s *Store) Import(ctx context.Context, from store.Reader, tables []string, copied func()) error {
	err := pgx.BeginTxFunc(ctx, s.transactions.conns, pgx.TxOptions{AccessMode: pgx.ReadWrite}, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "DELETE FROM sagakit_database"); err != nil { // the name moves with the data
			return err
		}
		for _, table := range tables {
			if err := claimEmpty(ctx, tx, table); err != nil {
				return err
			}
		}
		for _, table := range tables {
			if err := importTable(ctx, tx, from, table, copied); err != nil {
				return fmt.Errorf("copy %s: %w", table, err)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, table := range tables { // so that queries are fast at once; if this fails, autovacuum does it later
		_, _ = s.transactions.conns.Exec(ctx, "VACUUM (ANALYZE) "+pgx.Identifier{table}.Sanitize())
	}
	return nil
}

func claimEmpty(ctx context.Context, tx pgx.Tx, table string) error {
	name := pgx.Identifier{table}.Sanitize()
	if _, err := tx.Exec(ctx, "LOCK TABLE "+name); err != nil {
		return err
	}
	used, err := store.Value[bool](tx.QueryRow(ctx, "SELECT EXISTS (SELECT 1 FROM "+name+")"))
	if used {
		return fmt.Errorf("the target database is not empty: its table %s has rows", table)
	}
	return err
}

func importTable(ctx context.Context, tx pgx.Tx, from store.Reader, table string, copied func()) error {
	name := pgx.Identifier{table}.Sanitize()
	var columns, counters []string
	err := tx.QueryRow(ctx, `SELECT array_agg(attname::text ORDER BY attnum), array_agg(attname::text) FILTER (WHERE attidentity <> '')
		FROM pg_attribute WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped`, name).Scan(&columns, &counters)
	if err != nil {
		return err
	}
	next, stop := iter.Pull2(from.Query(`SELECT "` + strings.Join(columns, `", "`) + `" FROM ` + name))
	defer stop()
	values, into := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		into[i] = &values[i]
	}
	_, err = tx.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		row, err, more := next()
		if !more || err != nil {
			return nil, err
		}
		copied()
		return values, row.Scan(into...)
	}))
	if err != nil {
		return err
	}
	for _, counter := range counters {
		_, setErr := tx.Exec(ctx, fmt.Sprintf("SELECT setval(pg_get_serial_sequence($1, $2), max(%s)) FROM %s",
			pgx.Identifier{counter}.Sanitize(), name), name, counter)
		err = errors.Join(err, setErr)
	}
	return err
}
