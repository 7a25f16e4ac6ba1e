package sagakit

import (
	"context"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/pubsub/gochannel"
)

// kindHeader is the metadata entry that names a message's kind.
const kindHeader = "kind"

// bus carries stored messages to their subscribers on a Watermill GoChannel, with a topic for each subscriber.
// GoChannel neither bounds nor keeps what it carries, so the lane bounds it and the outbox row is the truth.
type bus struct {
	channel     *gochannel.GoChannel
	subscribers []*subscriber
}

func newBus() *bus {
	return &bus{channel: gochannel.NewGoChannel(gochannel.Config{OutputChannelBuffer: 256, PreserveContext: true}, nil)}
}

func (b *bus) start() error {
	for _, s := range b.subscribers {
		messages, err := b.channel.Subscribe(context.Background(), s.lane.name)
		if err != nil {
			return err
		}
		go b.listen(s, messages)
	}
	return nil
}

func (b *bus) publish(t *task) {
	m := message.NewMessage(t.record.ID, []byte(t.record.Body))
	m.Metadata.Set(kindHeader, t.record.Kind)
	if err := b.channel.Publish(t.lane.name, m); err != nil {
		go t.fail(err)
	}
}

func (b *bus) listen(s *subscriber, messages <-chan *message.Message) {
	for m := range messages {
		m.Ack() // retries come from the outbox, with backoff; a Nack would come back at once
		if t := s.lane.inHand(m.UUID); t != nil {
			s.lane.engine.pool.run(func() { s.receive(t, m.Metadata.Get(kindHeader), m.Payload) })
		}
	}
}

func (b *bus) close() error { return b.channel.Close() }
