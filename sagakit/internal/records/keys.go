package records

import (
	"math"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Key is a value that sagas can be found by. Many may hold the same one.
type Key struct{ Name, Value string }

// Match is a saga that holds a key. Seq orders sagas by when they began.
type Match struct {
	Seq      int64
	ID, Flow string
}

// The saga's number is a subquery: as a join, the planner may begin with every holder of the key.
const (
	seqOfOne  = "(SELECT seq FROM sagakit_records WHERE id = ?1 AND owner = ?2)"
	seqOfEach = "(SELECT seq FROM sagakit_records WHERE id = w.id AND owner = w.owner)"
	keyArrays = "unnest($1::text[], $2::text[], $3::text[], $4::text[]) AS w (id, owner, name, value)"
)

var addKey = &store.Statement{
	One: "INSERT INTO sagakit_keys (name, value, taken, seq) VALUES (?3, ?4, ?5, " + seqOfOne + ")",
	Many: "WITH added AS (INSERT INTO sagakit_keys (name, value, taken, seq) SELECT name, value, taken, " + seqOfEach + `
		FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::int8[]) AS w (id, owner, name, value, taken))
		SELECT unnest($1::text[])`,
	Unordered: true,
}

var removeKey = &store.Statement{
	One: "DELETE FROM sagakit_keys WHERE name = ?3 AND value = ?4 AND seq = " + seqOfOne,
	Many: "DELETE FROM sagakit_keys k USING " + keyArrays +
		" WHERE k.name = w.name AND k.value = w.value AND k.seq = " + seqOfEach + " RETURNING w.id",
	Unordered: true,
}

// AddKey makes a stored saga findable by a key that it did not hold.
func AddKey(saga Ref, key Key, now time.Time) store.Write {
	return addKey.With(saga.ID, saga.ID, saga.Owner, key.Name, key.Value, now.UnixMicro())
}

// RemoveKey undoes AddKey.
func RemoveKey(saga Ref, key Key) store.Write {
	return removeKey.With(saga.ID, saga.ID, saga.Owner, key.Name, key.Value)
}

// Matches lists the holders of a key with a Seq above after, oldest first.
func Matches(db store.Reader, key Key, after int64, among Holders, limit int) ([]Match, error) {
	return store.Collect(db.Query(`SELECT k.seq, r.id, coalesce(nullif(r.flow, ''), r.id)
		FROM sagakit_keys k JOIN sagakit_records r ON r.seq = k.seq
		WHERE k.name = ? AND k.value = ? AND k.seq > ? AND k.seq <= ? AND k.taken <= ? ORDER BY k.seq LIMIT ?`,
		key.Name, key.Value, after, among.Last, among.Taken, limit), func(row store.Row) (Match, error) {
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

// Holders marks off the sagas that held a key at one moment from those that began, or took it, later.
type Holders struct {
	Last  int64 `json:"last"`           // the newest saga; 0 if there was none
	Taken int64 `json:"taken,omitzero"` // the latest time at which one took it
}

// Everyone marks off nobody.
var Everyone = Holders{math.MaxInt64, math.MaxInt64}

// HoldersNow returns the marks for the present.
func HoldersNow(db store.Reader, key Key) (h Holders, err error) {
	err = db.QueryRow("SELECT coalesce(max(seq), 0), coalesce(max(taken), 0) FROM sagakit_keys WHERE name = ? AND value = ?",
		key.Name, key.Value).Scan(&h.Last, &h.Taken)
	return h, err
}
