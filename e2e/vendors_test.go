package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/vendors"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// agency is a server with the three vendors' stand-ins.
type agency struct {
	user
	stripe *vendors.Stripe
	duffel *vendors.Duffel
	lite   *vendors.LiteAPI
}

const vendorSecret = "whsec_s3cret"

func (a agency) urls() []string {
	return []string{"--payment-url=" + a.stripe.URL, "--supplier=flight=" + a.duffel.URL, "--supplier=hotel=" + a.lite.URL}
}

func newAgency(t *testing.T, flags ...string) agency {
	t.Parallel()
	a := agency{stripe: vendors.NewStripe(t), duffel: vendors.NewDuffel(t), lite: vendors.NewLiteAPI(t)}
	secrets := []string{"--payment-secret=" + vendorSecret, "--supplier-secret=flight=old", "--supplier-secret=flight=" + vendorSecret}
	a.user = newServer(t, testkit.Database(t, "sqlite"), slices.Concat(a.urls(), secrets, flags)...).start().as(t)
	return a
}

const (
	zoe      = `{"title":"Ms.","gender":"female","givenName":"Zoë","familyName":"Müller","bornOn":"1990-04-01"}`
	contact  = `"customer":{"name":"Zoë Müller","email":"zoe@example.com","phone":"0044 (0)20 8016-0509"}`
	withZoe  = contact + `,"travellers":[` + zoe + `]`
	readBack = "--reconcile-every=50ms"
)

// offers is a paid trip with a leg for each offer: a flight if it begins with off_.
func offers(token string, codes ...string) string {
	var list []string
	for _, code := range codes {
		kind := map[bool]string{true: "flight", false: "hotel"}[strings.HasPrefix(code, "off_")]
		list = append(list, fmt.Sprintf(`{"kind":%q,"code":%q,"price":70000}`, kind, code))
	}
	return legs(strings.Join(list, ","), withZoe, `"payment":{"amount":140000,"currency":"EUR","token":"`+token+`"}`)
}

func (a agency) duffelSays(kind string, object vendors.Object) {
	a.t.Helper()
	body, header := vendors.DuffelEvent(vendorSecret, fmt.Sprint(kind, object), kind, object)
	a.expect(202, "POST", "/v1/suppliers/flight/events", body, header...)
}

func (a agency) stripeSays(kind string, object vendors.Object) {
	a.t.Helper()
	body, header := a.stripe.Announce(vendorSecret, kind, object)
	a.expect(202, "POST", "/v1/suppliers/payment/events", body, header...)
}

func (a agency) looked(times int) {
	a.t.Helper()
	before := len(a.duffel.Log("GET /air/orders"))
	testkit.Eventually(a.t, "Duffel is asked again", func() bool { return len(a.duffel.Log("GET /air/orders")) >= before+times })
}

func TestThreeKeysBookQuoteAndCancelATrip(t *testing.T) {
	a := newAgency(t, readBack)
	booked := a.becomes(a.book(offers("pm_s3cret", "off_hold", "late")), trip.Confirmed, "")
	flight, hotel := booked.Leg("flight"), booked.Leg("hotel")
	assert.False(t, booked.Sandbox)
	assert.Equal(t, "PNR1 580.10 EUR 2099-07-01T06:10:00Z 2099-07-01T08:40:00Z",
		fmt.Sprint(flight.Reference, " ", flight.Cost, " ", flight.StartsAt.Format(time.RFC3339), " ", flight.EndsAt.Format(time.RFC3339)))
	assert.Contains(t, string(flight.Documents), `"number":"0552106312810"`)
	assert.Equal(t, "lite1 700.10 EUR 2099-07-08 pi_1", fmt.Sprint(hotel.Reference, " ", hotel.Cost, " ", booked.EndsAt.Format(time.DateOnly), " ", booked.Payment.Reference))
	passenger := vendors.At[[]any](a.duffel.Orders()[0], "passengers")[0].(vendors.Object)
	assert.Equal(t, "ms f +442080160509", fmt.Sprint(passenger["title"], " ", passenger["gender"], " ", passenger["phone_number"]))

	a.lite.Edit(func(b vendors.Object) { b["hotelConfirmationCode"] = "ROMA-77" })
	a.until(booked, "the hotel's own code arrives", func(t view.Trip) bool { return t.Leg("hotel").Reference == "ROMA-77" })
	assert.Len(t, a.list("q=lite1"), 1)

	assert.EqualValues(t, 140000-8005-35005, *decode[trip.Quote](t, a.expect(200, "GET", "/v1/trips/"+booked.ID+"/cancellation", "").body).Refund)
	a.cancel(booked)
	assert.Equal(t, trip.Money{Charged: 140000, Refunded: 96990, Fees: 43010}, a.becomes(booked, trip.Cancelled, trip.CustomerCancelled).Money)
	assert.Equal(t, "96990", fmt.Sprint(a.stripe.Refunds()[0]["amount"]))
}

