package records

import (
	"strings"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Stage is where a saga is: a sign that says whether it has ended, and its label. Any other record has none.
type Stage string

// StageOf returns a saga's stage.
func StageOf(label string, ended bool) Stage {
	if ended {
		return Stage("-" + label)
	}
	return Stage("+" + label)
}

// Ended reports whether it is that of a saga which has ended.
func (s Stage) Ended() bool { return strings.HasPrefix(string(s), "-") }

// Label returns the saga's name for it.
func (s Stage) Label() string { return string(s[min(len(s), 1):]) }

// Stages lists those that an owner's sagas are at. It reads one index entry for each.
func Stages(db store.Reader, owner string) ([]Stage, error) {
	const next = "SELECT min(stage) FROM sagakit_records WHERE owner = ? AND stage <> ''"
	return store.Collect(db.Query("WITH RECURSIVE stages (name) AS ("+next+" UNION ALL SELECT ("+next+
		" AND stage > name) FROM stages WHERE name IS NOT NULL) SELECT name FROM stages WHERE name IS NOT NULL", owner, owner), store.Value[Stage])
}

// Place is a saga's place in the order of idleness.
type Place struct{ Changed, Seq int64 }

// Listed is a saga, without its state.
type Listed struct {
	Place
	ID, Flow string
	Stage    Stage
	Due      int64
}

// AtStage lists the sagas that follow a place, and that last changed before a time.
func AtStage(db store.Reader, owner string, stage Stage, after Place, before int64, limit int) ([]Listed, error) {
	// Two searches, because SQLite would seek by the first column of a pair alone.
	const search = "SELECT * FROM (SELECT changed, seq, id, coalesce(nullif(flow, ''), id), due FROM sagakit_records WHERE owner = ? AND stage <> '' AND stage = ? AND changed < ?"
	rows := db.Query(search+" AND changed = ? AND seq > ? ORDER BY seq LIMIT ?) AS same UNION ALL "+search+" AND changed > ? ORDER BY changed, seq LIMIT ?) AS later",
		owner, string(stage), before, after.Changed, after.Seq, limit, owner, string(stage), before, after.Changed, limit)
	return store.Collect(rows, func(row store.Row) (l Listed, err error) {
		l.Stage = stage
		err = row.Scan(&l.Changed, &l.Seq, &l.ID, &l.Flow, &l.Due)
		return l, err
	})
}

// CountAtStage counts an owner's sagas at a stage, up to limit, and returns when the most idle of them changed.
func CountAtStage(db store.Reader, owner string, stage Stage, limit int) (count int, oldest int64, err error) {
	err = db.QueryRow(`SELECT count(*), coalesce(min(changed), 0) FROM
		(SELECT changed FROM sagakit_records WHERE owner = ? AND stage <> '' AND stage = ? ORDER BY changed LIMIT ?) AS some_of_them`,
		owner, string(stage), limit).Scan(&count, &oldest)
	return count, oldest, err
}
