package relay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/unit"
)

// A subscription can be open and bring nothing. So after some quiet the engine sends itself a probe, through the outbox.
// Any replica may get it, and retires its record. If none does, the subscription is replaced.
const (
	probeKind       = "sagakit.probe"
	probeAfter      = 3 * time.Second
	deafAfter       = 8 * time.Second // longer than a Kafka group takes to form
	parcelsInFlight = 32
)

// Troubled is a Subscriber that can say why nothing arrives.
type Troubled interface{ Trouble() error }

// hearing is what is known of whether messages come back.
type hearing struct {
	parcels atomic.Int64
	probe   string // the id of the one that is on its way
}

func (h *hearing) heard() { h.parcels.Add(1) }

type subscription struct {
	ctx     context.Context
	cancel  context.CancelFunc
	parcels <-chan *message.Message
}

func (r *Relay) subscribe(ctx context.Context) (s subscription, err error) {
	s.ctx, s.cancel = context.WithCancel(ctx)
	if s.parcels, err = r.config.Broker.Subscriber.Subscribe(s.ctx, r.config.Broker.Topic); err != nil {
		s.cancel()
	}
	return s, err
}

// listen takes in parcels until ctx ends, and replaces a subscription that has ended or is of no use.
func (r *Relay) listen(ctx context.Context, s subscription) {
	for {
		cause := r.use(s)
		for s.cancel(); cause != nil; s, cause = r.subscribe(ctx) {
			if ctx.Err() != nil {
				return
			}
			if r.receiving.Note(cause); !fault.Pause(ctx) {
				return
			}
		}
	}
}

// use reads a subscription, and returns why it is to be replaced.
func (r *Relay) use(s subscription) error {
	var readers sync.WaitGroup
	for range parcelsInFlight {
		readers.Go(func() { r.readParcels(s.ctx, s.parcels) })
	}
	go func() {
		readers.Wait()
		s.cancel()
	}()
	parcels, quietSince := r.hearing.parcels.Load(), time.Now()
	for fault.Pause(s.ctx) {
		alive := r.hearing.parcels.Load() != parcels
		if !alive && (time.Since(quietSince) >= probeAfter || r.receiving.Err() != nil) {
			var err error
			if alive, err = r.probe(s.ctx); err != nil {
				quietSince = time.Now() // the store's outage says nothing of the broker
			}
		}
		if alive {
			parcels, quietSince = r.hearing.parcels.Load(), time.Now()
			r.receiving.Note(nil)
		} else if time.Since(quietSince) >= probeAfter+deafAfter {
			return r.explain(fmt.Errorf("nothing has arrived for %s, not even this service's own messages", probeAfter+deafAfter))
		}
	}
	return r.explain(errors.New("the subscription has ended"))
}

func (r *Relay) explain(symptom error) error {
	if subscriber, ok := r.config.Broker.Subscriber.(Troubled); ok {
		if cause := subscriber.Trouble(); cause != nil {
			return fmt.Errorf("%w: %w", symptom, cause)
		}
	}
	return symptom
}

// probe reports whether the last probe has come back. Until it has, it is sent again each time.
func (r *Relay) probe(ctx context.Context) (cameBack bool, err error) {
	id := cmp.Or(r.hearing.probe, r.config.NewID())
	err = r.queue.Update(ctx, unit.Options{}, func(tx *queue.Tx) error {
		tx.Flow = probeKind
		record := NewRecord(tx, outboxName, id, probeKind, "{}")
		if r.hearing.probe != "" {
			if record, err = tx.Load(record.Ref, nil); err != nil {
				return err
			}
			if cameBack = record.Version == 0; cameBack {
				return nil
			}
			record.Due = min(record.Due, tx.Now.UnixMilli())
		}
		tx.Save(record)
		return nil
	})
	if err == nil && cameBack {
		r.hearing.probe = ""
	} else if err == nil {
		r.hearing.probe = id
	}
	return cameBack && err == nil, err
}