func TestWhatAVendorWouldRefuseGets422BeforeAnyCall(t *testing.T) {
	a := newAgency(t)
	whole := offers("pm_card", "off_1", "room")
	for field, body := range map[string]string{
		"travellers[0].bornOn":    strings.Replace(whole, `,"bornOn":"1990-04-01"`, "", 1),
		"travellers[0].phone":     strings.Replace(whole, "0044 (0)", "0", 1),
		"travellers[0].title":     strings.Replace(whole, "Ms.", "Prof", 1),
		"travellers[0].gender":    strings.Replace(whole, "female", "", 1),
		"travellers[0].givenName": strings.Replace(whole, `"Zoë"`, `"Зоя"`, 1),
		"travellers[0].email":     strings.Replace(whole, "zoe@example.com", "", 1),
		"travellers":              strings.Replace(whole, zoe, "", 1),
		"customer.phone":          strings.Replace(offers("pm_card", "room"), "0044 (0)20 8016-0509", "", 1),
		"legs[1].kind":            strings.Replace(whole, `"kind":"hotel"`, `"kind":"car","supplier":"hotel"`, 1),
		"payment.amount":          strings.Replace(whole, `140000,"currency":"EUR"`, `140050,"currency":"MGA"`, 1),
	} {
		assert.Contains(t, a.expect(422, "POST", "/v1/trips", body).body, `"body.`+field+`"`)
	}
	assert.Empty(t, slices.Concat(a.stripe.Log("POST"), a.duffel.Log(""), a.lite.Log("")))

	noBirthDate := a.book(strings.Replace(offers("pm_card", "room"), `,"bornOn":"1990-04-01"`, "", 1))
	a.change(422, noBirthDate, `{"add":[{"kind":"flight","code":"off_1"}],"payment":{"amount":100,"token":"pm_card"}}`)
	assert.Len(t, a.stripe.Intents(), 1)
}

func TestAnOfferThatIsNotWhatWasAskedForIsRejected(t *testing.T) {
	a := newAgency(t)
	limited := func(code string, limit int) string {
		return strings.Replace(offers("pm_card", code), `"price"`, fmt.Sprintf(`"maxCost":{"amount":%d,"currency":"EUR"},"price"`, limit), 1)
	}
	for because, body := range map[string]string{
		"no longer available": offers("pm_card", "off_expired"), "is now 580.10 EUR": limited("off_1", 58009),
		"for 3 passengers": offers("pm_card", "off_family"), "identity_documents": offers("pm_card", "off_passports"),
		"outdated": offers("pm_card", "soldout"), "risen by 10%": offers("pm_card", "dearer"), "is now 770.11 EUR": limited("dearer", 77010),
		"700.10 USD": limited("dollars", 99999), "meals": offers("pm_card", "board"), "cancellation terms": offers("pm_card", "terms"),
	} {
		failed := a.book(body)
		assert.Equal(t, "aborted voided", fmt.Sprint(failed.Status, " ", failed.Payment.Status))
		assert.Contains(t, failed.Legs[0].Reason, because)
	}
	assert.Empty(t, slices.Concat(a.duffel.Orders(), a.lite.Bookings()))
	assert.Equal(t, trip.Confirmed, a.book(limited("dearer", 77011)).Status)
}

