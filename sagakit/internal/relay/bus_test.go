package relay

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/pubsub/gochannel"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/unit"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
)

// network is a Pub/Sub that keeps only a message's bytes. It loses every third message, and doubles the others.
type network struct {
	*gochannel.GoChannel
	t      *testing.T
	sent   atomic.Int64
	topics sync.Map
}

func (n *network) Publish(topic string, messages ...*message.Message) error {
	n.topics.Store(topic, true)
	text, err := json.Marshal(messages[0])
	assert.NoError(n.t, err)
	var arrived message.Message
	assert.NoError(n.t, json.Unmarshal(text, &arrived))
	if n.sent.Add(1)%3 == 0 {
		return nil
	}
	return n.GoChannel.Publish(topic, &arrived, &arrived)
}

func TestHandlersWorkOnAPubSubThatSerialisesLosesAndRepeats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		db, err := sqlite.Open(t.Context(), testkit.Database(t, "sqlite"))
		require.NoError(t, err)
		defer db.Close()
		logger, local := slog.New(slog.DiscardHandler), &network{GoChannel: gochannel.NewGoChannel(gochannel.Config{}, nil), t: t}
		q := queue.New(db, queue.Config{Now: time.Now, Backoff: func(int) time.Duration { return time.Second }, TxTimeout: time.Second, Logger: logger})
		var ids atomic.Int64
		r := New(q, Config{Local: local, Logger: logger, NewID: func() string { return fmt.Sprint(ids.Add(1)) }})

		var heard, expected []string
		for _, name := range []string{"first", "second"} {
			r.Subscribe(name, []string{"Booked", "Cancelled"}, queue.Limits{Concurrency: 8, Timeout: time.Second}, func(d Delivery) {
				d.Task.Complete(func(tx *queue.Tx, record records.Record) error {
					tx.Remove(record.Ref)
					tx.AfterCommit(func() { heard = append(heard, name+d.Kind+string(d.Payload)) })
					return nil
				})
			})
		}
		require.NoError(t, q.Start(func() error { return r.Start("here") }))
		for i := range 20 {
			kind := []string{"Booked", "Cancelled"}[i%2]
			require.NoError(t, q.Update(t.Context(), unit.Options{}, func(tx *queue.Tx) error {
				_, err := r.Post(tx, kind, func() (string, error) { return fmt.Sprint(i), nil })
				return err
			}))
			expected = append(expected, fmt.Sprint("first", kind, i), fmt.Sprint("second", kind, i))
		}
		time.Sleep(5 * time.Minute)
		require.NoError(t, q.Stop(context.Background()))
		require.NoError(t, r.Close())
		assert.ElementsMatch(t, expected, heard)
		_, used := local.topics.Load("Cancelled")
		assert.True(t, used, "each kind has its topic")
	})
}
