package e2e

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

// bodiesIn returns the bodies of the curl commands on a page of the docs.
func bodiesIn(t *testing.T, page string) (bodies []string) {
	for _, match := range regexp.MustCompile(`(?s) -d '(\{.*?\})'`).FindAllStringSubmatch(read(t, "../docs/"+page), -1) {
		bodies = append(bodies, match[1])
	}
	return bodies
}

func TestTheExamplesInTheDocsBookAFamilysSevenLegsAndChangeThem(t *testing.T) {
	u := sandboxed(t)
	requests := bodiesIn(t, "api.md")
	family := u.book(requests[0])
	require.Equal(t, trip.Confirmed, family.Status)
	assert.Equal(t, family, u.get(family))
	var ids []string
	for _, leg := range family.Legs {
		ids = append(ids, leg.ID)
		assert.Equal(t, view.LegBooked, leg.Status)
	}
	assert.Equal(t, []string{"out", "extra", "hotel", "extra-2", "car", "hotel-2", "home"}, ids)
	assert.Equal(t, []any{"2099-03-08T13:20:00Z", trip.Money{Charged: 272000}, 3, view.ShortLeg{}},
		[]any{family.EndsAt.Format(time.RFC3339), family.Money, len(family.Travellers), family.Flight})

	var steps []string
	for _, line := range u.history(family) {
		if regexp.MustCompile(`^command (Book|Confirm|Capture)`).MatchString(line) {
			steps = append(steps, strings.TrimPrefix(line, "command "))
		}
	}
	assert.Equal(t, []string{
		"BookExtra", "BookHotel", "BookCar", "BookHotel [hotel-2]", "BookExtra [extra-2]", "BookFlight [home]", "BookFlight [out]",
		"ConfirmHotel", "ConfirmFlight [home]", "CapturePayment", "ConfirmTrip",
	}, steps)

	assert.Equal(t, trip.Confirmed, u.book(requests[1]).Status)
	assert.Equal(t, trip.Money{Charged: 362000, Refunded: 70000}, u.change(202, family, bodiesIn(t, "money.md")[1]).Money)
}

func TestEachLegReachesItsOwnSupplierWithAllThatItNeeds(t *testing.T) {
	for _, store := range testkit.Stores {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			u := newServer(t, testkit.Database(t, store)).against(ledger.New()).start().as(t)
			long := strings.Repeat("東", 4000) + sagakit.NewID()
			got := u.book(legs(`{"kind":"flight","supplier":"north","code":"`+long+`","startsAt":"2099-01-01T10:00:00+01:00","maxCost":{"amount":5,"currency":"usd"}},
				{"kind":"car","code":"HOLD"},{"kind":"flight","supplier":"south","code":"`+long+`"}`,
				paid, `"reference":"ORD 1"`, `"travellers":[{"givenName":"Zoë","familyName":"M","details":{"seat":1}}]`))
			require.Equal(t, trip.Confirmed, got.Status)
			u.balanced()
			put := u.suppliers.Calls(got.Legs[0].BookingID)[0]
			assert.Equal(t, []string{"north", "flight", "EUR", "2099-01-01T09:00:00Z", `{"amount":5,"currency":"USD"}`, `[{"givenName":"Zoë","familyName":"M","details":{"seat":1}}]`},
				[]string{put.Supplier, put.Body.Kind, put.Body.Currency, put.Body.StartsAt, string(put.Body.MaxCost), string(put.Body.Travellers)})
			assert.Equal(t, 1, u.suppliers.Count(got.Legs[1].BookingID, "confirm"))

			u.book(order("F", "H"))
			day := got.CreatedAt.Format(time.DateOnly)
			for query, want := range map[string]int{
				"reference=ORD+1": 1, "q=ORD+1": 1, "q=HOLD&status=confirmed": 1, "q=" + got.Legs[2].Reference: 1, "hotelCode=HOLD": 0, "flightCode=F&hotelCode=H": 1,
				"createdFrom=" + day: 2, "createdTo=" + day: 0, "reference=ORD+1&createdFrom=" + day: 1,
				"createdTo=" + url.QueryEscape(got.CreatedAt.Add(time.Millisecond).In(time.FixedZone("", 3600)).Format(time.RFC3339Nano)): 1,
			} {
				assert.Len(t, u.list(query), want, query)
			}

			u.callback(404, "south", "1", about("cancelled", got.Legs[0].BookingID))
			u.callback(202, "south", "2", `{"type":"cancelled","code":"`+long+`"}`)
			got = u.flagged(got)
			assert.Equal(t, []any{view.LegBooked, "flight-2: the supplier has cancelled it"}, []any{got.Legs[0].Status, got.Attention})
		})
	}
}

