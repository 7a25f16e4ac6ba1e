package relay

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

const (
	outboxName     = "sagakit.outbox"
	outboxInFlight = 1024
	// A parcel holds up to parcelBytes and then one more message, which stays under the 1 MB that NATS and Kafka take by default.
	parcelBytes    = 256 << 10
	publishTimeout = 15 * time.Second
)

// outgoing is a message on its way to the broker.
type outgoing struct {
	task *queue.Task
	line []byte
}

func (r *Relay) addOutbox() {
	r.outgoing = make(chan *queue.Task, outboxInFlight)
	r.queue.AddLane(outboxName, queue.Limits{Concurrency: outboxInFlight}, func(t *queue.Task) {
		if r.HasBroker() {
			r.outgoing <- t
		} else {
			go t.Complete(r.takeBack)
		}
	})
}

// takeBack delivers without a broker what the application's own transaction has published, or an earlier run meant for one.
func (r *Relay) takeBack(tx *queue.Tx, record records.Record) error {
	if !r.awaits(record.Kind) && record.Target == fromOutside {
		return fault.Early(fmt.Errorf("nothing on this database listens for %s", record.Kind))
	} else if !r.awaits(record.Kind) {
		return fault.Permanent(fmt.Errorf("%s was meant for a broker, and none is set", record.Kind))
	}
	tx.Remove(record.Ref)
	r.deliverOwn(tx, record)
	return nil
}

// awaits reports whether this database itself listens for a kind.
func (r *Relay) awaits(kind string) bool { return r.hears(kind) || kind == probeKind }

// deliverOwn posts an outbox record's message to the subscribers here, unless they have had it.
func (r *Relay) deliverOwn(tx *queue.Tx, record records.Record) {
	if record.Target != othersOnly {
		r.postLocally(tx, record.ID, record.Kind, record.Body)
	}
}

// othersOnly is the target of a message that the broker refused, and that has been delivered here without it.
const othersOnly = "others"

// publishAll publishes whatever is waiting as one parcel, again and again.
func (r *Relay) publishAll() {
	for {
		var parcel []outgoing
		select {
		case t := <-r.outgoing:
			parcel = r.pack(t)
		case <-r.queue.Life().Done():
			r.handBackOutgoing()
			return
		}
		if len(parcel) > 0 {
			r.publish(parcel)
		}
	}
}

func (r *Relay) handBackOutgoing() {
	for len(r.outgoing) > 0 {
		go (<-r.outgoing).HandBack()
	}
}

func (r *Relay) pack(t *queue.Task) (parcel []outgoing) {
	for size := 0; ; t = <-r.outgoing {
		record := t.Record
		line, err := codec.Encode(wireMessage{record.ID, record.Kind, record.Flow, r.database, r.queue.TraceOf(t.Context), []byte(record.Body)})
		if err != nil {
			go t.Fail(fault.Permanent(err))
		} else {
			parcel, size = append(parcel, outgoing{t, append(line, '\n')}), size+len(line)
		}
		if size >= parcelBytes || len(r.outgoing) == 0 {
			return parcel
		}
	}
}

// publish halves a parcel that the broker refuses for good, until the message at fault is alone.
func (r *Relay) publish(parcel []outgoing) {
	var body bytes.Buffer
	for _, m := range parcel {
		body.Write(m.line)
	}
	err := r.insist(body.Bytes())
	if fault.IsPermanent(err) && len(parcel) > 1 {
		r.publish(parcel[:len(parcel)/2])
		r.publish(parcel[len(parcel)/2:])
		return
	}
	for _, m := range parcel {
		switch {
		case err == nil:
			go m.task.Complete(r.published)
		case fault.IsPermanent(err):
			go m.task.Complete(r.refused(err))
		default:
			go m.task.HandBack()
		}
	}
}

// insist keeps trying until the broker confirms or refuses for good, or the engine stops.
func (r *Relay) insist(body []byte) error {
	if limit := r.config.Broker.MaxBytes; limit > 0 && len(body) > limit {
		return fault.Permanent(fmt.Errorf("it is %d bytes, and the broker takes at most %d", len(body), limit))
	}
	for {
		err := r.publishOnce(body)
		if fault.IsPermanent(err) || r.queue.Life().Err() != nil {
			return err
		}
		if r.sending.Note(err); err == nil || !r.queue.Running() || !fault.Pause(r.queue.Life()) {
			return err
		}
	}
}

// publishOnce leaves behind an adapter that never answers.
func (r *Relay) publishOnce(body []byte) error {
	result := make(chan error, 1)
	go func() {
		result <- fault.Guard(func() error {
			return r.config.Broker.Publisher.Publish(r.config.Broker.Topic, message.NewMessage(r.config.NewID(), body))
		})
	}()
	select {
	case err := <-result:
		return err
	case <-time.After(publishTimeout):
		return errors.New("it has not confirmed a message in time")
	case <-r.queue.Life().Done():
		return r.queue.Life().Err()
	}
}

// published retires a confirmed message. One that this database itself listens to stays until it comes back, so that
// neither a broker that loses it nor a change of broker can strand it. The wait before it is sent again doubles from
// 5 to 80 s, so that repeats do not bury a consumer that is only behind.
func (r *Relay) published(tx *queue.Tx, record records.Record) error {
	if !r.awaits(record.Kind) || record.Target == othersOnly {
		tx.Remove(record.Ref)
		return nil
	}
	record.Due = queue.DueAt(tx.Now.Add(5 * time.Second << min(record.Attempts-1, 4)))
	tx.Save(record)
	return nil
}

// refused delivers a message here without the broker, and parks a copy, since other services have not had it.
func (r *Relay) refused(cause error) queue.Step {
	return func(tx *queue.Tx, record records.Record) error {
		tx.Remove(record.Ref)
		r.deliverOwn(tx, record)
		kept := NewRecord(tx, outboxName, r.config.NewID(), record.Kind, record.Body)
		kept.Target, kept.Failures = othersOnly, record.Failures+1
		kept.Error = fault.Text(fmt.Errorf("the broker has refused this message, so no other service has had it: %w", cause))
		tx.Park(kept)
		return nil
	}
}
