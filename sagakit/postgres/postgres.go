// Package postgres is the store for several replicas of one service.
package postgres

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"github.com/tripsaga/tripsaga/sagakit/internal/group"
	"github.com/tripsaga/tripsaga/sagakit/internal/migrate"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	// writeTimeout bounds each round trip of the writer, so that a cut connection is noticed and replaced.
	writeTimeout   = 5 * time.Second
	readTimeout    = 15 * time.Second
	connectTimeout = 3 * time.Second
)

// Store is a PostgreSQL database. Any number of processes may open the same one.
type Store struct {
	pool   *pgxpool.Pool
	conn   *writerConn
	writer *group.Writer
	clock  clock
}

// clock follows the database's time by this machine's monotonic clock.
type clock struct {
	start  time.Time
	offset atomic.Int64 // the database's Unix nanoseconds at start
}

// correct takes in a reading that is up to age old. It moves the clock no further than the reading proves,
// so a late answer does not set it back.
func (c *clock) correct(reading time.Time, age time.Duration) {
	earliest := reading.UnixNano() - int64(time.Since(c.start))
	c.offset.Store(min(max(c.offset.Load(), earliest), earliest+int64(age)))
}

// Open connects to a postgres:// URL, and migrates the engine's tables and the given schemas.
// Its errors never show the password.
func Open(ctx context.Context, url string, schemas ...store.Schema) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errors.New("the PostgreSQL URL cannot be read; expected postgres://user:password@host:port/database")
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	defaults := map[string]string{"application_name": "sagakit", "client_encoding": "UTF8"}
	maps.Copy(defaults, config.ConnConfig.RuntimeParams)
	config.ConnConfig.RuntimeParams = defaults
	schemas = append([]store.Schema{{Name: "sagakit", FS: migrations, Dir: "migrations"}}, schemas...)
	if err := migrateAlone(ctx, config.ConnConfig, schemas); err != nil {
		return nil, fmt.Errorf("open database %s: %w", config.ConnConfig.Database, err)
	}

	s := &Store{clock: clock{start: time.Now()}}
	s.conn = &writerConn{config: config.ConnConfig.Copy(), clock: &s.clock}
	if err := s.conn.connect(); err != nil {
		return nil, err
	}
	// A query's best index depends on its values, such as how rare a status is.
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, "SET plan_cache_mode = force_custom_plan; SET jit = off; SET default_transaction_read_only = on")
		return err
	}
	if s.pool, err = pgxpool.NewWithConfig(context.WithoutCancel(ctx), config); err != nil {
		s.conn.close()
		return nil, err
	}
	s.writer = group.NewWriter(s.conn)
	return s, nil
}

// migrateAlone holds one lock over all the schemas, because goose creates its own table before it takes its lock.
func migrateAlone(ctx context.Context, config *pgx.ConnConfig, schemas []store.Schema) error {
	db := stdlib.OpenDB(*config)
	defer db.Close() // ends the session, and with it the lock
	db.SetMaxOpenConns(1)
	if _, err := db.ExecContext(ctx, "SELECT pg_advisory_lock($1)", int64(crc32.ChecksumIEEE([]byte("sagakit")))); err != nil {
		return err
	}
	return migrate.Up(ctx, db, goose.DialectPostgres, schemas)
}

// Update implements store.Store. Transactions are REPEATABLE READ: a unit that loses to another replica fails with
// store.ErrConflict, and the engine runs it again.
func (s *Store) Update(ctx context.Context, fn func(store.Tx) error) error {
	return s.writer.Update(ctx, fn)
}

// View implements store.Store.
func (s *Store) View(ctx context.Context, fn func(store.Reader) error) error {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	return fn(poolReader{ctx, s.pool})
}

// Now implements store.Shared.
func (s *Store) Now() time.Time {
	return time.Unix(0, s.clock.offset.Load()).Add(time.Since(s.clock.start))
}

// Close finishes the work that is waiting and disconnects.
func (s *Store) Close() error {
	s.writer.Close()
	s.conn.close()
	s.pool.Close()
	return nil
}
