package e2e

import (
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// alone gives a test a server and suppliers of its own.
func alone(t *testing.T, flags ...string) user {
	t.Parallel()
	return onLedger(t, flags...).as(t)
}

func TestACallbackThatBeatsTheAnswerConfirmsTheTrip(t *testing.T) {
	u := alone(t)
	u.on("hotel", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		act()
		r, err := u.tryCallback("hotel", "early", about("booked", call.ID))
		assert.NoError(t, err)
		assert.Equal(t, 202, r.code)
		return ledger.Reply{Code: 202}
	})
	assert.Equal(t, trip.Confirmed, u.book(order("F", "H")).Status)
}

func TestAMessageForNobodyDoesNotVanish(t *testing.T) {
	u := alone(t)
	got := u.book(order("F", "H"))
	for _, id := range []string{"nobody-h", "-h", got.Flight.BookingID, got.ID} {
		u.callback(404, "hotel", "same id", about("cancelled", id))
	}
	u.callback(202, "hotel", "same id", `{"type":"cancelled","code":"NOBODY"}`)
	assert.Contains(t, u.expect(200, "GET", "/v1/admin/messages", "").body, `no saga was found: HotelWithdrawn for trip.hotelCode \"NOBODY\"`)
	assert.Contains(t, u.expect(200, "GET", "/metrics", "").body, "tripapi_failed_messages 1\n")
}

func TestATimeoutNeverUndoesASuccess(t *testing.T) {
	u := alone(t, "--booking-timeout=2s")
	var got view.Trip
	testkit.Eventually(t, "a trip confirms in time", func() bool {
		got = u.book(order("F", "H"))
		return got.Status == trip.Confirmed
	})
	u.becomes(u.begin(order("F", "PEND")), trip.Aborted, trip.Timeout)
	u.crash()
	u.becomes(u.begin(order("F", "PEND")), trip.Aborted, trip.Timeout)
	assert.Equal(t, got, u.get(got))
	assert.Len(t, u.suppliers.Calls(got.Hotel.BookingID), 1)
}

func TestABookingThatIsNeverAnsweredIsUndoneAtTheDeadline(t *testing.T) {
	u := alone(t)
	u.on("hotel", "PUT", actingSilently)
	got := u.flightBooked(u.begin(order("F", "H")))
	u.called(got.Hotel.BookingID, "PUT", 1)
	u.becomes(u.expire(got), trip.Aborted, trip.Timeout)
	assert.Equal(t, 1, u.suppliers.Count(got.Flight.BookingID, "DELETE"))
	u.called(got.Hotel.BookingID, "DELETE", 2)
	u.balanced()
}

// delayPUT cuts the hotel's PUTs short, and returns a function that lets the first of them land.
func delayPUT(u user) (land func()) {
	delayed := make(chan func() ledger.Reply, 1)
	u.on("hotel", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if call.Nth == 1 {
			delayed <- act
		}
		return ledger.Reply{}
	})
	return func() { (<-delayed)() }
}

func TestAPUTThatLandsAfterItsDELETEIsUndoneAlsoAcrossARestart(t *testing.T) {
	u := alone(t, "--recheck-for=1h")
	land := delayPUT(u)
	got := u.begin(order("F", "H"))
	u.called(got.Hotel.BookingID, "PUT", 1)
	u.cancel(got)
	u.becomes(got, trip.Aborted, trip.CustomerCancelled)
	u.kill()
	land()
	require.Equal(t, "booked", u.suppliers.Booking(got.Hotel.BookingID).Status)
	u.start()
	u.balanced()
	calls := u.suppliers.Calls(got.Hotel.BookingID)
	firstDelete := slices.IndexFunc(calls, func(c ledger.Call) bool { return c.Action == "DELETE" })
	assert.False(t, slices.ContainsFunc(calls[firstDelete:], func(c ledger.Call) bool { return c.Action == "PUT" }))
}

