package sagakit

import (
	"context"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/relay"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// EntryType sorts history entries. An application may add its own.
type EntryType string

// The entries that the engine writes.
const (
	EventEntry     EntryType = "event"
	CommandEntry   EntryType = "command"
	DeadlineEntry  EntryType = "deadline"
	DiscardedEntry EntryType = "discarded"
	ReceivedEntry  EntryType = relay.ReceivedLine // from another service, through the broker
)

// Entry is one line of a flow's history.
type Entry struct {
	At    time.Time
	Type  EntryType
	Kind  string // the message's kind, or the deadline's name
	Note  string
	Actor string // who gave an Attributed message
}

func entryFor(entryType EntryType, m Message) Entry {
	entry := Entry{Type: entryType, Kind: m.Kind()}
	switch m := m.(type) {
	case Deadline:
		entry.Kind = m.Name
	case Noter:
		entry.Note = m.Note()
	}
	if m, attributed := m.(Attributed); attributed {
		entry.Actor = m.Actor()
	}
	return entry
}

// Record adds m to the history of the unit's flow, without sending it anywhere.
func (tx *Tx) Record(entryType EntryType, m Message) {
	tx.work.Note(tx.Flow(), entryFor(entryType, m).line())
}

func (e Entry) line() records.Line {
	return records.Line{Type: string(e.Type), Kind: e.Kind, Note: e.Note, Actor: e.Actor}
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
			for text := range strings.Lines(chapter.Entries) {
				line, err := records.ParseLine(text)
				if err != nil {
					return err
				}
				history = append(history, Entry{fromMillis(chapter.At), EntryType(line.Type), line.Kind, line.Note, line.Actor})
			}
		}
		return nil
	})
	return history, err
}
