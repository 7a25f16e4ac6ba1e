package broker

import (
	"context"
	"errors"
	"log/slog"
	"time"

	adapter "github.com/ThreeDotsLabs/watermill-nats/v2/pkg/nats"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/nats-io/nats.go"

	"github.com/tripsaga/tripsaga/sagakit"
)

const natsAckWait = 5 * time.Second

func dialNATS(t target) (*Connection, error) {
	options := []nats.Option{
		nats.MaxReconnects(-1), nats.ReconnectWait(redialEvery), nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(2 * time.Second),
		nats.ReconnectBufSize(-1), // fail at once while disconnected; the outbox is the buffer
		nats.ReconnectHandler(func(conn *nats.Conn) {
			if err := declareNATS(conn, t); err != nil { // the server may have come back empty
				slog.Error("cannot declare the NATS stream again", "error", err)
			}
		}),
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
		return nil, sagakit.Permanent(err)
	} else if err != nil {
		return nil, err
	}
	connection, err := natsConnection(conn, t)
	if err != nil {
		conn.Close()
	}
	return connection, err
}

func natsConnection(conn *nats.Conn, t target) (*Connection, error) {
	if err := declareNATS(conn, t); err != nil {
		return nil, err
	}
	publisher, err := adapter.NewPublisherWithNatsConn(conn, adapter.PublisherPublishConfig{
		Marshaler: &adapter.NATSMarshaler{}, SubjectCalculator: adapter.DefaultSubjectCalculator,
	}, nil)
	if err != nil {
		return nil, err
	}
	subscriber, err := adapter.NewSubscriberWithNatsConn(conn, adapter.SubscriberSubscriptionConfig{
		Unmarshaler: natsBody{}, SubscribersCount: subscriptions, QueueGroupPrefix: t.consumer,
		// Without ManualAck the client acknowledges whatever the callback returns from. Without Bind it would
		// delete the consumer on closing.
		JetStream: adapter.JetStreamConfig{
			DurablePrefix: t.consumer, AckAsync: true,
			SubscribeOptions: []nats.SubOpt{nats.ManualAck(), nats.Bind(t.topic, t.consumer)},
		},
	}, nil)
	if err != nil {
		return nil, err
	}
	return &Connection{
		Broker: sagakit.Broker{Publisher: publisher, Subscriber: untilClosed{subscriber}},
		close: func() error {
			conn.Close()
			if err := subscriber.Close(); !errors.Is(err, nats.ErrConnectionClosed) {
				return err
			}
			return nil
		},
	}, nil
}

// declareNATS leaves a stream or consumer that exists as it is, so that an operator can give it replicas.
func declareNATS(conn *nats.Conn, t target) error {
	js, err := conn.JetStream()
	if err != nil {
		return err
	}
	if _, err = js.StreamInfo(t.topic); errors.Is(err, nats.ErrStreamNotFound) {
		_, err = js.AddStream(&nats.StreamConfig{Name: t.topic, Storage: nats.FileStorage, Retention: nats.InterestPolicy})
	}
	if err != nil {
		return err
	}
	if _, err = js.ConsumerInfo(t.topic, t.consumer); errors.Is(err, nats.ErrConsumerNotFound) {
		_, err = js.AddConsumer(t.topic, &nats.ConsumerConfig{
			Durable: t.consumer, DeliverGroup: t.consumer, DeliverSubject: "deliver." + t.consumer,
			AckPolicy: nats.AckExplicitPolicy, AckWait: natsAckWait, MaxAckPending: 256,
		})
	}
	return err
}

// natsBody ignores headers: the default would drop a message over one that is repeated.
type natsBody struct{}

func (natsBody) Unmarshal(m *nats.Msg) (*message.Message, error) {
	return message.NewMessage("", m.Data), nil
}

// untilClosed keeps a subscription until the connection closes. Cancelling it sooner can make the adapter
// send on a channel that it has closed.
type untilClosed struct{ message.Subscriber }

func (s untilClosed) Subscribe(ctx context.Context, topic string) (<-chan *message.Message, error) {
	return s.Subscriber.Subscribe(context.WithoutCancel(ctx), topic)
}
