package e2e

import (
	"database/sql"
	"flag"
	"fmt"
	"maps"
	"strings"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

var clones = flag.Int("clones", 8000, "how many trips TestAKillInMidConversionLosesNothing converts")

// inFormat1 returns a database as the release of format 1 left it, with every queue paused, and a connection of the test's own.
func inFormat1(t *testing.T, store string) (string, *sql.DB) {
	location := testkit.Database(t, store)
	db, err := sql.Open(map[string]string{"sqlite": "sqlite3", "postgres": "pgx"}[store], location)
	require.NoError(t, err)
	t.Cleanup(func() { db.Close() })
	db.SetMaxOpenConns(1)
	execute(t, db, read(t, "testdata/in-flight/"+store+".sql"))
	return location, db
}

func execute(t *testing.T, db *sql.DB, statement string) {
	t.Helper()
	_, err := db.Exec(statement)
	require.NoError(t, err)
}

// inFlight is how each trip, named by its flight code, ends by itself. Those that begin with "hears" have an event waiting.
var inFlight = map[string]string{
	"declined": "aborted payment_declined 0", "fee": "cancelled customer_cancelled 43750", "refund-kept": "cancelled customer_cancelled 0",
	"lost": "confirmed flagged 0", "refund-refused": "cancelling customer_cancelled flagged 0", "capture-refused": "pending flagged 0",
	"overdue": "cancelling customer_cancelled flagged 0", "noticed": "cancelled flight_cancelled 45000",
	"hears-refunded": "cancelled customer_cancelled 45000", "hears-cancelled": "cancelled customer_cancelled 45000",
	"hears-refused": "cancelling customer_cancelled flagged 0", "hears-voided": "aborted customer_cancelled 0", "hears-captured": "confirmed 0",
	"hears-authorized": "confirmed 0", "hears-declined": "aborted payment_declined 0", "hears-booked": "confirmed 0", "hears-rejected": "aborted car_rejected 0",
}

func outcomeOf(t view.Trip) string {
	return strings.Join(strings.Fields(fmt.Sprint(t.Status, " ", t.Reason, map[bool]string{true: " flagged"}[t.NeedsAttention], " ", t.Money.Refunded)), " ")
}

func TestTripsInFlightInFormat1ReadTheSameAndFinish(t *testing.T) {
	for _, store := range testkit.Stores {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			location, db := inFormat1(t, store)
			hooks := newReceiver(t)
			u := newServer(t, location, hooks.flags...).start().as(t)
			readsTheSame(u)
			for _, named := range []string{"turns FROM sagakit_records", "until FROM sagakit_leases", "owner FROM sagakit_paused", "flight_code FROM trips"} {
				_, err := db.Exec("SELECT " + named)
				assert.Error(t, err, "each write of the earlier build names one of these columns")
			}

			u.stop()
			execute(t, db, "DELETE FROM sagakit_paused")
			u.start()
			named := func(name string) view.Trip { return u.list("flightCode=" + name)[0] }
			for name, want := range inFlight {
				u.until(named(name), name+" is "+want, func(t view.Trip) bool { return outcomeOf(t) == want })
			}
			announced := hooks.await(named("hears-refunded"), view.ConfirmedNews)
			assert.Equal(t, []any{view.LegBooked, trip.Money{Charged: 45000}}, []any{announced.Legs[1].Status, announced.Money})

			u.admin(202, named("overdue"), "retry", "")
			u.admin(202, named("hears-refused"), "resolve", `{"leg":"car"}`)
			u.admin(202, named("refund-refused"), "resolve", `{"leg":"payment","outcome":"refunded"}`)
			u.admin(202, named("capture-refused"), "resolve", `{"leg":"payment","outcome":"voided"}`)
			u.admin(202, named("lost"), "resolve", `{"outcome":"accepted","note":"they have it after all"}`)
			u.change(202, named("hears-captured"), `{"add":[{"kind":"extra","code":"X"}],"drop":["hotel"],"refund":500}`)
			testkit.Eventually(t, "no flag is left", func() bool { return len(u.list("needsAttention=true")) == 0 })
			assert.Equal(t, trip.Money{Charged: 45000, Refunded: 43750, Fees: 1250}, named("fee").Money)
			u.reconciled()
			assert.Contains(t, u.expect(200, "GET", "/v1/admin/messages", "").body, `"total":0`)
		})
	}
}