func TestAFamilyGetsItsSeatsAndRooms(t *testing.T) {
	a := newAgency(t)
	baby, partner := strings.Replace(zoe, "1990-04-01", "2098-01-01", 1), strings.NewReplacer("Zoë", "Sam", "1990", "1985").Replace(zoe)
	a.becomes(a.book(strings.Replace(offers("pm_card", "off_family", "tworooms"), zoe, zoe+","+partner+","+baby, 1)), trip.Confirmed, "")
	var seats []string
	for _, p := range vendors.At[[]any](a.duffel.Orders()[0], "passengers") {
		seats = append(seats, fmt.Sprint(p.(vendors.Object)["born_on"], " ", p.(vendors.Object)["id"], " ", p.(vendors.Object)["infant_passenger_id"]))
	}
	assert.Equal(t, []string{"1985-04-01 pas_adult pas_infant", "1990-04-01 pas_other <nil>", "2098-01-01 pas_infant <nil>"}, seats)
	assert.Contains(t, string(a.lite.Log("POST /v3.0/rates/book")[0].Call.Body), `{"occupancyNumber":2,"firstName":"Sam"`)
}

func TestADuffelOrderIsNeverSentAgainUnlessDuffelSaysThatItMayBe(t *testing.T) {
	accepted := vendors.Reply{Code: http.StatusAccepted, Body: vendors.Object{"data": vendors.Object{"message": "wait"}}}
	for name, fault := range map[string]vendors.Interceptor{
		"no answer": vendors.After(vendors.Reply{}), "202": vendors.After(accepted), "200 with no order": vendors.After(vendors.Reply{Code: 200, Body: accepted.Body}),
		"500": vendors.After(vendors.DuffelError(500, "internal")), "502": vendors.After(vendors.DuffelError(502, "bad_gateway")),
		"a proxy's 504": vendors.After(vendors.Reply{Code: 504}),
		"503":           vendors.Instead(vendors.DuffelError(503, "unavailable")), "429": vendors.Instead(vendors.DuffelError(429, "rate_limit_exceeded")),
	} {
		for route, code := range map[string]string{"POST /air/orders": "off_1", "POST /air/payments": "off_hold"} {
			t.Run(name+" to "+route, func(t *testing.T) {
				a := newAgency(t)
				a.duffel.Once(route, fault)
				a.becomes(a.book(offers("pm_card", code)), trip.Confirmed, "")
				assert.Len(t, a.duffel.Log(route), 1)
			})
		}
	}
}

func TestADuffelOrderThatCannotBeFoundFlagsItsTripUntilSomeoneKnows(t *testing.T) {
	for name, ending := range map[string]func(a agency, t view.Trip, land func() vendors.Reply){
		"it lands": func(_ agency, _ view.Trip, land func() vendors.Reply) { land() },
		"Duffel says that it failed": func(a agency, _ view.Trip, _ func() vendors.Reply) {
			a.duffelSays("order.creation_failed", vendors.Object{"offer_id": "off_1"})
		},
		"a person says so": func(a agency, t view.Trip, _ func() vendors.Reply) { a.admin(202, t, "resolve", `{"leg":"flight"}`) },
	} {
		t.Run(name, func(t *testing.T) {
			a, sent := newAgency(t), make(chan func() vendors.Reply, 1)
			a.duffel.Once("POST /air/orders", func(call vendors.Call, act func() vendors.Reply) vendors.Reply {
				sent <- act
				<-call.Context().Done()
				return vendors.Reply{}
			})
			begun := a.begin(offers("pm_card", "off_1"))
			land := <-sent
			a.crash()
			a.looked(3)
			assert.Contains(t, a.flagged(a.expire(begun)).Attention, "Duffel has not said whether it made an order")
			assert.Empty(t, a.duffel.Orders())

			ending(a, begun, land)
			assert.False(t, a.becomes(begun, trip.Aborted, trip.Timeout).NeedsAttention)
			for _, order := range a.duffel.Orders() {
				assert.NotNil(t, order["cancelled_at"])
			}
		})
	}
}

