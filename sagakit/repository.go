package sagakit

import (
	"slices"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Repository holds the stored instances of one saga.
type Repository[S any] struct {
	engine     *Engine
	saga       *Saga[S]
	dispatch   func(*Tx, Message) error
	inbox      *subscriber
	broadcasts *lane
	waiters    waiters[S]
}

// Register has the engine run a saga: it hears the messages that its rules name, and its deadlines fire.
func Register[S any](e *Engine, saga *Saga[S], opts ...Option) *Repository[S] {
	o := optionsOf(opts)
	r := &Repository[S]{engine: e, saga: saga, dispatch: (*Tx).Send}
	if o.dispatch != nil {
		r.dispatch = o.dispatch
	}
	r.inbox = &subscriber{decoders: map[string]decoder{}, handle: r.hear}
	for kind, rule := range saga.rules {
		r.inbox.decoders[kind] = rule.decode
	}
	e.subscribe(saga.name+".inbox", o, r.inbox)
	e.addLane(saga.name, o, func(t *task) { e.pool.run(func() { t.complete(r.fireDeadline) }) })
	r.broadcasts = e.addBroadcastLane(saga.name+".broadcast", r.inbox.lane, o)
	return r
}

func (r *Repository[S]) ref(id string) records.Ref { return records.Ref{Owner: r.saga.name, ID: id} }

func (r *Repository[S]) key(a Address) records.Key {
	return records.Key{Name: r.saga.name + "." + a.Key, Value: a.Value}
}

func (r *Repository[S]) hear(tx *Tx, m Message, id string) error {
	to, err := r.saga.Route(m)
	if err != nil {
		return err
	}
	byKey, rule := to.Key != "", r.saga.rules[m.Kind()]
	if byKey && id == "" {
		return r.broadcast(tx, r.key(to), m)
	}
	if !byKey {
		id = to.Value
	}
	record, err := tx.load(r.ref(id), rule.starts)
	if err != nil || record.Version == 0 && !rule.starts && rule.optional {
		return err
	}
	if record.Version == 0 {
		record.Flow = tx.flow
	}
	unheard := byKey || record.Flow != tx.flow
	return tx.within(record.Flow, func() error {
		if unheard {
			tx.Record(EventEntry, m)
		}
		return r.step(tx, record, m)
	})
}

func (r *Repository[S]) fireDeadline(tx *Tx, record records.Record) error {
	in, err := r.saga.Open([]byte(record.Body))
	if err != nil {
		return err
	}
	if len(in.Deadlines) == 0 || in.Deadlines[0].At.After(tx.now) {
		return tx.save(withDeadlines(record, in.Deadlines)) // a message moved it after it was claimed
	}
	tx.Record(DeadlineEntry, in.Deadlines[0])
	return r.step(tx, record, in.Deadlines[0])
}

// step stores one decision. It saves even an ignored one, because the version check is what proves it right.
func (r *Repository[S]) step(tx *Tx, record records.Record, m Message) error {
	d, err := r.saga.Decide(record.ID, []byte(record.Body), m, tx.now)
	if err != nil {
		return err
	}
	record.Body = string(d.Stored)
	if err := tx.save(withDeadlines(record, d.Deadlines)); err != nil {
		return err
	}
	if err := r.changeKeys(tx, record.Ref, d.keysBefore, d.Keys, records.RemoveKey); err != nil {
		return err
	}
	if err := r.changeKeys(tx, record.Ref, d.Keys, d.keysBefore, records.AddKey); err != nil {
		return err
	}
	if d.Ended {
		id, ended := record.ID, d.Instance
		tx.AfterCommit(func() { r.waiters.tell(id, ended) })
	}
	for _, command := range d.Commands {
		if err := r.dispatch(tx, command); err != nil {
			return err
		}
	}
	return tx.Publish(d.Events...)
}

func (r *Repository[S]) changeKeys(tx *Tx, saga records.Ref, keys, except []Address,
	change func(store.Tx, records.Ref, records.Key) error,
) error {
	if slices.Equal(keys, except) {
		return nil
	}
	for _, key := range keys {
		if slices.Contains(except, key) {
			continue
		}
		if err := change(tx, saga, r.key(key)); err != nil {
			return err
		}
	}
	return nil
}

// withDeadlines makes a saga's record due at its first deadline.
func withDeadlines(record records.Record, deadlines []Deadline) records.Record {
	record.Due, record.Failures, record.Error = 0, 0, ""
	if len(deadlines) > 0 {
		record.Due = deadlines[0].At.UnixMilli()
	}
	return record
}