func TestThirtyTwoLegsAreBookedAndReleasedWhole(t *testing.T) {
	u := alone(t)
	many := func(last string) string {
		return legs(strings.Repeat(`{"kind":"hotel","code":"HOLD","cancellationFees":[]},`, 31)+`{"kind":"flight","code":"`+last+`"}`, paid)
	}
	assert.Equal(t, trip.Confirmed, u.book(many("F")).Status)
	u.becomes(u.book(many("FULL")), trip.Aborted, "flight_rejected")
	u.balanced()
}

func TestWhatASupplierAddsIsShownAndALaterValueReplacesIt(t *testing.T) {
	hooks := newReceiver(t)
	u := alone(t, hooks.flags...)
	u.on("hotel", "PUT", func(_ ledger.Call, act func() ledger.Reply) ledger.Reply {
		act()
		return ledger.Reply{Code: 200, Body: `{"status":"booked","reference":"R1","cost":{"amount":300.0,"currency":"eur"},"startsAt":"tomorrow",
			"endsAt":"2099-01-02T00:00:00Z","cancellationFees":[{"fee":200}],"documents":[ {"url": "https://x.example/1"} ]}`}
	})
	got := u.book(legs(`{"kind":"hotel","code":"H","cancellationFees":[]}`, paid))
	leg := got.Legs[0]
	assert.Equal(t, []any{trip.Amount{Amount: 300, Currency: "EUR"}, trip.Schedule{{Fee: 200}}, `[{"url":"https://x.example/1"}]`, leg.EndsAt},
		[]any{leg.Cost, leg.CancellationFees, string(leg.Documents), got.EndsAt})
	assert.Contains(t, u.history(got), "attempt HotelAnswerPartlyRead left out, as not what the protocol says or too large: startsAt")

	u.callback(202, "hotel", "1", `{"type":"booked","bookingId":"`+leg.BookingID+`","reference":"R2"}`)
	u.callback(202, "hotel", "2", `{"type":"changed","bookingId":"`+leg.BookingID+`","reason":"another wing","documents":[]}`)
	changed := hooks.await(got, view.ChangedNews).Legs[0]
	assert.Equal(t, []any{"R2", "another wing", "[]", view.LegBooked}, []any{changed.Reference, changed.Reason, string(changed.Documents), changed.Status})
	assert.Contains(t, u.history(got), "event HotelBooked R2")
	assert.Len(t, append(u.list("q=R1"), u.list("q=R2")...), 2)
}

func TestTheSandboxHoldsLapsesAndCharges(t *testing.T) {
	u := sandboxed(t)
	lapsing := u.begin(legs(`{"kind":"hotel","code":"LAPSE"}`))
	got := u.book(legs(`{"kind":"flight","code":"FEE700-AZ"}`, paid))
	assert.JSONEq(t, `{"known":true,"refund":44300,"fees":[{"leg":"flight","fee":700}]}`, u.expect(200, "GET", "/v1/trips/"+got.ID+"/cancellation", "").body)
	u.cancel(got)
	assert.Equal(t, trip.Money{Charged: 45000, Refunded: 44300, Fees: 700}, u.becomes(got, trip.Cancelled, trip.CustomerCancelled).Money)
	u.becomes(lapsing, trip.Aborted, trip.Timeout)
}

