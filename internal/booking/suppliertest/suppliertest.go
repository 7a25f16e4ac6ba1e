// Package suppliertest is what every booking.Supplier has to do, as a test.
package suppliertest

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Subject is a supplier, and what it sells.
type Subject struct {
	// New returns the supplier. All that it sends has to pass through what network makes of its transport.
	New  func(network func(http.RoundTripper) http.RoundTripper) booking.Supplier
	Kind trip.Kind
	// These codes are booked, rejected, and held. A supplier with no holds has no Held.
	Booked, Rejected, Held string
	// Made returns how many bookings it has ever made under an id, and how many of those stand.
	Made func(bookingID string) (ever, standing int)
}

// Party has all that any supplier asks for.
var Party = trip.Party{
	Customer:   trip.Contact{Name: "Zoë Müller", Email: "zoe@example.com", Phone: "+44 20 8016 0509"},
	Travellers: []trip.Traveller{{Title: "ms", Gender: "f", GivenName: "Zoë", FamilyName: "Müller", BornOn: "1990-04-01"}},
}

// Run runs the suite.
func Run(t *testing.T, s Subject) {
	t.Run("it answers a ping, and takes a whole request", func(t *testing.T) {
		c := s.converse(t, s.Booked)
		assert.NoError(t, c.Ping(t.Context()))
		assert.NoError(t, c.Check(c.request))
		c.holds(0, 0)
	})
	t.Run("it rejects", func(t *testing.T) {
		c := s.converse(t, s.Rejected)
		c.expect(c.book, exchange.SaysRejected)
		c.holds(0, 0)
	})
	t.Run("it never says that it has what it was not asked for", func(t *testing.T) {
		c := s.converse(t, s.Booked)
		c.expect(c.Look, exchange.SaysNotFound, exchange.SaysPending)
		c.expect(c.Cancel, exchange.SaysNotFound, exchange.SaysPending)
		c.holds(0, 0)
	})
	t.Run("with no network every call is an error", func(t *testing.T) {
		c := s.converse(t, s.Booked)
		c.cut = true
		for _, call := range []method{c.book, c.Look, c.Confirm, c.Cancel} {
			_, err := call(t.Context(), c.call)
			assert.Error(t, err)
		}
		assert.Error(t, c.Ping(t.Context()))
	})
	for _, code := range []string{s.Booked, s.Held} {
		if code != "" {
			t.Run("whichever answer is lost, it books and cancels once: "+code, func(t *testing.T) { s.loseEachAnswer(t, code) })
		}
	}
	if s.Held != "" {
		t.Run("it drops a hold for nothing", func(t *testing.T) {
			c := s.converse(t, s.Held)
			c.expect(c.book, exchange.SaysHeld)
			if fee := c.expect(c.Cancel, exchange.SaysCancelled).Fee; fee != nil {
				assert.Equal(t, trip.Fee{}, *fee)
			}
			c.holds(1, 0)
		})
	}
}

// loseEachAnswer goes through a booking's life once for each HTTP call in it, and once more with none lost.
func (s Subject) loseEachAnswer(t *testing.T, code string) {
	for lost, calls := 1, 1; lost <= calls+1; lost++ {
		c := s.converse(t, code)
		c.lose = lost
		if code == s.Held {
			c.expect(c.book, exchange.SaysHeld)
			c.expect(c.confirm, exchange.SaysConfirmed)
		}
		first := c.expect(c.book, exchange.SaysConfirmed)
		assert.NotEmpty(t, first.Reference)
		assert.Equal(t, first.Reference, c.expect(c.book, exchange.SaysConfirmed).Reference)
		assert.Equal(t, first.Reference, c.expect(c.Look, exchange.SaysConfirmed).Reference)
		c.holds(1, 1)
		fee := c.expect(c.Cancel, exchange.SaysCancelled).Fee
		assert.Equal(t, fee, c.expect(c.Cancel, exchange.SaysCancelled).Fee)
		c.expect(c.Look, exchange.SaysCancelled)
		c.holds(1, 0)
		calls = c.calls
	}
}

// conversation is about one booking. It keeps between calls what package booking does.
type conversation struct {
	booking.Supplier
	t       *testing.T
	subject Subject
	call    booking.Call
	request booking.Request

	next        http.RoundTripper
	calls, lose int
	cut         bool
}

func (s Subject) converse(t *testing.T, code string) *conversation {
	tripID := sagakit.NewID()
	c := &conversation{
		t: t, subject: s, request: booking.Request{Kind: s.Kind, Code: code, Party: Party, Currency: "EUR"},
		call: booking.Call{TripID: tripID, BookingID: tripID + "-1", Brief: booking.Brief{Code: code, Currency: "EUR"}},
	}
	c.Supplier = s.New(func(next http.RoundTripper) http.RoundTripper {
		c.next = next
		return c
	})
	return c
}

func (c *conversation) RoundTrip(r *http.Request) (*http.Response, error) {
	if c.cut {
		return nil, errors.New("there is no network")
	}
	response, err := c.next.RoundTrip(r)
	if c.calls++; c.calls == c.lose && err == nil {
		return nil, errors.Join(errors.New("the answer was lost"), response.Body.Close())
	}
	return response, err
}

type method func(context.Context, booking.Call) (booking.Answer, error)

func (c *conversation) book(ctx context.Context, call booking.Call) (booking.Answer, error) {
	a, err := c.Book(ctx, call, c.request)
	c.call.Asked = call.Asked || !errors.As(err, new(exchange.NoEffect))
	return a, err
}

func (c *conversation) confirm(ctx context.Context, call booking.Call) (booking.Answer, error) {
	a, err := c.Confirm(ctx, call)
	c.call.ConfirmationSent = call.ConfirmationSent || !errors.As(err, new(exchange.NoEffect))
	return a, err
}

// expect repeats a call that settles nothing, once.
func (c *conversation) expect(call method, verdicts ...exchange.Verdict) (a booking.Answer) {
	c.t.Helper()
	var err error
	for range 2 {
		a, err = call(c.t.Context(), c.call)
		if c.call.VendorID = cmp.Or(a.VendorID, c.call.VendorID); err == nil && a.Verdict != exchange.SaysPending {
			break
		}
	}
	require.NoError(c.t, err)
	require.Contains(c.t, verdicts, a.Verdict, "with answer %d lost: %s", c.lose, a.Reason)
	return a
}

func (c *conversation) holds(ever, standing int) {
	c.t.Helper()
	made, stands := c.subject.Made(c.call.BookingID)
	assert.Equal(c.t, [2]int{ever, standing}, [2]int{made, stands}, "bookings ever made and standing, with answer %d lost", c.lose)
}
