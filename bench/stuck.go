package main

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// besideStuckBookings keeps the healthy trips few, so that their time is the wait for the supplier and not for the CPU.
func besideStuckBookings() {
	healthy := load{clients: 16, scattered: true}
	beside := func(name, code string) side {
		return side{name, func() result {
			s := tripapi(emptyFile("stuck"))
			load{clients: 64, hotel: code, noWait: true}.fill(s, 1000)
			return healthy.once(s)
		}}
	}
	compare(onEmptyFile("none", healthy), beside("1,000 hang", "HANG"), beside("1,000 get 500", "FAIL"), beside("1,000 get 429", "BUSY"))
}

func withLargeRequests() {
	const clients = 1800
	suppliers.delay.Store(int64(time.Second))
	defer suppliers.delay.Store(0)
	s := tripapi(emptyFile("large"), withWebhook()...)
	defer s.stop()
	var accepted, shed, cut atomic.Int64
	var all sync.WaitGroup
	for range clients {
		all.Go(func() {
			switch _, err := (load{hotel: "H7", details: 250_000}).post(s.url, 1); {
			case err == nil:
				accepted.Add(1)
			case errors.Is(err, errShed):
				shed.Add(1)
			default:
				cut.Add(1)
			}
		})
	}
	all.Wait()
	fmt.Printf("%d got 201, %d got 503 and %d neither; at most %.0f MB resident\n", accepted.Load(), shed.Load(), cut.Load(), s.megabytes("VmHWM"))
}