func TestADuffelHoldIsNotPaidForOnceItIsDearerOrHasLapsed(t *testing.T) {
	for reason, edit := range map[trip.Reason]func(vendors.Object){
		"flight_rejected":  func(order vendors.Object) { order["total_amount"] = "580.11" },
		"flight_cancelled": func(order vendors.Object) { order["payment_status"] = vendors.Object{"awaiting_payment": false} },
	} {
		t.Run(string(reason), func(t *testing.T) {
			a := newAgency(t)
			a.duffel.Once("GET /air/orders/", func(_ vendors.Call, act func() vendors.Reply) vendors.Reply {
				a.duffel.Edit(edit)
				return act()
			})
			assert.Zero(t, a.becomes(a.book(offers("pm_card", "off_hold")), trip.Aborted, reason).Money)
			assert.Empty(t, a.duffel.Log("POST /air/payments"))
		})
	}
}

func TestACancellationWhoseCostIsNotKnownHoldsTheRefundForAPerson(t *testing.T) {
	a := newAgency(t)
	for code, cause := range map[string]string{
		"off_voucher": "has not said what cancelling cost", "off_unquoted": "has not said what cancelling cost",
		"off_dollars": "has not said what cancelling cost", "off_nocancel": "Duffel cannot cancel", "late dollars": "350.05 USD",
	} {
		booked := a.book(offers("pm_card", code))
		a.cancel(booked)
		assert.Contains(t, a.flagged(booked).Attention, cause)
	}
	assert.Empty(t, a.stripe.Refunds())
	assert.Nil(t, a.book(offers("pm_card", "dollars")).Legs[0].CancellationFees, "dollars were taken for euros")

	whole := a.book(offers("pm_card", "off_nonrefundable", "nonrefundable"))
	a.cancel(whole)
	assert.EqualValues(t, 58010+70010, a.becomes(whole, trip.Cancelled, trip.CustomerCancelled).Money.Fees)
}

func TestAScheduleChangeIsHeardOnceByWebhookOrByReadingBack(t *testing.T) {
	for _, flag := range []string{readBack, "--reconcile-every=24h"} {
		t.Run(flag, func(t *testing.T) {
			hooks := newReceiver(t)
			a := newAgency(t, append(hooks.flags, flag)...)
			booked := a.book(offers("pm_card", "off_1"))
			tell := func(n int) {
				for range 2 {
					if flag != readBack {
						a.duffelSays("order.airline_initiated_change_detected", vendors.Object{"id": fmt.Sprint("aic_", n), "order_id": "ord_1"})
					}
				}
			}
			a.duffel.Reschedule("2099-07-02T07:10:00", "2099-07-02T10:40:00")
			tell(1)
			assert.Equal(t, 2, hooks.await(booked, view.ChangedNews).Legs[0].StartsAt.Day())
			assert.False(t, a.get(booked).NeedsAttention)

			a.duffel.Reschedule("", "")
			tell(2)
			assert.Contains(t, a.flagged(booked).Attention, "the airline has taken a flight out")
			assert.Equal(t, 2, strings.Count(strings.Join(a.history(booked), "\n"), "FlightChanged"))
			a.admin(202, booked, "resolve", `{"outcome":"accepted","note":"they go by train"}`)
			assert.Equal(t, trip.Confirmed, a.unflagged(booked).Status)
		})
	}
}

func TestAVendorsWebhookNeedsItsOwnSignature(t *testing.T) {
	a := newAgency(t)
	body, header := vendors.DuffelEvent("another", "e", "order.created", vendors.Object{"id": "ord_1"})
	a.expect(401, "POST", "/v1/suppliers/flight/events", body, header...)
	a.expect(401, "POST", "/v1/suppliers/hotel/events", body, header...)
	body, header = a.stripe.Announce("another", "payment_intent.canceled", vendors.Object{})
	a.expect(401, "POST", "/v1/suppliers/payment/events", body, header...)
	assert.Empty(t, a.duffel.Log(""))

	a.duffelSays("ping.triggered", vendors.Object{})
	a.stripeSays("customer.created", vendors.Object{"id": "cus_1"})
	a.stripeSays("payment_intent.canceled", vendors.Object{"id": "pi_9", "status": "canceled", "metadata": vendors.Object{"tripapi_payment": "OTHER-p"}})
}

