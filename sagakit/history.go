package sagakit

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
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
	ReceivedEntry  EntryType = "received" // from another service, through the broker
)

// Entry is one line of a flow's history.
type Entry struct {
	At   time.Time
	Type EntryType
	Kind string // the message's kind, or the deadline's name
	Note string
}

// chapter is the lines that a unit adds to one flow.
type chapter struct {
	flow  string
	lines []byte
}

func entryFor(entryType EntryType, m Message) Entry {
	entry := Entry{Type: entryType, Kind: m.Kind()}
	switch m := m.(type) {
	case Deadline:
		entry.Kind = m.Name
	case Noter:
		entry.Note = m.Note()
	}
	return entry
}

// Record adds m to the history of the unit's flow, without sending it anywhere.
func (tx *Tx) Record(entryType EntryType, m Message) { tx.note(tx.flow, entryFor(entryType, m)) }

func (tx *Tx) note(flow string, entry Entry) {
	if len(tx.history) == 0 || tx.history[len(tx.history)-1].flow != flow {
		tx.history = append(tx.history, chapter{flow, make([]byte, 0, 80)})
	}
	last := &tx.history[len(tx.history)-1]
	last.lines = entry.appendLine(last.lines)
}

func (tx *Tx) writeHistory() error {
	for _, c := range tx.history {
		if err := records.AddChapter(tx, c.flow, records.Chapter{At: tx.now.UnixMilli(), Entries: string(c.lines)}); err != nil {
			return err
		}
	}
	return nil
}

// The two commonest types are stored as one character, since history is most of what a finished saga leaves on disk.
var (
	shortTypes = map[EntryType]EntryType{CommandEntry: ">", EventEntry: "<"}
	longTypes  = map[EntryType]EntryType{">": CommandEntry, "<": EventEntry}
)

// appendLine writes the type, the kind and the quoted note, with tabs between.
func (e Entry) appendLine(lines []byte) []byte {
	lines = append(append(append(lines, cmp.Or(shortTypes[e.Type], e.Type)...), '\t'), e.Kind...)
	if e.Note != "" {
		lines = strconv.AppendQuote(append(lines, '\t'), e.Note)
	}
	return append(lines, '\n')
}

func parseLine(line string, at time.Time) (entry Entry, err error) {
	entryType, rest, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
	kind, note, noted := strings.Cut(rest, "\t")
	entry = Entry{At: at, Type: cmp.Or(longTypes[EntryType(entryType)], EntryType(entryType)), Kind: kind}
	if noted {
		entry.Note, err = strconv.Unquote(note)
	}
	return entry, err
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
			for line := range strings.Lines(chapter.Entries) {
				entry, err := parseLine(line, fromMillis(chapter.At))
				if err != nil {
					return err
				}
				history = append(history, entry)
			}
		}
		return nil
	})
	return history, err
}