// readsTheSame compares each field that the earlier build showed.
func readsTheSame(u user) {
	for _, then := range decode[[]map[string]any](u.t, read(u.t, "testdata/in-flight/trips.json")) {
		path := "/v1/admin/trips/" + then["id"].(string)
		now := decode[map[string]any](u.t, u.expect(200, "GET", path, "").body)
		now["history"] = decode[map[string]any](u.t, u.expect(200, "GET", path+"/history", "").body)["entries"]
		maps.DeleteFunc(now, func(field string, _ any) bool {
			return strings.Contains(" legs money currency transactions changes ", " "+field+" ")
		})
		assert.Equal(u.t, then, now)
	}
	fee := u.list("flightCode=fee")[0]
	const request = `{"flightCode":"fee","hotelCode":"NOCANCEL","endsAt":"2199-01-01T00:00:00Z","payment":{"amount":45000,"currency":"EUR","token":"t"}}`
	assert.Contains(u.t, u.expect(201, "POST", "/v1/trips", request, "Idempotency-Key", "fee").body, fee.ID)
	assert.Equal(u.t, []view.Trip{fee}, u.list("q="+fee.Hotel.Reference))
	assert.Len(u.t, u.list("q=zoe@example.com"), 1)
}

// cloneFee copies the trip whose flight is "fee", with its records, under new ids.
const cloneFee = `
	CREATE TEMPORARY TABLE copies AS WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d)
		SELECT n, 'C' || (10000000 + n) AS id FROM numbers;
	INSERT INTO trips (seq, id, status, reason, booking_order, customer_name, customer_email, flight_code, flight_status, hotel_code, hotel_status,
			car_code, car_status, amount, currency, payment_status, ends_at, created_at, updated_at)
		SELECT 1000 + n, c.id, status, reason, booking_order, customer_name, customer_email, flight_code, flight_status, hotel_code, hotel_status,
			car_code, car_status, amount, currency, payment_status, ends_at, created_at, updated_at FROM copies c, trips WHERE flight_code = 'fee';
	INSERT INTO sagakit_records (id, owner, version, turns, flow, kind, target, due, holder, resumed, failures, error, trace, body)
		SELECT c.id, owner, version, turns, flow, kind, target, due, holder, resumed, failures, error, trace, body
		FROM copies c CROSS JOIN sagakit_records r WHERE r.id = (SELECT id FROM trips WHERE seq = 2) ORDER BY n;`

func TestAKillInMidConversionLosesNothing(t *testing.T) {
	for _, store := range testkit.Stores {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			location, db := inFormat1(t, store)
			if store == "sqlite" {
				execute(t, db, "PRAGMA journal_mode=WAL") // as a server leaves it, so that this test's reads stop no write
			}
			execute(t, db, fmt.Sprintf(cloneFee, *clones)+"DELETE FROM sagakit_paused WHERE owner = 'trip.inbox'")
			u := newServer(t, location).as(t)
			u.launch()
			var left int
			testkit.Eventually(t, "some trips are converted", func() bool {
				return db.QueryRow("SELECT count(*) FROM trips_format1").Scan(&left) == nil && left < *clones
			})
			u.kill()
			require.NoError(t, db.QueryRow("SELECT count(*) FROM trips_format1").Scan(&left), "the kill came too late")
			assert.Contains(t, u.log.String(), "converting trips to format 2")

			began, greeting := time.Now(), u.launch()
			for !listening.MatchString(greeting.String()) && time.Since(began) < time.Hour && !strings.Contains(u.log.String(), "error") {
				time.Sleep(10 * time.Millisecond)
			}
			t.Logf("%d trips in %v", left, time.Since(began))
			u.awaitGreeting(greeting)
			var trips, refunds, jobs int
			require.NoError(t, db.QueryRow(`SELECT (SELECT count(*) FROM trips), (SELECT count(*) FROM trips_ledger WHERE type = 'refund' AND amount = 43750),
				(SELECT count(*) FROM sagakit_records WHERE id LIKE 'C%-_')`).Scan(&trips, &refunds, &jobs))
			assert.Equal(t, []int{*clones + len(inFlight), *clones + 1, 4 * *clones}, []int{trips, refunds, jobs})
			assert.Equal(t, inFlight["fee"], outcomeOf(u.get(view.Trip{ID: fmt.Sprint("C", 10000000+*clones)})))
			assert.Equal(t, u.begin(order("F", "H")).ID, decode[view.Page](t, u.expect(200, "GET", "/v1/trips?limit=1", "").body).Trips[0].ID)
		})
	}
}
