package records

import "github.com/tripsaga/tripsaga/sagakit/store"

// Lease says that an engine is alive for as long as its Beat keeps changing.
type Lease struct{ Holder, Beat int64 }

// Beat stores a holder's lease, or changes it.
func Beat(tx store.Tx, holder int64) error {
	_, err := tx.Exec("INSERT INTO sagakit_leases (holder, beat) VALUES (?, 0) ON CONFLICT (holder) DO UPDATE SET beat = sagakit_leases.beat + 1", holder)
	return err
}

// Touch makes a write that means nothing, in a row that holds no record. id must be above zero.
func Touch(tx store.Tx, id int64) error { return Beat(tx, -id) }

// Leases lists them all, with the rows that Touch has left.
func Leases(db store.Reader) ([]Lease, error) {
	return store.Collect(db.Query("SELECT holder, beat FROM sagakit_leases"), func(row store.Row) (l Lease, err error) {
		err = row.Scan(&l.Holder, &l.Beat)
		return l, err
	})
}

// Depose ends a lease unless it has changed. What it held is due now at the latest, also if the clock has gone back since.
func Depose(tx store.Tx, l Lease, now int64) error {
	if ended, err := tx.Exec("DELETE FROM sagakit_leases WHERE holder = ? AND beat = ?", l.Holder, l.Beat); err != nil || ended == 0 {
		return err
	}
	_, err := tx.Exec(`UPDATE sagakit_records SET due = ?, version = version + 1 WHERE seq IN
		(SELECT seq FROM sagakit_records WHERE holder <> 0 AND holder = ? AND due > ? FOR UPDATE SKIP LOCKED)`, now, l.Holder, now)
	return err
}

// Resign ends a holder's own lease.
func Resign(tx store.Tx, holder int64) error {
	_, err := tx.Exec("DELETE FROM sagakit_leases WHERE holder = ?", holder)
	return err
}

// HeldBy lists the names and versions of a holder's records.
func HeldBy(db store.Reader, holder int64) ([]Record, error) {
	return store.Collect(db.Query("SELECT id, owner, version FROM sagakit_records WHERE holder <> 0 AND holder = ?", holder), scanVersion)
}