func TestALatePUTThatCannotBeCancelledFlagsATripThatHasEnded(t *testing.T) {
	u := alone(t, "--recheck-for=1h")
	land := delayPUT(u)
	got := u.begin(order("F", "STUCK"))
	u.called(got.Hotel.BookingID, "PUT", 1)
	u.cancel(got)
	u.becomes(got, trip.Aborted, trip.CustomerCancelled)
	land()
	assert.Equal(t, trip.Aborted, u.flagged(got).Status)
	u.admin(202, got, "resolve", `{"leg":"hotel"}`)
	u.until(got, "the flag clears", func(t view.Trip) bool { return !t.NeedsAttention })
}

func TestAPUTThatLandsAfterAnOperatorsResolveIsStillUndone(t *testing.T) {
	u := alone(t, "--recheck-for=1h")
	land := delayPUT(u)
	got := u.begin(order("F", "H"))
	u.called(got.Hotel.BookingID, "PUT", 1)
	u.expect(202, "POST", "/v1/admin/suppliers/hotel/pause", "")
	u.cancel(got)
	u.admin(202, got, "resolve", `{"leg":"hotel"}`)
	u.becomes(got, trip.Aborted, trip.CustomerCancelled)
	land()
	u.expect(202, "POST", "/v1/admin/suppliers/hotel/resume", "")
	u.balanced()
}

func TestRechecksEnd(t *testing.T) {
	u := alone(t)
	u.on("hotel", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if call.Nth == 1 {
			return ledger.Reply{}
		}
		return act()
	})
	got := u.becomes(u.book(order("F", "FULL")), trip.Aborted, "hotel_rejected")
	testkit.Eventually(t, "no call is left", func() bool {
		return strings.Contains(u.expect(200, "GET", "/v1/admin/trips/"+got.ID+"/schedule", "").body, `"nextCalls":[]`)
	})
	assert.GreaterOrEqual(t, u.suppliers.Count(got.Hotel.BookingID, "DELETE"), 2, "a rejection after an unanswered PUT is not the last word")
}

func TestACrashCountsAsAnUnansweredPUT(t *testing.T) {
	u := alone(t)
	u.on("hotel", "PUT", actingSilently)
	got := u.begin(order("F", "FULL"))
	u.called(got.Hotel.BookingID, "PUT", 1)
	u.suppliers.Intercept(nil)
	u.crash()
	u.becomes(got, trip.Aborted, "hotel_rejected")
	u.called(got.Hotel.BookingID, "DELETE", 2)
}

func TestHangingUpOnACancelCancelsNoCleanUp(t *testing.T) {
	u := alone(t)
	got := u.begin(order("F", "PEND", paid))
	u.called(got.Hotel.BookingID, "GET", 1)
	ctx, hangUp := context.WithCancel(t.Context())
	u.on("hotel", "DELETE", func(_ ledger.Call, act func() ledger.Reply) ledger.Reply {
		hangUp()
		time.Sleep(100 * time.Millisecond)
		return act()
	})
	req, err := http.NewRequestWithContext(ctx, "POST", u.url()+"/v1/trips/"+got.ID+"/cancel", nil)
	require.NoError(t, err)
	req.Header.Set("Prefer", "wait=60")
	_, err = client.Do(req)
	require.ErrorIs(t, err, context.Canceled)
	u.becomes(got, trip.Aborted, trip.CustomerCancelled)
	u.balanced()
}

func TestACrashInMidUndoRepeatsTheDELETE(t *testing.T) {
	u := alone(t)
	got := u.book(order("F", "H"))
	u.on("hotel", "DELETE", actingSilently)
	u.cancel(got)
	u.called(got.Hotel.BookingID, "DELETE", 1)
	u.suppliers.Intercept(nil)
	u.crash()
	u.becomes(got, trip.Cancelled, trip.CustomerCancelled)
	assert.Equal(t, 2, u.suppliers.Count(got.Hotel.BookingID, "DELETE"))
}

func TestAThousandTripsSettleAfterACrashWithNoFurtherRequest(t *testing.T) {
	u := alone(t)
	u.on("hotel", "PUT", actingSilently)
	u.many(1000, order("F", "H"))
	u.kill()
	u.suppliers.Intercept(nil)
	var booked sync.Map
	u.on("hotel", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		booked.Store(call.ID, true)
		return act()
	})
	u.start()
	testkit.Eventually(t, "every hotel is booked", func() bool {
		n := 0
		booked.Range(func(_, _ any) bool { n++; return true })
		return n == 1000
	})
	assert.Len(t, u.balanced(), 1000)
}

