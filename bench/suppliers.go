package main

import (
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// ledger is the suppliers' record. A cancel leaves a tombstone, so a late book holds nothing.
// A code that begins with FULL is rejected, and one that begins with SILENT stays pending.
type ledger struct {
	url   string
	delay atomic.Int64

	mu       sync.Mutex
	bookings map[string]booking // by path
	held     map[string]int     // live bookings by trip
}

type booking struct{ tripID, status string }

var suppliers = &ledger{}

func (l *ledger) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.bookings, l.held = map[string]booking{}, map[string]int{}
}

func (l *ledger) book(r *http.Request) string {
	var in struct{ TripID, Code string }
	if json.NewDecoder(r.Body).Decode(&in) != nil {
		return "rejected"
	}
	if strings.HasPrefix(in.Code, "SILENT") {
		return "pending"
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
			}
			_, _ = io.WriteString(w, `{"status":"`+answer+`"}`) // the server may be stopping
		})
	}
	route("PUT /{kind}/bookings/{id}", l.book)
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
