// Package duffel books flights through Duffel's API, version 2. A leg's code is the id of an offer.
//
// Duffel cannot tell a repeated order or payment from a new one. So each is sent at most once, and after that is only
// looked for: by the offer, and by the booking's id in the order's metadata.
package duffel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Supplier is a booking.Supplier.
type Supplier struct {
	vendor  *remote.Vendor
	paidBy  string
	secrets []string
}

// New returns a supplier that pays from the account's balance, or as paidBy says. The secrets sign its webhooks.
func New(vendor *remote.Vendor, paidBy string, secrets []string) (*Supplier, error) {
	if paidBy = cmp.Or(paidBy, "balance"); paidBy != "balance" && paidBy != "arc_bsp_cash" {
		return nil, errors.New("payment: expected balance or arc_bsp_cash")
	}
	return &Supplier{vendor, paidBy, secrets}, nil
}

var pending = booking.Say(exchange.SaysPending, "")

// Check implements booking.Supplier, as do the methods that follow.
func (s *Supplier) Check(request booking.Request) error {
	if request.Kind != flight.Kind.Name {
		return trip.InvalidError{Field: "kind", Cause: "Duffel books only flights"}
	}
	_, err := passengersOf(request.Party)
	return err
}

func (s *Supplier) Ping(ctx context.Context) error {
	_, err := get[[]order](ctx, s, booking.Call{}, "/air/orders", url.Values{"limit": {"1"}}).result()
	return err
}

// Book holds the offer if the airline allows that, and otherwise buys it.
func (s *Supplier) Book(ctx context.Context, call booking.Call, request booking.Request) (booking.Answer, error) {
	if call.Asked {
		return s.Look(ctx, call)
	}
	read := get[offer](ctx, s, call, "/air/offers/"+url.PathEscape(request.Code), nil)
	if read.refused() {
		return booking.Reject(read.said), nil
	}
	offered, err := read.result()
	if err != nil {
		return booking.Answer{}, remote.Harmless(err)
	}
	wanted, err := s.newOrder(call, request, offered)
	if err != nil {
		return booking.Reject(err.Error()), nil
	}
	made := post[order](ctx, s, call, "/air/orders", wanted)
	switch {
	case made.refused() || made.code == "order_not_created":
		return booking.Reject(made.said), nil
	case made.ok() && made.data.ID != "":
		return made.data.answer(), nil
	case made.ok() || made.Code == http.StatusAccepted: // a 200 or 202 may say only that the order is on its way
		return pending, nil
	}
	return booking.Answer{}, made.failure()
}

func (s *Supplier) Look(ctx context.Context, call booking.Call) (booking.Answer, error) {
	found, err := s.find(ctx, call)
	switch {
	case err != nil:
		return booking.Answer{}, err
	case found == nil && call.VendorID == "":
		return pending, nil
	case found == nil:
		return lost, nil
	}
	a := found.answer()
	if a.Verdict == exchange.SaysHeld && call.ConfirmationSent {
		a.Verdict = exchange.SaysPending // the payment may still go through
	}
	return a, nil
}

var lost = booking.Say(exchange.SaysNotFound, "Duffel does not know this order")

// Confirm pays for a hold, at the price that it has now.
func (s *Supplier) Confirm(ctx context.Context, call booking.Call) (booking.Answer, error) {
	if call.ConfirmationSent {
		return s.Look(ctx, call)
	}
	held, err := s.find(ctx, call)
	if err != nil || held == nil {
		return booking.Answer{}, remote.Harmless(cmp.Or(err, errors.New(lost.Problem)))
	}
	if a := held.answer(); a.Verdict != exchange.SaysHeld {
		return a, nil
	}
	if err := held.checkPrice(call.MaxCost); err != nil {
		return booking.Reject(err.Error()), nil
	}
	paid := post[struct{}](ctx, s, call, "/air/payments", newPayment{held.ID, s.payment(held.total)})
	switch {
	case paid.code == "price_changed": // it is read again, and weighed against maxCost
		return booking.Answer{}, remote.Harmless(paid.failure())
	case paid.refused() && paid.code != "already_paid":
		return booking.Reject(paid.said), nil
	case !paid.ok() && !paid.refused():
		return booking.Answer{}, paid.failure()
	}
	call.ConfirmationSent = true
	if a, err := s.Look(ctx, call); err == nil {
		return a, nil
	}
	return pending, nil
}

