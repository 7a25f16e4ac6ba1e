package records

import "github.com/tripsaga/tripsaga/sagakit/store"

// Chapter is what one unit of work added to a flow's history.
type Chapter struct {
	At      int64
	Entries string
}

// AddChapter appends to a flow's history.
func AddChapter(tx store.Tx, flow string, c Chapter) error {
	return tx.Write(flow, "INSERT INTO sagakit_history (flow, at, entries) VALUES (?, ?, ?)", flow, c.At, c.Entries)
}

// Chapters returns a flow's history in commit order.
func Chapters(db store.Reader, flow string) ([]Chapter, error) {
	return store.Collect(db.Query("SELECT at, entries FROM sagakit_history WHERE flow = ? ORDER BY seq", flow),
		func(row store.Row) (Chapter, error) {
			var c Chapter
			err := row.Scan(&c.At, &c.Entries)
			return c, err
		})
}

// DeleteChapters removes a flow's history.
func DeleteChapters(tx store.Tx, flow string) error {
	_, err := tx.Exec("DELETE FROM sagakit_history WHERE flow = ?", flow)
	return err
}
