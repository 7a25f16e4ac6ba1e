package sagakit

import (
	"slices"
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

type savedRecord struct {
	records.Record
	background bool
}

func (tx *Tx) save(record records.Record) error {
	e := tx.engine
	l := e.lanes[record.Owner]
	if record.Holder == 0 && record.Due > 0 && record.Due <= tx.now.UnixMilli() && l != nil && l.admit(tx.background) {
		record.Holder = e.holder()
	}
	record.Trace = tx.trace
	tx.forget(record.Ref)
	err := records.Put(tx, &record)
	tx.saved = append(tx.saved, savedRecord{record, tx.background})
	return err
}

// forget drops what is known of a record that is being written again.
func (tx *Tx) forget(ref records.Ref) {
	tx.engine.cache.put(records.Record{Ref: ref})
	if i := slices.IndexFunc(tx.saved, func(s savedRecord) bool { return s.ID == ref.ID && s.Owner == ref.Owner }); i >= 0 {
		tx.saved = slices.Delete(tx.saved, i, i+1)
	}
}

// offerSaved hands the unit's records to their lanes once they are committed, straight from memory.
func (tx *Tx) offerSaved() {
	saved := tx.saved
	if len(saved) == 0 {
		return
	}
	tx.saved, tx.wrote = nil, true
	tx.AfterCommit(func() {
		for _, s := range saved {
			tx.engine.cache.put(s.Record)
			if l := tx.engine.lanes[s.Owner]; l != nil {
				l.offer(s.Record, s.background)
			}
		}
	})
}

func (tx *Tx) remove(record records.Record) error {
	tx.forget(record.Ref)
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
