package main

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// ledger is the suppliers' record. A cancel leaves a tombstone, so a late book holds nothing.
// A code that begins with FULL is rejected, and one that begins with SILENT stays pending. LATER is booked by a callback,
// HANG is never answered, FAIL gets 500, and BUSY 429.
type ledger struct {
	url    string
	delay  atomic.Int64
	caller atomic.Pointer[server] // that callbacks go to

	mu        sync.Mutex
	bookings  map[string]booking // by path
	held      map[string]int     // live bookings by trip
	announced map[string]bool    // trips that a webhook has told of
}

type booking struct{ tripID, status string }

var suppliers = &ledger{}

var troubles = map[string]int{"HANG": http.StatusGatewayTimeout, "FAIL": http.StatusInternalServerError, "BUSY": http.StatusTooManyRequests}

func (l *ledger) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bookings, l.held, l.announced = map[string]booking{}, map[string]int{}, map[string]bool{}
}

func (l *ledger) book(r *http.Request) string {
	var in struct{ TripID, Code string }
	if json.NewDecoder(r.Body).Decode(&in) != nil {
		return "rejected"
	}
	if strings.HasPrefix(in.Code, "SILENT") {
		return "pending"
	}
	if in.Code == "HANG" {
		<-r.Context().Done()
	}
	if troubles[in.Code] != 0 {
		return in.Code
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	b, seen := l.bookings[r.URL.Path]
	if !seen {
		b = booking{in.TripID, "rejected"}
		if !strings.HasPrefix(in.Code, "FULL") {
			b.status = "booked"
			l.held[in.TripID]++
		}
		l.bookings[r.URL.Path] = b
	}
	if in.Code == "LATER" {
		go l.caller.Load().callback(`{"type":"booked","bookingId":"` + r.PathValue("id") + `"}`)
		return "pending"
	}
	if b.status == "booked" {
		return "booked"
	}
	return "rejected"
}

func (l *ledger) cancel(r *http.Request) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	b := l.bookings[r.URL.Path]
	if b.status == "booked" {
		l.held[b.tripID]--
	}
	l.bookings[r.URL.Path] = booking{b.tripID, "cancelled"}
	return "cancelled"
}

func (l *ledger) holds(tripID string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.held[tripID]
}

func (l *ledger) hear(r *http.Request) string {
	var in struct{ Data struct{ ID string } }
	if json.NewDecoder(r.Body).Decode(&in) != nil {
		return "unread"
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.announced[in.Data.ID] = true
	return "heard"
}

func (l *ledger) heardOf(trips []outcome) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !slices.ContainsFunc(trips, func(o outcome) bool { return !l.announced[o.ID] })
}

func (l *ledger) serve() {
	l.forget()
	mux := http.NewServeMux()
	route := func(pattern string, status func(*http.Request) string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(time.Duration(l.delay.Load()))
			answer := status(r)
			w.Header().Set("Content-Type", "application/json")
			if answer == "pending" {
				w.WriteHeader(http.StatusAccepted)
			} else if code := troubles[answer]; code != 0 {
				w.WriteHeader(code)
			}
			_, _ = io.WriteString(w, `{"status":"`+answer+`"}`) // the server may be stopping
		})
	}
	route("PUT /{kind}/bookings/{id}", l.book)
	route("POST /webhook", l.hear)
	route("DELETE /{kind}/bookings/{id}", l.cancel)
	for pattern, status := range map[string]string{
		"GET /{kind}/bookings/{id}": "pending", "PUT /payment/payments/{id}": "authorized", "DELETE /payment/payments/{id}": "voided",
		"POST /payment/payments/{id}/capture": "captured", "PUT /payment/payments/{id}/refunds/{refund}": "refunded",
	} {
		route(pattern, func(*http.Request) string { return status })
	}
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	l.url = "http://" + listener.Addr().String()
	go func() { check(http.Serve(listener, mux)) }()
}
