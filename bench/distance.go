package main

import (
	"crypto/rand"
	"fmt"
	"strings"
	"time"
)

func withWebhook() []string {
	return []string{"--webhook-url", suppliers.url + "/webhook", "--webhook-secret", secret}
}

// away starts tripapi on an empty PostgreSQL database behind the delaying proxy, or with 0 beside it.
func away(delay time.Duration, flags ...string) *server {
	db, stop := emptyPostgres(), func() {}
	if delay > 0 {
		db, stop = distant(db, delay)
	}
	s := tripapi(db, append(flags, "--hotel-secret", secret)...)
	s.stopped = stop
	return s
}

func expectStatus(answer, status string) {
	if !strings.Contains(answer, `"status":"`+status+`"`) {
		panic(fmt.Sprintf("expected %s: %.400s", status, answer))
	}
}

func cancelTrip(s *server, o *outcome) {
	expectStatus(s.call("POST", "/v1/trips/"+o.ID+"/cancel", "", "Prefer", "wait=60"), "cancelled")
	o.Status, o.legs = "aborted", 0
}

func changeTrip(s *server, o *outcome) {
	const change = `{"add":[{"kind":"hotel","code":"H8"}],"payment":{"amount":9000,"token":"tok"}}`
	expectStatus(s.call("POST", "/v1/trips/"+o.ID+"/changes", change, "Prefer", "wait=60", "Idempotency-Key", rand.Text()), "done")
	o.legs++
}

func atADistance() {
	db, stop := distant(emptyPostgres(), time.Millisecond)
	fmt.Println("a round trip through the proxy takes", roundTrip(db))
	stop()
	for _, l := range []struct {
		name string
		load
	}{
		{"plain", plain},
		{"paid, with webhooks", load{clients: 256, full: true, scattered: true, webhooks: true}},
		{"booked and cancelled", load{clients: 256, full: true, then: cancelTrip}},
		{"confirmed by a callback", load{clients: 256, hotel: "LATER"}},
		{"booked and changed", load{clients: 256, full: true, then: changeTrip, webhooks: true}},
	} {
		if !strings.Contains(l.name, *only) {
			continue
		}
		var flags []string
		if fmt.Println(l.name); l.webhooks {
			flags = withWebhook()
		}
		at := func(delay time.Duration) func() result { return func() result { return l.once(away(delay, flags...)) } }
		compare(side{"local", at(0)}, side{"1 ms away", at(time.Millisecond)})
	}
}

// farAway counts the lapses that the server logs. Any is a failure.
func farAway() {
	const trips, delay = 2000, 20 * time.Millisecond
	s := away(delay, withWebhook()...)
	defer s.stop()
	timed := func(what string, do func()) {
		began := time.Now()
		do()
		fmt.Printf("%-44s %-8v %d leases lapsed, at most %.0f MB resident\n", what, time.Since(began).Round(100*time.Millisecond), s.lapses(), s.megabytes("VmHWM"))
	}
	settled := func(status string, n float64) {
		until("all are "+status, func() bool { return s.metric(`tripapi_trip_outcomes_total\S*status="`+status+`"`) >= n })
	}
	timed("2,000 paid trips", func() { load{clients: 256, full: true, hotel: "BIG"}.fill(s, trips) })
	timed("a notice for them", func() {
		s.callback(`{"type":"cancelled","code":"BIG"}`)
		settled("cancelled", trips)
	})
	timed("2,000 trips with 250 KB of details", func() {
		load{clients: 32, hotel: "H7", details: 250_000, noWait: true}.fill(s, trips)
		settled("confirmed", 2*trips)
	})
}
