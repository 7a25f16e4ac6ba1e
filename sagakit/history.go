package sagakit

import (
	"context"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// EntryType sorts history entries. An application may add its own.
type EntryType string

// The entries that the engine writes.
const (
	EventEntry    EntryType = "event"
	CommandEntry  EntryType = "command"
	DeadlineEntry EntryType = "deadline"
)

// Entry is one line of a flow's history.
type Entry struct {
	At   time.Time
	Type EntryType
	Kind string // the message's kind, or the deadline's name
	Note string
}

// storedEntry is type, kind and note.
type storedEntry = [3]string

type flowEntry struct {
	flow  string
	entry storedEntry
}

// Record adds m to the history of the unit's flow, without sending it anywhere.
func (tx *Tx) Record(entryType EntryType, m Message) {
	entry := storedEntry{string(entryType), m.Kind()}
	switch m := m.(type) {
	case Deadline:
		entry[1] = m.Name
	case Noter:
		entry[2] = m.Note()
	}
	tx.history = append(tx.history, flowEntry{tx.flow, entry})
}

// writeHistory stores each run of entries for one flow as one row.
func (tx *Tx) writeHistory() error {
	var run []storedEntry
	for i, h := range tx.history {
		run = append(run, h.entry)
		if i+1 < len(tx.history) && tx.history[i+1].flow == h.flow {
			continue
		}
		entries, err := codec.Encode(run)
		if err != nil {
			return err
		}
		if err := records.AddChapter(tx, h.flow, records.Chapter{At: tx.now.UnixMilli(), Entries: string(entries)}); err != nil {
			return err
		}
		run = run[:0]
	}
	return nil
}

// History returns everything recorded under one correlation id, in commit order.
func (e *Engine) History(ctx context.Context, flow string) ([]Entry, error) {
	var history []Entry
	err := e.store.View(ctx, func(db store.Reader) error {
		chapters, err := records.Chapters(db, flow)
		if err != nil {
			return err
		}
		for _, chapter := range chapters {
			entries, err := codec.Decode[[]storedEntry]([]byte(chapter.Entries))
			if err != nil {
				return err
			}
			for _, entry := range entries {
				history = append(history, Entry{fromMillis(chapter.At), EntryType(entry[0]), entry[1], entry[2]})
			}
		}
		return nil
	})
	return history, err
}
