// Package liteapi books hotels through LiteAPI, version 3.0. A leg's code is an offerId from its search.
//
// The booking's id goes along as the clientReference, which LiteAPI takes only once. Its callbacks have no signature
// that could be confirmed, so all is learned by asking.
package liteapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Supplier is a booking.Supplier.
type Supplier struct {
	vendor *remote.Vendor
	paidBy string
}

// BaseURL adds the version to a host's URL.
func BaseURL(host string) string {
	return strings.TrimSuffix(strings.TrimSuffix(host, "/"), "/v3.0") + "/v3.0"
}

var methods = []string{"ACC_CREDIT_CARD", "WALLET", "CREDIT"}

// New returns a supplier that pays with the account's card, or as paidBy says.
func New(vendor *remote.Vendor, paidBy string) (*Supplier, error) {
	if paidBy = strings.ToUpper(cmp.Or(paidBy, methods[0])); !slices.Contains(methods, paidBy) {
		return nil, errors.New("payment: expected one of " + strings.Join(methods, ", "))
	}
	return &Supplier{vendor, paidBy}, nil
}

var unknownBooking = booking.Say(exchange.SaysNotFound, "LiteAPI does not know this booking")

// Check implements booking.Supplier, as do the methods that follow.
func (s *Supplier) Check(request booking.Request) error {
	if request.Kind != hotel.Kind.Name {
		return trip.InvalidError{Field: "kind", Cause: "LiteAPI books only hotels"}
	}
	_, err := holderOf(request.Party)
	return err
}

func (s *Supplier) Ping(ctx context.Context) error {
	_, err := s.Look(ctx, booking.Call{BookingID: "tripapi-check"})
	return err
}

// Book has the offer priced again, and books it if nothing has changed for the worse.
func (s *Supplier) Book(ctx context.Context, call booking.Call, request booking.Request) (booking.Answer, error) {
	if call.Asked { // the offer may be gone because we have taken it
		if a, err := s.Look(ctx, call); err != nil || a.Verdict != exchange.SaysNotFound {
			return a, err
		}
	}
	priced := send[prebook](ctx, s, call, http.MethodPost, "/rates/prebook", newPrebook{OfferID: request.Code})
	if priced.refused() {
		return booking.Reject(priced.said), nil
	} else if priced.data.ID == "" {
		return booking.Answer{}, remote.Harmless(priced.failure())
	}
	wanted, err := s.newBooking(call, request, priced.data)
	if err != nil {
		return booking.Reject(err.Error()), nil
	}
	made := send[stay](ctx, s, call, http.MethodPost, "/rates/book", wanted)
	switch {
	case made.data.ID != "":
		return made.data.answer(), nil
	case made.refused():
		return booking.Reject(made.said), nil
	case made.code == duplicate || made.halfDone():
		return s.explain(ctx, call, made)
	}
	return booking.Answer{}, made.failure()
}

// explain looks for a booking that LiteAPI has hinted at. One that it left half done may exist at the hotel without our
// reference, so that a repeat would book it twice.
func (s *Supplier) explain(ctx context.Context, call booking.Call, made reply[stay]) (booking.Answer, error) {
	switch a, err := s.Look(ctx, call); {
	case err == nil && a.Verdict != exchange.SaysNotFound:
		return a, nil
	case made.halfDone():
		return inDoubt(fmt.Sprintf("LiteAPI cannot say whether it has booked (%s); ask its support about %s", made.said, call.BookingID)), nil
	}
	return booking.Answer{}, made.failure()
}

// inDoubt keeps a booking that is half done pending, and its trip flagged, until it appears or a person resolves it.
func inDoubt(warning string) booking.Answer {
	a := booking.Say(exchange.SaysPending, "")
	a.Warning = warning
	return a
}

func (s *Supplier) Look(ctx context.Context, call booking.Call) (booking.Answer, error) {
	if call.VendorID == "" {
		return s.search(ctx, call)
	}
	switch read := send[stay](ctx, s, call, http.MethodGet, "/bookings/"+url.PathEscape(call.VendorID), nil); {
	case read.data.ID != "":
		return read.data.answer(), nil
	case read.Code == http.StatusNoContent:
		return unknownBooking, nil
	default:
		return booking.Answer{}, read.failure()
	}
}

func (s *Supplier) search(ctx context.Context, call booking.Call) (booking.Answer, error) {
	listed := send[[]stay](ctx, s, call, http.MethodGet, "/bookings?"+url.Values{"clientReference": {call.BookingID}}.Encode(), nil)
	if !listed.ok && listed.Code != http.StatusNoContent {
		return booking.Answer{}, listed.failure()
	}
	ours := slices.DeleteFunc(listed.data, func(b stay) bool { return cmp.Or(b.ClientReference, call.BookingID) != call.BookingID })
	switch live := slices.DeleteFunc(slices.Clone(ours), stay.cancelled); {
	case len(live) > 1:
		return booking.Say(exchange.SaysRefused, fmt.Sprintf("LiteAPI has %d bookings with the reference %s", len(live), call.BookingID)), nil
	case len(live) == 1:
		return live[0].answer(), nil
	case len(ours) > 0:
		return ours[0].answer(), nil
	case call.Warning != "":
		return inDoubt(call.Warning), nil
	}
	return unknownBooking, nil
}

// Confirm only looks, because LiteAPI has no holds.
func (s *Supplier) Confirm(ctx context.Context, call booking.Call) (booking.Answer, error) {
	return s.Look(ctx, call)
}

// Cancel reads first: what LiteAPI answers to a second cancellation is not documented.
func (s *Supplier) Cancel(ctx context.Context, call booking.Call) (booking.Answer, error) {
	a, err := s.Look(ctx, call)
	if err != nil || a.VendorID == "" || a.Verdict == exchange.SaysCancelled {
		return a, err
	}
	switch done := send[stay](ctx, s, call, http.MethodPut, "/bookings/"+url.PathEscape(a.VendorID), nil); {
	case done.data.cancelled():
		a.Verdict, a.Fee = exchange.SaysCancelled, done.data.fee()
	case done.refused():
		a.Verdict, a.Problem = exchange.SaysRefused, done.said
	default: // also after a 204: it knew the booking a moment ago
		err = done.failure()
	}
	return a, err
}
