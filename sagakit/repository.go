package sagakit

import (
	"fmt"

	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/relay"
)

// Repository holds the stored instances of one saga.
type Repository[S any] struct {
	Sagas
	saga       *Saga[S]
	dispatch   func(*Tx, Message) error
	inbox      *subscriber
	broadcasts *queue.Lane
	waiters    waiters[S]
}

// Register has the engine run a saga: it hears the messages that its rules name, and its deadlines fire.
func Register[S any](e *Engine, saga *Saga[S], opts ...Option) *Repository[S] {
	o := optionsOf(opts)
	if o.formerly != nil {
		panic(fmt.Sprintf("sagakit: cannot register %q: a saga keeps the name that its instances are stored under", saga.name))
	}
	r := &Repository[S]{Sagas: Sagas{e, saga.name, saga.diagram, saga.Hears(Cancel{Saga: saga.name})}, saga: saga, dispatch: (*Tx).Send}
	e.sagas = append(e.sagas, &r.Sagas)
	if o.dispatch != nil {
		r.dispatch = o.dispatch
	}
	r.inbox = &subscriber{decoders: map[string]decoder{}, handle: r.hear, sagaOf: r.sagaOf, bounded: o.bounded}
	for kind, rule := range saga.rules {
		r.inbox.decoders[kind] = rule.decode
	}
	e.subscribe(saga.name+relay.InboxSuffix, nil, o.forUnits(), r.inbox)
	e.queue.AddLane(saga.name, o.forUnits(), func(t *queue.Task) { go t.Complete(r.fireDeadline) })
	r.broadcasts = e.queue.AddLane(saga.name+".broadcast", o.forUnits(), func(t *queue.Task) { go t.Complete(r.serveBatch) })
	return r
}

func (r *Repository[S]) ref(id string) records.Ref { return records.Ref{Owner: r.saga.name, ID: id} }

func (r *Repository[S]) key(a Address) records.Key {
	return records.Key{Name: r.saga.name + "." + a.Key, Value: a.Value}
}

// sagaOf returns the one saga that m is for, or "".
func (r *Repository[S]) sagaOf(m Message, target string) string {
	if to, err := r.saga.Route(m); err == nil && to.Key == "" {
		return to.Value
	}
	return target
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
	d, err := r.draftOf(tx, id, rule.starts)
	if err != nil {
		return err
	} else if !d.exists && !rule.starts && (rule.absent == dropped || rule.absent == answered) {
		return r.answerForNobody(tx, id, m)
	}
	unheard := byKey || d.record.Flow != tx.Flow()
	return tx.within(d.record.Flow, func() error {
		if unheard {
			tx.Record(EventEntry, m)
		}
		return r.step(tx, d, m)
	})
}

func (r *Repository[S]) fireDeadline(work *queue.Tx, record records.Record) error {
	d, err := r.newDraft(work, record)
	if err != nil {
		return err
	}
	if len(d.Deadlines) == 0 || d.Deadlines[0].At.After(work.Now) {
		return d.Store() // a message moved it after it was claimed
	}
	tx := r.engine.txOf(work)
	tx.Record(DeadlineEntry, d.Deadlines[0])
	return r.step(tx, d, d.Deadlines[0])
}

// step makes one decision, and carries out its effects.
func (r *Repository[S]) step(tx *Tx, d *draft[S], m Message) error {
	effects, err := d.decide(m)
	if err != nil {
		return err
	}
	return r.carryOut(tx, effects)
}

func (r *Repository[S]) answerForNobody(tx *Tx, id string, m Message) error {
	effects, err := r.saga.forNobody(id, m, tx.Now())
	if err != nil {
		return err
	}
	return r.carryOut(tx, effects)
}

func (r *Repository[S]) carryOut(tx *Tx, effects *Context) error {
	if effects == nil {
		return nil
	}
	for _, command := range effects.commands {
		if err := r.dispatch(tx, command); err != nil {
			return err
		}
	}
	return tx.Publish(effects.events...)
}
