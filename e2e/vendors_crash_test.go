package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/vendors"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

func TestKillsMakeNothingTwiceAtAnyVendor(t *testing.T) {
	a := newAgency(t, "--booking-timeout=4s")
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(*seed, 1))
	roll := func(n int) int {
		mu.Lock()
		defer mu.Unlock()
		return random.IntN(n)
	}
	unreliable := func(_ vendors.Call, act func() vendors.Reply) vendors.Reply {
		time.Sleep(time.Duration(roll(15)) * time.Millisecond)
		reply := act()
		time.Sleep(time.Duration(roll(15)) * time.Millisecond)
		return []vendors.Reply{{}, {Code: http.StatusInternalServerError}, reply}[min(roll(12), 2)]
	}
	a.stripe.Intercept(unreliable)
	a.duffel.Intercept(unreliable)
	a.lite.Intercept(unreliable)

	for range *kills {
		for _, old := range a.list("status=confirmed") {
			if roll(3) == 0 {
				a.cancel(old)
			}
		}
		for range 8 {
			a.begin(offers("pm_card", []string{"off_1", "off_hold"}[roll(2)], []string{"room", "late", "late", "soldout"}[roll(4)]))
			time.Sleep(time.Duration(roll(40)) * time.Millisecond)
		}
		a.kill()
		// As if it had been down for a day. No request is on its way for that long, and only its key guards one that is.
		a.stripe.Drain(t)
		a.stripe.ForgetKeys()
		a.start()
	}

	var trips []view.Trip
	var mismatches []string
	defer func() { assert.Empty(t, mismatches) }()
	testkit.Eventually(t, "each trip is as the vendors have it, or is flagged", func() bool {
		trips = a.list("limit=500")
		mismatches = a.audit(trips)
		return len(mismatches) == 0
	})
	outcomes := map[trip.Status]int{}
	for _, t := range trips {
		outcomes[t.Status]++
	}
	t.Log(outcomes)
	assert.NotZero(t, outcomes[trip.Confirmed]*outcomes[trip.Cancelled]*outcomes[trip.Aborted], "the load was too thin to show anything")
}

// audit fails the test for anything that was made twice, and returns the differences that may yet be mended.
func (a agency) audit(trips []view.Trip) (mismatches []string) {
	made, held := map[string]int{}, map[string]int64{}
	count := func(id string, times int, stands bool, amount any) {
		made[id] += times
		if number, _ := amount.(json.Number).Int64(); stands {
			held[id] += number
		}
	}
	const one = json.Number("1")
	for _, o := range a.duffel.Orders() {
		count(vendors.At[string](o, "metadata", "tripapi_booking"), max(len(vendors.At[[]any](o, "documents")), 1), o["cancelled_at"] == nil, one)
	}
	for _, b := range a.lite.Bookings() {
		count(vendors.At[string](b, "clientReference"), 1, b["status"] == "CONFIRMED", one)
	}
	for _, i := range a.stripe.Intents() {
		count(vendors.At[string](i, "metadata", "tripapi_payment"), 1, i["status"] != "canceled", i["amount"])
	}
	for _, r := range a.stripe.Refunds() {
		count(vendors.At[string](r, "metadata", "tripapi_refund"), 1, true, r["amount"])
	}
	for id, times := range made {
		require.Equal(a.t, 1, times, "%s was made more than once", id)
	}
	differs := func(id string, ours int64) {
		if held[id] != ours {
			mismatches = append(mismatches, fmt.Sprint(id, ": they have ", held[id], ", and we ", ours))
		}
	}
	for _, t := range trips {
		if !t.Status.Settled() && !t.NeedsAttention {
			mismatches = append(mismatches, t.ID+" is "+string(t.Status))
		}
		for _, leg := range t.Legs {
			differs(leg.BookingID, map[view.LegStatus]int64{view.LegBooked: 1}[leg.Status])
		}
		for _, tx := range t.Transactions {
			differs(tx.ID, map[view.PaymentStatus]int64{view.Captured: tx.Amount, view.Refunded: tx.Amount}[tx.Status])
		}
	}
	return mismatches
}
