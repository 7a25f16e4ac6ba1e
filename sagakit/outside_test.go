package sagakit_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats.go"
	amqp "github.com/rabbitmq/amqp091-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
)

// shared is a broker's URL with a namespace of its own, and a database whose consumer has a known name.
type shared struct{ url, location, topic, consumer string }

func share(t *testing.T, url string) shared {
	s := shared{location: testkit.Database(t, "sqlite"), topic: "n" + sagakit.NewID()}
	db := openStore(t, s.location)
	id, err := sagakit.DatabaseID(t.Context(), db)
	require.NoError(t, errors.Join(err, db.Close()))
	s.url, s.consumer = testkit.WithQuery(t, url, "namespace", s.topic), s.topic+"-"+id
	return s
}

func (s shared) start(t *testing.T) *rig {
	r, _ := connect(t, s.location, s.url)
	r.addTallies()
	return r.start()
}

func rabbitChannel(t *testing.T) *amqp.Channel {
	conn, err := amqp.Dial(testkit.Broker(t, "amqp"))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, conn.Close()) })
	channel, err := conn.Channel()
	require.NoError(t, err)
	return channel
}

func jetStream(t *testing.T) nats.JetStreamContext {
	conn, err := nats.Connect(testkit.Broker(t, "nats"))
	require.NoError(t, err)
	t.Cleanup(conn.Close)
	js, err := conn.JetStream()
	require.NoError(t, err)
	return js
}

func TestWhatIsRemovedFromTheBrokerIsNoticedToldAndRepaired(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		broker string
		remove func(*testing.T, shared) error
	}{
		"a binding": {"amqp", func(t *testing.T, s shared) error { return rabbitChannel(t).QueueUnbind(s.consumer, "", s.topic, nil) }},
		"a binding, while another service's takes every message": {"amqp", func(t *testing.T, s shared) error {
			channel := rabbitChannel(t)
			other, err := channel.QueueDeclare("", false, true, true, false, nil)
			return errors.Join(err, channel.QueueBind(other.Name, "", s.topic, false, nil), channel.QueueUnbind(s.consumer, "", s.topic, nil))
		}},
		"a queue": {"amqp", func(t *testing.T, s shared) error {
			_, err := rabbitChannel(t).QueueDelete(s.consumer, false, false, false)
			return err
		}},
		"a consumer": {"nats", func(t *testing.T, s shared) error { return jetStream(t).DeleteConsumer(s.topic, s.consumer) }},
		"a stream":   {"nats", func(t *testing.T, s shared) error { return jetStream(t).DeleteStream(s.topic) }},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := share(t, testkit.Broker(t, c.broker))
			r := s.start(t)
			require.NoError(t, c.remove(t, s))
			r.publish(totalled{"a", 1})
			r.awaitNotes(1)
			testkit.Eventually(t, "all is well again", func() bool { return r.BrokerErr() == nil })
			assert.Regexp(t, `(?s)the broker.* cannot be used.* is back`, r.log.String())
		})
	}
}

func TestAKafkaThatRefusesTheGroupIsToldWithItsCause(t *testing.T) {
	t.Parallel()
	cluster := testkit.Kafka(t)
	var allowed atomic.Bool
	cluster.ControlKey(int16(kmsg.JoinGroup), func(request kmsg.Request) (kmsg.Response, error, bool) {
		cluster.KeepControl()
		refusal := request.ResponseKind().(*kmsg.JoinGroupResponse)
		refusal.ErrorCode = kerr.GroupAuthorizationFailed.Code
		return refusal, nil, !allowed.Load()
	})
	r := share(t, "kafka://"+cluster.ListenAddrs()[0]).start(t)
	testkit.Eventually(t, "it is noticed, with no traffic", func() bool { return r.BrokerErr() != nil })
	assert.ErrorContains(t, r.BrokerErr(), "not authorized to access this group")
	allowed.Store(true)
	r.publish(totalled{"a", 1})
	r.awaitNotes(1)
	testkit.Eventually(t, "all is well again", func() bool { return r.BrokerErr() == nil })
}

func TestAQuorumQueueWorksWhoeverDeclaresIt(t *testing.T) {
	t.Parallel()
	declare := func(s shared) {
		_, err := rabbitChannel(t).QueueDeclare(s.consumer, true, false, false, false, amqp.Table{amqp.QueueTypeArg: amqp.QueueTypeQuorum})
		require.NoError(t, err, "a queue of another type would be refused")
	}
	beforehand, asked := share(t, testkit.Broker(t, "amqp")), share(t, testkit.WithQuery(t, testkit.Broker(t, "amqp"), "queue", "quorum"))
	declare(beforehand)
	for _, s := range []shared{beforehand, asked} {
		r := s.start(t)
		r.publish(totalled{"a", 1})
		r.awaitNotes(1)
	}
	declare(asked)
}

func TestAWorkQueueStreamWorks(t *testing.T) {
	t.Parallel()
	s := share(t, testkit.Broker(t, "nats"))
	_, err := jetStream(t).AddStream(&nats.StreamConfig{Name: s.topic, Retention: nats.WorkQueuePolicy})
	require.NoError(t, err)
	r := s.start(t)
	r.publish(totalled{"a", 1})
	r.awaitNotes(1)
}

func TestAStreamMadeBeforehandReplaysNothingAndWhatItRefusesWedgesNothing(t *testing.T) {
	t.Parallel()
	s, js := share(t, testkit.Broker(t, "nats")), jetStream(t)
	stream := &nats.StreamConfig{Name: "own-name-" + s.topic, Subjects: []string{s.topic, s.topic + "-other"}}
	_, err := js.AddStream(stream)
	require.NoError(t, err)
	_, err = js.Publish(s.topic, []byte(`{"id": "1", "kind": "Totalled", "payload": {"ID": "old"}}`))
	require.NoError(t, err)
	r := s.start(t)
	stream.MaxMsgSize = 4000 // which the engine learns of only by being refused
	_, err = js.UpdateStream(stream)
	require.NoError(t, err)

	events := []sagakit.Message{totalled{strings.Repeat("x", 5000), 1}}
	for i := range 100 {
		events = append(events, totalled{fmt.Sprint(i), 1})
	}
	r.publish(events...)
	r.awaitNotes(101)
	refused := r.failures()
	require.Len(t, refused, 1)
	assert.Contains(t, refused[0].Error, "no other service has had it")

	stream.MaxMsgSize = -1
	_, err = js.UpdateStream(stream)
	require.NoError(t, errors.Join(err, r.Retry(t.Context(), refused[0].Owner, refused[0].ID)))
	r.awaitNotes(101)
	assert.Empty(t, r.failures())
}
