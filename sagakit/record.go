package sagakit

import (
	"slices"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// load returns a record with version 0 if there is none. With probablyNew it may say so without looking.
func (tx *Tx) load(ref records.Ref, probablyNew bool) (records.Record, error) {
	record := tx.engine.cache.get(ref)
	if record == nil && probablyNew {
		record = &records.Record{Ref: ref}
	}
	if record != nil && tx.Optimistic() {
		return *record, nil
	}
	return records.Get(tx, ref)
}

// written is a record as a unit left it; with version 0 if the unit removed it.
type written struct {
	*records.Record
	background bool
}

func (tx *Tx) save(record records.Record) error {
	e := tx.engine
	l, holder := e.lanes[record.Owner], e.holder()
	if record.Holder == 0 && record.Due > 0 && record.Due <= tx.now.UnixMilli() && l != nil && l.admit(tx.background) {
		record.Holder = holder
	}
	record.Trace = tx.trace
	if err := records.Put(tx, e.shared, &record); err != nil {
		return err
	}
	tx.remember(&record)
	return nil
}

func (tx *Tx) remove(record records.Record) error {
	if err := records.Delete(tx, record); err != nil {
		return err
	}
	tx.remember(&records.Record{Ref: record.Ref})
	if record.Kind == "" {
		tx.engine.cache.drop(record.Ref) // unlike a message, a saga or job may come to exist again
	}
	return nil
}

func (tx *Tx) remember(record *records.Record) {
	if tx.written == nil {
		tx.written = make([]written, 0, 3)
		tx.AfterRollback(tx.forgetWritten)
	}
	tx.engine.cache.put(record)
	if i := slices.IndexFunc(tx.written, func(w written) bool { return w.Ref == record.Ref }); i >= 0 {
		tx.written[i].Record = record
	} else {
		tx.written = append(tx.written, written{record, tx.background})
	}
}

func (tx *Tx) forgetWritten() {
	for _, w := range tx.written {
		tx.engine.cache.drop(w.Ref)
	}
}

// offerWritten hands the unit's records to their lanes once they are committed, straight from memory.
func (tx *Tx) offerWritten() {
	for _, w := range tx.written {
		if l := tx.engine.lanes[w.Owner]; l != nil {
			l.offer(w.Record, w.background)
		}
	}
}

// cacheBytes is the size of each of the cache's two generations.
const cacheBytes = 2 << 20

// recordCache saves a read of what was just written. Only units use it, and the store runs them one at a time.
// A rollback takes its records out again, and the version check catches other writers.
type recordCache struct {
	young, old map[records.Ref]*records.Record
	bytes      int
}

func (c *recordCache) get(ref records.Ref) *records.Record {
	if record := c.young[ref]; record != nil {
		return record
	}
	return c.old[ref]
}

func (c *recordCache) put(record *records.Record) {
	const overhead = 256
	if c.bytes += overhead + len(record.Body); c.bytes > cacheBytes || c.young == nil {
		c.old, c.young, c.bytes = c.young, make(map[records.Ref]*records.Record, len(c.young)), 0
	}
	c.young[record.Ref] = record
}

func (c *recordCache) drop(ref records.Ref) {
	delete(c.young, ref)
	delete(c.old, ref)
}
