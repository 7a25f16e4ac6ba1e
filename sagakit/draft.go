package sagakit

import (
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// largeState is the size from which a saga stays decoded for the rest of its unit of work. The replies to a fan-out
// share units, and then cost one pass over the state between them rather than one each.
const largeState = 8 << 10

// draft is a saga that a unit of work is changing.
type draft[S any] struct {
	Instance[S]
	repository *Repository[S]
	tx         *queue.Tx
	record     records.Record
	exists     bool
	changed    bool
	failure    error // of a rule, which may have left the state half changed
}

// draftOf opens a saga. With probablyNew it may take it for absent without looking.
func (r *Repository[S]) draftOf(tx *Tx, id string, probablyNew bool) (*draft[S], error) {
	if kept, ok := tx.work.Kept(r.ref(id)).(*draft[S]); ok {
		return kept, nil
	}
	var guess *records.Record
	if probablyNew {
		guess = &records.Record{Ref: r.ref(id)}
	}
	record, err := tx.work.Load(r.ref(id), guess)
	if err != nil {
		return nil, err
	}
	if record.Version == 0 {
		if record.Flow = tx.Flow(); tx.begun.saga == record.Ref {
			record.Target = tx.begun.mark
		}
	}
	return r.newDraft(tx.work, record)
}

func (r *Repository[S]) newDraft(tx *queue.Tx, record records.Record) (d *draft[S], err error) {
	d = &draft[S]{repository: r, tx: tx, record: record, exists: record.Version > 0}
	if d.exists {
		d.Instance, err = r.saga.openToChange([]byte(record.Body))
	}
	return d, err
}

// decide returns the effects of m, or nil if it is ignored. Even then the saga is saved, because the version check is
// what proves that right.
func (d *draft[S]) decide(m Message) (*Context, error) {
	effects, err := d.repository.saga.apply(d.record.ID, &d.Instance, d.exists, m, d.tx.Now)
	if err != nil {
		d.failure = err
		return nil, err
	}
	if d.changed = d.changed || effects != nil; len(d.record.Body) < largeState {
		return effects, d.Store()
	}
	d.tx.Keep(d.record.Ref, d)
	return effects, nil
}

// Store implements unit.Draft.
func (d *draft[S]) Store() error {
	if d.failure != nil {
		return d.failure
	}
	keysBefore, record := d.Keys, d.record
	if d.changed {
		body, err := d.repository.saga.seal(&d.Instance)
		if err != nil {
			return err
		}
		record.Body, record.Changed = string(body), d.tx.Now.Truncate(time.Second).UnixMilli()
		record.Stage = records.StageOf(fault.Storable(d.repository.saga.Label(d.Instance)), d.Ended)
	}
	record.Due, record.Priority, record.Failures, record.Error = 0, records.Urgent, 0, ""
	if len(d.Deadlines) > 0 {
		record.Due = d.Deadlines[0].At.UnixMilli()
	}
	d.tx.Save(record)
	if !slices.Equal(keysBefore, d.Keys) {
		d.changeKeys(keysBefore, d.Keys, records.RemoveKey)
		now := d.tx.Instant()
		d.changeKeys(d.Keys, keysBefore, func(saga records.Ref, key records.Key) store.Write { return records.AddKey(saga, key, now) })
	}
	if d.Ended {
		d.tx.AfterCommit(func() { d.repository.waiters.tell(record.ID, d.Instance) })
	}
	return nil
}

func (d *draft[S]) changeKeys(keys, except []Address, change func(records.Ref, records.Key) store.Write) {
	excepted := make(map[Address]bool, len(except))
	for _, key := range except {
		excepted[key] = true
	}
	for _, key := range keys {
		if !excepted[key] {
			d.tx.Hold(change(d.record.Ref, d.repository.key(key)))
		}
	}
}
