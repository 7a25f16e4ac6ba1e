package e2e

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// psql runs a statement on PostgreSQL, and returns the text in its first row, if any.
func psql(t *testing.T, url, statement string) string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(context.Background())
	results, err := conn.PgConn().Exec(t.Context(), statement).ReadAll()
	require.NoError(t, err)
	if len(results[0].Rows) == 0 {
		return ""
	}
	return string(results[0].Rows[0][0])
}

// cluster is a primary with a synchronous standby, behind one address.
type cluster struct {
	servers
	primary, standby string
	address          *testkit.Cable
}

func newCluster(t *testing.T) cluster {
	c := cluster{servers: ownServers(t)}
	urls := c.start("postgres", "standby")
	c.primary, c.standby, c.address = urls[0], urls[1], testkit.NewCable(t, urls[0])
	psql(t, c.primary, "ALTER SYSTEM SET synchronous_standby_names = '*'")
	psql(t, c.primary, "SELECT pg_reload_conf()")
	testkit.Eventually(t, "the standby is synchronous", func() bool { return psql(t, c.primary, "SELECT sync_state FROM pg_stat_replication") == "sync" })
	return c
}

func TestASwitchoverThroughAStandbyLosesNothingAndNeedsNoRestart(t *testing.T) {
	t.Parallel()
	db := newCluster(t)
	all := replicas(t, 2, db.address.URL, chaosFlags...)
	host := func(url string) string { return strings.Split(strings.Split(url, "@")[1], "/")[0] }
	standbyFirst := strings.Replace(db.primary, "@", "@"+host(db.standby)+",", 1)
	newServer(t, standbyFirst).against(all[0].suppliers).start().stop()
	u, load := all[0].as(t), unleash(t, all...)
	load.carriesOn()

	db.address.Lead(t, db.standby)
	db.script("stop", "postgres")
	u.logs("the store cannot be used")
	time.Sleep(3 * time.Second)
	u.expect(503, "GET", "/readyz", "")
	u.shows("/metrics", "tripapi_store_up 0")

	psql(t, db.standby, "SELECT pg_promote()")
	load.carriesOn()
	u.shows("/metrics", "tripapi_store_up 1")
	u.logs("the store is back")
	load.judge(u)
}

func TestWhileTheSynchronousStandbyIsAwayNothingIsAcknowledgedNotEvenARepeat(t *testing.T) {
	t.Parallel()
	db := newCluster(t)
	u := newServer(t, db.address.URL).against(ledger.New()).start().as(t)
	before := u.book(order("F", "H"))
	pending := u.flightBooked(u.begin(order("F", "PEND")))

	db.script("stop", "standby")
	requests := []func() (response, error){
		func() (response, error) { return u.try("POST", "/v1/trips", order("F", "H"), "Idempotency-Key", "k") },
		func() (response, error) {
			return u.try("POST", "/v1/trips/"+before.ID+"/changes", `{"add":[{"kind":"car","code":"C"}]}`, "Idempotency-Key", "k")
		},
		func() (response, error) { return u.tryCallback("hotel", "1", about("booked", pending.Hotel.BookingID)) },
	}
	refusedAll := func() {
		var all sync.WaitGroup
		for _, request := range requests {
			all.Go(func() {
				r, err := request()
				assert.NoError(t, err)
				assert.Equal(t, 503, r.code, r.body)
			})
		}
		all.Wait()
	}
	testkit.Eventually(t, "the primary has the first requests, though no standby does", func() bool {
		refusedAll()
		return psql(t, db.primary, "SELECT (SELECT count(*) FROM trips) + (SELECT count(*) FROM supplier_callbacks)") == "4"
	})
	refusedAll()
	u.expect(503, "GET", "/readyz", "")
	u.logs("synchronous standby")

	db.script("stop", "postgres")
	db.start("standby")
	psql(t, db.standby, "SELECT pg_promote()")
	db.address.Lead(t, db.standby)
	var repeated response
	testkit.Eventually(t, "the repeat is taken", func() bool {
		repeated, _ = requests[0]()
		return repeated.code == 201
	})
	testkit.Eventually(t, "reads, which have connections of their own, work too", func() bool {
		read, _ := u.try("GET", "/v1/trips/"+before.ID, "")
		return read.code == 200
	})
	u.becomes(decode[view.Trip](t, repeated.body), trip.Confirmed, "")
	assert.Equal(t, trip.Confirmed, u.get(before).Status)
}

func TestPgBouncerInTransactionModeWorksAndItsOtherClientsNoticeNothing(t *testing.T) {
	t.Parallel()
	pooled := ownServers(t).start("postgres", "pgbouncer")[1]
	all := replicas(t, 2, pooled)
	for _, s := range all {
		s.as(t).many(100, order("F", "H", paid))
	}
	u := all[0].as(t)
	u.balanced()
	u.callback(202, "hotel", "1", `{"type":"cancelled","code":"H"}`)
	testkit.Eventually(t, "all are cancelled", func() bool { return len(u.list("limit=500&status=cancelled")) == 200 })
	for range 20 {
		assert.Empty(t, psql(t, pooled, `SELECT name FROM pg_settings WHERE source = 'session' AND name NOT IN ('application_name', 'client_encoding')
			UNION ALL SELECT name FROM pg_prepared_statements UNION ALL SELECT 'a lock' FROM pg_locks WHERE locktype = 'advisory'`))
	}
}
