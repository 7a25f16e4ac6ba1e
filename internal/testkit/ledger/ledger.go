// Package ledger is suppliers that remember what they hold, so that tests can check the service against the truth.
// It shares no code with the service or its sandbox.
//
// The start of a code picks the behaviour: FULL rejects, PEND stays pending until Decide, HOLD holds until it is
// confirmed, FEE charges Fee to cancel, and STUCK refuses to cancel until Release.
// The token "declined" is declined, and "nocapture" at its capture.
// A DELETE for an unknown id is not remembered.
package ledger

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
)

// Fee is what a FEE booking costs to cancel.
const Fee = 1250

// Call is one request to a supplier.
type Call struct {
	Context          context.Context
	Supplier, Method string
	ID               string // of the booking or payment
	Action           string // PUT, GET, DELETE, confirm, capture or refund
	RefundID         string
	Header           http.Header
	Body             Body
	// Nth counts the calls with this ID and Action, from 1.
	Nth int
}

// Body is the union of the protocol's request bodies.
type Body struct {
	TripID, Code, Currency, Token string
	Amount                        int64
	Customer                      struct{ Name, Email string }
	Details, Travellers, MaxCost  json.RawMessage
	Kind, StartsAt, EndsAt        string
}

// Reply is an answer. The zero Reply cuts the connection.
type Reply struct {
	Code       int
	Body       string
	RetryAfter string
}

// Booking is what a supplier has under one id.
type Booking struct{ Supplier, Code, Status string }

// Payment is what the provider has under one id.
type Payment struct {
	Status, Token string
	Amount        int64
	Refunds       map[string]int64 // one that has bounced is 0
}

func (p Payment) refunded() (sum int64) {
	for _, amount := range p.Refunds {
		sum += amount
	}
	return sum
}

// Interceptor stands between a call and the ledger. act applies the call and returns the true answer.
type Interceptor func(call Call, act func() Reply) Reply

// Ledger serves /payment, and a supplier under any other name.
type Ledger struct {
	mu        sync.Mutex
	bookings  map[string]Booking
	payments  map[string]Payment
	calls     map[string][]Call // by ID
	overdrawn map[string]bool   // refunds that asked for more than was left
	restored  bool
	ownTerms  map[string]bool
	total     int
	intercept Interceptor
}

// New returns suppliers that hold nothing.
func New() *Ledger {
	return &Ledger{bookings: map[string]Booking{}, payments: map[string]Payment{}, calls: map[string][]Call{}, ownTerms: map[string]bool{}, overdrawn: map[string]bool{}}
}

// Intercept routes every later call through i; nil ends that.
func (l *Ledger) Intercept(i Interceptor) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.intercept = i
}

func (l *Ledger) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	reply := l.Answer(r)
	if reply.Code == 0 {
		panic(http.ErrAbortHandler)
	}
	if reply.RetryAfter != "" {
		w.Header().Set("Retry-After", reply.RetryAfter)
	}
	w.Header().Set("Location", "/elsewhere")
	w.WriteHeader(reply.Code)
	_, _ = io.WriteString(w, reply.Body) // the service may have been killed
}

// Answer serves a request without a network.
func (l *Ledger) Answer(r *http.Request) Reply {
	path := append(strings.Split(r.URL.Path, "/"), "", "", "", "")
	call := Call{Context: r.Context(), Supplier: path[1], Method: r.Method, ID: path[3], Action: r.Method, RefundID: path[5], Header: r.Header}
	if path[4] != "" {
		call.Action = strings.TrimSuffix(path[4], "s")
	}
	if r.Method == http.MethodPut && json.NewDecoder(r.Body).Decode(&call.Body) != nil {
		return Reply{}
	}
	l.mu.Lock()
	call.Nth = l.count(call.ID, call.Action) + 1
	kept := call
	kept.Context = nil
	l.calls[call.ID], l.total = append(l.calls[call.ID], kept), l.total+1
	intercept := l.intercept
	l.mu.Unlock()
	act := func() Reply {
		l.mu.Lock()
		defer l.mu.Unlock()
		if call.Supplier == "payment" {
			return l.pay(call)
		}
		return l.book(call)
	}
	if intercept == nil {
		return act()
	}
	return intercept(call, act)
}

func status(s string) Reply { return Reply{Code: http.StatusOK, Body: `{"status":"` + s + `"}`} }

var (
	notFound = Reply{Code: http.StatusNotFound}
	// Refusal is the answer to a DELETE that cannot be done.
	Refusal = Reply{Code: http.StatusConflict, Body: `{"status":"refused","reason":"non-refundable"}`}
)

