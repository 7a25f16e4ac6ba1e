package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
)

const familyHoliday = `{"reference":"ORD-7","customer":{"name":"Zoë O’Brien-Müller","email":"zoë@müller.de","phone":"+49 (0)30 1234 5678"},
	"travellers":[{"givenName":"Søren","familyName":"Łukasiewicz"}],"metadata":{"passport":"X1234567"},"legs":[
	{"kind":"flight","code":"AZ7","title":"London to Rome","startsAt":"2099-03-01 07:10+0100","price":62000,"cancellationFees":[]},
	{"kind":"hotel","code":"FEE2500","title":"Albergo Roma","price":70000,"details":{"guest":"Søren"}},{"kind":"extra","code":"VAN","price":6000,"cancellationFees":[]}],
	"payment":{"amount":140000,"currency":"EUR","token":"card","nonRefundable":2000}}`

func TestMoneyIsTypedInItsCurrencyReviewedAndMovedOnce(t *testing.T) {
	u, b := sandboxed(t), newBrowser(t)
	b.do(chromedp.Navigate(u.url() + "/console/sandbox"))
	b.fill("hotelBehaviour", "NOCANCEL")
	b.submitAside()
	b.click("#book")
	require.Len(t, u.list(""), 1)
	b.sees("#status", "confirmed")
	b.follow(chromedp.SendKeys("#note", "will ring back\r"))
	b.sees("#timeline", "will ring back")
	assert.NotContains(t, strings.Join(u.history(u.list("")[0]), " "), "Retry")

	b.click("#cancel")
	b.click("#edit")
	b.click("#review")
	b.click("#confirm")
	b.sees("#flag", "cannot be cancelled")
	b.sees("#timeline", "expects a refund of 450.00 EUR")

	stuck := u.book(order("F", "NOCANCEL", paid))
	u.cancel(stuck)
	b.do(chromedp.Navigate(u.url() + "/console/trips/" + stuck.ID))
	b.click("#resolve-hotel")
	for fee, problem := range map[string]string{"250000": "above the 450.00 EUR", "1,250": "expected an amount such as 1250.50 EUR"} {
		b.fill("fee", fee)
		b.click("#review")
		b.sees("[role=alert]", problem)
	}
	b.fill("fee", "25")
	b.click("#review")
	b.sees("#effects", "for a fee of 25.00 EUR")
	b.sees("#effects", "refunded 425.00 EUR")
	b.do(chromedp.SendKeys("main [name=note]", "phoned the desk\r"))
	assert.True(t, u.get(stuck).NeedsAttention, "Enter in the note has confirmed it")
	b.submitAside()
	b.click("#confirm")
	b.sees("#notice", "had been done already")
	b.sees("#timeline", "hotel released, fee 25.00 EUR: phoned the desk")
	b.sees("#timeline", time.Now().UTC().Format("January 2006"))
	assert.EqualValues(t, 42500, u.becomes(stuck, trip.Cancelled, trip.CustomerCancelled).Money.Refunded)

	b.click("#refund")
	b.fill("refund", "10,50")
	b.click("#review")
	u.change(202, stuck, `{"refund":100}`)
	b.click("#confirm")
	b.sees("[role=alert]", "Something has changed")
	b.submitAside()
	b.click("#confirm")
	b.sees("#money", "436.50 EUR of 450.00 EUR")
	b.follow(chromedp.Reload())
	assert.False(t, evaluate[bool](b, `!!document.querySelector("#notice")`), "a reload repeats the notice")
	assert.Len(t, u.get(stuck).Transactions, 4)
}

func TestAnOperatorChangesRebooksAndErasesATrip(t *testing.T) {
	u, b := sandboxed(t), newBrowser(t)
	booked := u.book(familyHoliday)
	b.do(chromedp.Navigate(u.url() + "/console"))
	b.follow(chromedp.SendKeys("header [name=q]", "mull zo\r"))
	b.sees("#count", "1 trip")
	b.click("main a.id")
	b.sees("#leg-hotel", "700.00 EUR")
	b.click("#drop-extra")
	b.sees("#effects", "refunded 60.00 EUR")
	b.click("#confirm")

	u.expect(202, "POST", "/v1/admin/suppliers/flight/drop", `{"code":"AZ7"}`)
	b.sees("#swap-flight", "Rebook")
	b.click("#swap-flight")
	b.fill("add[0].code", "AZ8", "add[0].startsAt", "2099-03-01 09:00 +01:00")
	b.click("#review")
	b.click("#confirm")
	b.sees("#leg-flight-2", "booked")
	u.unflagged(booked)

	b.click("#add")
	b.fill("add[0].kind", "car", "add[0].code", "FIAT", "add[0].price", "90", "payment.amount", "90", "payment.token", "card")
	b.click("#review")
	b.sees("#effects", "charged 90.00 EUR")
	b.click("#confirm")
	b.sees("#money", "60.00 EUR of 1490.00 EUR")
	b.click("#cancel")
	b.sees("#effects", "refunded 1410.00 EUR less the fees")
	b.click("#confirm")
	b.click("#erase")
	b.click("#confirm")
	assert.Equal(t, trip.Money{Charged: 149000, Refunded: 144500, Fees: 2500}, u.get(booked).Money)
	assert.Empty(t, u.get(booked).Customer)

	b.click("nav [href$=ledger]")
	b.sees("#entries", "1400.00 EUR")
	assert.Contains(t, u.expect(200, "GET", "/console/ledger.csv?from=&to=", "").body, ",charge,140000,EUR,ORD-7,")
}

