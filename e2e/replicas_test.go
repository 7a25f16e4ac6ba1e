package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// servers are some that no other test uses, so that they can be stopped and restarted.
type servers struct {
	t   *testing.T
	dir string
}

func ownServers(t *testing.T) servers {
	testkit.Variable(t, "TEST_POSTGRES_URL") // set where the servers are installed
	dir, err := os.MkdirTemp("", "tripapi-servers")
	require.NoError(t, err)
	s := servers{t, dir}
	t.Cleanup(func() {
		s.script("stop")
		assert.NoError(t, os.RemoveAll(dir))
	})
	return s
}

func (s servers) script(verb string, names ...string) string {
	cmd := exec.Command("../scripts/test-servers", append([]string{verb, s.dir}, names...)...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	require.NoError(s.t, err)
	return string(out)
}

// start returns their URLs in order.
func (s servers) start(names ...string) (urls []string) {
	for variable := range strings.FieldsSeq(s.script("start", names...)) {
		_, url, _ := strings.Cut(variable, "=")
		urls = append(urls, url)
	}
	return urls
}

func (s servers) restart(name string) { s.script("restart", name) }

// replicas starts n at the same moment.
func replicas(t *testing.T, n int, db string, flags ...string) (all []*server) {
	suppliers := ledger.New()
	var greetings []*testkit.Output
	for i := range n {
		all = append(all, newServer(t, db, flags...).against(suppliers))
		greetings = append(greetings, all[i].launch())
	}
	for i, s := range all {
		s.awaitGreeting(greetings[i])
	}
	return all
}

func (c *chaos) carriesOn() {
	since := time.Now().Add(time.Second)
	testkit.Eventually(c.t, "trips are being accepted", func() bool { return c.acceptedSince(since) })
}

func TestThreeReplicasOutliveADeathTwoRestartsAndACutNetwork(t *testing.T) {
	t.Parallel()
	own := ownServers(t)
	urls := own.start("postgres", "nats")
	database, broker := testkit.NewCable(t, urls[0]), testkit.NewCable(t, urls[1])
	all := replicas(t, 3, database.URL, append(chaosFlags, "--bus="+broker.URL)...)
	c := unleash(t, all...)
	for _, disaster := range []func(){
		func() {
			all[2].kill()
			all[2].base.Store(all[0].base.Load()) // another test may be given its port
		},
		func() { own.restart("nats") },
		func() { own.restart("postgres") },
		broker.Cut, // trips are still accepted
		func() {
			database.Cut()
			time.Sleep(10 * time.Second)
			database.Mend()
			broker.Mend()
		},
	} {
		c.carriesOn()
		disaster()
	}
	c.carriesOn()
	c.judge(all[0].as(t))
}

func TestConsumersReconnectAfterABrokerRestart(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T) (url string, restart func()){
		"rabbitmq": func(t *testing.T) (string, func()) {
			own := ownServers(t)
			return own.start("rabbitmq")[0], func() { own.restart("rabbitmq") }
		},
		"kfake": func(t *testing.T) (string, func()) {
			data := kfake.DataDir(t.TempDir())
			cluster := testkit.Kafka(t, data)
			addr, err := net.ResolveTCPAddr("tcp", cluster.ListenAddrs()[0])
			require.NoError(t, err)
			return "kafka://" + addr.String(), func() {
				cluster.Close()
				testkit.Kafka(t, data, kfake.Ports(addr.Port))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, restart := start(t)
			s := onLedger(t, append(chaosFlags, "--bus="+url)...)
			c := unleash(t, s)
			c.carriesOn()
			restart()
			c.carriesOn()
			c.judge(s.as(t))
		})
	}
}

