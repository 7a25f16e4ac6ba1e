// Package records is the engine's SQL, written once for every store.
package records

import (
	"cmp"
	"database/sql"
	"errors"
	"math/rand/v2"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Ref names a record.
type Ref struct {
	Owner string // the saga, subscriber or worker that it belongs to
	ID    string
}

// Record is a saga instance, an undelivered message or a worker's job. All three share one table, and so one
// way to be claimed, retried and woken.
type Record struct {
	Ref
	Version  int64  // 0 until it is stored
	Attempts int64  // how many attempts at it have been stored
	Flow     string // the correlation id that its history goes under
	Kind     string // of a message
	Target   string // the one saga that a message is meant for, if it came by a shared key
	Body     string
	Trace    string // the W3C traceparent of what last changed it
	Due      int64  // Unix milliseconds; 0 is never
	Holder   int64  // the engine that has it in hand; 0 is none
	Resumed  bool   // taken from a holder that stopped, perhaps in mid-attempt

	Failures int
	Error    string
}

const columns = "id, owner, version, attempts, flow, kind, target, due, holder, resumed, failures, error, trace, body"

func scan(row store.Row) (Record, error) {
	var r Record
	var resumed int
	err := row.Scan(&r.ID, &r.Owner, &r.Version, &r.Attempts, &r.Flow, &r.Kind, &r.Target, &r.Due, &r.Holder, &resumed,
		&r.Failures, &r.Error, &r.Trace, &r.Body)
	r.Flow, r.Resumed = cmp.Or(r.Flow, r.ID), resumed != 0
	return r, err
}

// Get returns a record with version 0 if there is none.
func Get(db store.Reader, ref Ref) (Record, error) {
	r, err := scan(db.QueryRow("SELECT "+columns+" FROM sagakit_records WHERE id = ? AND owner = ?", ref.ID, ref.Owner))
	if errors.Is(err, sql.ErrNoRows) {
		return Record{Ref: ref}, nil
	}
	return r, err
}

// GetAll returns those of an owner's records that have one of the ids, in no order.
func GetAll(db store.Reader, owner string, ids []string) ([]Record, error) {
	list, args := store.List(ids)
	return store.Collect(db.Query("SELECT "+columns+" FROM sagakit_records WHERE id IN "+list+" AND owner = ?", append(args, owner)...), scan)
}

// Versions is GetAll with nothing but each record's id and version.
func Versions(db store.Reader, owner string, ids []string) ([]Record, error) {
	list, args := store.List(ids)
	rows := db.Query("SELECT id, version FROM sagakit_records WHERE id IN "+list+" AND owner = ?", append(args, owner)...)
	return store.Collect(rows, func(row store.Row) (r Record, err error) {
		err = row.Scan(&r.ID, &r.Version)
		return r, err
	})
}

// Put stores r as its next version, unless someone else has stored one.
func Put(tx store.Tx, shared bool, r *Record) error {
	resumed := 0
	if r.Resumed {
		resumed = 1
	}
	r.Version++
	if r.Version > 1 {
		return tx.Write(r.row(), `UPDATE sagakit_records
			SET version = ?, attempts = ?, due = ?, holder = ?, resumed = ?, failures = ?, error = ?, trace = ?, body = ?
			WHERE id = ? AND owner = ? AND version = ?`,
			r.Version, r.Attempts, r.Due, r.Holder, resumed, r.Failures, r.Error, r.Trace, r.Body, r.ID, r.Owner, r.Version-1)
	}
	if shared { // another replica may still have a removed record with this name in its cache
		r.Version += rand.Int64N(1 << 62)
	}
	flow := r.Flow
	if flow == r.ID {
		flow = ""
	}
	return tx.Write(r.row(), "INSERT INTO sagakit_records ("+columns+
		") VALUES (?, ?, ?, 0, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
		r.ID, r.Owner, r.Version, flow, r.Kind, r.Target, r.Due, r.Holder, r.Failures, r.Error, r.Trace, r.Body)
}

// Delete removes r, unless someone else has changed it.
func Delete(tx store.Tx, r Record) error {
	return tx.Write(r.row(), "DELETE FROM sagakit_records WHERE id = ? AND owner = ? AND version = ?",
		r.ID, r.Owner, r.Version)
}

func (r Ref) row() string { return r.ID }

// Claimable lists up to limit of an owner's due records that no live engine holds, the longest overdue first.
func Claimable(tx store.Tx, shared bool, owner string, holder, now int64, limit int) ([]Record, error) {
	lock := ""
	if shared {
		lock = " FOR UPDATE SKIP LOCKED"
	}
	return store.Collect(tx.Query("SELECT "+columns+` FROM sagakit_records
		WHERE owner = ? AND due > 0 AND due <= ? AND holder <> ?
		AND (holder = 0 OR NOT EXISTS (SELECT 1 FROM sagakit_leases l WHERE l.holder = sagakit_records.holder AND l.expires_at > ?))
		ORDER BY due LIMIT ?`+lock, owner, now, holder, now, limit), scan)
}

// NextDue returns the first due time later than after, or 0.
func NextDue(db store.Reader, owner string, after int64) (int64, error) {
	return store.Value[int64](db.QueryRow(
		"SELECT coalesce(min(due), 0) FROM sagakit_records WHERE owner = ? AND due > 0 AND due > ?", owner, after))
}

// Failed lists the records whose last attempt failed, from the one after the given one.
func Failed(db store.Reader, after Ref, limit int) ([]Record, error) {
	return store.Collect(db.Query("SELECT "+columns+` FROM sagakit_records
		WHERE failures > 0 AND (id, owner) > (?, ?) ORDER BY id, owner LIMIT ?`, after.ID, after.Owner, limit), scan)
}

// CountFailed counts the records whose last attempt failed, up to limit.
func CountFailed(db store.Reader, limit int) (int, error) {
	return store.Value[int](db.QueryRow("SELECT count(*) FROM (SELECT 1 FROM sagakit_records WHERE failures > 0 LIMIT ?) AS failed", limit))
}

// CountDue counts an owner's due records, up to limit, and returns the first due time.
func CountDue(db store.Reader, owner string, now int64, limit int) (count int, oldest int64, err error) {
	err = db.QueryRow(`SELECT count(*), coalesce(min(due), 0) FROM
		(SELECT due FROM sagakit_records WHERE owner = ? AND due > 0 AND due <= ? ORDER BY due LIMIT ?) AS waiting`,
		owner, now, limit).Scan(&count, &oldest)
	return count, oldest, err
}

// InFlow lists the records that belong to a flow.
func InFlow(db store.Reader, flow string) ([]Record, error) {
	return store.Collect(db.Query("SELECT "+columns+" FROM sagakit_records WHERE id = ? AND flow = '' UNION ALL "+
		"SELECT "+columns+" FROM sagakit_records WHERE flow <> '' AND flow = ?", flow, flow), scan)
}
