package queue

import (
	"context"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/unit"
)

// Tx is a unit of work that tells the lanes what it has saved, and keeps a history.
type Tx struct {
	*unit.Unit
	Now   time.Time
	Flow  string
	Trace string
	// Background is set when what it causes should yield to work that a caller is waiting for.
	Background bool

	queue   *Queue
	saved   []saved
	history []chapter
}

type saved struct {
	record     *records.Record
	background bool
}

// chapter is the lines that a unit adds to one flow.
type chapter struct {
	flow  string
	lines []byte
}

// Update runs fn as one unit of work, and returns once it is on disk.
func (q *Queue) Update(ctx context.Context, o unit.Options, fn func(*Tx) error) error {
	return q.units.Run(ctx, o, func(u *unit.Unit) error {
		tx := &Tx{Unit: u, Now: q.Now(), queue: q}
		if err := fn(tx); err != nil {
			return err
		}
		for _, c := range tx.history {
			u.Hold(records.AddChapter(c.flow, records.Chapter{At: tx.Now.UnixMilli(), Entries: string(c.lines)}))
		}
		u.AfterCommit(tx.offerSaved)
		return nil
	})
}

// Instant is the time now, and not only to the millisecond.
func (tx *Tx) Instant() time.Time { return tx.queue.config.Now() }

// Save stores a record. If it is due and its lane has room, this engine takes it in hand with the same write.
func (tx *Tx) Save(record records.Record) {
	l := tx.queue.lanes[record.Owner]
	if due := record.Due > 0 && record.Due <= tx.Now.UnixMilli(); due && record.Holder == 0 && l != nil && l.admits(&record, tx.Background) {
		record.Holder = tx.queue.holder()
	}
	record.Trace = tx.Trace
	tx.saved = append(tx.saved, saved{tx.Put(record), tx.Background})
}

// Remove deletes a record.
func (tx *Tx) Remove(ref records.Ref) {
	tx.saved = append(tx.saved, saved{record: tx.Unit.Remove(ref)})
}

// Park keeps a failed record, with its error, until a person retries or discards it.
func (tx *Tx) Park(record records.Record) {
	record.Due = 0
	tx.warn("work was parked, and waits for a person", record)
	tx.Save(record)
}

func (tx *Tx) warn(what string, r records.Record) {
	tx.AfterCommit(func() {
		tx.queue.config.Logger.Warn(what, "owner", r.Owner, "kind", r.Kind, "flow", r.Flow, "error", r.Error)
	})
}

// Note adds a line to a flow's history.
func (tx *Tx) Note(flow string, line records.Line) {
	if len(tx.history) == 0 || tx.history[len(tx.history)-1].flow != flow {
		tx.history = append(tx.history, chapter{flow, make([]byte, 0, 80)})
	}
	last := &tx.history[len(tx.history)-1]
	last.lines = line.AppendTo(last.lines)
}

func (tx *Tx) offerSaved() {
	for _, s := range tx.saved {
		if l := tx.queue.lanes[s.record.Owner]; l != nil && tx.Latest(s.record) {
			l.offer(s.record, s.background)
		}
	}
}

// DueAt is a time as it is stored. It rounds up, so that nothing fires early, and stays clear of 0, which is "never".
func DueAt(t time.Time) int64 { return max(t.Add(time.Millisecond-1).UnixMilli(), 1) }
