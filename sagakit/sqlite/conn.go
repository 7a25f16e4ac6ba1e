//go:build cgo

package sqlite

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"iter"
	"strings"

	"github.com/mattn/go-sqlite3"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// maxPrepared bounds the statement cache against programs that build their SQL from data.
const maxPrepared = 512

// writerConn is the connection that writes. It never passes a cancellable context on: an interrupt would
// roll back the transaction that other units share.
type writerConn struct {
	reader
	conn    *sql.Conn
	queries map[string]*sql.Stmt
	// Statements without results go straight to the driver: database/sql would double their cost in Go.
	statements map[string]*sqlite3.SQLiteStmt
	args       []driver.NamedValue
	changes    int
	broken     error // SQLite may have ended the transaction by itself, so nothing more may run in it

	checkpointer *checkpointer
}

func newWriterConn(ctx context.Context, writes, reads *sql.DB) (*writerConn, error) {
	conn, err := writes.Conn(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := conn.ExecContext(ctx, writerPragmas); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	c := &writerConn{conn: conn, queries: map[string]*sql.Stmt{}, statements: map[string]*sqlite3.SQLiteStmt{}}
	c.reader, c.checkpointer = reader{c.query}, newCheckpointer(reads)
	return c, nil
}

func (c *writerConn) query(query string, args []any) (rows *sql.Rows, err error) {
	if c.broken != nil {
		return nil, c.broken
	}
	stmt := c.queries[query]
	if stmt == nil {
		if stmt, err = c.conn.PrepareContext(context.Background(), query); err != nil {
			return nil, err
		}
		c.queries[query] = stmt
	}
	if !strings.HasPrefix(query, "SELECT") {
		c.changes++
	}
	rows, err = stmt.Query(args...)
	return rows, c.check(err)
}

func (c *writerConn) Exec(query string, args ...any) (changed int64, err error) {
	if c.broken != nil {
		return 0, c.broken
	}
	c.changes++
	err = c.conn.Raw(func(conn any) error {
		stmt, err := c.statement(conn.(*sqlite3.SQLiteConn), query, args)
		if err != nil {
			return err
		}
		result, err := stmt.ExecContext(context.Background(), c.args)
		if err == nil {
			changed, err = result.RowsAffected()
		}
		return err
	})
	return changed, c.check(err)
}

// statement prepares query if need be, and leaves its arguments in c.args.
func (c *writerConn) statement(conn *sqlite3.SQLiteConn, query string, args []any) (stmt *sqlite3.SQLiteStmt, err error) {
	c.args = c.args[:0]
	for i, arg := range args {
		switch arg.(type) {
		case string, int64:
		default:
			if arg, err = driver.DefaultParameterConverter.ConvertValue(arg); err != nil {
				return nil, err
			}
		}
		c.args = append(c.args, driver.NamedValue{Ordinal: i + 1, Value: arg})
	}
	if stmt = c.statements[query]; stmt != nil {
		return stmt, nil
	}
	prepared, err := conn.Prepare(query)
	if err != nil {
		return nil, err
	}
	if wanted := prepared.NumInput(); wanted != len(args) {
		return nil, errors.Join(fmt.Errorf("the statement takes %d arguments, and got %d", wanted, len(args)), prepared.Close())
	}
	c.statements[query] = prepared.(*sqlite3.SQLiteStmt)
	return c.statements[query], nil
}

func (c *writerConn) Write(_, query string, args ...any) error {
	changed, err := c.Exec(query, args...)
	if failure, ok := errors.AsType[sqlite3.Error](err); ok &&
		(failure.ExtendedCode == sqlite3.ErrConstraintUnique || failure.ExtendedCode == sqlite3.ErrConstraintPrimaryKey) {
		return store.ErrConflict
	}
	if err != nil || changed == 1 {
		return err
	}
	if changed == 0 {
		c.changes--
	}
	return store.ErrConflict
}

func (c *writerConn) Changes() int { return c.changes }

// Current always holds, because a transaction has the file's only write lock.
func (c *writerConn) Current() bool { return true }

func (c *writerConn) Begin() error {
	if len(c.queries)+len(c.statements) > maxPrepared {
		if err := c.closePrepared(); err != nil {
			return err
		}
	}
	_, err := c.Exec("BEGIN IMMEDIATE")
	return err
}

func (c *writerConn) Commit() error {
	_, err := c.Exec("COMMIT")
	c.checkpointer.committed(c.changes)
	return err
}

func (c *writerConn) Rollback() {
	c.broken = nil
	_, _ = c.Exec("ROLLBACK") // fails only when no transaction is open
	c.broken = nil
}

func (c *writerConn) check(err error) error {
	if err = classify(err); errors.Is(err, store.ErrUnavailable) {
		c.broken = err
	}
	return err
}

func (c *writerConn) closePrepared() error {
	var errs []error
	for _, stmt := range c.queries {
		errs = append(errs, stmt.Close())
	}
	for _, stmt := range c.statements {
		errs = append(errs, stmt.Close())
	}
	clear(c.queries)
	clear(c.statements)
	return errors.Join(errs...)
}

func (c *writerConn) close() error {
	c.checkpointer.close()
	err := errors.Join(c.closePrepared(), c.conn.Close())
	if errors.Is(err, sql.ErrConnDone) {
		return nil
	}
	return err
}

// IsLocked reports whether err is due to another program holding the file's write lock.
func IsLocked(err error) bool {
	failure, ok := errors.AsType[sqlite3.Error](err)
	return ok && failure.Code == sqlite3.ErrBusy
}

// classify marks the errors that no statement is to blame for.
func classify(err error) error {
	failure, ok := errors.AsType[sqlite3.Error](err)
	if !ok {
		return err
	}
	switch failure.Code {
	case sqlite3.ErrBusy, sqlite3.ErrFull, sqlite3.ErrIoErr, sqlite3.ErrNomem, sqlite3.ErrReadonly,
		sqlite3.ErrCantOpen, sqlite3.ErrProtocol:
		return fmt.Errorf("%w: %w", store.ErrUnavailable, err)
	}
	return err
}

// reader implements store.Reader on whatever runs a query.
type reader struct {
	run func(query string, args []any) (*sql.Rows, error)
}

func (r reader) QueryRow(query string, args ...any) store.Row {
	return store.First(r.Query(query, args...))
}

func (r reader) Query(query string, args ...any) iter.Seq2[store.Row, error] {
	return func(yield func(store.Row, error) bool) {
		rows, err := r.run(query, args)
		if err != nil {
			yield(nil, classify(err))
			return
		}
		defer rows.Close()
		for rows.Next() {
			if !yield(rows, nil) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(nil, classify(err))
		}
	}
}
