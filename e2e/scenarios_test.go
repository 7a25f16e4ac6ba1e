package e2e

import (
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// TestScenarios runs one suite on every store and every bus.
func TestScenarios(t *testing.T) {
	t.Parallel()
	for _, store := range testkit.Stores {
		for _, bus := range append([]string{"gochannel"}, testkit.Brokers...) {
			t.Run(store+" "+bus, func(t *testing.T) {
				t.Parallel()
				s := newServer(t, testkit.Database(t, store), "--bus="+testkit.Broker(t, bus)).against(ledger.New()).start()
				for name, scenario := range scenarios {
					t.Run(name, func(t *testing.T) { scenario(t, s.as(t)) })
				}
				s.as(t).balanced()
				s.stop()
			})
		}
	}
}

var scenarios = map[string]func(*testing.T, user){
	"a trip is booked, paid and recorded": func(t *testing.T, u user) {
		const details = `{"seat":"<4A>","loyalty":123456789012345678901234567890}`
		got := u.book(order("Az610", "東京", withCar("FIAT"), paid, `"customer":{"name":"Zoë","email":"Zoe@example.com"}`, `"details":{"flight":`+details+`}`))
		assert.Equal(t, trip.Confirmed, got.Status)
		assert.Equal(t, got, u.get(got))
		assert.Equal(t, view.ShortLeg{Code: "東京", BookingID: got.ID + "-2", Status: "booked", Reference: ledger.Reference(got.ID + "-2")}, got.Hotel)
		assert.Equal(t, view.Payment{Amount: 45000, Currency: "EUR", Status: "captured"}, got.Payment)
		assert.Regexp(t, `^[\w-]{1,28}$`, got.Car.BookingID)
		put := u.suppliers.Calls(got.Flight.BookingID)[0].Body
		assert.Equal(t, []string{got.ID, "Az610", "Zoë", details}, []string{put.TripID, put.Code, put.Customer.Name, string(put.Details)})
		assert.Nil(t, u.suppliers.Calls(got.Hotel.BookingID)[0].Body.Details)
		assert.Equal(t, "tok_s3cret", u.suppliers.Payment(got.ID+"-p").Token)
		history := u.history(got)
		assert.Subset(t, history, []string{"event TripCreated", "command BookFlight", "event HotelBooked " + got.Hotel.Reference})
		assert.Contains(t, history[len(history)-2:], "command ConfirmTrip")
		for _, search := range []string{got.ID, got.Car.BookingID, got.Hotel.Reference, "Az610", "FIAT", "zoe@EXAMPLE.com"} {
			assert.Equal(t, []view.Trip{got}, u.list("q="+search), search)
		}
	},
	"a rejection releases the other leg and the money": func(t *testing.T, u user) {
		got := u.becomes(u.book(order("F", "FULL", paid)), trip.Aborted, "hotel_rejected")
		assert.Equal(t, view.Voided, got.Payment.Status)
		assert.Zero(t, u.suppliers.Count(got.Hotel.BookingID, "DELETE"))
	},
	"in sequence, a failure stops the rest": func(t *testing.T, u user) {
		got := u.becomes(u.book(order("F", "FULL", withCar("C"), sequential)), trip.Aborted, "hotel_rejected")
		assert.Equal(t, []view.LegStatus{"cancelled", "rejected", "waiting"}, []view.LegStatus{got.Flight.Status, got.Hotel.Status, got.Car.Status})
		assert.Empty(t, u.suppliers.Calls(got.Car.BookingID))
	},
	"a declined payment books nothing": func(t *testing.T, u user) {
		got := u.becomes(u.book(order("F", "H", paidWith("declined"))), trip.Aborted, trip.PaymentDeclined)
		assert.Empty(t, u.suppliers.Calls(got.Flight.BookingID))
	},
	"a declined capture releases everything": func(t *testing.T, u user) {
		u.becomes(u.book(order("F", "H", paidWith("nocapture"))), trip.Aborted, trip.PaymentDeclined)
	},
	"a pending leg is polled": func(t *testing.T, u user) {
		got := u.begin(order("F", "PEND"))
		u.called(got.Hotel.BookingID, "GET", 2)
		u.suppliers.Decide(got.Hotel.BookingID, "pending", "booked")
		u.becomes(got, trip.Confirmed, "")
		assert.Equal(t, 1, u.suppliers.Count(got.Hotel.BookingID, "PUT"))
	},
	"a callback books a pending leg": func(t *testing.T, u user) {
		got := u.begin(order("F", "PEND"))
		u.called(got.Hotel.BookingID, "GET", 1)
		u.hotelSays("booked", got)
		assert.Equal(t, "by callback", u.becomes(got, trip.Confirmed, "").Hotel.Reference)
		u.suppliers.Decide(got.Hotel.BookingID, "pending", "booked")
	},
	"the deadline releases both legs": func(t *testing.T, u user) {
		got := u.begin(order("F", "PEND"))
		u.admin(202, got, "deadline", `{"at":"`+time.Now().Add(100*time.Millisecond).Format(time.RFC3339Nano)+`"}`)
		assert.Contains(t, u.history(u.becomes(got, trip.Aborted, trip.Timeout)), "deadline booking")
	},
	"a customer who cancels pays the fees": func(t *testing.T, u user) {
		got := u.book(order("FEE", "FEE", paid))
		got = decode[view.Trip](t, u.expect(202, "POST", "/v1/trips/"+got.ID+"/cancel", "", "Prefer", "wait=60").body)
		assert.Equal(t, trip.Cancelled, got.Status)
		assert.EqualValues(t, 45000-2*ledger.Fee, got.Payment.Refunded)
		u.cancel(got)
		assert.Equal(t, got, u.get(got))
	},
	"a dropped flight ends the trips on it, and no later one": func(t *testing.T, u user) {
		confirmed, pending, other := u.book(order("DROPPED", "FEE", paid)), u.begin(order("DROPPED", "PEND")), u.book(order("dropped", "H"))
		const notice = `{"type":"cancelled","code":"DROPPED"}`
		u.callback(202, "flight", "notice", notice)
		later := u.book(order("DROPPED", "H"))
		u.callback(202, "flight", "notice", notice)
		assert.EqualValues(t, 45000, u.becomes(confirmed, trip.Cancelled, "flight_cancelled").Payment.Refunded)
		u.becomes(pending, trip.Aborted, "flight_cancelled")
		assert.Equal(t, []view.Trip{later, other}, []view.Trip{u.get(later), u.get(other)})
	},
	"a refused undo is flagged until a person resolves it": func(t *testing.T, u user) {
		got := u.book(order("F", "STUCK", paid))
		u.admin(409, got, "resolve", `{"leg":"hotel"}`)
		u.cancel(got)
		got = u.until(u.flagged(got), "the flight is released", func(t view.Trip) bool { return t.Flight.Status == view.LegCancelled })
		assert.Equal(t, []view.Trip{got}, u.list("needsAttention=true&status=cancelling&hotelCode=STUCK"))
		assert.Equal(t, view.Captured, got.Payment.Status)
		u.admin(202, got, "retry", "")
		u.called(got.Hotel.BookingID, "DELETE", 2)
		u.admin(202, got, "resolve", `{"leg":"hotel","fee":0,"note":"rang them"}`)
		u.suppliers.Release(got.Hotel.BookingID)
		assert.False(t, u.becomes(got, trip.Cancelled, trip.CustomerCancelled).NeedsAttention)
		assert.True(t, slices.ContainsFunc(u.history(got), func(line string) bool {
			return strings.HasPrefix(line, "operator ResolveTrip") && strings.HasSuffix(line, "rang them")
		}))
	},
	"a trip completes at its end": func(t *testing.T, u user) {
		got := u.becomes(u.book(order("F", "H", endingSoon())), trip.Completed, "")
		u.expect(409, "POST", "/v1/trips/"+got.ID+"/cancel", "")
	},
	"twenty starts with one key make one trip": func(t *testing.T, u user) {
		var group sync.WaitGroup
		locations := make([]string, 20)
		for i := range locations {
			group.Go(func() {
				r, err := u.try("POST", "/v1/trips", order("ONCE", "H", paid), "Idempotency-Key", "k\xff1", "Prefer", "wait=60")
				assert.NoError(t, err)
				assert.Contains(t, r.body, `"status":"confirmed"`)
				locations[i] = r.header.Get("Location")
			})
		}
		group.Wait()
		found := u.list("flightCode=ONCE")
		assert.Len(t, found, 1)
		assert.Equal(t, []string{"/v1/trips/" + found[0].ID}, slices.Compact(locations))
		assert.Equal(t, 1, u.suppliers.Count(found[0].Flight.BookingID, "PUT"))
		u.expect(422, "POST", "/v1/trips", order("ONCE", "other"), "Idempotency-Key", "k\xff1")
	},
	"a stream follows a trip and resumes": func(t *testing.T, u user) {
		got := u.book(order("F", "H"))
		id, first := u.follow(got, "")()
		assert.Equal(t, got, first)
		next := u.follow(got, id)
		u.cancel(got)
		for got.Status != trip.Cancelled {
			_, got = next()
			assert.NotEqual(t, trip.Confirmed, got.Status)
		}
	},
	"text stays as it was typed": func(t *testing.T, u user) {
		for _, code := range []string{strings.Repeat("🧳", 128), " a b ", `'; DROP TABLE trips; --`, "e\u0301", "\u00e9", "%_\\", "مرحبا"} {
			got := u.book(order("TEXT", code))
			assert.Equal(t, code, u.suppliers.Booking(got.Hotel.BookingID).Code)
			assert.Equal(t, []view.Trip{got}, u.list("hotelCode="+url.QueryEscape(code)))
		}
		assert.Len(t, u.list("flightCode=TEXT&limit=2"), 7)
		assert.Empty(t, u.list("hotelCode=%00&q=%ff"))
		u.expect(404, "GET", "/v1/trips/%00%ff", "")
		u.expect(404, "POST", "/v1/trips/%00%ff/cancel", "")
	},
}
