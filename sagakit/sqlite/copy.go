//go:build cgo

package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Backup writes a consistent copy of the database at path to a new file. A server may be using it meanwhile.
// Any statements run on the copy before it gets its name.
func Backup(ctx context.Context, path, to string, statements ...string) (err error) {
	for _, name := range []string{to, to + "-wal"} {
		if _, err := os.Lstat(name); err == nil {
			return fmt.Errorf("%s already exists", name)
		}
	}
	db, err := openToRead(path)
	if err != nil {
		return err
	}
	defer db.Close()

	// The copy gets its name only once it is whole and on disk.
	partial, err := os.CreateTemp(filepath.Dir(to), ".backup-*")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	absolute, err := filepath.Abs(partial.Name())
	if err == nil {
		_, err = db.ExecContext(ctx, "VACUUM INTO ?", absolute)
	}
	if err == nil {
		err = amend(ctx, absolute, statements)
	}
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := os.Rename(partial.Name(), to); err != nil || runtime.GOOS == "windows" { // which cannot sync a folder
		return err
	}
	dir, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func amend(ctx context.Context, path string, statements []string) error {
	db, err := sql.Open("sqlite3", dsn(path))
	if err != nil {
		return err
	}
	for _, statement := range statements {
		if _, err := db.ExecContext(ctx, statement); err != nil {
			return errors.Join(err, db.Close())
		}
	}
	return db.Close()
}

// Tables lists the tables in the file at path, except those that track migrations. It changes nothing.
func Tables(ctx context.Context, path string) ([]string, error) {
	db, err := openToRead(path)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	return store.Collect(reader{ctx, db}.Query(`SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB '*_migrations' ORDER BY name`), store.Value[string])
}

func openToRead(path string) (*sql.DB, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	path, err := realPath(path)
	if err != nil {
		return nil, err
	}
	return sql.Open("sqlite3", dsn(path)+"mode=ro&_busy_timeout=2000")
}
