//go:build cgo

package sqlite

import (
	"context"
	"database/sql"
	"iter"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// reader implements store.Reader beside the writer.
type reader struct {
	ctx context.Context
	db  *sql.DB
}

func (r reader) QueryRow(query string, args ...any) store.Row {
	return store.First(r.Query(query, args...))
}

func (r reader) Query(query string, args ...any) iter.Seq2[store.Row, error] {
	return func(yield func(store.Row, error) bool) {
		rows, err := r.db.QueryContext(r.ctx, query, args...)
		if err == nil {
			err = each(rows, yield)
		}
		if err != nil {
			yield(nil, classify(err))
		}
	}
}

func each(rows *sql.Rows, yield func(store.Row, error) bool) error {
	defer rows.Close()
	for rows.Next() {
		if !yield(rows, nil) {
			return nil
		}
	}
	return rows.Err()
}
