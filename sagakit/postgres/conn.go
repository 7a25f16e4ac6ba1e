package postgres

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// The writer's statements all go by index. Plans are made once, perhaps while the tables are still empty, so the
// planner is kept from choosing scans. The timeouts free the locks of a replica that is cut off in mid-transaction,
// well before a replica that waits for them loses its lease.
const writerSettings = `SET plan_cache_mode = force_generic_plan; SET jit = off;
	SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
	SET idle_in_transaction_session_timeout = '2s'; SET lock_timeout = '4s';
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`

const (
	clockEvery     = time.Second
	reconnectAfter = 250 * time.Millisecond
)

// writerConn is the connection that writes.
type writerConn struct {
	config    *pgx.ConnConfig
	conn      *pgx.Conn
	clock     *clock
	clockSet  time.Time
	lastError error // of the latest attempt to connect
	lastTry   time.Time

	begun   bool
	held    heldWrites
	changes int
	broken  error // any error aborts a PostgreSQL transaction
}

func (c *writerConn) connect() error {
	if c.lastError != nil && time.Since(c.lastTry) < reconnectAfter {
		return c.lastError
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, c.config)
	if err == nil {
		c.conn = conn
		if _, err = conn.Exec(ctx, writerSettings); err == nil {
			err = c.setClock()
		}
	}
	if c.lastError, c.lastTry = nil, time.Now(); err != nil {
		c.close()
		c.lastError = fmt.Errorf("%w: %w", store.ErrUnavailable, err)
	}
	return c.lastError
}

func (c *writerConn) setClock() error {
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	asked := time.Now()
	now, err := store.Value[time.Time](c.conn.QueryRow(ctx, "SELECT clock_timestamp()"))
	if err == nil {
		c.clock.correct(now, time.Since(asked))
		c.clockSet = time.Now()
	}
	return err
}

func (c *writerConn) close() {
	if c.conn != nil {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = c.conn.Close(ctx) // it is closed either way
		c.conn = nil
	}
}

func (c *writerConn) Begin() error {
	if c.conn != nil && time.Since(c.clockSet) > clockEvery && c.setClock() != nil {
		c.close()
	}
	if c.conn == nil || c.conn.IsClosed() {
		return c.connect()
	}
	return nil
}

func (c *writerConn) check(err error) error {
	if err == nil {
		return nil
	}
	_, badArgument := errors.AsType[pgx.ErrPreprocessingBatch](err) // pgx closes the connection over one
	if err = classify(err); c.conn.IsClosed() && !badArgument && !errors.Is(err, store.ErrUnavailable) {
		err = fmt.Errorf("%w: %w", store.ErrUnavailable, err)
	}
	c.broken = err
	c.changes++
	return err
}

// send sends BEGIN if it is still owed, the held writes and then query, all in one round trip.
func (c *writerConn) send(query string, args []any, read func(pgx.BatchResults)) error {
	if c.broken != nil {
		c.changes++
		return c.broken
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	batch := &pgx.Batch{}
	if !c.begun {
		batch.Queue("BEGIN ISOLATION LEVEL REPEATABLE READ")
		c.begun = true
	}
	skip := batch.Len()
	expected, err := c.held.drain(ctx, c.conn, batch)
	if err != nil {
		return c.check(err)
	}
	if query != "" {
		batch.Queue(rebind(query), args...)
	}
	results := c.conn.SendBatch(ctx, batch)
	for i := 0; i < skip+len(expected) && err == nil; i++ {
		var tag pgconn.CommandTag
		tag, err = results.Exec()
		failure, _ := errors.AsType[*pgconn.PgError](err)
		if failure != nil && failure.Code == "23505" || err == nil && i >= skip && tag.RowsAffected() != expected[i-skip] {
			err = store.ErrConflict
		}
	}
	if err == nil && query != "" {
		read(results)
	}
	if closeErr := results.Close(); err == nil && c.broken == nil {
		err = closeErr
	}
	return c.check(err)
}

func (c *writerConn) Write(row, query string, args ...any) error {
	c.changes++
	c.held.add(row, query, args)
	return nil
}

func (c *writerConn) Exec(query string, args ...any) (int64, error) {
	c.changes++
	var tag pgconn.CommandTag
	var execErr error
	if err := c.send(query, args, func(results pgx.BatchResults) {
		tag, execErr = results.Exec()
		execErr = c.check(execErr)
	}); err != nil {
		return 0, err
	}
	return tag.RowsAffected(), execErr
}

func (c *writerConn) QueryRow(query string, args ...any) store.Row {
	return store.First(c.Query(query, args...))
}

func (c *writerConn) Query(query string, args ...any) iter.Seq2[store.Row, error] {
	return func(yield func(store.Row, error) bool) {
		if !strings.HasPrefix(query, "SELECT") {
			c.changes++
		}
		read := false
		err := c.send(query, args, func(results pgx.BatchResults) {
			read = true
			rows, err := results.Query()
			iterate(rows, err, c.check, yield)
		})
		if err != nil && !read {
			yield(nil, err)
		}
	}
}

func (c *writerConn) Changes() int { return c.changes }

// Current holds until the first statement is sent, which takes the snapshot.
func (c *writerConn) Current() bool { return !c.begun }

// Commit takes a round trip of its own, because the held writes' row counts must be checked first.
func (c *writerConn) Commit() error {
	if len(c.held.statements) > 0 || c.broken != nil {
		if err := c.send("", nil, nil); err != nil {
			return err
		}
	}
	return c.check(c.end("COMMIT"))
}

func (c *writerConn) Rollback() {
	c.held.reset()
	c.broken = nil
	if c.end("ROLLBACK") != nil {
		c.close()
	}
}

func (c *writerConn) end(how string) error {
	if !c.begun {
		return nil
	}
	c.begun = false
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	_, err := c.conn.Exec(ctx, how)
	return err
}
