package e2e

import (
	"database/sql"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "github.com/mattn/go-sqlite3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// otherProgram opens the database as the sqlite3 shell would.
func otherProgram(t *testing.T, path string) (exec func(statement string)) {
	db, err := sql.Open("sqlite3", path)
	require.NoError(t, err)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { db.Close() })
	return func(statement string) {
		_, err := db.Exec(statement)
		require.NoError(t, err)
	}
}

func TestBadSettingsAreRefusedByName(t *testing.T) {
	t.Parallel()
	for flags, because := range map[string]string{
		"--addr=0.0.0.0:0":                 "set --api-key",
		"--addr=:0 --operator-key=k":       "set --api-key",
		"--addr=8080":                      "--addr",
		"--boking-timeout=1s":              `did you mean "--booking-timeout"`,
		"--booking-timeout=0s":             "--booking-timeout must be above zero",
		"--retry-min=2s --retry-max=1s":    "must not be below --retry-min",
		"--supplier-concurrency=0":         "--supplier-concurrency",
		"--retention=30d":                  "such as 720h",
		"--hotel-rate=-1":                  "--hotel-rate",
		"--flight-url=http://127.0.0.1":    "--hotel-url is missing",
		"--flight-url=x --hotel-url=x":     "--flight-url: expected a URL",
		"--hotel-secret=!":                 "--hotel-secret",
		"--webhook-url=http://127.0.0.1":   "--webhook-secret",
		"--smtp-url=127.0.0.1":             "--smtp-url",
		"--bus=redis://127.0.0.1":          "--bus: expected",
		"--db=mysql://127.0.0.1":           "SQLite path or a postgres:// URL",
		"--db=no/such/folder/tripapi.db":   "no such file or directory",
		"--db=.":                           "open database .",
		"--log-level=chatty --api-key=key": "--log-level",
	} {
		refusesToStart(t, because, strings.Fields(flags)...)
	}
}

func TestAMisspeltVariableIsReported(t *testing.T) {
	t.Parallel()
	s := newServer(t, testkit.Database(t, "sqlite"))
	s.env = []string{"TRIPAPI_APIKEY=s3cret", "TRIPAPI_HOTEL_RATE=100"}
	s.start().stop()
	assert.Contains(t, s.log.String(), "TRIPAPI_APIKEY")
	assert.NotContains(t, s.log.String(), "TRIPAPI_HOTEL_RATE")
}

func TestAPortOrDatabaseInUseIsRefused(t *testing.T) {
	u := sandboxed(t)
	refusesToStart(t, "address already in use", "--addr="+strings.TrimPrefix(u.url(), "http://"))
	refusesToStart(t, "another server is already using it", "--db="+u.db)
	assert.Equal(t, trip.Confirmed, u.book(order("F", "H")).Status)
}

func TestAFileThatIsNotOursOrIsBrokenOrNewerIsRefusedAndLeftAlone(t *testing.T) {
	u := sandboxed(t)
	u.many(200, order("F", "H"))
	u.stop()
	good, err := os.ReadFile(u.db)
	require.NoError(t, err)
	for because, prepare := range map[string]func(path string){
		"not a database": func(path string) {
			assert.NoError(t, os.WriteFile(path, []byte(strings.Repeat("my notes\n", 99)), 0o600))
		},
		"malformed":                 func(path string) { assert.NoError(t, os.WriteFile(path, good[:len(good)/2], 0o600)) },
		"is not a tripapi database": func(path string) { otherProgram(t, path)("CREATE TABLE recipes (name)") },
		"not a tripapi database":    func(path string) { otherProgram(t, path)("CREATE TABLE trips (distance)") },
		"a newer build": func(path string) {
			assert.NoError(t, os.WriteFile(path, good, 0o600))
			otherProgram(t, path)("INSERT INTO trips_migrations (version_id, is_applied) VALUES (999, 1); PRAGMA wal_checkpoint(TRUNCATE)")
		},
	} {
		path := filepath.Join(t.TempDir(), "file")
		prepare(path)
		before, _ := os.ReadFile(path)
		refusesToStart(t, because, "--db="+path)
		after, _ := os.ReadFile(path)
		assert.True(t, string(before) == string(after), because)
	}
}

