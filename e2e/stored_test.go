package e2e

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

var record = flag.String("record", "", "write a database of today's format to this file in testdata")

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// storedTrips is a trip in every state, named by its flight code, and how each must end.
var storedTrips = map[string]trip.Status{
	"pending": trip.Aborted, "authorizing": trip.Confirmed, "capturing": trip.Confirmed, "confirmed": trip.Cancelled, "completed": trip.Completed,
	"aborting": trip.Aborted, "aborted": trip.Aborted, "refunding": trip.Cancelled, "flagged": trip.Cancelled, "cancelled": trip.Cancelled,
	"noticed": trip.Cancelled,
}

// TestEveryStoredFormatOpensAndFinishes holds the promise that an upgrade loses nothing. The files are never rewritten.
func TestEveryStoredFormatOpensAndFinishes(t *testing.T) {
	t.Parallel()
	if *record != "" {
		recordFormat(t, filepath.Join("testdata", *record))
	}
	files, _ := filepath.Glob("testdata/*.sql")
	require.NotEmpty(t, files)
	for _, file := range files {
		for _, store := range testkit.Stores {
			t.Run(filepath.Base(file)+" on "+store, func(t *testing.T) {
				db := testkit.Database(t, "sqlite")
				otherProgram(t, db)(read(t, file))
				if store == "postgres" {
					target := testkit.Database(t, store)
					out, code := run(t, "migrate", "--from", db, "--to", target)
					require.Zero(t, code, out)
					db = target
				}
				u, trips := newServer(t, db).start().as(t), len(storedTrips)
				finishStoredTrips(t, u)
				if filepath.Base(file) != "format-1.sql" {
					trips += finishStoredChanges(t, u)
				}
				assert.Len(t, u.list(""), trips)
			})
		}
	}
}

func finishStoredTrips(t *testing.T, u user) {
	named := func(name string) view.Trip { return u.list("flightCode=" + name)[0] }
	assert.Contains(t, u.expect(201, "POST", "/v1/trips", order("aborted", "FULL"), "Idempotency-Key", "k").body, named("aborted").ID)
	assert.Contains(t, u.history(named("flagged")), "event HotelCancelRefused this booking cannot be cancelled")
	assert.Equal(t, "Zoë", named("confirmed").Customer.Name)
	assert.Contains(t, u.expect(200, "GET", "/v1/admin/messages", "").body, "NOBODY")

	u.expect(202, "POST", "/v1/admin/suppliers/car/resume", "")
	u.expect(202, "POST", "/v1/admin/suppliers/payment/resume", "")
	u.expect(202, "POST", "/v1/admin/suppliers/flight/drop", `{"code":"confirmed"}`)
	u.admin(202, named("flagged"), "resolve", `{"leg":"hotel","fee":0}`)
	for name, want := range storedTrips {
		got := u.until(named(name), name+" is "+string(want), func(t view.Trip) bool { return t.Status == want && !t.NeedsAttention })
		if got.Payment.Amount > 0 && want == trip.Cancelled {
			assert.Equal(t, got.Payment.Amount, got.Payment.Refunded, name)
		}
	}
}

// finishStoredChanges ends the trips that format 1 could not hold, and returns how many they are.
func finishStoredChanges(t *testing.T, u user) int {
	changing, disrupted := u.list("flightCode=changing")[0], u.list("flightCode=disrupted")[0]
	assert.True(t, disrupted.NeedsAttention)
	u.change(202, disrupted, swapFor("H"))
	for _, stored := range []view.Trip{changing, disrupted} {
		u.until(stored, "the hotel is swapped and paid back", func(t view.Trip) bool {
			return t.Changes[0].Status == view.ChangeDone && t.Money == trip.Money{Charged: 75000, Refunded: 25000} && !t.NeedsAttention
		})
	}
	return 2
}

func recordFormat(t *testing.T, file string) {
	const (
		century = "876000h"
		farEnd  = `"endsAt":"2199-01-01T00:00:00Z"`
	)
	u := onSandbox(t, "--booking-timeout="+century, "--reconcile-every="+century).as(t)
	supplier := func(action string) { u.expect(202, "POST", "/v1/admin/suppliers/"+action, "") }
	u.expect(201, "POST", "/v1/trips", order("aborted", "FULL"), "Idempotency-Key", "k", "Prefer", "wait=60")
	u.book(order("confirmed", "H", paid, farEnd, `"customer":{"name":"Zoë","email":"zoe@example.com"}`))
	u.becomes(u.book(order("completed", "H", `"endsAt":"`+time.Now().Add(time.Second).Format(time.RFC3339Nano)+`"`)), trip.Completed, "")
	cancelled, flagged := u.book(order("cancelled", "H", paid)), u.book(order("flagged", "NOCANCEL", paid))
	u.cancel(cancelled)
	u.cancel(flagged)
	u.becomes(cancelled, trip.Cancelled, trip.CustomerCancelled)
	u.flagged(flagged)
	refunding := u.book(order("refunding", "H", paid))
	u.book(order("noticed", "H", withCar("C")))
	itinerary := func(flight, hotel string) view.Trip {
		return u.book(legs(`{"kind":"flight","code":"`+flight+`","price":20000,"cancellationFees":[{"fee":1250}]},`+
			`{"kind":"hotel","code":"`+hotel+`","price":25000,"cancellationFees":[]}`, paid, farEnd))
	}
	changing, disrupted := itinerary("changing", "H"), itinerary("disrupted", "CLOSED")
	u.expect(202, "POST", "/v1/admin/suppliers/hotel/drop", `{"code":"CLOSED"}`)
	u.flagged(disrupted)
	aborting := u.begin(order("aborting", "H", withCar("SILENT"), sequential))
	capturing := u.begin(order("capturing", "SLOW", paidWith("card"), farEnd))
	u.flightBooked(capturing)

	supplier("payment/pause")
	u.until(capturing, "it is capturing", func(t view.Trip) bool { return t.Payment.Status == view.Capturing })
	supplier("car/pause")
	u.begin(order("authorizing", "H", paidWith("card"), farEnd, `"details":{"hotel":{"beds":2}}`))
	u.expect(202, "POST", "/v1/trips/"+changing.ID+"/changes", swapFor("H"), "Idempotency-Key", "swap")
	u.cancel(refunding)
	u.cancel(aborting)
	u.expect(202, "POST", "/v1/admin/suppliers/flight/drop", `{"code":"noticed"}`)
	u.expect(202, "POST", "/v1/admin/suppliers/flight/drop", `{"code":"NOBODY"}`)
	u.admin(202, u.begin(order("pending", "SILENT")), "deadline", `{"at":"`+time.Now().Add(2*time.Second).Format(time.RFC3339)+`"}`)
	u.kill()
	dump, err := exec.Command("sqlite3", u.db, ".dump").Output()
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, []byte(strings.TrimSpace(string(dump))+"\n"), 0o644))
}
