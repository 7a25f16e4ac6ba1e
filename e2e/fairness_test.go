package e2e

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
)

func hanging(call ledger.Call, _ func() ledger.Reply) ledger.Reply {
	<-call.Context.Done()
	return ledger.Reply{}
}

func TestBookingsThatHangOrFailOnOneCodeHoldUpNoOther(t *testing.T) {
	t.Parallel()
	for name, trouble := range map[string]ledger.Interceptor{
		"hang": hanging, "500": answering(ledger.Reply{Code: 500}), "429": answering(ledger.Reply{Code: 429, RetryAfter: "3600"}),
	} {
		t.Run(name, func(t *testing.T) {
			u := alone(t, "--supplier-concurrency=16", "--hotel-rate=200", "--supplier-timeout=1h")
			var healthyBegun atomic.Bool
			var overtook atomic.Int64
			u.on("hotel", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
				if call.Body.Code != "BAD" {
					return act()
				}
				if healthyBegun.Load() && call.Nth == 1 {
					overtook.Add(1)
				}
				return trouble(call, act)
			})
			u.many(400, order("F", "BAD"))
			healthyBegun.Store(true)
			u.becomes(u.begin(order("F", "H")), trip.Confirmed, "")
			assert.Less(t, overtook.Load(), int64(100), "it has not waited in line behind them")
		})
	}
}

func TestOneBookingsRetryAfterHoldsNoOtherUntilAnotherIsRefusedToo(t *testing.T) {
	u := alone(t)
	u.on("hotel", "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if strings.HasPrefix(call.Body.Code, "BUSY") {
			return ledger.Reply{Code: 429, RetryAfter: "60"}
		}
		return act()
	})
	refused := func(code string) {
		got := u.begin(order("F", code))
		testkit.Eventually(t, "it is refused", func() bool { return strings.Contains(strings.Join(u.history(got), ""), "429") })
	}
	refused("BUSY")
	assert.Equal(t, trip.Confirmed, decode[struct{ Status trip.Status }](t, u.expect(201, "POST", "/v1/trips", order("F", "H"), "Prefer", "wait=50").body).Status)
	refused("BUSY")
	refused("BUSY-TOO")
	held := u.flightBooked(u.begin(order("F", "H")))
	time.Sleep(300 * time.Millisecond)
	assert.Zero(t, u.suppliers.Count(held.Hotel.BookingID, "PUT"))
	u.becomes(u.expire(held), trip.Aborted, trip.Timeout)
	assert.Zero(t, u.suppliers.Count(held.Hotel.BookingID, "DELETE"), "what was never sent waits for no gate")
}

func TestUnderARateLimitANewTripGoesBeforeTheReadBacks(t *testing.T) {
	u := alone(t, "--reconcile-every=3s")
	for code := range 300 {
		u.many(2, order("F", fmt.Sprint("H", code)))
	}
	u.balanced()
	u.kill()
	time.Sleep(3 * time.Second)
	var readBacks atomic.Int64
	u.on("hotel", "GET", func(_ ledger.Call, act func() ledger.Reply) ledger.Reply {
		readBacks.Add(1)
		return act()
	})
	u.args = append(u.args, "--hotel-rate=5")
	u.start()
	testkit.Eventually(t, "the read-backs have begun", func() bool { return readBacks.Load() > 0 })
	pending := u.begin(order("F", "PEND"))
	u.called(pending.Hotel.BookingID, "GET", 1)
	u.suppliers.Decide(pending.Hotel.BookingID, "pending", "booked")
	u.becomes(pending, trip.Confirmed, "")
	assert.Less(t, readBacks.Load(), int64(100))
}

func TestLargeRequestsAreRefusedBeyondABudgetAndSmallOnesAreNot(t *testing.T) {
	u := alone(t)
	large := order("F", "PEND", `"details":{"hotel":"`+strings.Repeat("x", 250_000)+`"}`)
	var refused atomic.Int64
	var all sync.WaitGroup
	defer all.Wait()
	waiting, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	for i := range 80 {
		all.Go(func() {
			var body io.Reader = strings.NewReader(large)
			if i%2 == 0 {
				body = io.MultiReader(body) // of no stated length
			}
			req, err := http.NewRequestWithContext(waiting, "POST", u.url()+"/v1/trips", body)
			assert.NoError(t, err)
			req.Header.Set("Prefer", "wait=60")
			resp, err := http.DefaultClient.Do(req)
			if waiting.Err() == nil && assert.NoError(t, err) {
				defer resp.Body.Close()
				assert.Equal(t, "503 1", fmt.Sprint(resp.StatusCode, " ", resp.Header.Get("Retry-After")))
				refused.Add(1)
			}
		})
	}
	testkit.Eventually(t, "those beyond 16 MiB are refused", func() bool { return refused.Load() >= 80-67 })
	small := u.book(order("F", "H"))
	require.Equal(t, trip.Confirmed, small.Status)
	u.callback(202, "hotel", "1", `{"type":"changed","bookingId":"`+small.Hotel.BookingID+`","documents":"`+strings.Repeat("x", 40_000)+`"}`)
	assert.Less(t, len(u.expect(200, "GET", "/v1/trips?limit=500", "").body), 5<<20, "a page of them ends early")
	testkit.Eventually(t, "each request is refused or has its trip", func() bool { return len(u.list("limit=500")) == 81-int(refused.Load()) })
}
