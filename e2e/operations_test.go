package e2e

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

func TestTheCommandLineBooksFindsAndRepairsTrips(t *testing.T) {
	u := sandboxed(t, "--api-key=A\r", "--operator-key=O")
	cli := func(wantCode int, line string, more ...string) string {
		t.Helper()
		out, code := run(t, append(strings.Fields(line+" --api-key=A --operator-key=O --url="+u.url()), more...)...)
		require.Equal(t, wantCode, code, "%s: %s", line, out)
		return out
	}
	stuck := decode[view.Trip](t, cli(0, "trips create --flight F --hotel NOCANCEL --amount 45000 --currency EUR --token t --json", "--name", "\x1b[2J")).ID
	assert.Contains(t, cli(5, "trips create --flight F --hotel FULL"), "hotel_rejected")
	silent := decode[view.Trip](t, cli(0, "trips create --flight F --hotel SILENT --wait 0 --json")).ID
	assert.Contains(t, cli(4, "trips deadline --in=-1h "+silent), "in the past")
	cli(0, "trips deadline --in 1ms "+silent)
	assert.Contains(t, cli(5, "trips watch "+silent), "aborted")

	cli(4, "trips resolve --leg hotel "+stuck)
	cli(0, "trips cancel "+stuck)
	assert.Contains(t, cli(6, "trips watch "+stuck), "cannot be cancelled")
	assert.Contains(t, cli(0, "trips list --needs-attention"), stuck)
	assert.Contains(t, cli(0, "status"), stuck)
	cli(0, "trips retry "+stuck)
	assert.Contains(t, cli(0, "trips resolve --leg hotel --fee 5000 --note phoned --wait 60 "+stuck), "refunded 400.00 EUR")
	shown := cli(0, "trips show "+stuck)
	assert.Contains(t, shown, "hotel released, fee 5000: phoned")
	assert.NotContains(t, shown, "\x1b")
	assert.Contains(t, cli(0, "trips list --limit 1"), "--cursor")
	assert.Len(t, decode[view.Page](t, cli(0, "trips list --json FULL")).Trips, 1)

	cli(0, "suppliers pause hotel")
	held := decode[view.Trip](t, strings.Split(cli(6, "trips create --flight DROP --hotel H --wait 1 --json"), "\n")[0]).ID
	assert.Regexp(t, `hotel +paused +1`, cli(0, "status"))
	cli(0, "suppliers resume hotel")
	cli(0, "trips watch "+held)
	for _, code := range []string{"DROP", "NOBODY", "NOBODY"} {
		cli(0, "suppliers drop flight "+code)
	}
	first := regexp.MustCompile(`(trip.broadcast +\w+) +FlightWithdrawn`).FindStringSubmatch(cli(0, "messages list"))
	require.NotNil(t, first)
	assert.Contains(t, cli(0, "messages discard "+first[1]), "messages: 1")
	cli(3, "messages retry "+first[1])
	assert.Contains(t, cli(0, "messages retry --all"), "messages: 1")

	cli(3, "trips show nothing")
	assert.Contains(t, cli(4, "trips list", "--operator-key=wrong"), "needs --operator-key")
	cli(80, "messages retry")
	u.stop()
	assert.Contains(t, cli(1, "trips list"), "cannot reach the server")
	out, _ := run(t, "version")
	assert.Regexp(t, `^tripapi \S+, built with go`, out)
}

func TestTheDemoPlaysGoodAndBadTrips(t *testing.T) {
	t.Parallel()
	s, scratch := newServer(t, ""), t.TempDir()
	s.args, s.env = []string{"demo", "--addr=127.0.0.1:0"}, []string{"TMPDIR=" + scratch}
	u := s.start().as(t)
	testkit.Eventually(t, "both kinds are there", func() bool { return len(u.list("status=confirmed"))*len(u.list("needsAttention=true")) > 0 })
	s.stop()
	left, err := filepath.Glob(scratch + "/*")
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestMetricsAndLogsTellWhatHappened(t *testing.T) {
	u := alone(t, "--log-format=json")
	u.on("hotel", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if call.Nth == 1 {
			return ledger.Reply{Code: 500}
		}
		return act()
	})
	u.many(20, order("F", "H"))
	u.balanced()
	assert.Empty(t, u.log.String(), "ordinary traffic is quiet")
	stuck := u.book(order("F", "STUCK"))
	u.cancel(stuck)
	u.flagged(stuck)
	testkit.Eventually(t, "the flag is counted and logged", func() bool {
		return strings.Contains(u.expect(200, "GET", "/metrics", "").body, "\ntripapi_trips_needing_attention 1\n") &&
			strings.Contains(u.log.String(), `"trip":"`+stuck.ID+`"`)
	})
	metrics := u.expect(200, "GET", "/metrics", "").body
	for _, line := range []string{
		`tripapi_trip_outcomes_total{reason="",status="confirmed"} 21`, `tripapi_trip_settle_seconds_count{status="confirmed"} 21`,
		`tripapi_supplier_errors_total{supplier="hotel"} 21`, `tripapi_supplier_call_seconds_count{method="PUT",supplier="hotel"} 42`,
		`tripapi_trips{status="confirmed"} 20`, `tripapi_outbox_depth{queue="car"} 0`, `tripapi_outbox_age_seconds{queue="car"} 0`,
		`tripapi_deadline_lag_seconds 0`,
	} {
		assert.Contains(t, metrics, "\n"+line+"\n")
	}
	for _, name := range regexp.MustCompile(`tripapi_\w+`).FindAllString(read(t, "../deploy/alerts.yml"), -1) {
		assert.Contains(t, metrics, "\n"+name, "an alert rule uses it")
	}
}

