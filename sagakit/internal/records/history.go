package records

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Line is one entry of a flow's history.
type Line struct{ Type, Kind, Note, Actor string }

// The two commonest types are stored as one character, since history is most of what a finished saga leaves on disk.
var (
	shortTypes = map[string]string{"command": ">", "event": "<"}
	longTypes  = map[string]string{">": "command", "<": "event"}
)

// AppendTo writes the type, the kind, the quoted note and the quoted actor, with tabs between.
func (l Line) AppendTo(lines []byte) []byte {
	lines = append(append(append(lines, cmp.Or(shortTypes[l.Type], l.Type)...), '\t'), l.Kind...)
	if l.Note != "" || l.Actor != "" {
		lines = strconv.AppendQuote(append(lines, '\t'), l.Note)
	}
	if l.Actor != "" {
		lines = strconv.AppendQuote(append(lines, '\t'), l.Actor)
	}
	return append(lines, '\n')
}

// ParseLine undoes AppendTo.
func ParseLine(text string) (l Line, err error) {
	lineType, rest, _ := strings.Cut(strings.TrimSuffix(text, "\n"), "\t")
	kind, rest, noted := strings.Cut(rest, "\t")
	note, actor, attributed := strings.Cut(rest, "\t")
	if l = (Line{Type: cmp.Or(longTypes[lineType], lineType), Kind: kind}); noted {
		l.Note, err = strconv.Unquote(note)
	}
	if attributed && err == nil {
		l.Actor, err = strconv.Unquote(actor)
	}
	return l, err
}

// Chapter is what one unit of work added to a flow's history.
type Chapter struct {
	At      int64
	Entries string
}

var addChapter = &store.Statement{
	One:       "INSERT INTO sagakit_history (flow, at, entries) VALUES (?, ?, ?)",
	Many:      "INSERT INTO sagakit_history (flow, at, entries) SELECT * FROM unnest($1::text[], $2::int8[], $3::text[]) RETURNING flow",
	Unordered: true, // the rows of one statement are numbered in their order
}

// AddChapter appends to a flow's history. Chapters depend on no other row, and all go under one name.
func AddChapter(flow string, c Chapter) store.Write {
	return addChapter.With("", flow, c.At, c.Entries)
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
