// Package store is the contract between the sagakit engine and a database.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"iter"
	"math/bits"
	"strings"
	"time"
)

var (
	// ErrConflict means that a Write found its row changed, gone or already there.
	ErrConflict = errors.New("another writer got there first")
	// ErrUnavailable means that the database cannot be used right now; the work itself is not at fault.
	ErrUnavailable = errors.New("the store is unavailable")
)

// Store runs units of work.
type Store interface {
	// Update runs fn in a transaction and returns once that is on disk. A process runs its units one at a time,
	// and each sees all that any process had committed when Update was called. Units of two processes conflict only
	// if they write the same row, so a check that merely reads does not keep another process out.
	// fn may run more than once, must do no outside I/O and must not call Update.
	Update(ctx context.Context, fn func(Tx) error) error
	// View runs fn on what has been committed.
	View(ctx context.Context, fn func(Reader) error) error
	Close() error
}

// Shared is a store that several processes use at once.
type Shared interface {
	Store
	// Now is the database's time, so that every process keeps the same clock.
	Now() time.Time
}

// Row is one result of a query.
type Row interface {
	Scan(dest ...any) error
}

// Reader runs queries. Placeholders are written as ? on every store.
type Reader interface {
	// QueryRow returns the first row. With none, Scan returns sql.ErrNoRows.
	QueryRow(query string, args ...any) Row
	// Query yields each row, or one error.
	Query(query string, args ...any) iter.Seq2[Row, error]
}

// Tx is one unit of work. Several may share a database transaction.
type Tx interface {
	Reader
	// Exec runs a statement now and returns how many rows it changed.
	Exec(query string, args ...any) (int64, error)
	// Write runs a plain INSERT, UPDATE or DELETE that must change exactly one row; otherwise the unit fails
	// with ErrConflict. The store may hold it back to send it with others, so the error may come from Update
	// instead. Writes that give the same name for their row keep their order.
	Write(row, query string, args ...any) error
	// AfterCommit calls fn once the unit is on disk, in commit order. fn must not block.
	AfterCommit(fn func())
	// AfterRollback calls fn if what the unit has written is undone, before any unit runs again.
	AfterRollback(fn func())
}

// Schema is a set of goose migrations whose versions are tracked apart from other sets.
type Schema struct {
	// Name is a lower-case SQL identifier. Applied versions are kept in the table <Name>_migrations.
	Name string
	// FS holds files such as 001_orders.sql in Dir or, where stores differ, in Dir/sqlite and Dir/postgres.
	FS  fs.FS
	Dir string
	// Before holds conversions that SQL cannot express. Each runs before the file of its version, while no other
	// process migrates. One that is cut short runs again at the next start. Placeholders are $1, $2 and so on.
	Before map[int64]func(context.Context, *sql.DB) error
}

// List returns "(?, ?, …)" and its arguments, for a condition with IN. It repeats the last value until their number
// is a power of two, so that a store prepares few statements. There must be at least one value.
func List[T any](values []T) (placeholders string, args []any) {
	args = make([]any, 1<<bits.Len(uint(len(values)-1)))
	for i := range args {
		args[i] = values[min(i, len(values)-1)]
	}
	return "(?" + strings.Repeat(", ?", len(args)-1) + ")", args
}

// Collect scans every row of a query.
func Collect[T any](rows iter.Seq2[Row, error], scan func(Row) (T, error)) ([]T, error) {
	var all []T
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		item, err := scan(row)
		if err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, nil
}

// Value scans a row of one column.
func Value[T any](row Row) (T, error) {
	var value T
	err := row.Scan(&value)
	return value, err
}

// First is the first row of a query, which runs when the row is scanned.
type First iter.Seq2[Row, error]

// Scan returns sql.ErrNoRows if the query has no row.
func (f First) Scan(dest ...any) error {
	for row, err := range f {
		if err != nil {
			return err
		}
		return row.Scan(dest...)
	}
	return sql.ErrNoRows
}