func TestLiteAPIsDuplicateIsTheBookingAndItsHalfDoneOneIsForAPerson(t *testing.T) {
	a := newAgency(t)
	a.lite.Once("POST /v3.0/rates/book", func(_ vendors.Call, act func() vendors.Reply) vendors.Reply {
		act()
		return act()
	})
	assert.Equal(t, "lite1", a.book(offers("pm_card", "room")).Legs[0].Reference)

	a.lite.Once("POST /v3.0/rates/book", vendors.Instead(vendors.LiteError(2014, "booking incomplete, booking data was not updated")))
	halfDone := a.flagged(a.begin(offers("pm_card", "room")))
	a.admin(202, halfDone, "retry", "")
	a.until(a.expire(halfDone), "the money is released", func(t view.Trip) bool { return t.Payment.Status == view.Voided })
	looks := len(a.lite.Log("GET"))
	testkit.Eventually(t, "it goes on looking", func() bool { return len(a.lite.Log("GET")) > looks+3 })
	assert.Contains(t, a.get(halfDone).Attention, "LiteAPI cannot say whether it has booked")
	a.admin(202, halfDone, "resolve", `{"leg":"hotel"}`)
	a.becomes(halfDone, trip.Aborted, trip.Timeout)

	a.lite.Once("POST /v3.0/rates/book", vendors.Instead(vendors.LiteError(5000, "payment failed please check your provided payment information")))
	a.becomes(a.book(offers("pm_card", "room")), trip.Aborted, "hotel_rejected")
	assert.Len(t, a.lite.Bookings(), 1)
}

func TestALiteAPIFeeIsFoundWhenTheCancellationsAnswerIsLost(t *testing.T) {
	a := newAgency(t)
	booked := a.book(offers("pm_card", "room"))
	a.lite.Once("PUT", func(_ vendors.Call, act func() vendors.Reply) vendors.Reply {
		act()
		a.lite.Edit(func(b vendors.Object) { b["amountRefunded"] = 675.1 })
		return vendors.Reply{}
	})
	a.cancel(booked)
	assert.EqualValues(t, 2500, a.becomes(booked, trip.Cancelled, trip.CustomerCancelled).Money.Fees)
}

func TestAFailureThatNamesOnlyAnOfferEndsNoneOfTwoOrdersOnIt(t *testing.T) {
	a := newAgency(t)
	a.duffel.Intercept(func(call vendors.Call, act func() vendors.Reply) vendors.Reply {
		if call.Route == "POST /air/orders" {
			return vendors.Reply{Code: http.StatusAccepted}
		}
		return act()
	})
	for range 2 {
		a.until(a.begin(offers("pm_card", "off_1")), "it is requested", func(t view.Trip) bool { return t.Legs[0].Status == view.LegRequested })
	}
	a.duffelSays("order.creation_failed", vendors.Object{"offer_id": "off_1"})
	a.looked(6)
	assert.Len(t, a.list("status=pending"), 2)
}

func TestStripeAsksFor3DSecureOrDeclines(t *testing.T) {
	a := newAgency(t, "--retry-min=1h", "--retry-max=1h")
	waiting := a.book(offers("pm_3ds", "room"))
	assert.JSONEq(t, `{"type":"use_stripe_sdk","clientSecret":"pi_1_secret_1"}`, string(waiting.Payment.Action))
	assert.Empty(t, a.lite.Log(""))
	a.stripeSays("payment_intent.amount_capturable_updated", a.stripe.Set("pi_1", "status", "requires_capture"))
	a.becomes(waiting, trip.Confirmed, "")

	failing := a.book(offers("pm_3ds", "room"))
	a.stripe.Set("pi_2", "status", "requires_payment_method")
	a.admin(202, failing, "retry", "")
	a.becomes(failing, trip.Aborted, trip.PaymentDeclined)
	testkit.Eventually(t, "the customer can try no other card", func() bool { return a.stripe.Intents()[1]["status"] == "canceled" })

	assert.Equal(t, "insufficient_funds", a.becomes(a.book(offers("pm_declined", "room")), trip.Aborted, trip.PaymentDeclined).Payment.DeclineCode)
}