func TestLiveBookingsAreNeverHandedToSomeoneElse(t *testing.T) {
	u := alone(t)
	real := u.args
	got := u.book(order("F", "H", withCar("C")))
	u.stop()
	refusesToStart(t, "live flight bookings with a real supplier, and these settings would hand them to the sandbox", "--db="+u.db)
	refusesToStart(t, "would hand them to no supplier", append(real[1:], "--car-url=")...)

	u.args = append(real, "--payment-url=")
	u.start()
	assert.Contains(t, u.expect(422, "POST", "/v1/trips", order("F", "H", paid)).body, "no payment supplier")
	u.cancel(got)
	u.becomes(got, trip.Cancelled, trip.CustomerCancelled)
	u.stop()
	u.args = append(u.args, "--car-url=")
	u.start()
	u.admin(202, got, "retry", "")
	u.stop()

	s := newServer(t, u.db).start()
	s.as(t).book(order("F", "H"))
	s.stop()
	refusesToStart(t, "live flight bookings with the sandbox", real[1:]...)
}

func TestSIGTERMAnswersThoseWhoWaitAndLosesNothing(t *testing.T) {
	u := alone(t)
	u.on("hotel", "PUT", actingSilently)
	answer := make(chan response)
	go func() {
		r, _ := u.try("POST", "/v1/trips", order("F", "H"), "Prefer", "wait=60")
		answer <- r
	}()
	testkit.Eventually(t, "the trip exists", func() bool { return len(u.list("")) == 1 })
	got := u.list("")[0]
	u.follow(got, "")()
	u.stop()
	assert.Equal(t, 201, (<-answer).code)
	u.suppliers.Intercept(nil)
	u.start()
	u.becomes(got, trip.Confirmed, "")
}

func TestAnotherProgramHoldsTheWriteLock(t *testing.T) {
	u := alone(t)
	got := u.begin(order("F", "PEND"))
	u.called(got.Hotel.BookingID, "GET", 1)
	exec := otherProgram(t, u.db)
	exec("BEGIN IMMEDIATE")
	u.suppliers.Decide(got.Hotel.BookingID, "pending", "booked")
	assert.NotEmpty(t, u.expect(503, "POST", "/v1/trips", order("F", "H")).header.Get("Retry-After"))
	u.expect(503, "GET", "/readyz", "")
	u.get(got)
	exec("ROLLBACK")
	u.becomes(got, trip.Confirmed, "")

	u.stop()
	exec("BEGIN IMMEDIATE")
	greeting := u.launch()
	testkit.Eventually(t, "it says why it waits", func() bool { return strings.Contains(u.log.String(), "holds the database's write lock") })
	exec("ROLLBACK")
	u.awaitGreeting(greeting)
	assert.Len(t, u.balanced(), 1)
}

func TestASupplierThatDripsOrFloodsIsAnUnknownOutcome(t *testing.T) {
	t.Parallel()
	suppliers := ledger.New()
	hotel := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply := suppliers.Answer(r)
		nth := suppliers.Count(filepath.Base(r.URL.Path), "PUT")
		_, err := io.WriteString(w, reply.Body)
		for sent := 0; nth < 5 && err == nil && sent < 1<<30; sent += 1 << 16 {
			if nth == 1 {
				_, err = w.Write([]byte(" "))
				err = errors.Join(err, http.NewResponseController(w).Flush())
				time.Sleep(20 * time.Millisecond)
			} else {
				_, err = w.Write([]byte(strings.Repeat(" ", 1<<16)))
			}
		}
	}))
	t.Cleanup(hotel.Close)
	u := newServer(t, testkit.Database(t, "sqlite"), "--supplier-timeout=2s", "--hotel-url="+hotel.URL+"/hotel").against(suppliers).start().as(t)
	assert.Subset(t, u.history(u.becomes(u.book(order("F", "H")), trip.Confirmed, "")), []string{
		"attempt HotelCallFailed PUT: no answer in time", "attempt HotelCallFailed PUT: the answer is larger than 1 MiB",
	})
}

func TestClientsThatNeverFinishAreCutOffAndHoldUpNobody(t *testing.T) {
	u := sandboxed(t)
	var conns []net.Conn
	for i := range 200 {
		conn, err := net.Dial("tcp", strings.TrimPrefix(u.url(), "http://"))
		require.NoError(t, err)
		defer conn.Close()
		_, err = io.WriteString(conn, "POST /v1/trips HTTP/1.1\r\nHost: localhost\r\n"+[]string{"", "Content-Length: 99\r\n\r\n{"}[i%2])
		require.NoError(t, errors.Join(err, conn.SetDeadline(time.Now().Add(testkit.Patience))))
		conns = append(conns, conn)
	}
	assert.Equal(t, trip.Confirmed, u.book(order("F", "H")).Status)
	for i, conn := range conns {
		answer, err := io.ReadAll(conn)
		require.NoError(t, err)
		assert.Equal(t, i%2 == 1, strings.Contains(string(answer), " 408 "))
	}
}
