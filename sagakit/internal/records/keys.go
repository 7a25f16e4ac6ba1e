package records

import "github.com/tripsaga/tripsaga/sagakit/store"

// Key is a value that sagas can be found by. Many may hold the same one.
type Key struct{ Name, Value string }

// Match is a saga that holds a key. Seq orders sagas by when they began.
type Match struct {
	Seq      int64
	ID, Flow string
}

const seqOf = "(SELECT seq FROM sagakit_records WHERE id = ? AND owner = ?)"

// AddKey makes a stored saga findable by a key that it did not hold.
func AddKey(tx store.Tx, saga Ref, key Key) error {
	return tx.Write(saga.row(), "INSERT INTO sagakit_keys (name, value, seq) VALUES (?, ?, "+seqOf+")",
		key.Name, key.Value, saga.ID, saga.Owner)
}

// RemoveKey undoes AddKey.
func RemoveKey(tx store.Tx, saga Ref, key Key) error {
	return tx.Write(saga.row(), "DELETE FROM sagakit_keys WHERE name = ? AND value = ? AND seq = "+seqOf,
		key.Name, key.Value, saga.ID, saga.Owner)
}

// Matches lists the holders of a key with after < Seq <= last, oldest first.
func Matches(db store.Reader, key Key, after, last int64, limit int) ([]Match, error) {
	return store.Collect(db.Query(`SELECT k.seq, r.id, coalesce(nullif(r.flow, ''), r.id)
		FROM sagakit_keys k JOIN sagakit_records r ON r.seq = k.seq
		WHERE k.name = ? AND k.value = ? AND k.seq > ? AND k.seq <= ? ORDER BY k.seq LIMIT ?`,
		key.Name, key.Value, after, last, limit), func(row store.Row) (Match, error) {
		var m Match
		err := row.Scan(&m.Seq, &m.ID, &m.Flow)
		return m, err
	})
}

// LastMatch returns the Seq of a key's newest holder, or 0.
func LastMatch(db store.Reader, key Key) (int64, error) {
	return store.Value[int64](db.QueryRow(
		"SELECT coalesce(max(seq), 0) FROM sagakit_keys WHERE name = ? AND value = ?", key.Name, key.Value))
}
