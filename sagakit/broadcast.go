package sagakit

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/relay"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	broadcastBatch = 32
	// While the engine is in demand, a broadcast rests this long between batches.
	broadcastRest = 25 * time.Millisecond
)

// broadcast is a message on its way to every saga that held a key when it arrived. Each gets a copy of its own,
// so one that fails holds up no other.
type broadcast struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	After int64  `json:"after"` // the last saga served
	records.Holders
	Payload json.RawMessage `json:"payload"`
}

func (r *Repository[S]) broadcast(tx *Tx, key records.Key, m Message) error {
	if err := flush(tx); err != nil {
		return err
	}
	holders, err := records.HoldersNow(tx, key)
	if err != nil {
		return err
	}
	rule, unheard := r.saga.rules[m.Kind()], fmt.Errorf("%w: %s for %s %q", ErrNoSaga, m.Kind(), key.Name, key.Value)
	if holders.Last == 0 && (rule.absent == dropped || rule.absent == answered) {
		return r.answerForNobody(tx, "", m)
	} else if holders.Last == 0 && rule.absent == awaited {
		return unheard
	}
	payload, err := encode(m)
	if err != nil {
		return err
	}
	body, err := codec.Encode(broadcast{Key: key.Name, Value: key.Value, Holders: holders, Payload: []byte(payload)})
	if err != nil {
		return err
	}
	record := relay.NewRecord(tx.work, r.broadcasts.Name(), NewID(), m.Kind(), string(body))
	if holders.Last > 0 {
		tx.work.Save(record)
	} else {
		record.Failures, record.Error = 1, fault.Text(unheard)
		tx.work.Park(record)
	}
	return nil
}

// serveBatch gives the next few sagas their copies.
func (r *Repository[S]) serveBatch(tx *queue.Tx, record records.Record) error {
	b, err := codec.Decode[broadcast]([]byte(record.Body))
	if err != nil {
		return Permanent(err)
	}
	if b.Last == 0 { // a retry must not carry old news to sagas that began after it
		return Permanent(fmt.Errorf("%w: %s for %s %q when it arrived", ErrNoSaga, record.Kind, b.Key, b.Value))
	}
	var matches []records.Match
	err = tx.View(func(db store.Reader) error {
		matches, err = records.Matches(db, records.Key{Name: b.Key, Value: b.Value}, b.After, b.Holders, broadcastBatch)
		return err
	})
	if err != nil {
		return err
	}
	tx.Background = true
	for _, match := range matches {
		message := relay.NewRecord(tx, r.inbox.lane.Name(), NewID(), record.Kind, string(b.Payload))
		message.Flow, message.Target, b.After = match.Flow, match.ID, match.Seq
		tx.Save(message)
	}
	if len(matches) < broadcastBatch {
		tx.Remove(record.Ref)
		return nil
	}
	body, err := codec.Encode(b)
	record.Body, record.Due = string(body), tx.Now.UnixMilli()
	if r.engine.queue.InDemand() {
		record.Due += broadcastRest.Milliseconds()
	}
	tx.Save(record)
	return err
}
