// Package testkit is what the tests of several packages share.
package testkit

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"
)

// Stores and Brokers name the set-ups that shared suites run on.
var (
	Stores  = []string{"sqlite", "postgres"}
	Brokers = []string{"nats", "amqp", "kafka"}
)

// Variable returns the URL of a test server, or skips the test.
func Variable(t testing.TB, name string) string {
	t.Helper()
	value := os.Getenv(name)
	if value == "" {
		t.Skipf("needs %s; `make test-all` starts the servers and sets it", name)
	}
	return value
}

// Database returns the location of a new, empty database on one of the Stores.
func Database(t testing.TB, store string) string {
	t.Helper()
	if store == "sqlite" {
		return filepath.Join(t.TempDir(), "test.db")
	}
	server, name := Variable(t, "TEST_POSTGRES_URL"), "test_"+strings.ToLower(rand.Text())
	run := func(statement string) {
		conn, err := pgx.Connect(context.Background(), server)
		require.NoError(t, err)
		defer conn.Close(context.Background())
		_, err = conn.Exec(context.Background(), statement)
		require.NoError(t, err)
	}
	// A schema is as good as a database here, and much quicker to make and drop.
	run("CREATE SCHEMA " + name)
	t.Cleanup(func() { run("DROP SCHEMA " + name + " CASCADE") })
	return WithQuery(t, WithQuery(t, server, "search_path", name), "connect_timeout", "30")
}

// WithQuery adds a parameter to a URL.
func WithQuery(t testing.TB, rawURL, name, value string) string {
	t.Helper()
	u, err := url.Parse(rawURL)
	require.NoError(t, err)
	query := u.Query()
	query.Set(name, value)
	u.RawQuery = query.Encode()
	return u.String()
}

// Broker returns the URL of one of the Brokers, or "" for any other name.
// Kafka is franz-go's in-process stand-in, unless TEST_KAFKA_URL names a real cluster.
func Broker(t testing.TB, name string) string {
	t.Helper()
	switch name {
	case "nats":
		return Variable(t, "TEST_NATS_URL")
	case "amqp":
		return Variable(t, "TEST_AMQP_URL")
	case "kafka":
		if cluster := os.Getenv("TEST_KAFKA_URL"); cluster != "" {
			return cluster
		}
		return "kafka://" + Kafka(t).ListenAddrs()[0]
	}
	return ""
}

// Kafka starts a one-broker kfake cluster.
func Kafka(t testing.TB, options ...kfake.Opt) *kfake.Cluster {
	t.Helper()
	cluster, err := kfake.NewCluster(append([]kfake.Opt{kfake.NumBrokers(1)}, options...)...)
	require.NoError(t, err)
	t.Cleanup(cluster.Close)
	return cluster
}
