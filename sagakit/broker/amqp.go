package broker

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ThreeDotsLabs/watermill"
	adapter "github.com/ThreeDotsLabs/watermill-amqp/v3/pkg/amqp"
	"github.com/ThreeDotsLabs/watermill/message"
	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/tripsaga/tripsaga/sagakit"
)

func dialAMQP(t target) (*Connection, error) {
	if !t.options.Has("heartbeat") {
		t.options.Set("heartbeat", "3")
	}
	t.url.RawQuery = t.options.Encode()
	config := adapter.NewDurablePubSubConfig(t.url.String(), adapter.GenerateQueueNameConstant(t.consumer))
	config.Marshaler = amqpBody{}
	// The adapter's channel pool loses a channel at each failed reopen, and then blocks for good; so there is none.
	config.Publish.ConfirmDelivery = true
	config.Consume.Qos.PrefetchCount = 1
	config.Connection.Reconnect = adapter.DefaultReconnectConfig()
	config.Connection.Reconnect.BackoffMaxInterval = time.Second

	subscriber, err := adapter.NewSubscriber(config, watermill.NopLogger{})
	if errors.Is(err, amqp.ErrCredentials) {
		return nil, sagakit.Permanent(err)
	} else if err != nil {
		return nil, err
	}
	// The queue comes first: RabbitMQ confirms a message that no queue is bound for, and drops it.
	if err := subscriber.SubscribeInitialize(t.topic); err != nil {
		return nil, errors.Join(err, subscriber.Close())
	}
	publisher, err := adapter.NewPublisher(config, watermill.NopLogger{})
	if err != nil {
		return nil, errors.Join(err, subscriber.Close())
	}
	return connection(publisher, merged{subscriber}), nil
}

// amqpBody ignores headers: the default would requeue forever over one that is not a string.
type amqpBody struct{}

func (amqpBody) Marshal(m *message.Message) (amqp.Publishing, error) {
	return amqp.Publishing{Body: m.Payload, DeliveryMode: amqp.Persistent, ContentType: "application/x-ndjson"}, nil
}

func (amqpBody) Unmarshal(d amqp.Delivery) (*message.Message, error) {
	if d.Acknowledger == nil {
		return nil, amqp.ErrClosed // what the adapter reads from a consumer that the server cancelled
	}
	return message.NewMessage("", d.Body), nil
}

// merged makes several subscriptions to the queue look like one.
type merged struct{ message.Subscriber }

func (m merged) Subscribe(ctx context.Context, topic string) (<-chan *message.Message, error) {
	ctx, cancel := context.WithCancel(ctx)
	all := make(chan *message.Message)
	var readers sync.WaitGroup
	for range subscriptions {
		one, err := m.Subscriber.Subscribe(ctx, topic)
		if err != nil {
			cancel()
			return nil, err
		}
		readers.Go(func() {
			for received := range one {
				select {
				case all <- received:
				case <-ctx.Done():
					received.Nack()
				}
			}
		})
	}
	go func() {
		readers.Wait()
		cancel()
		close(all)
	}()
	return all, nil
}
