package sagakit

import (
	"sync"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// load returns a record with version 0 if there is none. With probablyNew it may say so without looking.
func (tx *Tx) load(ref records.Ref, probablyNew bool) (records.Record, error) {
	record, known := tx.engine.cache.get(ref)
	if known && !tx.careful && record.Version > 0 {
		tx.guessed = true
		return record, nil
	}
	if !known && probablyNew && tx.Optimistic() {
		return records.Record{Ref: ref}, nil
	}
	return records.Get(tx, ref)
}

// save stores a record and, once that is committed, hands it to its lane straight from memory.
func (tx *Tx) save(record records.Record) error {
	e, background := tx.engine, tx.background
	l := e.lanes[record.Owner]
	if record.Holder == 0 && record.Due > 0 && record.Due <= tx.now.UnixMilli() && l != nil && l.admit(background) {
		record.Holder = e.id
	}
	e.cache.put(records.Record{Ref: record.Ref})
	if err := records.Put(tx, &record); err != nil {
		return err
	}
	tx.AfterCommit(func() {
		e.cache.put(record)
		if l != nil {
			l.offer(record, background)
		}
	})
	return nil
}

func (tx *Tx) remove(record records.Record) error {
	tx.engine.cache.put(records.Record{Ref: record.Ref})
	tx.AfterCommit(func() { tx.engine.cache.drop(record.Ref) })
	return records.Delete(tx, record)
}

// cacheBytes is the size of each of the cache's two generations.
const cacheBytes = 4 << 20

// recordCache saves a read of what was just written. It holds only what is committed, and version 0 for a record
// that is being written, so a rollback cannot leave it wrong. The version check catches other writers.
type recordCache struct {
	mu         sync.Mutex
	young, old map[records.Ref]records.Record
	bytes      int
}

func (c *recordCache) get(ref records.Ref) (records.Record, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	record, ok := c.young[ref]
	if !ok {
		record, ok = c.old[ref]
	}
	return record, ok
}

func (c *recordCache) put(record records.Record) {
	const overhead = 200
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bytes += overhead + len(record.Body); c.bytes > cacheBytes || c.young == nil {
		c.old, c.young, c.bytes = c.young, make(map[records.Ref]records.Record, len(c.young)), 0
	}
	c.young[record.Ref] = record
}

func (c *recordCache) drop(ref records.Ref) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.young, ref)
	delete(c.old, ref)
}
