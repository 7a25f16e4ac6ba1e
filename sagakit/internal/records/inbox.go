package records

import (
	"errors"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// ErrSeen fails a unit that takes in a message for the second time.
var ErrSeen = errors.New("this message has been received before")

// DatabaseID returns the name that the first migration gave this database.
func DatabaseID(db store.Reader) (string, error) {
	return store.Value[string](db.QueryRow("SELECT id FROM sagakit_database"))
}

var addToInbox = &store.Statement{
	One:    "INSERT INTO sagakit_inbox (id, at) VALUES (?, ?) ON CONFLICT DO NOTHING",
	Many:   "INSERT INTO sagakit_inbox (id, at) SELECT * FROM unnest($1::text[], $2::int8[]) ON CONFLICT DO NOTHING RETURNING id",
	Missed: ErrSeen,
}

// AddToInbox remembers a message's id.
func AddToInbox(id string, now int64) store.Write { return addToInbox.With(id, id, now) }

// PruneInbox forgets up to limit of the ids received before a time.
func PruneInbox(tx store.Tx, before int64, limit int) (int64, error) {
	return tx.Exec("DELETE FROM sagakit_inbox WHERE id IN (SELECT id FROM sagakit_inbox WHERE at < ? ORDER BY at LIMIT ?)", before, limit)
}