func TestWaitsAndStreamsWorkWhicheverReplicaSettlesTheTrip(t *testing.T) {
	t.Parallel()
	all := replicas(t, 2, testkit.Database(t, "postgres"), "--retry-min=1h", "--retry-max=1h")
	here, there := all[0].as(t), all[1].as(t)
	created := make(chan response)
	go func() {
		r, _ := here.try("POST", "/v1/trips", order("F", "PEND"), "Prefer", "wait=60")
		created <- r
	}()
	testkit.Eventually(t, "the trip exists", func() bool { return len(there.list("")) == 1 })
	got := there.flightBooked(there.list("")[0])
	next := here.follow(got, "")
	there.hotelSays("booked", got)
	assert.Contains(t, (<-created).body, `"status":"confirmed"`)
	for got.Status != trip.Confirmed {
		_, got = next()
	}
}

func TestReplicasSellTheSandboxsSeatsOnce(t *testing.T) {
	t.Parallel()
	db := testkit.Database(t, "postgres")
	here, there := newServer(t, db).start().as(t), newServer(t, db).start().as(t)
	var group sync.WaitGroup
	for _, u := range []user{here, there} {
		group.Go(func() {
			for i := range 30 {
				u.many(2, order(fmt.Sprint("SEATS1-", i), "H"))
			}
		})
	}
	group.Wait()
	testkit.Eventually(t, "none is pending", func() bool { return len(here.list("status=pending")) == 0 })
	assert.Len(t, here.list("status=confirmed"), 30)
}

func TestWithoutABrokerADeadReplicasCallIsTakenOver(t *testing.T) {
	t.Parallel()
	all := replicas(t, 2, testkit.Database(t, "postgres"))
	dying, surviving := all[0].as(t), all[1].as(t)
	dying.on("hotel", "PUT", actingSilently)
	got := dying.begin(order("F", "H"))
	dying.called(got.Hotel.BookingID, "PUT", 1)
	dying.suppliers.Intercept(nil)
	dying.kill()
	surviving.becomes(got, trip.Confirmed, "")
}

func TestChangingTheBusBetweenRunsStrandsNothing(t *testing.T) {
	t.Parallel()
	cable := testkit.NewCable(t, testkit.Broker(t, "nats"))
	u := onLedger(t, "--bus="+cable.URL).as(t)
	cable.Cut()
	for _, bus := range []string{"", testkit.Broker(t, "amqp"), ""} {
		u.many(100, order("F", "H", paid))
		u.args = append(u.args, "--bus="+bus)
		u.crash()
	}
	assert.Len(t, u.balanced(), 300)
}

func TestMigrateMovesEverythingAndRefusesATargetInUse(t *testing.T) {
	u, target := alone(t), testkit.Database(t, "postgres")
	u.many(300, order("F", "H", paid))
	u.balanced()
	inFlight := decode[view.Trip](t, u.expect(201, "POST", "/v1/trips", order("F", "PEND", paid), "Idempotency-Key", "k").body)
	u.called(inFlight.Hotel.BookingID, "GET", 1)
	u.flightBooked(inFlight)
	before, history := u.list("limit=500"), u.history(inFlight)
	migrate := func() (string, int) { return run(t, "migrate", "--from", u.db, "--to", target) }

	out, _ := migrate()
	assert.Contains(t, out, "another server is already using it")
	u.kill()
	out, code := migrate()
	require.Zero(t, code, out)
	assert.Contains(t, out, "100%")
	out, code = migrate()
	assert.Equal(t, 1, code)
	assert.Contains(t, out, "not empty")

	u.args = append(u.args, "--db="+target)
	u.start()
	assert.Equal(t, before, u.list("limit=500"))
	assert.Equal(t, history, u.history(inFlight))
	assert.Contains(t, u.expect(201, "POST", "/v1/trips", order("F", "PEND", paid), "Idempotency-Key", "k").body, inFlight.ID)
	u.suppliers.Decide(inFlight.Hotel.BookingID, "pending", "booked")
	u.becomes(inFlight, trip.Confirmed, "")
	u.callback(202, "hotel", "1", `{"type":"cancelled","code":"H"}`)
	assert.Equal(t, u.book(order("F", "H")), u.list("")[0])
	testkit.Eventually(t, "the notice has reached the moved trips", func() bool { return len(u.list("limit=500&status=cancelled")) == 300 })
	u.balanced()
}
