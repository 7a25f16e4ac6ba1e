// Package records is the engine's tables and its SQL.
package records

import (
	"cmp"
	"database/sql"
	"errors"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Ref names a record.
type Ref struct {
	Owner string // the saga, subscriber or worker that it belongs to
	ID    string
}

// Priority says what goes first among an owner's due records. The numbers are stored.
type Priority int64

// The priorities.
const (
	Urgent  Priority = 0
	Retry   Priority = 1
	Routine Priority = 2
	Unpaced Priority = 3

	Priorities = 4
)

// Record is a saga instance, an undelivered message or a worker's job. All three share one table, and so one
// way to be claimed, retried and woken.
type Record struct {
	Ref
	Version  int64  // 0 until it is stored, and once it is removed
	Attempts int64  // how many attempts at it have been stored
	Flow     string // the correlation id that its history goes under
	Kind     string // of a message
	// Target is the one saga that a message is meant for, if it came by a shared key. A message for an absent handler has
	// all its listeners here, and a saga has a hash of what Run began it with.
	Target string
	Body   string
	Trace  string // the W3C traceparent of what last changed it

	Due      int64 // Unix milliseconds; 0 is never
	Priority Priority
	Group    string // records that may all hang or fail for one cause; "" is no group
	Holder   int64  // the engine that has it in hand; 0 is none

	Stage   Stage
	Changed int64 // when a saga last heard anything, to the second, so that its index entry seldom moves

	Crashes  int // holders in a row that died with it, perhaps in mid-attempt
	Failures int
	Error    string
}

const columns = "id, owner, version, attempts, flow, kind, target, due, priority, grouped, holder, crashes, failures, error, trace, stage, changed, body"

func scan(row store.Row) (Record, error) {
	var r Record
	err := row.Scan(&r.ID, &r.Owner, &r.Version, &r.Attempts, &r.Flow, &r.Kind, &r.Target, &r.Due, (*int64)(&r.Priority), &r.Group,
		&r.Holder, &r.Crashes, &r.Failures, &r.Error, &r.Trace, (*string)(&r.Stage), &r.Changed, &r.Body)
	r.Flow = cmp.Or(r.Flow, r.ID)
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

// WithIDs returns the records, of any owner, that have one of the ids.
func WithIDs(db store.Reader, ids []string) ([]Record, error) {
	list, args := store.List(ids)
	return store.Collect(db.Query("SELECT "+columns+" FROM sagakit_records WHERE id IN "+list, args...), scan)
}

// GetAll returns those of an owner's records that have one of the ids, in no order.
func GetAll(db store.Reader, owner string, ids []string) ([]Record, error) {
	list, args := store.List(ids)
	return store.Collect(db.Query("SELECT "+columns+" FROM sagakit_records WHERE id IN "+list+" AND owner = ?", append(args, owner)...), scan)
}

// Versions is GetAll with nothing but each record's name and version.
func Versions(db store.Reader, owner string, ids []string) ([]Record, error) {
	list, args := store.List(ids)
	return store.Collect(db.Query("SELECT id, owner, version FROM sagakit_records WHERE id IN "+list+" AND owner = ?", append(args, owner)...), scanVersion)
}

func scanVersion(row store.Row) (r Record, err error) {
	err = row.Scan(&r.ID, &r.Owner, &r.Version)
	return r, err
}

// Failed lists the records whose last attempt failed, from the one after the given one, without their bodies.
func Failed(db store.Reader, after Ref, limit int) ([]Record, error) {
	return store.Collect(db.Query("SELECT "+withoutBody+` FROM sagakit_records
		WHERE failures > 0 AND (id, owner) > (?, ?) ORDER BY id, owner LIMIT ?`, after.ID, after.Owner, limit), scan)
}

var withoutBody = columns[:len(columns)-len("body")] + "''"

// CountFailed counts the records whose last attempt failed, up to limit.
func CountFailed(db store.Reader, limit int) (int, error) {
	return store.Value[int](db.QueryRow("SELECT count(*) FROM (SELECT 1 FROM sagakit_records WHERE failures > 0 LIMIT ?) AS failed", limit))
}

// InFlow lists the records that belong to a flow, without their bodies.
func InFlow(db store.Reader, flow string) ([]Record, error) {
	return store.Collect(db.Query("SELECT "+withoutBody+" FROM sagakit_records WHERE id = ? AND flow = '' UNION ALL "+
		"SELECT "+withoutBody+" FROM sagakit_records WHERE flow <> '' AND flow = ?", flow, flow), scan)
}

// Behind reports whether the message's owner has an earlier one of the same flow that is not parked.
func Behind(db store.Reader, message *Record) (bool, error) {
	return store.Value[bool](db.QueryRow(`SELECT EXISTS (SELECT 1 FROM sagakit_records WHERE flow <> '' AND flow = ? AND owner || '' = ?
		AND due + 0 > 0 AND seq + 0 < (SELECT seq FROM sagakit_records WHERE id = ? AND owner = ?))`, message.Flow, message.Owner, message.ID, message.Owner))
}
