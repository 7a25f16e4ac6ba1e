package sagakit

import (
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// EraseNotes removes the notes from the history of the unit's flow, and the error texts from its failed work, since either
// may quote a person. Who did what, and when, stays. So does what this unit records.
func (tx *Tx) EraseNotes() error {
	chapters, err := records.Chapters(tx, tx.Flow())
	if err == nil {
		err = records.DeleteChapters(tx, tx.Flow())
	}
	if err != nil {
		return err
	}
	for _, chapter := range chapters {
		var lines []byte
		for text := range strings.Lines(chapter.Entries) {
			line, err := records.ParseLine(text)
			if err != nil {
				return err
			}
			line.Note = ""
			lines = line.AppendTo(lines)
		}
		tx.work.Hold(records.AddChapter(tx.Flow(), records.Chapter{At: chapter.At, Entries: string(lines)}))
	}
	return tx.editFlow(func(r records.Record) bool { return r.Error != "" }, func(r *records.Record) error {
		r.Error = "(erased)"
		return nil
	})
}

// Rewrite edits the messages of those kinds that are still waiting in the unit's flow. It cannot reach one that is in
// a broker, or stop an attempt that has already sent it.
func Rewrite[M Message](tx *Tx, edit func(*M), kinds ...string) error {
	return tx.editFlow(func(r records.Record) bool { return slices.Contains(kinds, r.Kind) }, bodyEditor(edit))
}

// RewriteJob edits the state of a job, if there is one, and leaves its schedule alone. Its worker need not be registered.
func RewriteJob[T any](tx *Tx, worker, id string, edit func(*T)) error {
	return tx.editRecord(records.Ref{Owner: worker, ID: id}, bodyEditor(edit))
}

func bodyEditor[T any](edit func(*T)) func(*records.Record) error {
	return func(r *records.Record) error {
		value, err := codec.Decode[T]([]byte(r.Body))
		if err != nil {
			return err
		}
		edit(&value)
		body, err := codec.Encode(&value)
		r.Body = string(body)
		return err
	}
}

func (tx *Tx) editRecord(ref records.Ref, edit func(*records.Record) error) error {
	record, err := tx.work.Load(ref, nil)
	if err != nil || record.Version == 0 {
		return err
	}
	if err = edit(&record); err == nil {
		tx.work.Save(record)
	}
	return err
}

func (tx *Tx) editFlow(wanted func(records.Record) bool, edit func(*records.Record) error) error {
	if err := flush(tx); err != nil {
		return err
	}
	found, err := records.InFlow(tx, tx.Flow())
	for _, listed := range slices.DeleteFunc(found, func(r records.Record) bool { return !wanted(r) }) {
		if err := tx.editRecord(listed.Ref, edit); err != nil {
			return err
		}
	}
	return err
}