func TestOneTraceFollowsATripAcrossTheBusToEachSupplier(t *testing.T) {
	t.Parallel()
	const traceID = "4bf92f3577b34da6a3ce929d0e0e4736"
	for _, bus := range []string{"gochannel", "kafka"} {
		s := newServer(t, testkit.Database(t, "sqlite"), "--bus="+testkit.Broker(t, bus)).against(ledger.New())
		s.env = []string{"OTEL_TRACES_EXPORTER=console", "OTEL_BSP_SCHEDULE_DELAY=50"}
		printed := s.launch()
		u := s.awaitGreeting(printed).as(t)
		got := decode[view.Trip](t, u.expect(201, "POST", "/v1/trips", order("F", "H", paid),
			"Prefer", "wait=60", "traceparent", "00-"+traceID+"-00f067aa0ba902b7-01").body)
		for _, id := range []string{got.Flight.BookingID, got.Hotel.BookingID, got.ID + "-p"} {
			for _, call := range u.suppliers.Calls(id) {
				assert.Contains(t, call.Header.Get("traceparent"), traceID)
			}
		}
		testkit.Eventually(t, "the spans are exported", func() bool {
			names := spansOf(traceID, printed.String())
			return !slices.ContainsFunc([]string{"\nflight\n", "\nhotel\n", "\npayment\n", "\nHTTP PUT\n", " FlightBooked\n"},
				func(name string) bool { return !strings.Contains(names, name) })
		})
	}
}

// spansOf lists the names of a trace's spans, each between line ends.
func spansOf(traceID, exported string) string {
	names := "\n"
	for line := range strings.Lines(exported) {
		var span struct {
			Name        string
			SpanContext struct{ TraceID string }
		}
		if json.Unmarshal([]byte(line), &span) == nil && span.SpanContext.TraceID == traceID {
			names += span.Name + "\n"
		}
	}
	return names
}

func TestABackupTakenUnderLoadRestoresAndFinishesItsTrips(t *testing.T) {
	u := alone(t)
	u.many(100, order("F", "H", paid))
	inFlight := u.begin(order("F", "PEND"))
	u.called(inFlight.Hotel.BookingID, "GET", 1) // and its polls keep the writer busy
	file := filepath.Join(t.TempDir(), "copy?.db")
	out, code := run(t, "backup", "--db", u.db, file)
	require.Zero(t, code, out)
	out, _ = run(t, "backup", "--db", u.db, file)
	assert.Contains(t, out, "already exists")
	out, _ = run(t, "backup", file+"2")
	assert.Contains(t, out, "no such file")

	u.suppliers.Decide(inFlight.Hotel.BookingID, "pending", "booked")
	u.args = append(u.args, "--db="+file)
	u.crash()
	assert.Len(t, u.balanced(), 101)
}

func TestRetentionRemovesOnlyWhatIsFinishedWhileTripsAreBooked(t *testing.T) {
	t.Parallel()
	for _, store := range testkit.Stores {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			u := newServer(t, testkit.Database(t, store), "--retention=1s", "--recheck-for=1h").against(ledger.New()).start().as(t)
			confirmed := decode[view.Trip](t, u.expect(201, "POST", "/v1/trips", order("KEPT", "H"), "Idempotency-Key", "k", "Prefer", "wait=60").body)
			flagged := u.book(order("KEPT", "STUCK"))
			u.cancel(flagged)
			u.on("hotel", "PUT", answering(ledger.Reply{Code: 500}))
			rechecked := u.begin(order("KEPT", "H"))
			u.called(rechecked.Hotel.BookingID, "PUT", 1)
			u.cancel(rechecked)
			u.becomes(rechecked, trip.Aborted, trip.CustomerCancelled)
			u.suppliers.Intercept(nil)
			u.callback(202, "hotel", "1", about("booked", confirmed.Hotel.BookingID))

			gone := u.book(order("F", "FULL", paid, sequential)) // so that no PUT is cut short, and then rechecked
			for range 3 {
				u.many(200, order("F", "FULL", sequential))
			}
			testkit.Eventually(t, "the finished trips are gone", func() bool { return len(u.list("flightCode=F&limit=500")) == 0 })
			assert.Len(t, u.list(""), 3)
			u.expect(404, "GET", "/v1/trips/"+gone.ID+"/history", "")
			assert.Contains(t, u.expect(201, "POST", "/v1/trips", order("KEPT", "H"), "Idempotency-Key", "k").body, confirmed.ID)
			u.callback(202, "hotel", "1", about("cancelled", confirmed.Hotel.BookingID))
			assert.NotContains(t, u.history(confirmed), "event HotelCancelled")
		})
	}
}
