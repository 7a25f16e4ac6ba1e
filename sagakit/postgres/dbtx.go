package postgres

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// DBTX gives a unit of work the methods that code written for pgx calls, such as what sqlc generates.
// The unit's own time limit takes the place of each context.
//
//	queries := db.New(postgres.DBTX{Tx: tx})
type DBTX struct{ Tx store.Tx }

// Exec is that of pgx.Tx, as are Query and QueryRow.
func (d DBTX) Exec(_ context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	changed, err := d.Tx.Exec(sql, args...)
	return pgconn.NewCommandTag(fmt.Sprint(verbOf(sql), " ", changed)), err
}

func verbOf(sql string) string {
	for rest := sql; rest != ""; rest = rest[tokenLength(rest):] {
		if n := wordLength(rest, false); n > 0 {
			return strings.ToUpper(rest[:n])
		}
	}
	return ""
}

func (d DBTX) Query(_ context.Context, sql string, args ...any) (pgx.Rows, error) {
	all, err := store.Collect(d.Tx.Query(sql, args...), store.Value[row])
	return &pgxRows{rest: all, count: len(all), err: err}, err
}

func (d DBTX) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	rows, _ := d.Query(ctx, sql, args...) // the rows have the error too
	return firstRow{rows}
}

type firstRow struct{ rows pgx.Rows }

func (f firstRow) Scan(dest ...any) error {
	if f.rows.Next() {
		return f.rows.Scan(dest...)
	} else if err := f.rows.Err(); err != nil {
		return err
	}
	return pgx.ErrNoRows
}

// pgxRows implements pgx.Rows.
type pgxRows struct {
	row
	rest  []row
	count int
	err   error
}

func (r *pgxRows) Next() bool {
	if len(r.rest) == 0 {
		return false
	}
	r.row, r.rest = r.rest[0], r.rest[1:]
	return true
}

func (r *pgxRows) Scan(dest ...any) error {
	if scanner, ok := firstOf(dest).(pgx.RowScanner); ok && len(dest) == 1 {
		return scanner.ScanRow(r)
	}
	return r.row.Scan(dest...)
}

func (r *pgxRows) Values() ([]any, error) {
	values, into := make([]any, len(r.values)), make([]any, len(r.values))
	for i := range values {
		into[i] = &values[i]
	}
	return values, r.row.Scan(into...)
}

func (r *pgxRows) Close()     { r.rest = nil }
func (r *pgxRows) Err() error { return r.err }
func (r *pgxRows) CommandTag() pgconn.CommandTag {
	return pgconn.NewCommandTag(fmt.Sprint("SELECT ", r.count))
}
func (r *pgxRows) FieldDescriptions() []pgconn.FieldDescription { return r.fields }
func (r *pgxRows) RawValues() [][]byte                          { return r.values }
func (*pgxRows) Conn() *pgx.Conn                                { return nil }
func (*pgxRows) TypeMap() *pgtype.Map                           { return pgtype.NewMap() }