func TestOneActionReachesTheTripsThatWereReviewedAndNoticesAreTrue(t *testing.T) {
	u, b := sandboxed(t), newBrowser(t)
	b.do(chromedp.Navigate(u.url() + "/console/sandbox"))
	b.click("#drop")
	b.sees("[role=alert]", "no trip that is pending or confirmed")
	u.many(60, order("AZ610", "H", paid, `"onSupplierCancel":"ask"`))
	testkit.Eventually(t, "they are booked", func() bool { return len(u.list("status=confirmed")) == 60 })
	b.click("#review")
	b.sees("#effects", "Trips on it: 60")
	b.click("#confirm")

	b.do(chromedp.Navigate(u.url() + "/console/trips?q=az610&attention=1"))
	b.sees("#count", "60 trips")
	b.do(chromedp.Navigate(u.url() + "/console/trips?q=az610"))
	b.click("#cancel-all")
	b.sees("#effects", "Trips to cancel: 60")
	later := u.book(order("AZ610", "H"))
	u.cancel(u.list("needsAttention=true")[0])
	b.submitAside()
	b.click("#confirm")
	b.sees("#notice", "Cancelled 59 of 60. The rest had changed")
	b.sees("#found", "450.00 EUR refunded")
	assert.Equal(t, trip.Confirmed, u.get(later).Status)

	b.click("nav a")
	b.click("#pause-hotel")
	pending := u.begin(order("F", "H"))
	b.sees("#problems", "Deadlines run on, so trips that need it will time out. Bookings waiting: ")
	b.do(chromedp.Navigate(u.url() + "/console/trips/" + pending.ID + "/deadline"))
	b.fill("minutes", "10")
	b.click("#review")
	b.click("#confirm")
	b.sees("#summary", "in 25 min")
}

func TestALivePageWaitsForWhatIsInUseAndSaysWhenItIsStale(t *testing.T) {
	u, b := sandboxed(t), newBrowser(t)
	park := func(code string) { u.expect(202, "POST", "/v1/admin/suppliers/flight/drop", `{"code":"`+code+`"}`) }
	park("first")
	park("second")
	b.do(chromedp.Navigate(u.url() + "/console/messages"))
	b.sees("tbody tr:nth-child(2)", "second")
	at := evaluate[[]float64](b, `{ const box = document.querySelector("td summary").getBoundingClientRect(); [box.x + 5, box.y + 5] }`)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventType("mouseMoved"), at[0]-3, at[1]), chromedp.MouseEvent(input.DispatchMouseEventType("mouseMoved"), at[0], at[1]))
	first := decode[ops.Messages](t, u.expect(200, "GET", "/v1/admin/messages", "").body).Messages[0]
	u.expect(202, "POST", "/v1/admin/messages/"+first.Owner+"/"+first.ID+"/discard", "")
	b.sees("#freshness", "Updates wait while you point")
	assert.Equal(t, 2, evaluate[int](b, `document.querySelectorAll("tbody tr").length`))
	b.do(chromedp.MouseEvent(input.DispatchMouseEventType("mouseMoved"), 1, 1))
	b.sees("#messages", "build: 1")

	pending := u.begin(order("F", "SILENT"))
	b.do(chromedp.Navigate(u.url()+"/console/trips/"+pending.ID), chromedp.SendKeys("#note", "half typed"))
	b.run(`document.querySelector("#note").setSelectionRange(4, 4); window.heading = document.querySelector("h1")`)
	u.cancel(pending)
	b.sees("#status", "aborted")
	assert.True(t, evaluate[bool](b, `heading.isConnected && document.activeElement.value == "half typed" && document.activeElement.selectionStart == 4`))

	b.run(`scrollTo(0, 9999)`)
	require.NoError(t, u.cmd.Process.Signal(syscall.SIGSTOP))
	b.sees("#freshness", "out of date")
	assert.True(t, evaluate[bool](b, `document.querySelector("#freshness").getBoundingClientRect().top >= 0`))
}

