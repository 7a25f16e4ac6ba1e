package records

import (
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Search says which due records an engine has room for.
type Search struct {
	Owner    string
	Priority Priority
	Except   []string // groups
	Holder   int64    // the engine that asks
	Now      int64
	Limit    int
	Lock     bool // keeps other replicas' searches off what is found
}

// Candidate is a due record that has not been read yet.
type Candidate struct {
	ID, Group string
	Bytes     int
}

// Candidates lists the due records that no live engine holds, the longest overdue first.
func Candidates(tx store.Tx, s Search) ([]Candidate, error) {
	query := `SELECT id, grouped, octet_length(body) FROM sagakit_records
		WHERE owner = ? AND priority = ? AND due > 0 AND due <= ? AND holder <> ?
		AND (holder = 0 OR NOT EXISTS (SELECT 1 FROM sagakit_leases l WHERE l.holder = sagakit_records.holder))`
	args := []any{s.Owner, int64(s.Priority), s.Now, s.Holder}
	if len(s.Except) > 0 {
		list, groups := store.List(s.Except)
		query, args = query+" AND grouped NOT IN "+list, append(args, groups...)
	}
	if query += " ORDER BY due LIMIT ?"; s.Lock {
		query += " FOR UPDATE SKIP LOCKED"
	}
	return store.Collect(tx.Query(query, append(args, s.Limit)...), func(row store.Row) (c Candidate, err error) {
		err = row.Scan(&c.ID, &c.Group, &c.Bytes)
		return c, err
	})
}

// Dues is the first due time at each priority, or 0.
type Dues [Priorities]int64

// First returns the earliest, or 0.
func (d Dues) First() int64 {
	if times := slices.DeleteFunc(d[:], func(due int64) bool { return due == 0 }); len(times) > 0 {
		return slices.Min(times)
	}
	return 0
}

// NextDues returns each owner's first due times that are later than after.
func NextDues(db store.Reader, after int64, owners ...string) (map[string]Dues, error) {
	args := []any{after}
	for _, owner := range owners {
		args = append(args, owner)
	}
	found := map[string]Dues{}
	for row, err := range db.Query(`SELECT o.column1, p.column1, coalesce((SELECT min(due) FROM sagakit_records
			WHERE owner = o.column1 AND priority = p.column1 AND due > 0 AND due > ?), 0)
		FROM (VALUES (?)`+strings.Repeat(", (?)", len(owners)-1)+") AS o, (VALUES (0), (1), (2), (3)) AS p", args...) {
		var owner string
		var priority, due int64
		if err == nil {
			err = row.Scan(&owner, &priority, &due)
		}
		if err != nil {
			return nil, err
		}
		dues := found[owner]
		dues[priority] = due
		found[owner] = dues
	}
	return found, nil
}

// CountDue counts an owner's due records, up to limit.
func CountDue(db store.Reader, owner string, now int64, limit int) (int, error) {
	return store.Value[int](db.QueryRow(`SELECT count(*) FROM (SELECT 1 FROM sagakit_records
		WHERE owner = ? AND priority IN (0, 1, 2, 3) AND due > 0 AND due <= ? LIMIT ?) AS waiting`, owner, now, limit))
}

// Paused lists the owners whose work is on hold.
func Paused(db store.Reader) ([]string, error) {
	return store.Collect(db.Query("SELECT queue FROM sagakit_paused"), store.Value[string])
}

// SetPaused adds an owner to that list, or removes it.
func SetPaused(tx store.Tx, owner string, paused bool) error {
	query := "DELETE FROM sagakit_paused WHERE queue = ?"
	if paused {
		query = "INSERT INTO sagakit_paused (queue) VALUES (?) ON CONFLICT DO NOTHING"
	}
	_, err := tx.Exec(query, owner)
	return err
}

// CountOpen counts, up to limit, an owner's records of one priority that are due now or later.
func CountOpen(db store.Reader, owner string, priority Priority, limit int) (int, error) {
	return store.Value[int](db.QueryRow(`SELECT count(*) FROM (SELECT 1 FROM sagakit_records
		WHERE owner = ? AND priority = ? AND due > 0 LIMIT ?) AS waiting`, owner, int64(priority), limit))
}
