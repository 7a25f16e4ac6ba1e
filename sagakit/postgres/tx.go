package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/tripsaga/tripsaga/sagakit/internal/hooks"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	// commitTimeout is how long a commit may wait for its disk, and for a synchronous standby.
	commitTimeout = 5 * time.Second
	commit        = "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'; COMMIT"
)

// tx implements store.Tx. BEGIN travels with its first statement.
type tx struct {
	hooks.List
	pool *pool
	conn *pgx.Conn

	begun    bool
	limit    time.Duration
	deadline time.Time
	told     time.Duration // the statement_timeout that the server has
	broken   error         // any error aborts a PostgreSQL transaction
}

func (t *tx) SetTimeout(limit time.Duration) { t.limit, t.deadline = limit, time.Now().Add(limit) }

// send makes one round trip with whatever add queues.
func (t *tx) send(add func(*pgx.Batch)) error {
	if t.broken != nil {
		return t.broken
	}
	batch := &pgx.Batch{}
	if !t.begun {
		t.begin(batch)
	}
	if left := max(time.Until(t.deadline), time.Millisecond); (t.told - left).Abs() > t.limit/4 {
		t.told = left
		batch.Queue("SELECT set_config('statement_timeout', $1, true), set_config('idle_in_transaction_session_timeout', $2, true)",
			strconv.FormatInt(left.Milliseconds(), 10), strconv.FormatInt((left+answerGrace).Milliseconds(), 10))
	}
	add(batch)
	ctx, cancel := context.WithTimeout(t.pool.life, t.told+answerGrace)
	defer cancel()
	t.broken = classify(t.conn.SendBatch(ctx, batch).Close(), t.conn)
	return t.broken
}

// begin takes no snapshot, so the application's first statement may still set the isolation level.
// The second limit frees the locks of a replica that is cut off in mid-transaction.
func (t *tx) begin(batch *pgx.Batch) {
	t.begun, t.told = true, t.limit
	batch.Queue(t.pool.begin)
	batch.Queue(setLocal("statement_timeout", t.limit))
	batch.Queue(setLocal("idle_in_transaction_session_timeout", t.limit+answerGrace/2))
	for _, setting := range t.pool.settings {
		batch.Queue(setting)
	}
}

func (t *tx) Exec(query string, args ...any) (changed int64, err error) {
	if query, err = numbered(query, positional(args)); err != nil {
		return 0, err
	}
	err = t.send(func(batch *pgx.Batch) {
		batch.Queue(query, args...).Exec(func(tag pgconn.CommandTag) error {
			changed = tag.RowsAffected()
			return nil
		})
	})
	return changed, err
}

func (t *tx) Write(_, query string, args ...any) error {
	changed, err := t.Exec(query, args...)
	if isDuplicate(err) || err == nil && changed != 1 {
		return store.ErrConflict
	}
	return err
}

func (t *tx) WriteAll(writes ...store.Write) error {
	var missed store.MissedError
	err := t.send(func(batch *pgx.Batch) {
		for _, b := range bundle(writes) {
			batch.Queue(b.statement.Many, b.arrays(writes)...).Query(func(returned pgx.Rows) error {
				more, err := b.missed(writes, returned)
				missed = append(missed, more...)
				return err
			})
		}
	})
	switch {
	case missed != nil && !errors.Is(err, store.ErrUnavailable): // a later error may follow from the miss
		return missed
	case isDuplicate(err):
		return fmt.Errorf("%w: %w", store.ErrConflict, err)
	}
	return err
}

func (t *tx) QueryRow(query string, args ...any) store.Row {
	return store.First(t.Query(query, args...))
}

func (t *tx) Query(query string, args ...any) iter.Seq2[store.Row, error] {
	return func(yield func(store.Row, error) bool) {
		var rows rows
		query, err := numbered(query, positional(args))
		if err == nil {
			err = t.send(func(batch *pgx.Batch) { batch.Queue(query, args...).Query(rows.read) })
			rows.useTypesOf(t.conn)
		}
		rows.each(err, yield)
	}
}

// end commits, unless the function or a statement has failed. An outage or a conflict outweighs what the function made of it.
func (t *tx) end(err error) error {
	if errors.Is(t.broken, store.ErrUnavailable) || errors.Is(t.broken, store.ErrConflict) && !errors.Is(err, store.ErrConflict) {
		err = t.broken
	}
	if err = cmp.Or(err, t.broken); !t.begun {
		return err
	}
	if err == nil {
		if err = t.commit(); err == nil {
			return nil
		}
		t.broken = err
	}
	if _, failure := t.finish("ROLLBACK", answerGrace); failure != nil {
		t.pool.discard(t.conn)
	}
	return err
}

func (t *tx) commit() error {
	delete(t.conn.PgConn().CustomData(), unconfirmed)
	results, err := t.finish(commit, commitTimeout)
	switch committed := len(results) > 1 && results[1].Err == nil; {
	case t.conn.PgConn().CustomData()[unconfirmed] != nil, pgconn.Timeout(err) && !committed:
		return fmt.Errorf("%w: a commit was not confirmed in time; the database, or its synchronous standby, does not answer", store.ErrUnavailable)
	case !committed:
		return classify(err, t.conn)
	case err != nil: // only the reset has failed
		t.pool.discard(t.conn)
	}
	return nil
}

func (t *tx) finish(how string, limit time.Duration) ([]*pgconn.Result, error) {
	ctx, cancel := context.WithTimeout(t.pool.life, limit)
	defer cancel()
	return t.conn.PgConn().Exec(ctx, how+t.pool.reset).ReadAll()
}

const unconfirmed = "sagakit.unconfirmed"

// noteUnconfirmedCommit hears PostgreSQL give up its wait for a standby, after which it reports the commit as a success.
func noteUnconfirmedCommit(conn *pgconn.PgConn, notice *pgconn.Notice) {
	if notice.Routine == "SyncRepWaitForLSN" {
		conn.CustomData()[unconfirmed] = true
	}
}