func TestADELETEThatFailsHundredsOfTimesIsFlaggedAndKeepsItsFirstCause(t *testing.T) {
	const timeout = 8 * time.Second
	u := alone(t, "--retry-min=1ms", "--retry-max=1ms", "--attention-after=300ms", "--booking-timeout="+timeout.String())
	u.on("flight", "DELETE", answering(ledger.Reply{Code: 418}))
	got := u.flagged(u.begin(order("F", "FULL", sequential)))
	assert.Equal(t, trip.Aborting, got.Status)
	u.called(got.Flight.BookingID, "DELETE", 400)
	time.Sleep(time.Until(got.CreatedAt.Add(timeout + time.Second)))
	u.suppliers.Intercept(nil)
	assert.False(t, u.becomes(got, trip.Aborted, "hotel_rejected").NeedsAttention)
	assert.Contains(t, u.history(got), "attempt FlightCallFailed DELETE: 418 I'm a teapot")
}

func TestEveryTripSettlesWithATimeoutOfOneMillisecond(t *testing.T) {
	u := alone(t, "--booking-timeout=1ms")
	u.many(100, order("F", "H", paid))
	u.many(100, order("F", "PEND"))
	assert.Len(t, u.balanced(), 200)
}

func TestWhatCountsAsAnUnknownOutcomeAndWhatAsARejection(t *testing.T) {
	u := alone(t)
	unknown := []ledger.Reply{
		{}, {Code: 302}, {Code: 307}, {Code: 401}, {Code: 404}, {Code: 408}, {Code: 409}, {Code: 429}, {Code: 500},
		{Code: 200, Body: "<html>"}, {Code: 200, Body: `{"status":"maybe"}`}, {Code: 200, Body: `{"status":"booked"`},
	}
	u.on("hotel", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if call.Nth <= len(unknown) {
			return unknown[call.Nth-1]
		}
		return act()
	})
	got := u.becomes(u.book(order("F", "H")), trip.Confirmed, "")
	assert.Equal(t, len(unknown)+1, u.suppliers.Count(got.Hotel.BookingID, "PUT"))

	for reply, reason := range map[ledger.Reply]trip.Reason{
		{Code: 400}: "hotel_rejected", {Code: 422}: "hotel_rejected", {Code: 200, Body: `{"status":"cancelled"}`}: "hotel_cancelled",
	} {
		u.on("hotel", "PUT", answering(reply))
		u.becomes(u.book(order("F", "H")), trip.Aborted, reason)
	}
}

func TestTheHistoryQuotesTheSupplier(t *testing.T) {
	u := alone(t)
	replies := []ledger.Reply{
		{Code: 500, Body: `{"reason":"database locked"}`}, {Code: 502, Body: `{"echo":"s3cret"}`}, {Code: 403, Body: `{"reason":"bad s3cret"}`},
		{Code: 201, Body: `{"status":"booked"}`}, {Code: 200, Body: `{"status":"BOOKED"}`}, {Code: 400, Body: `{"reason":"no passport"}`},
	}
	u.on("hotel", "PUT", func(call ledger.Call, _ func() ledger.Reply) ledger.Reply { return replies[call.Nth-1] })
	assert.Subset(t, u.history(u.book(order("F", "H"))), []string{
		"attempt HotelCallFailed PUT: 500 Internal Server Error: database locked",
		"attempt HotelCallFailed PUT: 502 Bad Gateway",
		"attempt HotelCallFailed PUT: 403 Forbidden",
		`attempt HotelCallFailed PUT: 201 Created, a status that the protocol does not name here`,
		`attempt HotelCallFailed PUT: 200 with a body that the protocol does not name`,
		`event HotelRejected 400 Bad Request: no passport`,
	})

	u.suppliers.Intercept(nil)
	one, all := u.book(order("F", "ONE")), u.book(order("F", "ALL"))
	u.callback(202, "hotel", "1", `{"type":"cancelled","bookingId":"`+one.Hotel.BookingID+`","reason":"overbooked"}`)
	u.callback(202, "hotel", "2", `{"type":"cancelled","code":"ALL","reason":"fire"}`)
	assert.Contains(t, u.history(u.becomes(one, trip.Cancelled, "hotel_cancelled")), "event HotelCancelled overbooked")
	assert.Contains(t, u.history(u.becomes(all, trip.Cancelled, "hotel_cancelled")), "event HotelWithdrawn ALL: fire")
}

