package broker

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"
	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/tripsaga/tripsaga/sagakit"
)

// rabbit is a Watermill Publisher and Subscriber. The publisher and each subscription have a connection of their own,
// which declares all that it needs. None is ever mended: one that fails is dropped, and the next use dials again.
type rabbit struct {
	target
	life  context.Context
	close context.CancelFunc

	mu     sync.Mutex
	outlet *outlet
}

// outlet is a connection for publishing.
type outlet struct {
	conn     *amqp.Connection
	channel  *amqp.Channel
	returned chan amqp.Return
	closed   chan *amqp.Error
}

func dialAMQP(t target) (*Connection, error) {
	for option, value := range map[string]string{"heartbeat": "3", "connection_timeout": "3000"} {
		if !t.options.Has(option) {
			t.options.Set(option, value)
		}
	}
	t.url.RawQuery = t.options.Encode()
	r := &rabbit{target: t}
	if err := r.openOutlet(); err != nil {
		return nil, err
	}
	r.life, r.close = context.WithCancel(context.Background())
	return connection(r, r), nil
}

func (r *rabbit) dial() (*amqp.Connection, *amqp.Channel, error) {
	conn, err := amqp.Dial(r.url.String())
	if errors.Is(err, amqp.ErrCredentials) {
		return nil, nil, credentialsError{err}
	} else if err != nil {
		return nil, nil, err
	}
	defer time.AfterFunc(answerTimeout, func() { hangUp(conn) }).Stop()
	channel, err := r.declare(conn)
	if err != nil {
		hangUp(conn)
	}
	return conn, channel, err
}

// declare leaves a queue that exists as it is, so that an operator can make it a quorum queue or give it limits.
func (r *rabbit) declare(conn *amqp.Connection) (*amqp.Channel, error) {
	channel, err := conn.Channel()
	if err != nil {
		return nil, err
	}
	if _, err = channel.QueueDeclarePassive(r.consumer, true, false, false, false, nil); hasCode(err, amqp.NotFound) {
		if channel, err = conn.Channel(); err != nil { // the refusal has closed it
			return nil, err
		}
		var arguments amqp.Table
		if kind := r.options.Get("queue"); kind != "" {
			arguments = amqp.Table{amqp.QueueTypeArg: kind}
		}
		_, err = channel.QueueDeclare(r.consumer, true, false, false, false, arguments)
	}
	if err == nil {
		err = channel.ExchangeDeclare(r.topic, amqp.ExchangeFanout, true, false, false, false, nil)
	}
	if err == nil {
		err = channel.QueueBind(r.consumer, "", r.topic, false, nil)
	}
	return channel, err
}

func hasCode(err error, code int) bool {
	failure, ok := errors.AsType[*amqp.Error](err)
	return ok && failure.Code == code
}

func hangUp(conn *amqp.Connection) {
	_ = conn.CloseDeadline(time.Now().Add(time.Second)) // it is closed either way
}

func (r *rabbit) openOutlet() error {
	conn, channel, err := r.dial()
	if err != nil {
		return err
	}
	if err := channel.Confirm(false); err != nil {
		hangUp(conn)
		return err
	}
	r.outlet = &outlet{conn, channel, channel.NotifyReturn(make(chan amqp.Return, 1)), channel.NotifyClose(make(chan *amqp.Error, 1))}
	return nil
}

func (r *rabbit) Publish(topic string, messages ...*message.Message) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range messages {
		if err := r.life.Err(); err != nil {
			return err
		}
		if r.outlet == nil {
			if err := r.openOutlet(); err != nil {
				return err
			}
		}
		if err := r.outlet.publish(topic, m.Payload); err != nil {
			hangUp(r.outlet.conn)
			r.outlet = nil
			return err
		}
	}
	return nil
}

func (o *outlet) publish(topic string, body []byte) error {
	defer time.AfterFunc(answerTimeout, func() { hangUp(o.conn) }).Stop()
	const mandatory = true // RabbitMQ would confirm a message that no queue is bound for, and drop it
	confirmation, err := o.channel.PublishWithDeferredConfirm(topic, "", mandatory, false,
		amqp.Publishing{Body: body, DeliveryMode: amqp.Persistent, ContentType: "application/x-ndjson"})
	if err != nil {
		return err
	}
	stored := confirmation.Wait()
	select {
	case cause := <-o.closed:
		if cause != nil && cause.Code == amqp.PreconditionFailed { // it is too large
			return sagakit.Permanent(cause)
		} else if cause != nil {
			return cause
		}
	default:
	}
	switch {
	case !stored:
		return errors.New("RabbitMQ has not confirmed a message")
	case len(o.returned) > 0:
		return fmt.Errorf("no queue is bound to the exchange %s; it is being declared again", topic)
	}
	return nil
}

func (r *rabbit) Subscribe(ctx context.Context, _ string) (<-chan *message.Message, error) {
	conn, channel, err := r.dial()
	if err != nil {
		return nil, err
	}
	var deliveries <-chan amqp.Delivery
	if err = channel.Qos(prefetch, 0, false); err == nil {
		deliveries, err = channel.Consume(r.consumer, "", false, false, false, false, nil)
	}
	if err != nil {
		hangUp(conn)
		return nil, err
	}
	open := func(d amqp.Delivery) received {
		return received{d.Body, func() error { return d.Ack(false) }, func() error { return d.Nack(false, true) }}
	}
	return forward(ctx, r.life, deliveries, open, func() { hangUp(conn) }), nil
}

func (r *rabbit) Close() error {
	r.close()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.outlet != nil {
		hangUp(r.outlet.conn)
		r.outlet = nil
	}
	return nil
}
