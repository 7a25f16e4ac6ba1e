package sagakit

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

const (
	broadcastBatch = 32
	// While the engine is in demand, a broadcast rests this long between batches.
	broadcastRest = 25 * time.Millisecond
)

// broadcast is a message on its way to every saga that held a key when it arrived. Each gets a copy of its own,
// so one that fails holds up no other.
type broadcast struct {
	Key     string          `json:"key"`
	Value   string          `json:"value"`
	After   int64           `json:"after"` // the last saga served
	Last    int64           `json:"last"`  // the newest saga that it is for
	Payload json.RawMessage `json:"payload"`
}

func (r *Repository[S]) broadcast(tx *Tx, key records.Key, m Message) error {
	last, err := records.LastMatch(tx, key)
	if err != nil {
		return err
	}
	record, err := tx.messageRecord(m)
	if err != nil {
		return err
	}
	body, err := codec.Encode(broadcast{Key: key.Name, Value: key.Value, Last: last, Payload: []byte(record.Body)})
	if err != nil {
		return err
	}
	record.Owner, record.Body = r.broadcasts.name, string(body)
	if last == 0 {
		if r.saga.rules[m.Kind()].optional {
			return nil
		}
		record.Failures = 1
		record.Error = errorText(fmt.Errorf("%w: %s for %s %q", ErrNoSaga, m.Kind(), key.Name, key.Value))
		return tx.park(record)
	}
	return tx.save(record)
}

func (e *Engine) addBroadcastLane(name string, inbox *lane, o options) *lane {
	return e.addLane(name, o, func(t *task) {
		e.pool.run(func() {
			t.complete(func(tx *Tx, record records.Record) error { return tx.serveBatch(record, inbox) })
		})
	})
}

func (tx *Tx) serveBatch(record records.Record, inbox *lane) error {
	b, err := codec.Decode[broadcast]([]byte(record.Body))
	if err != nil {
		return Permanent(err)
	}
	if b.Last == 0 { // a retry must not carry old news to sagas that began after it
		return Permanent(fmt.Errorf("%w: %s for %s %q when it arrived", ErrNoSaga, record.Kind, b.Key, b.Value))
	}
	matches, err := records.Matches(tx, records.Key{Name: b.Key, Value: b.Value}, b.After, b.Last, broadcastBatch)
	if err != nil {
		return err
	}
	tx.background = true
	for _, match := range matches {
		b.After = match.Seq
		err := tx.save(records.Record{
			Ref: records.Ref{Owner: inbox.name, ID: NewID()}, Flow: match.Flow, Target: match.ID,
			Kind: record.Kind, Body: string(b.Payload), Due: tx.now.UnixMilli(),
		})
		if err != nil {
			return err
		}
	}
	if len(matches) < broadcastBatch {
		return tx.remove(record)
	}
	body, err := codec.Encode(b)
	if err != nil {
		return err
	}
	record.Body, record.Due = string(body), tx.now.UnixMilli()
	if tx.engine.inDemand(tx.now.UnixMilli()) {
		record.Due += broadcastRest.Milliseconds()
	}
	return tx.save(record)
}