// Cancel asks for a quote, and confirms it whatever it is: the saga has already decided.
func (s *Supplier) Cancel(ctx context.Context, call booking.Call) (booking.Answer, error) {
	found, err := s.find(ctx, call)
	switch {
	case err != nil:
		return booking.Answer{}, err
	case found == nil && (call.VendorID != "" || call.Over):
		return lost, nil
	case found == nil:
		return inDoubt(call), nil
	}
	a := found.answer()
	if a.Verdict == exchange.SaysCancelled {
		return a, nil
	}
	a.Answer, a.Fee, err = s.cancel(ctx, call, found)
	return a, err
}

func (s *Supplier) cancel(ctx context.Context, call booking.Call, o *order) (exchange.Answer, *trip.Fee, error) {
	refuse := func(problem string) (exchange.Answer, *trip.Fee, error) {
		return exchange.Answer{Verdict: exchange.SaysRefused, Problem: problem}, nil, nil
	}
	if !o.cancellable() {
		return refuse("Duffel cannot cancel the order " + o.ID + "; ask its support, or the airline")
	}
	quote := post[cancellation](ctx, s, call, "/air/order_cancellations", newCancellation{o.ID})
	if quote.refused() && quote.code != "already_cancelled" {
		return refuse(quote.said)
	} else if !quote.ok() || quote.data.ID == "" {
		return exchange.Answer{}, nil, quote.failure()
	}
	done := post[cancellation](ctx, s, call, "/air/order_cancellations/"+url.PathEscape(quote.data.ID)+"/actions/confirm", nil)
	if !done.ok() || done.data.ConfirmedAt == "" {
		return exchange.Answer{}, nil, done.failure()
	}
	return exchange.Answer{Verdict: exchange.SaysCancelled}, o.fee(&done.data), nil
}

// inDoubt is for an order that may have been sent, and is nowhere to be found. It may appear hours later, or exist only
// at the airline, so the leg is not released on that: a person is told, and the search goes on.
func inDoubt(call booking.Call) booking.Answer {
	a := pending
	a.Warning = fmt.Sprintf("Duffel has not said whether it made an order of the offer %s; ask its support, and resolve the leg if there is none", call.Code)
	return a
}

// find returns the booking's order, or nil if Duffel shows none.
func (s *Supplier) find(ctx context.Context, call booking.Call) (*order, error) {
	if call.VendorID == "" {
		return s.search(ctx, call)
	}
	read := get[order](ctx, s, call, "/air/orders/"+url.PathEscape(call.VendorID), nil)
	if read.refused() && read.Code == http.StatusNotFound {
		return nil, nil
	} else if !read.ok() || read.data.ID == "" {
		return nil, read.failure()
	}
	return &read.data, nil
}

func (s *Supplier) search(ctx context.Context, call booking.Call) (*order, error) {
	const maxPages = 50
	query := url.Values{"offer_id": {call.Code}, "limit": {"100"}}
	for range maxPages {
		page := get[[]order](ctx, s, call, "/air/orders", query)
		orders, err := page.result()
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(orders, func(o order) bool { return o.Metadata.BookingID == call.BookingID }); i >= 0 {
			return &orders[i], nil
		}
		if page.after == "" {
			return nil, nil
		}
		query.Set("after", page.after)
	}
	return nil, exchange.Unknown{Cause: "the order is not among the first 5,000 that Duffel lists", RetryAfter: 10 * time.Minute}
}
