package e2e

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
)

var screenshots = flag.String("screenshots", "", "save a picture of each console page in this folder")

type browser struct {
	t   *testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(testkit.Patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(context.Background(), 3*testkit.Patience)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		cancel()
	})
	return browser{t, ctx}
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, actions...))
}

// follow does something that leads to another page.
func (b browser) follow(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	_, err := chromedp.RunResponse(b.ctx, actions...)
	require.NoError(b.t, err)
}

// click goes through the page's own script, because a live region may be swapped between finding a node and clicking it.
func (b browser) click(selector string) {
	b.t.Helper()
	b.follow(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("window.confirm = () => true; document.querySelector(%q).click()", selector)))
}

func evaluate[T any](b browser, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	require.NoError(b.t, err)
	return value
}

func (b browser) sees(selector, text string) {
	b.t.Helper()
	testkit.Eventually(b.t, selector+" shows "+text, func() bool {
		return strings.Contains(evaluate[string](b, fmt.Sprintf("document.querySelector(%q)?.innerText ?? ''", selector)), text)
	})
}

func TestAnOperatorFindsAStuckTripAndResolvesIt(t *testing.T) {
	u, b := sandboxed(t, "--operator-key=O"), newBrowser(t)
	b.do(chromedp.Navigate(u.url()))
	b.follow(chromedp.SendKeys("[name=key]", "wrong\r"))
	b.sees("main", "That is not the operator key")
	b.follow(chromedp.SendKeys("[name=key]", "O\r"))
	b.sees("#attention", "No trip needs a person")

	b.click(`nav a[href$=sandbox]`)
	b.do(chromedp.SetValue("[name=hotelBehaviour]", "NOCANCEL"))
	b.click("#book")
	b.sees("#status", "confirmed")
	b.click("#cancel")
	b.click(`nav a`)
	b.sees("#attention", "this booking cannot be cancelled")
	b.click("#attention a.id")
	b.sees("#timeline", "Hotel cancel refused")
	assert.Equal(t, "cancelling", evaluate[string](b, `document.querySelector(".state.current text").textContent`))

	// With the payment provider paused, the trip can settle only after the page has loaded.
	u.expect(202, "POST", "/v1/admin/suppliers/payment/pause", "", "Authorization", "Bearer O")
	b.do(chromedp.SetValue("#fee-hotel", "0"))
	b.follow(chromedp.SendKeys("#note-hotel", "phoned the desk\r"))
	b.sees("#lanes", "refunding")
	b.do(chromedp.Evaluate[chromedp.Void](`window.samePage = true; document.querySelector("#note").value = "half typed"`))
	u.expect(202, "POST", "/v1/admin/suppliers/payment/resume", "", "Authorization", "Bearer O")
	b.sees("#status", "cancelled")
	b.sees("#timeline", "phoned the desk")
	assert.True(t, evaluate[bool](b, `window.samePage && document.querySelector("#note").value == "half typed"`))

	b.click("header button")
	b.do(chromedp.Navigate(u.url() + "/console/trips"))
	b.sees("h1", "Log in")
}

func TestTheConsolesOtherActions(t *testing.T) {
	u, b := sandboxed(t), newBrowser(t)
	got := u.book(order("AZ610", "H"))
	for range 2 {
		b.do(chromedp.Navigate(u.url() + "/console/sandbox"))
		b.click("#drop")
		u.becomes(got, trip.Cancelled, "flight_cancelled")
	}
	b.click("#attention a[href$=messages]")
	b.sees("#messages", "no saga was found")
	b.do(chromedp.Click("#discard-all"))
	b.click("#discard-all + button")
	b.sees("#messages", "No message has failed")

	b.click("nav a")
	b.click("#pause-hotel")
	b.sees("#suppliers", "paused")
	got = u.begin(order("F", "H"))
	b.follow(chromedp.SendKeys("header [name=q]", got.Hotel.BookingID+"\r"))
	b.click("main a.id")
	b.click("#deadline")
	b.sees("#summary", "in 30 min")
	b.click("nav a")
	b.click("#pause-hotel")
	u.becomes(got, trip.Confirmed, "")
}

func TestEveryPageFitsAnyScreenKeepsTextAsTextAndLoadsNothingForeign(t *testing.T) {
	u, b := sandboxed(t), newBrowser(t)
	const hostile = `<img src=x onerror=document.title='hacked'>`
	u.many(60, order("AZ610-20270301", "ROMA-DBL-20270301", `"customer":{"email":"guest@example.com"}`))
	u.many(6, order("AZ610-20270301", "FULL-20270301"))
	u.begin(order("LH231", "SILENT", paid))
	stuck := u.book(order(hostile, "NOCANCEL-"+strings.Repeat("x", 100), withCar("FLAKY"), paid, `"customer":{"name":"`+hostile+`"}`))
	u.cancel(stuck)
	u.flagged(stuck)
	u.expect(202, "POST", "/v1/admin/suppliers/flight/drop", `{"code":"x`+hostile+`"}`)

	for name, page := range map[string][2]string{
		"overview": {"/console", hostile}, "trips": {"/console/trips", hostile}, "trip": {"/console/trips/" + stuck.ID, hostile},
		"messages": {"/console/messages", hostile}, "sandbox": {"/console/sandbox", "NOCANCEL"}, "login": {"/console/login", "Operator key"},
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
			if name != "docs" {
				assert.LessOrEqual(t, evaluate[int64](b, "document.documentElement.scrollWidth"), width, name)
			}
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
