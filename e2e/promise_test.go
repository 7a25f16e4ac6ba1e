package e2e

import (
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

func TestALateBookingThatCannotBeUndoneIsFlagged(t *testing.T) {
	for supplier, cause := range map[string]string{"hotel": "hotel: the cancellation is overdue", "payment": "payment: the void is overdue"} {
		t.Run(supplier, func(t *testing.T) {
			u := alone(t, "--recheck-for=1h", "--attention-after=200ms")
			delayed := make(chan func() ledger.Reply, 1)
			u.on(supplier, "PUT", func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
				if call.Nth == 1 {
					delayed <- act
				}
				return ledger.Reply{}
			})
			got := u.begin(order("F", "FEE", paid))
			land := <-delayed
			u.becomes(u.expire(got), trip.Aborted, trip.Timeout)
			u.on(supplier, "DELETE", answering(ledger.Reply{Code: 500}))
			if land(); supplier == "hotel" {
				u.hotelSays("booked", got)
			}
			assert.Equal(t, cause, u.flagged(got).Attention)

			u.suppliers.Intercept(nil)
			u.unflagged(got)
			if u.balanced(); supplier == "hotel" {
				assert.Equal(t, trip.Money{Fees: ledger.Fee, Loss: ledger.Fee}, u.get(got).Money)
				assert.Contains(t, u.history(got), "event HotelCancelled fee 1250")
				u.reconciled()
			}
		})
	}
}

func TestAProxys404IsNotTakenForARelease(t *testing.T) {
	u := alone(t)
	var routed atomic.Bool
	u.suppliers.Intercept(func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if call.Action == "DELETE" && !routed.Load() {
			return ledger.Proxy404
		}
		return act()
	})
	got := u.begin(order("HOLD", "PEND", paid))
	u.until(got, "the flight is held", func(t view.Trip) bool { return t.Flight.Status == view.LegHeld })
	u.called(got.Hotel.BookingID, "GET", 1)
	u.cancel(got)
	for _, id := range []string{got.Flight.BookingID, got.Hotel.BookingID, got.ID + "-p"} {
		u.called(id, "DELETE", 3)
	}
	assert.Equal(t, trip.Aborting, u.get(got).Status)
	routed.Store(true)
	u.becomes(got, trip.Aborted, trip.CustomerCancelled)
	u.balanced()
}

func TestAPendingTripWithALostLegIsNeitherCapturedNorConfirmed(t *testing.T) {
	u := alone(t, "--reconcile-every=20ms")
	u.on("flight", "GET", answering(ledger.Reply{Code: 404}))
	got := u.flagged(u.begin(order("F", "PEND", paid)))
	u.called(got.Hotel.BookingID, "GET", 1)
	require.True(t, u.suppliers.Decide(got.Hotel.BookingID, "pending", "booked"))
	got = u.until(got, "the hotel is booked", func(t view.Trip) bool { return t.Hotel.Status == view.LegBooked })
	assert.Equal(t, []any{trip.Pending, view.Authorized}, []any{got.Status, got.Payment.Status})
	u.suppliers.Intercept(nil)
	u.becomes(got, trip.Confirmed, "")
}

