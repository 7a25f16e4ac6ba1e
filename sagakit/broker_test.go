package sagakit_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/pubsub/gochannel"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/broker"
)

func onEachBroker(t *testing.T, test func(t *testing.T, url string)) {
	t.Parallel()
	for _, name := range testkit.Brokers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, testkit.Broker(t, name))
		})
	}
}

func connect(t *testing.T, location, url string) (*rig, *broker.Connection) {
	t.Helper()
	db := openStore(t, location)
	connection, err := broker.Open(t.Context(), url, db)
	require.NoError(t, err)
	t.Cleanup(func() { _ = connection.Close() }) // some tests have closed it already
	return newRig(t, db, connection.Broker), connection
}

func (r *rig) awaitNotes(n int) {
	r.t.Helper()
	testkit.Eventually(r.t, fmt.Sprint("there are ", n, " notes"), func() bool { return r.number("SELECT count(*) FROM notes") >= n })
	r.settle()
	assert.Equal(r.t, n, r.number("SELECT count(*) FROM notes"))
}

func TestServicesInOneNamespaceHearEachOtherAlsoAfterBeingAway(t *testing.T) {
	onEachBroker(t, func(t *testing.T, url string) {
		shared, location := testkit.WithQuery(t, url, "namespace", sagakit.NewID()), testkit.Database(t, "sqlite")
		listener, connection := connect(t, location, shared)
		listener.start().close()
		require.NoError(t, connection.Close())
		stranger, _ := connect(t, testkit.Database(t, "sqlite"), url)
		stranger.addTallies()
		stranger.start()

		sender, _ := connect(t, testkit.Database(t, "sqlite"), shared)
		require.NoError(t, sender.start().Publish(t.Context(), "flow", totalled{"a", 1}))
		sender.settle()
		listener, _ = connect(t, location, shared)
		listener.addTallies()
		listener.start().awaitNotes(1)

		history, err := listener.History(t.Context(), "flow")
		require.NoError(t, err)
		assert.Equal(t, []sagakit.Entry{{At: history[0].At, Type: sagakit.ReceivedEntry, Kind: "Totalled"}}, history)
		stranger.publish(totalled{"its own", 1})
		stranger.awaitNotes(1)
	})
}

func TestMessagesFromAnotherLanguageAreHandledOnceAndNonsenseIsKept(t *testing.T) {
	onEachBroker(t, func(t *testing.T, url string) {
		r, connection := connect(t, testkit.Database(t, "sqlite"), url)
		r.addTallies()
		r.start()
		const one = `{"id": "1", "kind": "Totalled", "payload": {"ID": "a", "Sum": 1}}`
		for _, body := range []string{
			one, "\uFEFF" + one + "\r\n" + one, "not JSON", `{"kind": "Totalled"}`,
			`{"id": "3", "kind": "ForSomeoneElse", "payload": {"a": 1, "a": 2}} {"id": "2", "kind": "Totalled", "payload": {"Sum": "one"}}`,
			"{\n  \"payload\": {\"ID\": \"b\"},\n  \"kind\": \"Totalled\",\n  \"id\": \"4\"\n}",
		} {
			require.NoError(t, connection.Publisher.Publish(connection.Topic, message.NewMessage("", []byte(body))))
		}
		testkit.Eventually(t, "the three bad ones are kept", func() bool { return r.number("SELECT count(*) FROM sagakit_records WHERE failures > 0") == 3 })
		r.awaitNotes(2)
	})
}

type publisherFunc func(*message.Message) error

func (p publisherFunc) Publish(_ string, messages ...*message.Message) error { return p(messages[0]) }
func (publisherFunc) Close() error                                           { return nil }

func onFaultyBroker(t *testing.T, location string, publish func(pass func() error) error) *rig {
	channel := gochannel.NewGoChannel(gochannel.Config{}, nil)
	t.Cleanup(func() { assert.NoError(t, channel.Close()) })
	r := newRig(t, openStore(t, location), sagakit.Broker{Topic: "t", Subscriber: channel, Publisher: publisherFunc(func(m *message.Message) error {
		return publish(func() error { return channel.Publish("t", m) })
	})})
	r.addTallies()
	return r.start()
}

func TestOwnMessagesThatTheBrokerRepeatsTakeEffectOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := onFaultyBroker(t, location, func(pass func() error) error { return errors.Join(pass(), pass(), pass()) })
		for i := range 100 {
			r.publish(totalled{fmt.Sprint(i), 1})
		}
		r.awaitNotes(100)
		assert.ErrorContains(t, r.Publish(t.Context(), "", totalled{ID: strings.Repeat("x", 600<<10)}), "a broker takes at most")
		assert.ErrorContains(t, r.Publish(t.Context(), strings.Repeat("x", 256), totalled{}), "at most 255 bytes")
	})
}

func TestWhatABrokerLosesOrRefusesIsDeliveredAfterAChangeOfBus(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		swallowing := onFaultyBroker(t, location, func(func() error) error { return nil })
		swallowing.publish(totalled{"swallowed", 1})
		testkit.Eventually(t, "the broker has confirmed", func() bool { return swallowing.number("SELECT holder FROM sagakit_records") == 0 })
		swallowing.close()
		down := onFaultyBroker(t, location, func(func() error) error { return errors.New("down") })
		down.publish(totalled{"refused", 1})
		down.close()

		inProcess := newTallyRig(t, location).start()
		inProcess.ahead.Store(int64(time.Minute))
		inProcess.awaitNotes(2)
		require.NoError(t, inProcess.Stop(t.Context()))
		inProcess.ahead.Store(0)
		inProcess.publish(totalled{"left in the process", 1})
		inProcess.close()
		onFaultyBroker(t, location, func(pass func() error) error { return pass() }).awaitNotes(3)
	})
}

func TestTheInboxIsPrunedAndStillKnowsRecentMessages(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location)
		r.exec(`INSERT INTO sagakit_inbox WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1200) SELECT 'old' || i, i FROM n`)
		r.exec("INSERT INTO sagakit_inbox VALUES ('recent', ?)", time.Now().UnixMilli())
		r.close()
		r = onFaultyBroker(t, location, func(pass func() error) error { return pass() })
		testkit.Eventually(t, "the old ids are gone", func() bool { return r.number("SELECT count(*) FROM sagakit_inbox WHERE id <> 'recent'") == 0 })
		assert.Equal(t, 1, r.number("SELECT count(*) FROM sagakit_inbox"))
	})
}
