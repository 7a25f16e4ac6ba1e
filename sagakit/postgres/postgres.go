// Package postgres is the store for several replicas of one service.
//
// It keeps nothing in a session, so it works through a pooler in any mode. Transactions, views and the engine's own
// statements each have their own connections, so none of them waits for another.
package postgres

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	// defaultConnections is for transactions, and as many again for views. The URL's pool_max_conns changes it.
	defaultConnections = 8
	connectTimeout     = 3 * time.Second
	idleConnection     = time.Minute
)

// Store is a PostgreSQL database. Any number of processes may open the same one.
type Store struct {
	config              *pgxpool.Config
	transactions, views *pool
	clock               clock

	life  context.Context // ends with Close
	close context.CancelFunc
	mu    sync.Mutex
	pools []*pool
}

// Open connects to a postgres:// URL, and migrates the engine's tables and the given schemas.
// Its errors never show the password.
func Open(ctx context.Context, url string, schemas ...store.Schema) (*Store, error) {
	config, err := parse(url)
	if err != nil {
		return nil, err
	}
	if err := prepare(ctx, config.ConnConfig, schemas); err != nil {
		return nil, fmt.Errorf("open database %s: %w", config.ConnConfig.Database, err)
	}

	s := newStore(ctx, config)
	s.transactions = s.newPool(applicationRules, config.MaxConns, config.ConnConfig.DefaultQueryExecMode)
	// A view's statement is planned each time, since its best index may depend on its values.
	s.views = s.newPool(applicationRules, config.MaxConns, pgx.QueryExecModeCacheDescribe)
	return s.started(ctx)
}

func (s *Store) started(ctx context.Context) (*Store, error) {
	if err := s.clock.read(ctx, s.views); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	go s.clock.follow(s.life, s.views)
	return s, nil
}

func parse(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, errors.New("the PostgreSQL URL cannot be read; expected postgres://user:password@host:port/database")
	}
	if !strings.Contains(url, "pool_max_conns=") {
		config.MaxConns = defaultConnections
	}
	defaults := map[string]string{"application_name": "sagakit", "client_encoding": "UTF8"}
	maps.Copy(defaults, config.ConnConfig.RuntimeParams)
	config.ConnConfig.RuntimeParams = defaults
	guard(config)
	return config, nil
}

// guard has a pool notice a connection that is of no use.
func guard(config *pgxpool.Config) {
	config.MaxConnIdleTime, config.PingTimeout = idleConnection, answerGrace
	conn := config.ConnConfig
	if conn.ConnectTimeout == 0 {
		conn.ConnectTimeout = connectTimeout
	}
	if conn.ValidateConnect == nil { // so that a standby is passed over, and never kept
		conn.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
	conn.OnNotice = noteUnconfirmedCommit
}

// Update implements store.Store. Transactions are REPEATABLE READ: one that loses a row to another fails with
// store.ErrConflict, and the engine runs it again.
func (s *Store) Update(ctx context.Context, fn func(store.Tx) error) error {
	return s.transactions.Update(ctx, fn)
}

// View implements store.Store.
func (s *Store) View(ctx context.Context, fn func(store.Reader) error) error {
	return s.views.View(ctx, fn)
}

// Now implements store.Shared.
func (s *Store) Now() time.Time { return s.clock.now() }

// Connections implements store.Shared.
func (s *Store) Connections() int { return int(s.config.MaxConns) }

// Reserve implements store.Shared.
func (s *Store) Reserve(n int) store.Store {
	return s.newPool(engineRules, int32(n), s.config.ConnConfig.DefaultQueryExecMode)
}

// Close disconnects. A transaction that is under way fails with store.ErrUnavailable.
func (s *Store) Close() error {
	s.close()
	s.mu.Lock()
	defer s.mu.Unlock()
	var closing sync.WaitGroup
	for _, p := range s.pools {
		closing.Go(p.conns.Close)
	}
	closed := make(chan struct{})
	go func() {
		closing.Wait()
		close(closed)
	}()
	select {
	case <-closed:
	case <-time.After(time.Second): // pgx would wait 15 s to say goodbye to a server that is gone
	}
	return nil
}