func (l *Ledger) book(call Call) Reply {
	b, known := l.bookings[call.ID]
	switch {
	case !known && call.Method != http.MethodPut:
		return notFound
	case !known:
		b = Booking{call.Supplier, call.Body.Code, "booked"}
		if strings.HasPrefix(b.Code, "FULL") {
			b.Status = "rejected"
		} else if strings.HasPrefix(b.Code, "PEND") {
			b.Status = "pending"
		} else if strings.HasPrefix(b.Code, "HOLD") {
			b.Status = "held"
		}
	case call.Action == "confirm" && b.Status == "held":
		b.Status = "booked"
	case call.Method == http.MethodDelete && strings.HasPrefix(b.Code, "STUCK") && b.Status == "booked":
		return Refusal
	case call.Method == http.MethodDelete:
		b.Status = "cancelled"
	}
	l.bookings[call.ID] = b
	switch {
	case b.Status == "pending":
		return Reply{Code: http.StatusAccepted, Body: `{"status":"pending"}`}
	case b.Status == "booked" || b.Status == "held":
		return Reply{Code: http.StatusOK, Body: `{"status":"` + b.Status + `","reference":"` + Reference(call.ID) + `"}`}
	case b.Status == "cancelled" && strings.HasPrefix(b.Code, "FEE"):
		return Reply{Code: http.StatusOK, Body: `{"status":"cancelled","fee":1250}`}
	}
	return status(b.Status)
}

// Reference is the supplier's name for a booking.
func Reference(bookingID string) string { return "REF" + strings.ToLower(bookingID) }

func (l *Ledger) pay(call Call) Reply {
	p, known := l.payments[call.ID]
	if !known && call.Action != http.MethodPut {
		return notFound
	}
	defer func() { l.payments[call.ID] = p }()
	switch {
	case call.Action == http.MethodPut:
		if !known {
			p = Payment{"authorized", call.Body.Token, call.Body.Amount, map[string]int64{}}
		}
		if p.Token == "declined" || p.Token == "" || p.Status == "voided" {
			p.Status = "voided"
			return status("declined")
		}
		return status("authorized")
	case call.Action == "capture" && p.Token == "nocapture":
		return status("declined")
	case call.Action == "capture" && p.Status != "voided":
		p.Status = "captured"
	case call.Action == http.MethodDelete && p.Status != "captured":
		p.Status = "voided"
	case call.Action == "refund" && p.Status == "captured":
		return l.refund(p, call)
	default:
		return Refusal
	}
	return status(p.Status)
}

func (l *Ledger) refund(p Payment, call Call) Reply {
	switch _, repeat := p.Refunds[call.RefundID]; {
	case repeat:
	case p.refunded()+call.Body.Amount > p.Amount:
		l.overdrawn[call.RefundID] = true
		return Refusal
	default:
		p.Refunds[call.RefundID] = call.Body.Amount
	}
	return status("refunded")
}

// Decide changes a booking that has the status from, as the supplier's staff would. It reports whether it had.
func (l *Ledger) Decide(bookingID, from, to string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	b := l.bookings[bookingID]
	if b.Status != from {
		return false
	}
	b.Status = to
	l.bookings[bookingID] = b
	return true
}

// Release cancels a booking by hand.
func (l *Ledger) Release(bookingID string) { l.Decide(bookingID, "booked", "cancelled") }

// Bounce makes a refund fail after all, and reports whether it had been made.
func (l *Ledger) Bounce(paymentID, refundID string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	made := l.payments[paymentID].Refunds[refundID] > 0
	if made {
		l.payments[paymentID].Refunds[refundID] = 0
	}
	return made
}

// Booking returns what is kept under an id, if anything.
func (l *Ledger) Booking(id string) Booking {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.bookings[id]
}

// Payment returns what is kept under an id, if anything.
func (l *Ledger) Payment(id string) Payment {
	l.mu.Lock()
	defer l.mu.Unlock()
	p := l.payments[id]
	p.Refunds = maps.Clone(p.Refunds)
	return p
}

// Calls returns the calls about one id, in the order they arrived.
func (l *Ledger) Calls(id string) []Call {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.calls[id])
}

// Count returns how many calls about an id had that action.
func (l *Ledger) Count(id, action string) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.count(id, action)
}

func (l *Ledger) count(id, action string) int {
	for _, call := range slices.Backward(l.calls[id]) {
		if call.Action == action {
			return call.Nth
		}
	}
	return 0
}

// Total counts all calls.
func (l *Ledger) Total() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.total
}
