package main

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"
)

func withSlowSuppliers() {
	const delay, concurrency = 200 * time.Millisecond, 256
	suppliers.delay.Store(int64(delay))
	defer suppliers.delay.Store(0)
	s := tripapi(emptyFile("slow"))
	defer s.stop()
	l := load{clients: 2000, hotel: "H7"}
	l.send(3*time.Second, math.MaxInt64, s)
	began := time.Now()
	rate := float64(len(l.send(30*time.Second, math.MaxInt64, s))) / time.Since(began).Seconds()
	fmt.Printf("%.0f trips/s: %.0f%% of what %d calls in flight allow\n", rate, 100*rate*delay.Seconds()/concurrency, concurrency)
}

func whenOverloaded() {
	peak := plain.once(tripapi(emptyFile("empty"))).rate
	fmt.Println("clients ignore Retry-After:")
	overload(peak, 0)
	fmt.Println("clients honour it:")
	overload(peak, time.Second)
}

// overload sends at three times the peak, as far as there are free connections. One that gets a 503 rests first.
func overload(peak float64, rest time.Duration) {
	const (
		length      = time.Minute
		connections = 8192
	)
	suppliers.forget()
	s := tripapi(emptyFile("overload"))
	defer s.stop()
	var accepted, shed, failed atomic.Int64
	var clients sync.WaitGroup
	turns := make(chan int64, connections)
	for range connections {
		clients.Go(func() {
			for n := range turns {
				switch _, err := (load{noWait: true}).post(s.url, n); {
				case err == nil:
					accepted.Add(1)
				case errors.Is(err, errShed):
					shed.Add(1)
					time.Sleep(rest)
				default:
					failed.Add(1)
				}
			}
		})
	}
	var wal float64
	began := time.Now()
	for sent := int64(0); time.Since(began) < length; time.Sleep(time.Millisecond) {
		for due := int64(3 * peak * time.Since(began).Seconds()); sent < due && time.Since(began) < length; sent++ {
			turns <- sent
		}
		wal = max(wal, fileSize(s.db+"-wal"))
	}
	close(turns)
	clients.Wait()
	seconds, settled := time.Since(began).Seconds(), s.metric("tripapi_trip_outcomes_total")
	fmt.Printf("peak %.0f trips/s; offered %.0f/s, of which %.0f/s accepted and %.0f/s shed; %d other failures\n", peak,
		float64(accepted.Load()+shed.Load())/seconds, float64(accepted.Load())/seconds, float64(shed.Load())/seconds, failed.Load())
	fmt.Printf("settled %.0f/s (%.0f%% of the peak), %.0f still open; at most %.0f MB resident and %.0f MB of WAL\n",
		settled/seconds, 100*settled/seconds/peak, float64(accepted.Load())-settled, s.megabytes("VmHWM"), wal/(1<<20))
}

func soak() {
	s := tripapi(emptyFile("soak"), "--retention", "1m")
	defer s.stop()
	defer inBackground(3*time.Second, func() { s.call("GET", "/console", "") })()
	for minute := 1; minute <= 10; minute++ {
		trips := len(load{clients: 32, full: minute%2 == 0}.send(time.Minute, math.MaxInt64, s))
		suppliers.forget()
		fmt.Printf("minute %2d: %6d trips, %3.0f MB resident, %3.0f goroutines, %2.0f MB of WAL\n",
			minute, trips, s.megabytes("VmRSS"), s.metric("go_goroutines"), fileSize(s.db+"-wal")/(1<<20))
	}
}
