package postgres

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	// answerGrace is how long after the server should have given up on a statement its silence means a dead connection.
	answerGrace    = 2 * time.Second
	acquireTimeout = 30 * time.Second
)

// rules is how a pool's transactions begin and end. Every setting is local to the transaction.
type rules struct {
	begin            string
	settings         []string
	reset            string // follows COMMIT and ROLLBACK
	limit, viewLimit time.Duration
	// Only an outage makes the engine's own reads slow.
	slowViewIsOutage bool
}

// applicationRules force nothing on a statement but its time. Whatever it leaves in the session is gone before the next.
var applicationRules = rules{
	begin: "BEGIN ISOLATION LEVEL REPEATABLE READ",
	reset: "; SET SESSION AUTHORIZATION DEFAULT; RESET ALL; CLOSE ALL; UNLISTEN *; SELECT pg_advisory_unlock_all(); DISCARD TEMP; DISCARD SEQUENCES",
	limit: 5 * time.Second, viewLimit: 15 * time.Second,
}

// engineRules are for statements that all go by index. Their plans are made once, perhaps while the tables are still
// empty, so the planner is kept from choosing scans. Many units share such a transaction, so it does not wait for a lock.
var engineRules = rules{
	begin: "BEGIN ISOLATION LEVEL READ COMMITTED",
	settings: []string{`SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('jit', 'off', true),
		set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true), set_config('enable_hashjoin', 'off', true),
		set_config('enable_mergejoin', 'off', true), set_config('lock_timeout', '100ms', true)`},
	limit: 3 * time.Second, viewLimit: 3 * time.Second, slowViewIsOutage: true,
}

// pool is some connections, and the rules for them. It implements store.Store.
type pool struct {
	rules
	life  context.Context
	conns *pgxpool.Pool
}

func (s *Store) newPool(r rules, size int32, mode pgx.QueryExecMode) *pool {
	config := s.config.Copy()
	config.MaxConns, config.MinConns, config.ConnConfig.DefaultQueryExecMode = size, min(config.MinConns, size), mode
	conns, err := pgxpool.NewWithConfig(s.life, config)
	if err != nil {
		panic(err) // only for a size below one
	}
	p := &pool{r, s.life, conns}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pools = append(s.pools, p)
	return p
}

func (p *pool) acquire(ctx context.Context) (*pgxpool.Conn, error) {
	patience, cancel := context.WithTimeout(ctx, acquireTimeout)
	defer cancel()
	conn, err := p.conns.Acquire(patience)
	if err != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: %w", store.ErrUnavailable, err)
	}
	return conn, err
}

// release drops every connection after a sign of an outage: the others lead to the same place.
func (p *pool) release(conn *pgxpool.Conn, err error) {
	if !errors.Is(err, store.ErrUnavailable) {
		conn.Release()
		return
	}
	p.conns.Reset()
	p.discard(conn.Hijack()) // the pool would keep its place until it had said goodbye
}

func (p *pool) discard(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(p.life, answerGrace)
	defer cancel()
	_ = conn.Close(ctx) // it is closed either way
}

func (p *pool) Update(ctx context.Context, fn func(store.Tx) error) error {
	conn, err := p.acquire(ctx)
	if err != nil {
		return err
	}
	t := &tx{pool: p, conn: conn.Conn()}
	t.SetTimeout(p.limit)
	err = t.end(fault.Guard(func() error { return fn(t) }))
	p.release(conn, t.broken)
	t.Run(err)
	return err
}

func (p *pool) View(ctx context.Context, fn func(store.Reader) error) error {
	return fn(view{ctx, p})
}

// Close leaves it to the store.
func (*pool) Close() error { return nil }

// view runs each query in a read-only transaction of its own, in one round trip.
type view struct {
	ctx  context.Context
	pool *pool
}

func (v view) QueryRow(query string, args ...any) store.Row {
	return store.First(v.Query(query, args...))
}

func (v view) Query(query string, args ...any) iter.Seq2[store.Row, error] {
	return func(yield func(store.Row, error) bool) {
		rows, err := v.read(query, args)
		if errors.Is(err, store.ErrTimeout) && v.pool.slowViewIsOutage {
			err = fmt.Errorf("%w: %w", store.ErrUnavailable, err)
		}
		rows.each(err, yield)
	}
}

func (v view) read(query string, args []any) (rows rows, err error) {
	if query, err = numbered(query, positional(args)); err != nil {
		return rows, err
	}
	conn, err := v.pool.acquire(v.ctx)
	if err != nil {
		return rows, err
	}
	defer func() { v.pool.release(conn, err) }()
	batch := &pgx.Batch{}
	batch.Queue("BEGIN READ ONLY")
	batch.Queue(setLocal("statement_timeout", v.pool.viewLimit))
	for _, setting := range v.pool.settings {
		batch.Queue(setting)
	}
	batch.Queue(query, args...).Query(rows.read)
	batch.Queue("ROLLBACK")
	ctx, cancel := context.WithTimeout(v.ctx, v.pool.viewLimit+answerGrace)
	defer cancel()
	if err = conn.SendBatch(ctx, batch).Close(); err != nil && v.ctx.Err() != nil {
		return rows, v.ctx.Err()
	}
	if hasCode(err, readOnly) {
		return rows, err // a view that tries to write, and no sign of a standby
	}
	return rows, classify(err, conn.Conn())
}

func setLocal(setting string, d time.Duration) string {
	return fmt.Sprintf("SET LOCAL %s = %d", setting, max(d.Milliseconds(), 1))
}