func TestSessionsAndStreamsWorkAcrossTwoReplicasBehindNginx(t *testing.T) {
	t.Parallel()
	pair := replicas(t, 2, testkit.Database(t, "postgres"), "--api-key=A", "--operator=Front desk=O")
	front, b := behindNginx(t, pair...).as(t), newBrowser(t)
	front.key = "A"
	booked := front.book(order("F", "H", paid))
	_, streamed := front.follow(booked, "")()
	assert.Equal(t, booked.ID, streamed.ID)

	b.do(chromedp.Navigate(front.url() + "/console/trips/" + booked.ID + "/cancel"))
	b.follow(chromedp.SendKeys("[name=key]", "wrong\r"))
	b.sees("main", "not an operator's key")
	b.follow(chromedp.SendKeys("[name=key]", "O\r"))
	b.fill("note", "they rang")
	b.run(`{ const request = new XMLHttpRequest(); request.open("POST", "/console/logout", false); request.send() }`)
	b.click("#confirm")
	b.sees("main", "was not done")
	b.follow(chromedp.SendKeys("[name=key]", "O\r"))
	assert.Equal(t, trip.Confirmed, front.get(booked).Status)
	b.click("#resume")
	b.sees("#status", "cancelled")
	b.sees("#timeline", "Front desk: Call off trip")
	b.click("nav [href$=audit]")
	b.sees("#trail", "Cancel the trip, trip "+booked.ID)
}

func TestEveryPageFitsAnyScreenKeepsTextAsTextAndLoadsNothingForeign(t *testing.T) {
	u, b := sandboxed(t), newBrowser(t)
	const hostile = `<img src=x onerror=document.title='hacked'>`
	u.many(60, order("AZ610-20270301", "ROMA-DBL-20270301", `"customer":{"email":"guest@example.com"}`))
	u.many(6, order("AZ610-20270301", "FULL-20270301"))
	u.begin(order("LH231", "SILENT", paid))
	stuck := u.book(order(hostile, "NOCANCEL-"+strings.Repeat("x", 100), withCar("FLAKY"), paid, `"customer":{"name":"`+hostile+`"}`))
	u.cancel(stuck)
	u.many(30, order("AZ611", "H", paid, `"onSupplierCancel":"ask","reference":"ORD-1138","customer":{"name":"`+strings.Repeat("Wolfeschlegelsteinhausen-Bergerdorff ", 4)+`","email":"a.very.long.address.indeed@mail.example.com"}`))
	testkit.Eventually(t, "they are booked", func() bool { return len(u.list("flightCode=AZ611&status=confirmed")) == 30 })
	u.expect(202, "POST", "/v1/admin/suppliers/flight/drop", `{"code":"AZ611"}`)
	holiday := "/console/trips/" + u.book(familyHoliday).ID
	u.expect(202, "POST", "/v1/admin/suppliers/extra/pause", "")
	u.flagged(stuck)
	u.expect(202, "POST", "/v1/admin/suppliers/flight/drop", `{"code":"x`+hostile+`"}`)

	for name, page := range map[string][2]string{
		"overview": {"/console", "All 3"}, "trips": {"/console/trips", hostile}, "holiday": {holiday, "Itinerary"}, "swap": {holiday + "/change?swap=hotel", "The new leg"},
		"cancel": {holiday + "/cancel", "What will happen"}, "ledger": {"/console/ledger", "charge"}, "audit": {"/console/audit", "pause"}, "trip": {"/console/trips/" + stuck.ID, hostile},
		"messages": {"/console/messages", hostile}, "sandbox": {"/console/sandbox", "NOCANCEL"}, "login": {"/console/login", "Your key"},
		"error": {"/console/trips/nothing", "no such trip"}, "docs": {"/docs", "Book a trip"},
		"sagas": {"/console/sagas", "confirmed"}, "sagas-list": {"/console/sagas/list?saga=trip&state=cancelling", stuck.ID},
		"saga": {"/console/sagas/one?saga=trip&id=" + stuck.ID, hostile},
	} {
		for width, scheme := range map[int64]string{1280: "light", 360: "dark"} {
			_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
				Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
			})
			require.NoError(t, err)
			b.do(chromedp.EmulateViewport(width, 800), chromedp.Navigate(u.url()+page[0]))
			b.sees("body", page[1])
			assert.Zero(t, evaluate[int](b, `document.querySelectorAll("img[onerror]").length`), name)
			assert.Empty(t, evaluate[[]string](b, `performance.getEntriesByType("resource").map(r => r.name).filter(n => !n.startsWith(origin))`), name)
			assert.LessOrEqual(t, evaluate[int64](b, "document.documentElement.scrollWidth"), width, name)
			assert.True(t, evaluate[bool](b, `!!document.querySelector("meta[name=viewport]")`), name)
			if *screenshots != "" {
				picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
				require.NoError(t, err)
				require.NoError(t, os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%d.png", name, width)), picture, 0o644))
			}
		}
	}
}

func TestFormsFromAnotherOriginAndForgedSessionsAreRefused(t *testing.T) {
	u := sandboxed(t, "--api-key=A", "--operator-key=O")
	const pause = "/console/suppliers/hotel/pause"
	u.expect(403, "POST", pause, "", "Authorization", "Bearer O", "Origin", "https://example.com")
	u.expect(403, "POST", pause, "", "Authorization", "Bearer O", "Sec-Fetch-Site", "same-site")
	u.expect(401, "POST", pause, "", "Cookie", "tripapi_operator=99999999999.00")
	assert.NotContains(t, u.expect(200, "GET", "/v1/admin/overview", "", "Authorization", "Bearer O").body, `"paused":true`)
}
