package records

import "github.com/tripsaga/tripsaga/sagakit/store"

// DatabaseID returns the name that the first migration gave this database.
func DatabaseID(db store.Reader) (string, error) {
	return store.Value[string](db.QueryRow("SELECT id FROM sagakit_database"))
}

// AddToInbox reports whether a message id is new.
func AddToInbox(tx store.Tx, id string, now int64) (bool, error) {
	added, err := tx.Exec("INSERT INTO sagakit_inbox (id, at) VALUES (?, ?) ON CONFLICT DO NOTHING", id, now)
	return added == 1, err
}

// PruneInbox forgets up to limit of the ids received before a time.
func PruneInbox(tx store.Tx, before int64, limit int) (int64, error) {
	return tx.Exec("DELETE FROM sagakit_inbox WHERE id IN (SELECT id FROM sagakit_inbox WHERE at < ? ORDER BY at LIMIT ?)", before, limit)
}

// RenewLease keeps others off a holder's records until a time.
func RenewLease(tx store.Tx, holder, until int64) error {
	_, err := tx.Exec("INSERT INTO sagakit_leases (holder, expires_at) VALUES (?, ?) ON CONFLICT (holder) DO UPDATE SET expires_at = excluded.expires_at", holder, until)
	return err
}

// EndLeases removes a holder's lease, and those that ran out before a time.
func EndLeases(tx store.Tx, holder, before int64) error {
	_, err := tx.Exec("DELETE FROM sagakit_leases WHERE holder = ? OR expires_at < ?", holder, before)
	return err
}

// HeldBy lists a holder's records.
func HeldBy(db store.Reader, holder int64) ([]Record, error) {
	return store.Collect(db.Query("SELECT "+columns+" FROM sagakit_records WHERE holder <> 0 AND holder = ?", holder), scan)
}

// Touch makes a write that means nothing, to learn whether writes work.
func Touch(tx store.Tx, row, now int64) error { return RenewLease(tx, -row, now) }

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
