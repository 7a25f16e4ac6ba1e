package broker_test

import (
	"crypto/tls"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit/broker"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
)

func newStore(t *testing.T) *sqlite.Store {
	db, err := sqlite.Open(t.Context(), testkit.Database(t, "sqlite"))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return db
}

func receive(t *testing.T, c *broker.Connection) *message.Message {
	messages, err := c.Subscriber.Subscribe(t.Context(), c.Topic)
	require.NoError(t, err)
	select {
	case m := <-messages:
		return m
	case <-time.After(testkit.Patience):
		require.FailNow(t, "no message came")
		return nil
	}
}

func TestAMessageThatWasNotAcknowledgedComesAgain(t *testing.T) {
	for _, name := range testkit.Brokers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, db := testkit.Broker(t, name), newStore(t)
			for run := range 2 {
				c, err := broker.Open(t.Context(), url, db)
				require.NoError(t, err)
				if run == 0 {
					require.NoError(t, c.Publisher.Publish(c.Topic, message.NewMessage("", []byte("sent before anyone listened"))))
				}
				assert.EqualValues(t, "sent before anyone listened", receive(t, c).Payload)
				assert.NoError(t, c.Close())
			}
		})
	}
}

func TestAWrongPasswordFailsAtOnceAndIsNotShown(t *testing.T) {
	for _, name := range []string{"nats", "amqp"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := broker.Open(t.Context(), strings.Replace(testkit.Broker(t, name), "@", "hunter2@", 1), newStore(t))
			require.Error(t, err)
			assert.NotContains(t, err.Error(), "hunter2")
		})
	}
	for _, url := range []string{"redis://me:hunter2@127.0.0.1", "nats://me:hunter2@127.0.0.1:port", "nats://me:hunter2@127.0.0.1?namespace=a.b"} {
		_, err := broker.Open(t.Context(), url, newStore(t))
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestKafkaTakesItsHostsTLSAndCredentialsFromTheURL(t *testing.T) {
	certified := httptest.NewTLSServer(http.NotFoundHandler()) // only for its certificate
	defer certified.Close()
	ca := filepath.Join(t.TempDir(), "ca.pem")
	require.NoError(t, os.WriteFile(ca, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certified.Certificate().Raw}), 0o600))
	cluster := testkit.Kafka(t, kfake.NumBrokers(2), kfake.TLS(&tls.Config{Certificates: certified.TLS.Certificates}),
		kfake.EnableSASL(), kfake.Superuser("SCRAM-SHA-512", "me", "p@ss"))

	c, err := broker.Open(t.Context(), "kafka://me:p%40ss@"+strings.Join(cluster.ListenAddrs(), ",")+"?sasl=scram-sha-512&ca="+ca, newStore(t))
	require.NoError(t, err)
	defer c.Close()
	require.NoError(t, c.Publisher.Publish(c.Topic, message.NewMessage("", []byte("hello"))))
	assert.EqualValues(t, "hello", receive(t, c).Payload)
}
