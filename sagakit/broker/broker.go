// Package broker opens NATS JetStream, RabbitMQ or Kafka from a URL, as a Watermill Publisher and Subscriber with the
// settings that keep them from losing messages.
package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	dialFor       = 15 * time.Second
	redialEvery   = 500 * time.Millisecond
	closeTimeout  = 1500 * time.Millisecond
	answerTimeout = 10 * time.Second
	prefetch      = 32
)

var validNamespace = regexp.MustCompile(`^[A-Za-z0-9_-]{1,100}$`)

// credentialsError ends a start at once. Later it is an outage like any other, and no message's fault.
type credentialsError struct{ error }

// Connection is a broker for sagakit.Config. Close it after the engine has stopped.
type Connection struct {
	sagakit.Broker
	close func() error
}

// target is where to connect, and under which names.
type target struct {
	url      url.URL
	options  url.Values
	topic    string
	consumer string
}

var dialers = map[string]func(target) (*Connection, error){
	"nats": dialNATS, "tls": dialNATS, "amqp": dialAMQP, "amqps": dialAMQP, "kafka": dialKafka,
}

// Open connects the engine of db to a broker, and declares its stream, queue or topic. It keeps trying for 15 s.
// Each database has a topic of its own; services that talk to each other give the same ?namespace=.
// No error shows the URL's credentials.
func Open(ctx context.Context, rawURL string, db store.Store) (*Connection, error) {
	u, err := url.Parse(rawURL)
	if err != nil || dialers[u.Scheme] == nil || u.Host == "" {
		return nil, errors.New("expected a URL that begins with nats://, tls:// (NATS over TLS), amqp://, amqps:// or kafka://")
	}
	id, err := sagakit.DatabaseID(ctx, db)
	if err != nil {
		return nil, err
	}
	options := u.Query()
	t := target{url: *u, options: options, topic: cmp.Or(options.Get("namespace"), "sagakit-"+id)}
	if !validNamespace.MatchString(t.topic) {
		return nil, errors.New("a namespace has up to 100 letters, digits, - and _")
	}
	t.consumer = t.topic + "-" + id
	options.Del("namespace")

	for giveUp := time.Now().Add(dialFor); ; {
		connection, err := dialers[u.Scheme](t)
		if err == nil {
			connection.Topic = t.topic
			return connection, nil
		}
		if _, refused := errors.AsType[credentialsError](err); refused || sagakit.IsPermanent(err) || time.Now().After(giveUp) {
			return nil, fmt.Errorf("connect to the broker at %s: %s", u.Host, redact(err.Error(), u.User))
		}
		select {
		case <-time.After(redialEvery):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func redact(text string, user *url.Userinfo) string {
	if user == nil || user.String() == "" {
		return text
	}
	return strings.ReplaceAll(text, user.String(), "…")
}

// Close disconnects. An adapter that is stuck on a dead broker is left behind; nothing unconfirmed counts as sent.
func (c *Connection) Close() error {
	closed := make(chan error, 1)
	go func() { closed <- c.close() }()
	select {
	case err := <-closed:
		return err
	case <-time.After(closeTimeout):
		return nil
	}
}

func connection(publisher message.Publisher, subscriber message.Subscriber) *Connection {
	return &Connection{
		Broker: sagakit.Broker{Publisher: publisher, Subscriber: subscriber},
		close:  func() error { return errors.Join(subscriber.Close(), publisher.Close()) },
	}
}
