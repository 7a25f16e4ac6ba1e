//go:build cgo

// Package sqlite is the embedded store: one file, one writer, and every commit synced.
package sqlite

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	_ "github.com/mattn/go-sqlite3" // the driver
	"github.com/pressly/goose/v3"

	"github.com/tripsaga/tripsaga/sagakit/internal/migrate"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	// The driver's default, synchronous=NORMAL, can lose commits at power loss.
	writerOptions = "_journal_mode=WAL&_synchronous=FULL&_foreign_keys=on&_secure_delete=ON&_txlock=immediate" +
		"&_busy_timeout=2000&_cache_size=-8000&_mutex=no"
	// On macOS only fullfsync reaches the disk.
	writerPragmas = fullSync + "PRAGMA temp_store=MEMORY; PRAGMA wal_autocheckpoint=8000; PRAGMA journal_size_limit=67108864"
	fullSync      = "PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON; "
	readerOptions = "_query_only=on&_busy_timeout=2000&_stmt_cache_size=64&_mutex=no"
	readers       = 4
)

// Store is a SQLite file that this process alone serves. Other programs may still open it.
type Store struct {
	lock   *flock.Flock
	writes *sql.DB
	writer *writer
	reads  *sql.DB
}

// Open creates or opens the file at path, and migrates the engine's tables and the given schemas.
func Open(ctx context.Context, path string, schemas ...store.Schema) (*Store, error) {
	s := &Store{}
	if err := s.open(ctx, path, schemas); err != nil {
		return nil, errors.Join(fmt.Errorf("open database %s: %w", path, err), s.Close())
	}
	return s, nil
}

func (s *Store) open(ctx context.Context, path string, schemas []store.Schema) error {
	path, err := realPath(path)
	if err != nil {
		return err
	}
	s.lock = flock.New(path + ".lock")
	if locked, err := s.lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return errors.New("another server is already using it")
	}

	if s.writes, err = sql.Open("sqlite3", dsn(path)+writerOptions); err != nil {
		return err
	}
	s.writes.SetMaxOpenConns(1)
	schemas = append([]store.Schema{{Name: "sagakit", FS: migrations, Dir: "migrations"}}, schemas...)
	if err := migrate.Up(ctx, s.writes, goose.DialectSQLite3, schemas); err != nil {
		return err
	}

	if s.reads, err = sql.Open("sqlite3", dsn(path)+readerOptions); err != nil {
		return err
	}
	s.reads.SetMaxOpenConns(readers)
	s.reads.SetMaxIdleConns(readers)

	conn, err := newWriterConn(ctx, s.writes, path)
	if err == nil {
		s.writer = newWriter(conn)
	}
	return err
}

// dsn escapes an absolute path, which the driver would otherwise cut at a ? or #. A Windows drive needs a slash
// before it, or it would be taken for a host.
func dsn(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String() + "?"
}

// realPath creates the file for its owner's eyes only, and follows links so that all its names share one lock.
func realPath(path string) (string, error) {
	// An existing file is left unopened: closing it would drop the locks that SQLite holds on it.
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			return "", err
		}
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// Update implements store.Store.
func (s *Store) Update(ctx context.Context, fn func(store.Tx) error) error {
	return s.writer.update(ctx, fn)
}

// View implements store.Store.
func (s *Store) View(ctx context.Context, fn func(store.Reader) error) error {
	return fn(reader{ctx, s.reads})
}

// Scrub empties the write-ahead log, which has earlier versions of what has been overwritten or deleted, unless the log
// is in use. The store does so by itself whenever it has been idle for a second or two.
func (s *Store) Scrub() { s.writer.conn.checkpointer.checkpoint("TRUNCATE") }

// Close finishes the work that is waiting and releases the file.
func (s *Store) Close() error {
	var errs []error
	if s.reads != nil {
		errs = append(errs, s.reads.Close())
	}
	if s.writer != nil {
		errs = append(errs, s.writer.close())
	}
	if s.writes != nil {
		errs = append(errs, s.writes.Close())
	}
	if s.lock != nil {
		errs = append(errs, s.lock.Close())
	}
	return errors.Join(errs...)
}
