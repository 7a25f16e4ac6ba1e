//go:build cgo

package sqlite

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"

	"github.com/mattn/go-sqlite3"
)

// maxPrepared bounds the statement cache against programs that build their SQL from data.
const maxPrepared = 512

// writerConn is the connection that writes, with its prepared statements.
type writerConn struct {
	conn    *sql.Conn
	queries map[string]*sql.Stmt
	// Statements without results go straight to the driver: database/sql would double their cost in Go.
	statements map[string]*sqlite3.SQLiteStmt
	args       []driver.NamedValue
	executed   int // since the transaction began

	checkpointer *checkpointer
}

func newWriterConn(ctx context.Context, writes *sql.DB, path string) (*writerConn, error) {
	conn, err := writes.Conn(ctx)
	if err != nil {
		return nil, err
	}
	var checkpoints *checkpointer
	if _, err = conn.ExecContext(ctx, writerPragmas); err == nil {
		checkpoints, err = newCheckpointer(path)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return &writerConn{
		conn: conn, queries: map[string]*sql.Stmt{}, statements: map[string]*sqlite3.SQLiteStmt{}, checkpointer: checkpoints,
	}, nil
}

// query lends out the statement until release, so that the same query inside its own loop gets another.
func (c *writerConn) query(ctx context.Context, query string, args []any) (rows *sql.Rows, release func(), err error) {
	stmt := c.queries[query]
	if delete(c.queries, query); stmt == nil {
		if stmt, err = c.conn.PrepareContext(ctx, query); err != nil {
			return nil, func() {}, err
		}
	}
	rows, err = stmt.QueryContext(ctx, args...)
	return rows, func() {
		if spare := c.queries[query]; spare != nil {
			_ = spare.Close() // nothing depends on it
		}
		c.queries[query] = stmt
	}, err
}

func (c *writerConn) exec(ctx context.Context, query string, args ...any) (changed int64, err error) {
	c.executed++
	err = c.conn.Raw(func(conn any) error {
		stmt, err := c.statement(conn.(*sqlite3.SQLiteConn), query, args)
		if err != nil {
			return err
		}
		result, err := stmt.ExecContext(ctx, c.args)
		if err == nil {
			changed, err = result.RowsAffected()
		}
		return err
	})
	return changed, classify(err)
}

func (c *writerConn) run(statement string) error {
	_, err := c.exec(context.Background(), statement)
	return err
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

func (c *writerConn) begin() error {
	if len(c.queries)+len(c.statements) > maxPrepared {
		if err := c.closePrepared(); err != nil {
			return err
		}
	}
	err := c.run("BEGIN IMMEDIATE")
	c.executed = 0
	return err
}

func (c *writerConn) commit() error {
	defer c.checkpointer.committed(c.executed)
	return c.run("COMMIT")
}

// inTransaction is false once SQLite has rolled back by itself, as it may after an interrupt or a full disk.
func (c *writerConn) inTransaction() (open bool) {
	return c.conn.Raw(func(conn any) error {
		open = !conn.(*sqlite3.SQLiteConn).AutoCommit()
		return nil
	}) == nil && open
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
	err := errors.Join(c.checkpointer.close(), c.closePrepared(), c.conn.Close())
	if errors.Is(err, sql.ErrConnDone) {
		return nil
	}
	return err
}