func TestRetryAfterIsHonouredPastRetryMaxUnlessAnOperatorRetries(t *testing.T) {
	u := alone(t)
	for _, code := range []int{503, 429} {
		u.on("hotel", "PUT", answering(ledger.Reply{Code: code, RetryAfter: "99999999999"}))
		got := u.begin(order("F", "H"))
		testkit.Eventually(t, "the answer is stored", func() bool { return strings.Contains(strings.Join(u.history(got), ""), "HotelCallFailed") })
		time.Sleep(300 * time.Millisecond)
		assert.Equal(t, 1, u.suppliers.Count(got.Hotel.BookingID, "PUT"))
		u.suppliers.Intercept(nil)
		u.admin(202, got, "retry", `{"note":"they are back"}`)
		u.becomes(got, trip.Confirmed, "")
	}
}

func TestARetryCountsAlsoWhileTheCallIsUnderWay(t *testing.T) {
	u := alone(t)
	retried := make(chan struct{})
	u.on("hotel", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if call.Nth > 1 {
			return act()
		}
		<-retried
		return ledger.Reply{Code: 503, RetryAfter: "3600"}
	})
	got := u.begin(order("F", "H"))
	u.called(got.Hotel.BookingID, "PUT", 1)
	time.Sleep(2 * time.Millisecond) // due times are whole milliseconds
	u.admin(202, got, "retry", "")
	close(retried)
	u.becomes(got, trip.Confirmed, "")
}

func TestAPendingLegThatTheSupplierForgetsIsPutAgain(t *testing.T) {
	u := alone(t)
	u.on("hotel", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if call.Nth == 1 {
			return ledger.Reply{Code: 202}
		}
		return act()
	})
	assert.Equal(t, trip.Confirmed, u.book(order("F", "H")).Status)
}

func TestADELETEIsRepeatedWhilePendingAndFlaggedIfTheBookingIsLost(t *testing.T) {
	u := alone(t)
	got := u.book(order("F", "H"))
	u.on("hotel", "DELETE", func(call ledger.Call, _ func() ledger.Reply) ledger.Reply {
		return ledger.Reply{Code: map[bool]int{true: 202, false: 404}[call.Nth < 3]}
	})
	u.cancel(got)
	assert.Contains(t, u.flagged(got).Attention, "does not know this booking")
	u.hotelSays("cancelled", got)
	u.becomes(got, trip.Cancelled, trip.CustomerCancelled)
}

func TestReconciliationNoticesWhatNobodyAnnounced(t *testing.T) {
	u := alone(t, "--reconcile-every=100ms")
	got := u.book(order("F", "H", paid))
	u.on("flight", "GET", answering(ledger.Reply{Code: 404}))
	assert.Equal(t, trip.Confirmed, u.flagged(got).Status)
	u.suppliers.Intercept(nil)
	u.until(got, "the flag clears", func(t view.Trip) bool { return !t.NeedsAttention })
	u.suppliers.Release(got.Hotel.BookingID)
	u.becomes(got, trip.Cancelled, "hotel_cancelled")
	u.balanced()
}

func TestFinalCallbacksWinWhateverTheOrder(t *testing.T) {
	u := alone(t)
	got := u.begin(order("F", "PEND"))
	u.called(got.Hotel.BookingID, "GET", 1)
	u.hotelSays("rejected", got)
	got = u.becomes(got, trip.Aborted, "hotel_rejected")
	testkit.Eventually(t, "the hotel holds nothing", func() bool { return u.suppliers.Decide(got.Hotel.BookingID, "cancelled", "booked") })
	u.hotelSays("booked", got)
	after := u.balanced()[0]
	assert.Equal(t, []any{got.Status, got.Hotel.Status, ""}, []any{after.Status, after.Hotel.Status, after.Attention})

	got = u.book(order("F", "H"))
	u.hotelSays("booked", got)
	u.hotelSays("rejected", got)
	u.becomes(got, trip.Cancelled, "hotel_cancelled")
}

