package records

import "github.com/tripsaga/tripsaga/sagakit/store"

// Change takes a record from one version to another. Version 0 is no record.
type Change struct{ From, To *Record }

// Write returns the statement that makes the change, and that misses if the record is no longer From.
func (c Change) Write() store.Write {
	from, r := c.From, c.To
	switch {
	case r.Version == 0:
		return remove.With(r.ID, r.ID, r.Owner, from.Version)
	case from.Version == 0:
		flow := r.Flow
		if flow == r.ID {
			flow = ""
		}
		return insert.With(r.ID, r.ID, r.Owner, r.Version, r.Attempts, flow, r.Kind, r.Target, r.Due, int64(r.Priority), r.Group,
			r.Holder, int64(r.Crashes), int64(r.Failures), r.Error, r.Trace, string(r.Stage), r.Changed, r.Body)
	}
	if r.scheduledAs(from) {
		return rewrite.With(r.ID, r.ID, r.Owner, from.Version, r.Version, r.Trace, r.Body)
	}
	args := append(make([]any, 0, 16), r.ID, r.Owner, from.Version, r.Version, r.Attempts, r.Due, int64(r.Priority), r.Group,
		r.Holder, int64(r.Crashes), int64(r.Failures), r.Error, r.Trace, string(r.Stage), r.Changed)
	if r.Body == from.Body {
		return reschedule.With(r.ID, args...)
	}
	return update.With(r.ID, append(args, r.Body)...)
}

// scheduledAs reports whether only the version, trace and body can differ.
func (r *Record) scheduledAs(other *Record) bool {
	same := *other
	same.Version, same.Trace, same.Body = r.Version, r.Trace, r.Body
	return same == *r
}

var insert = &store.Statement{
	One: "INSERT INTO sagakit_records (" + columns + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
	Many: "INSERT INTO sagakit_records (" + columns + `) SELECT * FROM unnest($1::text[], $2::text[], $3::int8[], $4::int8[], $5::text[],
		$6::text[], $7::text[], $8::int8[], $9::int8[], $10::text[], $11::int8[], $12::int8[], $13::int8[], $14::text[], $15::text[],
		$16::text[], $17::int8[], $18::text[])
		ON CONFLICT DO NOTHING RETURNING id`,
}

var remove = &store.Statement{
	One: "DELETE FROM sagakit_records WHERE id = ? AND owner = ? AND version = ?",
	Many: `DELETE FROM sagakit_records r USING unnest($1::text[], $2::text[], $3::int8[]) AS w (id, owner, was)
		WHERE r.id = w.id AND r.owner = w.owner AND r.version = w.was RETURNING r.id`,
}

const (
	setOne = `UPDATE sagakit_records SET version = ?4, attempts = ?5, due = ?6, priority = ?7, grouped = ?8, holder = ?9,
		crashes = ?10, failures = ?11, error = ?12, trace = ?13, stage = ?14, changed = ?15`
	whereOne = " WHERE id = ?1 AND owner = ?2 AND version = ?3"

	setMany = `UPDATE sagakit_records r SET version = w.version, attempts = w.attempts, due = w.due, priority = w.priority,
		grouped = w.grouped, holder = w.holder, crashes = w.crashes, failures = w.failures, error = w.error, trace = w.trace,
		stage = w.stage, changed = w.changed`
	arrays = `$1::text[], $2::text[], $3::int8[], $4::int8[], $5::int8[], $6::int8[], $7::int8[], $8::text[], $9::int8[],
		$10::int8[], $11::int8[], $12::text[], $13::text[], $14::text[], $15::int8[]`
	names     = "id, owner, was, version, attempts, due, priority, grouped, holder, crashes, failures, error, trace, stage, changed"
	whereMany = " WHERE r.id = w.id AND r.owner = w.owner AND r.version = w.was RETURNING r.id"
)

var update = &store.Statement{
	One:  setOne + ", body = ?16" + whereOne,
	Many: setMany + ", body = w.body FROM unnest(" + arrays + ", $16::text[]) AS w (" + names + ", body)" + whereMany,
}

// reschedule is update without the body, which may be large.
var reschedule = &store.Statement{
	One:  setOne + whereOne,
	Many: setMany + " FROM unnest(" + arrays + ") AS w (" + names + ")" + whereMany,
}

// rewrite is update without the indexed columns, whose entries SQLite would write again even if they are the same.
var rewrite = &store.Statement{
	One: "UPDATE sagakit_records SET version = ?4, trace = ?5, body = ?6" + whereOne,
	Many: `UPDATE sagakit_records r SET version = w.version, trace = w.trace, body = w.body
		FROM unnest($1::text[], $2::text[], $3::int8[], $4::int8[], $5::text[], $6::text[]) AS w (id, owner, was, version, trace, body)` + whereMany,
}

// These are for a transaction of the application's, on either store.
const (
	InsertMessage = `INSERT INTO sagakit_records (id, owner, flow, kind, target, due, body, version, attempts, holder, crashes, failures, error, trace)
		VALUES ($1, $2, $3, $4, $5, $6, $7, 1, 0, 0, 0, 0, '', '')`
	InsertChapter = "INSERT INTO sagakit_history (flow, at, entries) VALUES ($1, $2, $3)"
)
