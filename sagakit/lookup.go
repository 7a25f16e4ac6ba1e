package sagakit

import (
	"context"

	"github.com/tripsaga/tripsaga/sagakit/internal/together"
	"github.com/tripsaga/tripsaga/sagakit/internal/unit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Lookup reads the application's rows by a key, in one query for all who are waiting. It is to reading what
// [store.Statement] is to writing: with a database across a network, many callers share each round trip.
type Lookup[V any] struct {
	read      func(store.Reader, []string) (map[string]V, error)
	changedBy []*store.Statement
	loader    together.Loader[string, V]
}

// NewLookup returns a Lookup. read gets up to 256 keys, and leaves out those that have no row. Callers that ask for the
// same key at once get the same V. changedBy is the statements that write those rows.
func NewLookup[V any](e *Engine, read func(db store.Reader, keys []string) (map[string]V, error), changedBy ...*store.Statement) *Lookup[V] {
	l := &Lookup[V]{read: read, changedBy: changedBy}
	l.loader.Read = func(keys []string) (values map[string]V, err error) {
		err = e.store.View(context.Background(), func(db store.Reader) error {
			values, err = read(db, keys)
			return err
		})
		return values, err
	}
	return l
}

// Load returns what has been committed.
func (l *Lookup[V]) Load(key string) (value V, found bool, err error) { return l.loader.Load(key) }

// Get is Load inside a unit of work, on the terms of [Tx.View].
func (l *Lookup[V]) Get(tx *Tx, key string) (value V, found bool, err error) {
	err = tx.work.View(func(db store.Reader) error {
		if _, inTransaction := db.(*unit.Unit); !inTransaction {
			value, found, err = l.Load(key)
			return err
		}
		values, err := l.read(tx, []string{key})
		value, found = values[key]
		return err
	}, l.changedBy...)
	return value, found, err
}