func TestARestoredBackupEndsEachTripAsItsSuppliersHaveIt(t *testing.T) {
	for _, how := range []string{"backup", "another copy"} {
		t.Run(how, func(t *testing.T) {
			u := alone(t)
			u.expect(202, "POST", "/v1/admin/suppliers/flight/pause", "")
			holiday, called, halfGone := u.begin(order("F", "H", paid, sequential)), u.begin(order("F", "H", sequential)), u.begin(order("F", "H", withCar("C"), paid))
			for _, got := range []view.Trip{holiday, called, halfGone} {
				u.admin(202, got, "deadline", `{"at":"2099-01-01T00:00:00Z"}`)
			}
			backup := u.db + ".copy"
			out, code := run(t, "backup", "--db", u.db, backup)
			require.Zero(t, code, out)
			inCopy := otherProgram(t, backup)
			inCopy(`UPDATE sagakit_records SET due = 1, body = replace(body, '4070908800000', '1') WHERE owner = 'trip'; DELETE FROM sagakit_paused`)
			if how != "backup" {
				inCopy("DELETE FROM service_restored")
			}

			u.expect(202, "POST", "/v1/admin/suppliers/flight/resume", "")
			for _, got := range []view.Trip{holiday, called, halfGone} {
				u.becomes(got, trip.Confirmed, "")
			}
			u.cancel(called)
			u.becomes(called, trip.Cancelled, trip.CustomerCancelled)
			u.suppliers.Release(halfGone.Car.BookingID)

			if u.args = append(u.args, "--db="+backup); how != "backup" {
				u.args = append(u.args, "--restored")
			}
			u.crash()
			u.becomes(holiday, trip.Confirmed, "")
			u.becomes(called, trip.Aborted, "flight_cancelled")
			assert.Contains(t, u.flagged(halfGone).Attention, "comes from a backup")
			u.balanced()
			assert.Zero(t, u.suppliers.Count(halfGone.Hotel.BookingID, "DELETE")+u.suppliers.Count(halfGone.ID+"-p", "DELETE"))
		})
	}
}

func TestAFlagOutlastsTheTripAndASupplierThatCancelsAfterItRaisesOne(t *testing.T) {
	u := alone(t)
	early, late := u.book(order("F", "H", withCar("C"), endingSoon())), u.book(order("F", "H", endingSoon()))
	u.callback(202, "car", "1", about("cancelled", early.Car.BookingID))
	assert.True(t, u.becomes(u.flagged(early), trip.Completed, "").NeedsAttention)
	u.hotelSays("cancelled", u.becomes(late, trip.Completed, ""))
	u.admin(422, u.flagged(late), "resolve", `{"outcome":"accepted"}`)
	u.admin(202, late, "resolve", `{"outcome":"accepted","note":"they stayed, and it was a slip"}`)
	assert.False(t, u.get(late).NeedsAttention)
}

func TestANoShowIsKeptAndFlaggedAndOnlyAnOperatorMayEndTheTrip(t *testing.T) {
	hooks := newReceiver(t)
	u := alone(t, append(hooks.flags, "--reconcile-every=50ms")...)
	got := u.book(order("F", "FEE", paid))
	u.suppliers.Release(got.Hotel.BookingID)
	got = hooks.await(got, view.DisruptedNews)
	assert.Equal(t, []any{trip.Confirmed, view.LegBooked, "hotel: the supplier has cancelled it, with a fee of 12.50 EUR"}, []any{got.Status, got.Flight.Status, got.Attention})
	u.expect(409, "POST", "/v1/trips/"+got.ID+"/cancel", "")
	u.admin(202, got, "cancel", `{"refund":40000,"note":"as agreed"}`)
	assert.Equal(t, trip.Money{Charged: 45000, Refunded: 40000, Fees: ledger.Fee}, u.becomes(got, trip.Cancelled, "hotel_cancelled").Money)
}

func TestCancellingATripWhoseHotelIsLostRefundsInFullWithTheTrueCause(t *testing.T) {
	u := alone(t, "--reconcile-every=20ms")
	got := u.book(order("FEE", "H", paid))
	u.suppliers.Intercept(func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if call.Supplier == "hotel" {
			return ledger.Reply{Code: 404}
		}
		return act()
	})
	u.admin(202, u.flagged(got), "cancel", "")
	testkit.Eventually(t, "the money is back", func() bool { return u.get(got).Money.Refunded == 45000 })
	u.admin(202, u.flagged(got), "resolve", `{"leg":"hotel"}`)
	assert.Equal(t, trip.Money{Charged: 45000, Refunded: 45000, Fees: ledger.Fee, Loss: ledger.Fee}, u.becomes(got, trip.Cancelled, "hotel_cancelled").Money)
}
