package main

import (
	"bufio"
	"crypto/rand"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"text/tabwriter"
	"time"
)

// timeEverything prints the median and the worst of nine tries, in milliseconds. TEST_POSTGRES_URL adds PostgreSQL,
// and BENCH_BUS names a broker to run on.
func timeEverything() {
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer out.Flush()
	var names []string
	rows, heading := map[string]string{}, ""
	for _, store := range []string{"sqlite", "postgres"} {
		if store == "postgres" && os.Getenv("TEST_POSTGRES_URL") == "" {
			break
		}
		for _, n := range []int{1000, *many} {
			db := prepare(store, n)
			s := tripapi(db, "--hotel-secret", secret, "--bus", os.Getenv("BENCH_BUS"))
			time.Sleep(time.Second)
			heading += fmt.Sprintf("\t%s %d", store, n)
			names = nil
			for _, c := range s.everything() {
				var took []time.Duration
				worst := time.Duration(0)
				for range 9 {
					began := time.Now()
					c.run()
					took, worst = append(took, time.Since(began)), max(worst, time.Since(began))
				}
				names = append(names, c.name)
				rows[c.name] += fmt.Sprintf("\t%.1f / %.1f", median(took).Seconds()*1000, worst.Seconds()*1000)
			}
			s.stop()
		}
	}
	fmt.Fprintln(out, "median / worst, ms"+heading)
	for _, name := range names {
		fmt.Fprintln(out, name+rows[name])
	}
}

func prepare(store string, n int) string {
	db := seeded("stored", n, scattered)
	target, args := db, []string{"backup", "--db", db, emptyFile("backup")}
	if store == "postgres" {
		target = emptyPostgres()
		args = []string{"migrate", "--from", db, "--to", target}
	}
	began := time.Now()
	check(exec.Command(binary("tripapi"), args...).Run())
	fmt.Printf("%s of %d trips: %v\n", args[0], n, time.Since(began).Round(10*time.Millisecond))
	emptyFile("backup")
	return target
}

type timedCall struct {
	name string
	run  func()
}

func (s *server) everything() []timedCall {
	const body = `{"flightCode":"F1","hotelCode":"H1","customer":{"email":"guest@example.com"}}`
	book := func(body string) string {
		return regexp.MustCompile(`"id":"(\w+)"`).FindStringSubmatch(s.call("POST", "/v1/trips", body, "Prefer", "wait=60"))[1]
	}
	id, large := book(body), `{"flightCode":"F1","hotelCode":"H1","details":{"hotel":[`+strings.Repeat(`{"guest":"name"},`, 15_000)+`0]}}`
	calls := []timedCall{
		{"book and wait", func() { book(body) }},
		{"book with 250 KB of details", func() { book(large) }},
		{"book, cancel and wait", func() { s.call("POST", "/v1/trips/"+book(body)+"/cancel", "", "Prefer", "wait=60") }},
		{"book 32 legs and wait", func() { book(itinerary(32)) }},
		{"add a leg and wait", func() {
			s.call("POST", "/v1/trips/"+id+"/changes", `{"add":[{"kind":"car","code":"C"}]}`, "Prefer", "wait=60", "Idempotency-Key", rand.Text())
		}},
		{"repeat an idempotency key", func() { s.call("POST", "/v1/trips", body, "Idempotency-Key", "again") }},
		{"callback", func() { s.callback(`{"type":"booked","bookingId":"` + id + `-2"}`) }},
		{"retry", func() { s.call("POST", "/v1/admin/trips/"+id+"/retry", "") }},
		{"first server-sent event", func() {
			resp := must(client.Get(s.url + "/v1/trips/" + id + "/events"))
			defer resp.Body.Close()
			must(bufio.NewReader(resp.Body).ReadString('\n'))
		}},
	}
	for _, path := range []string{
		"/v1/trips/ID", "/v1/trips/ID/cancellation", "/v1/trips/ID/history", "/v1/trips?createdFrom=2020-01-01", "/v1/trips?createdTo=2020-01-01",
		"/v1/admin/ledger", "/v1/trips?limit=500", "/v1/trips?cursor=500", "/v1/trips?status=aborted", "/v1/trips?status=completed",
		"/v1/trips?flightCode=F7", "/v1/trips?flightCode=F7&status=confirmed", "/v1/trips?hotelCode=FULL-1&status=confirmed",
		"/v1/trips?needsAttention=true&status=confirmed", "/v1/admin/overview", "/v1/admin/messages", "/v1/admin/trips/ID/schedule",
		"/metrics", "/readyz", "/openapi.json", "/console", "/console/trips", "/console/trips?q=ID-1", "/console/trips?q=guest@example.com",
		"/console/trips?q=FULL-1&status=confirmed", "/console/trips?q=nothing", "/console/trips/ID", "/console/messages",
	} {
		calls = append(calls, timedCall{"GET " + path, func() { s.call("GET", strings.Replace(path, "ID", id, 1), "") }})
	}
	for _, line := range []string{
		"status", "trips list", "trips show ID", "trips watch ID", "trips create --flight F1 --hotel H1", "messages list",
		"trips quote ID", "ledger", "trips retry ID", "trips cancel ID",
	} {
		args := append(strings.Fields(strings.Replace(line, "ID", id, 1)), "--url", s.url)
		calls = append(calls, timedCall{"tripapi " + line, func() { check(exec.Command(binary("tripapi"), args...).Run()) }})
	}
	return calls
}