func TestCallbacksNeedTheirOwnSuppliersFreshSignature(t *testing.T) {
	t.Parallel()
	s := newServer(t, testkit.Database(t, "sqlite")).against(ledger.New())
	s.args = slices.DeleteFunc(s.args, func(arg string) bool { return strings.HasPrefix(arg, "--car-secret") })
	u := s.start().as(t)
	got := u.book(order("F", "H", withCar("C")))
	const path = "/v1/suppliers/hotel/events"
	body := about("cancelled", got.Hotel.BookingID)
	u.expect(401, "POST", path, body)
	u.expect(401, "POST", path, body, signed("flight", "1", body, time.Now())...)
	u.expect(401, "POST", path, body, signed("hotel", "1", body, time.Now().Add(-time.Hour))...)
	u.expect(401, "POST", path, body+" ", signed("hotel", "1", body, time.Now())...)
	u.callback(401, "car", "1", about("cancelled", got.Car.BookingID))
	u.callback(400, "hotel", "1", "{")
	for _, bad := range []string{`{"type":"booked"}`, `{"type":"booked","code":"H"}`, about("gone", got.Hotel.BookingID), `{"type":1}`} {
		u.callback(422, "hotel", "1", bad)
	}
	u.callback(202, "hotel", "1", about("booked", got.Hotel.BookingID))
	u.crash()
	u.callback(202, "hotel", "1", body)
	assert.NotContains(t, u.history(got), "event HotelCancelled", "a repeated id changes nothing")
}

func TestANoticeForManyTripsIsWorkedOffAcrossCrashes(t *testing.T) {
	u := alone(t)
	u.many(600, order("F", "BIG"))
	u.balanced()
	u.callback(202, "hotel", "1", `{"type":"cancelled","code":"BIG"}`)
	u.crash()
	later := u.book(order("F", "BIG"))
	u.crash()
	testkit.Eventually(t, "only the later trip is left", func() bool { return len(u.list("limit=500&status=cancelled")) == 600 })
	assert.Equal(t, later, u.balanced()[0])
}

func TestAnOutageSlowsAllCallsAndADeadHotelStallsNoFlight(t *testing.T) {
	u := alone(t, "--supplier-concurrency=16")
	u.on("hotel", "PUT", answering(ledger.Reply{Code: 503}))
	u.many(1000, order("F", "H"))
	testkit.Eventually(t, "every flight is booked", func() bool {
		return !slices.ContainsFunc(u.list("limit=500"), func(t view.Trip) bool { return t.Flight.Status != view.LegBooked })
	})
	time.Sleep(time.Second)
	assert.Less(t, u.suppliers.Total()-1000, 800, "fewer calls than trips, where each alone would have made dozens")
	assert.Contains(t, u.expect(200, "GET", "/v1/admin/overview", "").body, `"state":"down"`)
	u.suppliers.Intercept(nil)
	u.balanced()
}

func TestARateLimitSpacesTheCalls(t *testing.T) {
	u := alone(t, "--hotel-rate=20")
	began := time.Now()
	u.many(21, order("F", "H"))
	u.balanced()
	assert.Greater(t, time.Since(began), 950*time.Millisecond)
}

func TestCredentialsInAURLAreSentAsBasicAuth(t *testing.T) {
	t.Parallel()
	hotel := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name, password, _ := r.BasicAuth()
		assert.Equal(t, "me s3cret/1 /a%2Fb/bookings", name+" "+password+" "+r.URL.EscapedPath()[:15])
		panic(http.ErrAbortHandler)
	}))
	t.Cleanup(hotel.Close)
	u := onLedger(t, "--log-level=debug", "--hotel-url="+strings.Replace(hotel.URL, "//", "//me:s3cret%2F1@", 1)+"/a%2Fb/").as(t)
	got := u.begin(order("F", "H"))
	testkit.Eventually(t, "a call has failed", func() bool { return strings.Contains(strings.Join(u.history(got), ""), "HotelCallFailed") })
	assert.NotContains(t, strings.Join(u.history(got), "")+u.expect(200, "GET", "/v1/admin/overview", "").body, "s3cret")
}
