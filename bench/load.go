package main

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	random "math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

var client = &http.Client{Timeout: 65 * time.Second, Transport: &http.Transport{MaxIdleConnsPerHost: 16384}}

// load is clients in a closed loop. By default each books a flight and a hotel and waits for the outcome,
// and every tenth hotel rejects.
type load struct {
	clients   int
	full      bool   // with car and payment
	scattered bool   // random idempotency keys, and 10,000 codes
	hotel     string // the one code that every trip asks for
	legs      int    // in the long form, and none rejects
	details   int    // bytes for the hotel
	noWait    bool
	webhooks  bool                    // a run lasts until each trip's has arrived
	then      func(*server, *outcome) // follows a confirmed trip, and counts as part of it
}

var plain = load{clients: 256}

var errShed = errors.New("503 with Retry-After")

type outcome struct {
	ID, Status string
	took       time.Duration
	legs       int // that the suppliers must hold
}

func (l load) post(url string, n int64) (outcome, error) {
	flight, hotel, more, key := "F12", "H7", "", fmt.Sprintf("%x-%s", time.Now().UnixMicro(), rand.Text()[:12])
	if l.scattered {
		flight, hotel, key = fmt.Sprint("F", random.N(5000)), fmt.Sprint("H", random.N(5000)), rand.Text()
	}
	out := outcome{legs: 2}
	if l.full {
		more, out.legs = `,"carCode":"C3","payment":{"amount":45000,"currency":"EUR","token":"tok"}`, 3
	}
	if l.hotel != "" {
		hotel = l.hotel
	} else if n%10 == 0 {
		hotel, out.legs = "FULL-1", 0
	}
	if l.details > 0 {
		more += `,"details":{"hotel":{"note":"` + strings.Repeat(rand.Text(), l.details/26) + `"}}`
	}
	order := `{"flightCode":"` + flight + `","hotelCode":"` + hotel + `"` + more + `}`
	if l.legs > 0 {
		order, out.legs = itinerary(l.legs), l.legs
	}
	req := must(http.NewRequest("POST", url+"/v1/trips", strings.NewReader(order)))
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("Idempotency-Key", key)
	if !l.noWait {
		req.Header.Set("Prefer", "wait=60")
	}
	began := time.Now()
	resp, err := client.Do(req)
	if err != nil {
		return out, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	out.took = time.Since(began)
	switch {
	case err != nil:
		return out, err
	case resp.StatusCode == http.StatusServiceUnavailable && resp.Header.Get("Retry-After") != "":
		return out, errShed
	case resp.StatusCode != http.StatusCreated:
		return out, fmt.Errorf("%s: %.200s", resp.Status, body)
	}
	if err := json.Unmarshal(body, &out); err != nil || l.noWait {
		return out, err
	}
	return out, out.verify()
}

// itinerary is flights and hotels in turn.
func itinerary(count int) string {
	legs := make([]string, count)
	for i := range legs {
		legs[i] = fmt.Sprintf(`{"kind":%q,"code":"C%d"}`, []string{"flight", "hotel"}[i%2], i)
	}
	return `{"legs":[` + strings.Join(legs, ",") + `]}`
}

func (o outcome) verify() error {
	if held := suppliers.holds(o.ID); held != o.legs || (o.legs > 0) != (o.Status == "confirmed") || (o.legs == 0) != (o.Status == "aborted") {
		return fmt.Errorf("trip %s is %s with %d bookings held, and should have %d", o.ID, o.Status, held, o.legs)
	}
	return nil
}

// send runs until d has passed or limit trips are sent. Any error or wrong outcome ends the benchmark.
func (l load) send(d time.Duration, limit int64, servers ...*server) []outcome {
	began := time.Now()
	each, errs := make([][]outcome, l.clients), make([]error, l.clients)
	var sent atomic.Int64
	var clients sync.WaitGroup
	for i := range each {
		clients.Go(func() {
			for n := sent.Add(1); n <= limit && time.Since(began) < d && errs[i] == nil; n = sent.Add(1) {
				var o outcome
				s, began := servers[i%len(servers)], time.Now()
				if o, errs[i] = l.post(s.url, n); errs[i] == nil && l.then != nil && o.Status == "confirmed" {
					l.then(s, &o)
					o.took = time.Since(began)
				}
				each[i] = append(each[i], o)
			}
		})
	}
	clients.Wait()
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		panic(errs[i])
	}
	return slices.Concat(each...)
}

// fill stores n trips.
func (l load) fill(s *server, n int) {
	const batch = 50_000 // the ledger is emptied between batches, so that the driver stays small
	for ; n > 0; n -= batch {
		l.send(time.Hour, int64(min(n, batch)), s)
		suppliers.forget()
	}
}

type result struct {
	rate     float64
	p50, p99 time.Duration
	cpu      time.Duration // of the first server, for each trip
}

func (r result) String() string {
	return fmt.Sprintf("%6.0f trips/s  p50 %-9v p99 %-8v CPU %-7v", r.rate, r.p50.Round(10*time.Microsecond), r.p99.Round(100*time.Microsecond), r.cpu.Round(time.Microsecond))
}

// measure warms up, then sends for -d. The rate includes the wait for the last answers.
func (l load) measure(servers ...*server) result {
	suppliers.forget()
	suppliers.caller.Store(servers[0])
	run := func(d time.Duration) []outcome {
		outcomes := l.send(d, math.MaxInt64, servers...)
		until("the webhooks have arrived", func() bool { return !l.webhooks || suppliers.heardOf(outcomes) })
		return outcomes
	}
	run(*duration / 4)
	var profiling sync.WaitGroup
	defer profiling.Wait()
	if *profile != "" {
		profiling.Go(func() {
			check(os.WriteFile(*profile, []byte(servers[0].call("GET", fmt.Sprint("/v1/admin/pprof/profile?seconds=", int(duration.Seconds())), "")), 0o644))
		})
	}
	began, cpu := time.Now(), servers[0].cpuTime()
	outcomes := run(*duration)
	elapsed, cpu := time.Since(began), servers[0].cpuTime()-cpu
	var took []time.Duration
	for _, o := range outcomes {
		check(o.verify())
		took = append(took, o.took)
	}
	slices.Sort(took)
	return result{float64(len(took)) / elapsed.Seconds(), took[len(took)/2], took[len(took)*99/100], cpu / time.Duration(len(took))}
}

// once measures servers, and stops them.
func (l load) once(servers ...*server) result {
	for _, s := range servers {
		defer s.stop()
	}
	return l.measure(servers...)
}