func TestABadItineraryNamesItsCauseAndStoresNothing(t *testing.T) {
	u := alone(t)
	hotel := func(fields string) string { return `{"kind":"hotel","code":"H",` + fields + `}` }
	for body, cause := range map[string]string{
		legs(``): "body.legs",
		legs(strings.Repeat(hotel(`"title":""`)+",", 32) + hotel(`"title":""`)):           "body.legs",
		legs(hotel(`"title":""`), `"hotelCode":"H"`):                                      "cannot be mixed",
		legs(`{"kind":"train","code":"X"}`):                                               "body.legs[0].kind",
		legs(`{"kind":"car","code":" "}`):                                                 "body.legs[0].code: it must not be blank",
		legs(fmt.Sprintf(`{"kind":"car","code":%q}`, strings.Repeat("x", 4097))):          "body.legs[0].code",
		legs(hotel(`"supplier":"nobody"`)):                                                "body.legs[0].supplier: this service has no nobody supplier",
		legs(hotel(`"supplier":"payment"`)):                                               "body.legs[0].supplier",
		legs(hotel(`"id":"a"`) + "," + hotel(`"id":" a"`)):                                "body.legs[1].id",
		legs(hotel(`"id":"payment"`)):                                                     "body.legs[0].id",
		legs(hotel(`"price":45001`), paid):                                                "add up to 45001",
		legs(hotel(`"cancellationFees":[{"fee":1},{"fee":2}]`)):                           "same time",
		legs(hotel(`"cancellationFees":[{"fee":-1}]`)):                                    "body.legs[0].cancellationFees",
		legs(hotel(`"cancellationFees":[{}]`)):                                            "fee",
		legs(hotel(`"maxCost":{"amount":1,"currency":"X"}`)):                              "body.legs[0].maxCost.currency",
		legs(hotel(`"endsAt":"2020-01-01T00:00:00Z"`)):                                    "in the past",
		legs(hotel(`"startsAt":"2099-01-02T00:00:00Z","endsAt":"2099-01-01T00:00:00Z"`)):  "before startsAt",
		legs(hotel(`"title":""`), `"travellers":[{"givenName":"Z","bornOn":"1.4.1990"}]`): "body.travellers[0].bornOn",
		legs(hotel(`"title":""`), `"metadata":[]`):                                        "body.metadata",
	} {
		assert.Contains(t, decode[huma.ErrorModel](t, u.expect(422, "POST", "/v1/trips", body).body).Detail, cause)
	}
	assert.Contains(t, u.expect(422, "GET", "/v1/trips?createdFrom=yesterday", "").body, "query.createdFrom")
	assert.Empty(t, u.list(""))
}

func TestSuppliersHaveNamesAndKeepTheirBookings(t *testing.T) {
	t.Parallel()
	for flags, because := range map[string]string{
		"--supplier=s3cret": "expected NAME=VALUE", "--supplier=trip=sandbox": "none of trip", "--supplier-rate=nobody=1": "no --supplier has this name",
		"--supplier=a=sandbox --supplier-secret=a=!": "--supplier-secret a: expected whsec_", "--supplier=a=ftp://x": "--supplier a: expected a URL",
		"--supplier=hotel=sandbox --hotel-url=http://127.0.0.1:1": "two URLs",
	} {
		refusesToStart(t, because, strings.Fields(flags)...)
	}

	s := newServer(t, testkit.Database(t, "sqlite"))
	s.env = []string{"TRIPAPI_SUPPLIER=rail=sandbox,beds=" + newReceiver(t).flags[0][len("--webhook-url="):], "TRIPAPI_SUPPLIER_RATE=rail=50"}
	u := s.start().as(t)
	assert.Contains(t, u.expect(422, "POST", "/v1/trips", order("F", "H")).body, "no flight supplier")
	u.expect(202, "POST", "/v1/admin/suppliers/rail/pause", "")
	got := u.begin(legs(`{"kind":"extra","supplier":"rail","code":"T"}`))
	u.expect(202, "POST", "/v1/admin/suppliers/rail/resume", "")
	u.becomes(got, trip.Confirmed, "")
	u.stop()
	refusesToStart(t, "live rail bookings with the sandbox", "--db="+u.db)
}
