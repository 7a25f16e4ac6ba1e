package main

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"time"
)

var scattered = load{clients: 256, scattered: true}

// seeded returns a copy of a database with n trips in it, which it fills the first time.
func seeded(name string, n int, l load, flags ...string) string {
	original := filepath.Join(dir, fmt.Sprintf("%s-%d.seed", name, n))
	if _, err := os.Stat(original); err != nil {
		s := tripapi(emptyFile("filling"), flags...)
		l.fill(s, n)
		s.stop()
		check(os.Rename(s.db, original))
	}
	from, to := must(os.Open(original)), must(os.Create(emptyFile(name)))
	defer from.Close()
	defer to.Close()
	must(io.Copy(to, from))
	check(to.Sync())
	return to.Name()
}

func withManyStored() {
	db := seeded("stored", *many, scattered)
	fmt.Printf("disk per settled trip: %.0f bytes\n", fileSize(db)/float64(*many))
	stored := side{"many stored", func() result { return scattered.once(tripapi(db)) }}
	compare(onEmptyFile("empty", plain), onEmptyFile("empty, scattered", scattered), stored)
	compare(stored, side{"with the console open", func() result {
		s := tripapi(db)
		defer s.stop()
		defer inBackground(3*time.Second, func() { s.call("GET", "/console", "") })()
		return scattered.measure(s)
	}})
}

// inBackground repeats do until the function that it returns is called.
func inBackground(every time.Duration, do func()) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		for ctx.Err() == nil {
			do()
			select {
			case <-time.After(every):
			case <-ctx.Done():
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

var silent = load{clients: 256, hotel: "SILENT", noWait: true}

func withManyWaiting() {
	db := seeded("waiting", *many, silent, "--booking-timeout", "2400h")
	compare(onEmptyFile("empty", plain), side{"many waiting", func() result {
		s := tripapi(db)
		defer s.stop()
		time.Sleep(5 * time.Second)
		polling := s.megabytes("VmHWM")
		r := plain.measure(s)
		fmt.Printf("ready in %v; at most %.0f MB resident while polling, and %.0f MB with new trips too\n", s.ready.Round(time.Millisecond), polling, s.megabytes("VmHWM"))
		return r
	}})
}

func deadlinesAtOnce() {
	n := *many / 10
	compare(onEmptyFile("plain trips", plain), side{"trips aborted", func() result {
		// The deadlines pass while the server is down, so they are all due when it starts.
		timeout := time.Duration(n) * time.Second / 1500
		s := tripapi(emptyFile("deadlines"), "--booking-timeout", timeout.String(), "--retry-min", "1h", "--retry-max", "1h")
		silent.fill(s, n)
		until("every leg is asked for", func() bool { return s.metric("tripapi_outbox_depth") == 0 })
		early := s.metric("tripapi_trip_outcomes_total")
		if s.stop(); early > 0 {
			panic("deadlines passed while the trips were being made; this machine needs a longer timeout")
		}
		time.Sleep(timeout)
		s = tripapi(s.db)
		defer s.stop()
		began, fired := time.Now(), time.Duration(0)
		until("all have aborted", func() bool {
			if fired == 0 && s.metric("tripapi_deadline_lag_seconds") == 0 {
				fired = time.Since(began)
			}
			return s.metric("tripapi_trip_outcomes_total") >= float64(n)
		})
		fmt.Printf("%.0f deadlines fired a second\n", float64(n)/max(fired, time.Millisecond).Seconds())
		return result{rate: float64(n) / time.Since(began).Seconds()}
	}})
}

const secret = "whsec_YmVuY2htYXJr"

func (s *server) callback(body string) {
	id, now := rand.Text(), fmt.Sprint(time.Now().Unix())
	mac := hmac.New(sha256.New, []byte("benchmark"))
	fmt.Fprintf(mac, "%s.%s.%s", id, now, body)
	s.call("POST", "/v1/suppliers/hotel/events", body,
		"webhook-id", id, "webhook-timestamp", now, "webhook-signature", "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))
}

func duringANotice() {
	n := *many / 10
	start := func() *server {
		return tripapi(seeded("notice", n, load{clients: 256, hotel: "BIG"}), "--hotel-secret", secret)
	}
	const cancelled, notice = `tripapi_trip_outcomes_total\S*status="cancelled"`, `{"type":"cancelled","code":"BIG"}`
	for _, l := range []load{plain, {clients: 8}} {
		fmt.Println("clients:", l.clients)
		compare(side{"usual", func() result { return l.once(start()) }}, side{"during the notice", func() result {
			s := start()
			defer s.stop()
			s.callback(notice)
			r := l.measure(s)
			if s.metric(cancelled) >= float64(n) {
				panic("the notice was worked off before the run ended; raise -trips")
			}
			return r
		}})
	}
	s, began := start(), time.Now()
	defer s.stop()
	s.callback(notice)
	until("all are cancelled", func() bool { return s.metric(cancelled) >= float64(n) })
	fmt.Printf("with no other traffic: %d trips in %v, at most %.0f MB resident\n", n, time.Since(began).Round(100*time.Millisecond), s.megabytes("VmHWM"))
}

func whenIdle() {
	const timeout = 300 * time.Millisecond
	s := tripapi(emptyFile("idle"), "--booking-timeout", timeout.String())
	defer s.stop()
	var worst time.Duration
	for range 20 {
		time.Sleep(7 * time.Millisecond) // so that deadlines fall all over the sweep's period
		o, _ := load{hotel: "SILENT"}.post(s.url, math.MaxInt64)
		if o.Status != "aborted" {
			panic("the trip did not time out")
		}
		worst = max(worst, o.took-timeout)
	}
	before := s.cpuTime()
	time.Sleep(20 * time.Second)
	fmt.Printf("a lone trip is aborted at most %v after its deadline; idle, the server uses %.2f%% of a core\n",
		worst.Round(time.Millisecond), (s.cpuTime()-before).Seconds()/20*100)
}