func TestALateRefundFailureOrDisputeIsSeenWithOrWithoutAWebhook(t *testing.T) {
	for _, flag := range []string{readBack, "--reconcile-every=24h"} {
		t.Run(flag, func(t *testing.T) {
			a := newAgency(t, flag)
			tell := a.stripeSays
			if flag == readBack {
				tell = func(kind string, object vendors.Object) { a.stripe.Announce("", kind, object) }
			}
			booked := a.book(offers("pm_card", "room"))
			a.cancel(booked)
			a.becomes(booked, trip.Cancelled, trip.CustomerCancelled)
			tell("refund.failed", a.stripe.Set("re_1", "status", "failed"))
			assert.Contains(t, a.flagged(booked).Attention, "failed, and is still owed")
			a.admin(202, booked, "retry", "")
			a.until(booked, "it is refunded again", func(t view.Trip) bool { return t.Money.Refunded == 140000 })
			assert.Len(t, a.stripe.Refunds(), 2)

			tell("charge.dispute.created", vendors.Object{"id": "dp_1", "payment_intent": "pi_1"})
			assert.Contains(t, a.flagged(booked).Attention, "is disputed")
		})
	}
}

func TestSuppliersCheckTriesEachKeyAndShowsNone(t *testing.T) {
	a := newAgency(t)
	for _, flags := range [][]string{a.urls(), {"--url=" + a.url()}} {
		out, code := run(t, append([]string{"suppliers", "check"}, flags...)...)
		assert.Equal(t, "flight ok hotel ok payment ok 0", fmt.Sprint(strings.Join(strings.Fields(out), " "), " ", code))
	}
	assert.Empty(t, slices.Concat(a.stripe.Log("POST"), a.duffel.Log("POST"), a.lite.Log("POST")))
	for _, flag := range a.urls() {
		out, code := run(t, "suppliers", "check", strings.Replace(flag, vendors.Key, "wrong_s3cret", 1))
		assert.Equal(t, 1, code)
		assert.Contains(t, out, "failed: 401 Unauthorized")
		assert.NotContains(t, out, "s3cret")
	}
}

func TestAStartThatCouldSpendOrFakeMoneyUnaskedIsRefused(t *testing.T) {
	t.Parallel()
	for because, flags := range map[string][]string{
		"set --api-key":           {"--supplier=flight=duffel://s3cret@api.duffel.invalid"},
		"or --sandbox":            {"--addr=192.0.2.1:0", "--api-key=k"},
		"--hotel-url is missing":  {"--addr=192.0.2.1:0", "--api-key=k", "--flight-url=sandbox"},
		"sends the key in clear":  {"--api-key=k", "--supplier=flight=duffel+http://s3cret@api.duffel.invalid"},
		"expected duffel://KEY@":  {"--supplier=flight=duffel://127.0.0.1:1"},
		"goes with --payment-url": {"--supplier=flight=stripe://s3cret@127.0.0.1:1"},
	} {
		out, code := run(t, append([]string{"serve", "--addr=127.0.0.1:0"}, flags...)...)
		assert.NotZero(t, code)
		assert.Contains(t, out, because)
		assert.NotContains(t, out, "s3cret")
	}
}

func TestATripWithASandboxPartSaysSoAndLiveBookingsStayWithTheirVendor(t *testing.T) {
	a := newAgency(t, "--supplier=car=sandbox")
	booked := a.book(offers("pm_card", "off_1"))
	assert.False(t, booked.Sandbox)
	assert.True(t, a.change(202, booked, `{"add":[{"kind":"car","code":"C"}]}`).Sandbox)
	assert.True(t, a.book(legs(`{"kind":"car","code":"C"}`)).Sandbox)
	a.stop()
	refusesToStart(t, "live flight bookings with duffel", "--db="+a.db, "--supplier=flight=http://127.0.0.1:1", "--supplier=car=sandbox", "--payment-url="+a.stripe.URL)
}
