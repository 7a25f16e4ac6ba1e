package broker

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/nats-io/nats.go"

	"github.com/tripsaga/tripsaga/sagakit"
)

const (
	natsAckWait    = 5 * time.Second
	natsAckPending = 256
	natsTooLarge   = nats.ErrorCode(10054)
)

// jetStream is a Watermill Publisher and Subscriber. Its client reconnects by itself.
type jetStream struct {
	target
	conn  *nats.Conn
	js    nats.JetStreamContext
	life  context.Context
	close context.CancelFunc
}

func dialNATS(t target) (*Connection, error) {
	options := []nats.Option{
		nats.MaxReconnects(-1), nats.ReconnectWait(redialEvery), nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(2 * time.Second),
		nats.ReconnectBufSize(-1),                                         // fail at once while disconnected; the outbox is the buffer
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}), // Trouble tells; the default prints
	}
	if file := t.options.Get("ca"); file != "" {
		options = append(options, nats.RootCAs(file))
	}
	if file := t.options.Get("cert"); file != "" {
		options = append(options, nats.ClientCert(file, t.options.Get("key")))
	}
	if file := t.options.Get("creds"); file != "" {
		options = append(options, nats.UserCredentials(file))
	}
	t.url.RawQuery = ""
	conn, err := nats.Connect(t.url.String(), options...)
	if errors.Is(err, nats.ErrAuthorization) {
		return nil, credentialsError{err}
	} else if err != nil {
		return nil, err
	}
	j := &jetStream{target: t, conn: conn}
	var stream *nats.StreamConfig
	if j.js, err = conn.JetStream(); err == nil {
		stream, err = j.declare()
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	j.life, j.close = context.WithCancel(context.Background())
	c := connection(j, j)
	if c.MaxBytes = int(conn.MaxPayload()); stream.MaxMsgSize > 0 {
		c.MaxBytes = min(c.MaxBytes, int(stream.MaxMsgSize))
	}
	return c, nil
}

// declare leaves a stream or consumer that exists as it is, so that an operator can give it replicas.
// A new consumer begins at the end: a stream made beforehand may keep what others dealt with long ago.
func (j *jetStream) declare() (*nats.StreamConfig, error) {
	stream, err := j.stream()
	if err != nil {
		return nil, err
	}
	if _, err = j.js.ConsumerInfo(stream.Config.Name, j.consumer); errors.Is(err, nats.ErrConsumerNotFound) {
		from := nats.DeliverNewPolicy
		if stream.Config.Retention == nats.WorkQueuePolicy { // which keeps only what nobody has dealt with
			from = nats.DeliverAllPolicy
		}
		_, err = j.js.AddConsumer(stream.Config.Name, &nats.ConsumerConfig{
			Durable: j.consumer, DeliverGroup: j.consumer, DeliverSubject: "deliver." + j.consumer, FilterSubject: j.topic,
			DeliverPolicy: from, AckPolicy: nats.AckExplicitPolicy, AckWait: natsAckWait, MaxAckPending: natsAckPending,
		})
	}
	return &stream.Config, err
}

// stream returns the one that stores the topic, under whatever name.
func (j *jetStream) stream() (*nats.StreamInfo, error) {
	name, err := j.js.StreamNameBySubject(j.topic)
	if err == nil {
		return j.js.StreamInfo(name)
	} else if !errors.Is(err, nats.ErrNoMatchingStream) {
		return nil, err
	}
	stream, err := j.js.AddStream(&nats.StreamConfig{Name: j.topic, Storage: nats.FileStorage, Retention: nats.InterestPolicy})
	if errors.Is(err, nats.ErrStreamNameAlreadyInUse) {
		err = fmt.Errorf("the stream %s exists, and its subjects do not include %[1]s", j.topic)
	}
	return stream, err
}

func (j *jetStream) Publish(topic string, messages ...*message.Message) error {
	for _, m := range messages {
		_, err := j.js.Publish(topic, m.Payload)
		refusal, _ := errors.AsType[*nats.APIError](err)
		switch {
		case errors.Is(err, nats.ErrMaxPayload), refusal != nil && refusal.ErrorCode == natsTooLarge:
			return sagakit.Permanent(err)
		case errors.Is(err, nats.ErrNoStreamResponse): // the server may have come back empty
			_, failure := j.declare()
			return errors.Join(err, failure)
		case err != nil:
			return err
		}
	}
	return nil
}

func (j *jetStream) Subscribe(ctx context.Context, topic string) (<-chan *message.Message, error) {
	stream, err := j.declare()
	if err != nil {
		return nil, err
	}
	deliveries := make(chan *nats.Msg, 2*natsAckPending)
	// Without Bind the client would delete the consumer on leaving.
	subscription, err := j.js.ChanQueueSubscribe(topic, j.consumer, deliveries, nats.ManualAck(), nats.Bind(stream.Name, j.consumer))
	if err != nil {
		return nil, err
	}
	open := func(m *nats.Msg) received {
		return received{m.Data, func() error { return m.Ack() }, func() error { return m.Nak() }}
	}
	return forward(ctx, j.life, deliveries, open, func() { _ = subscription.Unsubscribe() }), nil // it fails only once closed
}

// Trouble returns the server's last complaint, such as a subject that this user may not read.
func (j *jetStream) Trouble() error { return j.conn.LastError() }

func (j *jetStream) Close() error {
	j.close()
	j.conn.Close()
	return nil
}
