// Package store is the contract between the sagakit engine and a database.
package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"iter"
	"time"
)

var (
	// ErrConflict means that a write found its row changed, gone or already there.
	ErrConflict = errors.New("another writer got there first")
	// ErrUnavailable means that the database cannot be used right now; the work itself is not at fault.
	ErrUnavailable = errors.New("the store is unavailable")
	// ErrTimeout means that the database is well, and this transaction ran, or waited for a lock, for too long.
	ErrTimeout = errors.New("the transaction took too long")
)

// Store runs transactions.
type Store interface {
	// Update runs fn once, in a transaction, and returns when that is on disk. It sees all that had been committed when
	// it was called. On a Shared store transactions run side by side, and conflict only if they write the same row;
	// on any other they run one at a time. Once fn has begun, the end of ctx does not undo it.
	// fn must do no outside I/O and must not call Update.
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
	// Connections is how many transactions Update runs at once.
	Connections() int
	// Reserve returns the same database on n connections that nothing else uses, until this store is closed.
	// They are for the engine's own statements: each goes by an index, sees the latest commits, and soon gives up on a lock.
	Reserve(n int) Store
}

// Row is one result of a query.
type Row interface {
	Scan(dest ...any) error
}

// Reader runs queries. Placeholders may be written as ? on every store. PostgreSQL gets a statement that uses $1,
// or has no arguments, exactly as it is written.
type Reader interface {
	// QueryRow returns the first row. With none, Scan returns sql.ErrNoRows.
	QueryRow(query string, args ...any) Row
	// Query yields each row, or one error.
	Query(query string, args ...any) iter.Seq2[Row, error]
}

// Tx is a transaction.
type Tx interface {
	Reader
	// Exec runs a statement and returns how many rows it changed.
	Exec(query string, args ...any) (int64, error)
	// Write runs an INSERT, UPDATE or DELETE of the row with that name. It must change exactly one;
	// otherwise the error is ErrConflict.
	Write(row, query string, args ...any) error
	// WriteAll is Write for statements that can travel together. They may be held back, so their error may come from Update.
	WriteAll(writes ...Write) error
	// SetTimeout bounds the transaction from now on. A statement that runs past that fails with ErrTimeout.
	SetTimeout(limit time.Duration)
	// AfterCommit calls fn once the transaction is on disk. fn must not block.
	AfterCommit(fn func())
	// AfterRollback calls fn if the transaction is undone, or nobody knows whether it committed.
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
