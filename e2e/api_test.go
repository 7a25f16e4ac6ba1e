package e2e

import (
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

func sandboxed(t *testing.T, flags ...string) user {
	t.Parallel()
	return onSandbox(t, flags...).as(t)
}

func TestTheCurlLineThatStartUpPrintsBooksATrip(t *testing.T) {
	t.Parallel()
	s := newServer(t, testkit.Database(t, "sqlite"))
	s.env = []string{"TRIPAPI_API_KEY=s3cret"}
	greeting := s.launch()
	testkit.Eventually(t, "the line is printed", func() bool { return strings.HasSuffix(greeting.String(), "}'\n") })
	assert.Contains(t, greeting.String(), "sandbox")
	assert.NotContains(t, greeting.String(), "s3cret")
	out, err := exec.Command("sh", "-c", s.env[0]+"; "+regexp.MustCompile(`curl .*`).FindString(greeting.String())).Output()
	require.NoError(t, err)
	assert.Equal(t, trip.Confirmed, decode[view.Trip](t, string(out)).Status)
}

func TestBadRequestsNameTheirCauseAndStoreNothing(t *testing.T) {
	u := sandboxed(t)
	with := func(field string) string { return order("F", "H", field) }
	payment := func(fields string) string { return with(`"payment":{` + fields + `}`) }
	for _, c := range []struct {
		code        int
		body, cause string
	}{
		{400, ``, "required"},
		{400, `{"flightCode":`, "unexpected EOF"},
		{400, order("F", "H") + `x`, "after top-level value"},
		{400, `{"flightCode":"F",}`, "invalid character"},
		{400, "{\"flightCode\":\"caf\xe9\",\"hotelCode\":\"H\"}", "invalid UTF-8"},
		{400, `{"flightCode":"\ud800","hotelCode":"H"}`, "surrogate"},
		{400, with(`"hotelCode":"again"`), "duplicate"},
		{400, with(`"details":{"flight":` + strings.Repeat("[", 100_000) + `}`), "deeper than 64"},
		{413, with(`"details":{"flight":"` + strings.Repeat("x", 256<<10) + `"}`), "too large"},
		{422, `[]`, "expected object"},
		{422, `null`, "expected object"},
		{422, `{"flightCode":"F"}`, "hotelCode"},
		{422, `{"flightCode":"F","hotelCode":null}`, "hotelCode"},
		{422, `{"flightCode":"F","HotelCode":"H"}`, "HotelCode: unexpected property"},
		{422, `{"flightCode":610,"hotelCode":"H"}`, "body.flightCode: expected string"},
		{422, order("", "H"), "body.flightCode"},
		{422, order("F", strings.Repeat("é", 129)), "body.hotelCode: expected length <= 128"},
		{422, `{"flightCode":"F\u0000","hotelCode":"H"}`, "U+0000"},
		{422, with(`"hotel":"x"`), "body.hotel: unexpected property"},
		{422, with(`"carCode":""`), "body.carCode"},
		{422, with(`"order":"random"`), "body.order"},
		{422, with(`"customer":{"email":"a@example.com\r\nBcc: b@example.com"}`), "body.customer.email"},
		{422, with(`"customer":{"email":"nobody"}`), "body.customer.email"},
		{422, with(`"details":{"train":1}`), "body.details.train"},
		{422, with(`"details":{"car":1}`), "no carCode"},
		{422, with(`"endsAt":"2020-01-01T00:00:00Z"`), "body.endsAt: it must be in the future"},
		{422, with(`"endsAt":"0001-01-01T00:00:00Z"`), "body.endsAt"},
		{422, with(`"endsAt":"9999-12-31T23:59:59-12:00"`), "body.endsAt"},
		{422, with(`"endsAt":"01/02/2099"`), "body.endsAt"},
		{422, payment(`"amount":450.5,"currency":"EUR","token":"t"`), "body.payment.amount"},
		{422, payment(`"amount":0,"currency":"EUR","token":"t"`), "body.payment.amount"},
		{422, payment(`"amount":1e30,"currency":"EUR","token":"t"`), "body.payment.amount"},
		{422, payment(`"amount":1,"currency":"EURO","token":"t"`), "ISO 4217"},
		{422, payment(`"amount":1,"currency":"","token":"t"`), "ISO 4217"},
		{422, payment(`"amount":1,"currency":"EUR"`), "token"},
	} {
		r := u.expect(c.code, "POST", "/v1/trips", c.body)
		assert.Equal(t, "application/problem+json", r.header.Get("Content-Type"))
		assert.Contains(t, decode[huma.ErrorModel](t, r.body).Detail, c.cause)
	}
	u.expect(422, "POST", "/v1/trips", order("F", "H"), "Idempotency-Key", strings.Repeat("k", 256))
	u.expect(415, "POST", "/v1/trips", order("F", "H"), "Content-Type", "application/xml")
	for _, query := range []string{"limit=501", "limit=0", "status=lost", "cursor=x", "cursor=-1", "needsAttention=maybe", "flight=F"} {
		name, _, _ := strings.Cut(query, "=")
		assert.Contains(t, u.expect(422, "GET", "/v1/trips?"+query, "").body, "query."+name)
	}
	u.expect(400, "GET", "/v1/trips?flightCode=50%OFF", "")
	for _, path := range []string{"/v1/trips/x", "/v1/trips/x/history", "/v1/trips/x/events", "/v1/nothing"} {
		assert.Equal(t, "application/problem+json", u.expect(404, "GET", path, "").header.Get("Content-Type"))
	}
	assert.Equal(t, "GET, POST", u.expect(405, "DELETE", "/v1/trips", "").header.Get("Allow"))
	assert.JSONEq(t, `{"trips":[]}`, u.expect(200, "GET", "/v1/trips", "").body)
}

func TestOneValueHoweverItIsWrittenIsOneTripAlsoAfterARestart(t *testing.T) {
	u := sandboxed(t)
	soon := endingSoon()
	clean := order("Zürich", "H", soon, `"details":{"flight":{"a":1,"b":9007199254740993}}`)
	got := decode[view.Trip](t, u.expect(201, "POST", "/v1/trips", clean, "Idempotency-Key", "k").body)
	got = u.becomes(got, trip.Completed, "")
	u.crash()

	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for _, body := range []string{
		clean, "\uFEFF" + clean, utf16, " \r\n" + strings.ReplaceAll(clean, ",", " ,\r\n\t") + "\r\n",
		`{"details":{"flight":{"b":9007199254740993,"a":1.0}},` + soon + `,"hotelCode":"H","flightCode":"Z\u00fcrich"}`,
	} {
		for _, contentType := range []string{"", "application/json; charset=utf-8", "Application/JSON", "application/x-www-form-urlencoded", "text/plain"} {
			r := u.expect(201, "POST", "/v1/trips", body, "Idempotency-Key", "k", "Content-Type", contentType)
			assert.Equal(t, got, decode[view.Trip](t, r.body))
		}
	}
	u.expect(422, "POST", "/v1/trips", strings.Replace(clean, "0993", "0992", 1), "Idempotency-Key", "k")
	assert.Len(t, u.list(""), 1)
}

func TestAWaitEndsAtItsLimitWithTheSameStatus(t *testing.T) {
	u := sandboxed(t)
	began := time.Now()
	r := u.expect(201, "POST", "/v1/trips", order("F", "SILENT"), "Prefer", "respond-async", "Prefer", "wait=1")
	assert.GreaterOrEqual(t, time.Since(began), time.Second)
	assert.Equal(t, trip.Pending, decode[view.Trip](t, r.body).Status)
}

func TestAPageElsewhereCannotUseAKeylessServer(t *testing.T) {
	u := sandboxed(t)
	for _, header := range [][2]string{
		{"Origin", "https://example.com"}, {"Origin", "null"}, {"Origin", "http://127.0.0.1:1"}, {"Host", "example.com"}, {"Host", "localhost.example.com"},
	} {
		for _, path := range []string{"/v1/trips", "/v1/admin/overview", "/metrics", "/console"} {
			u.expect(403, "GET", path, "", header[:]...)
		}
		u.expect(403, "POST", "/v1/trips", order("F", "H"), header[:]...)
	}
	u.expect(200, "GET", "/v1/trips", "", "Origin", u.url())
	u.expect(200, "GET", "/v1/trips", "", "Host", "localhost:8080")
	assert.Empty(t, u.list(""))
}

func TestEachKeyOpensItsOwnDoors(t *testing.T) {
	t.Parallel()
	paths := []string{"/v1/trips", "/v1/admin/overview", "/v1/admin/pprof/heap", "/console", "/metrics", "/healthz", "/readyz", "/openapi.json"}
	for flags, byKey := range map[string]map[string][]int{
		"--api-key=A": {
			"":  {401, 404, 404, 404, 401, 200, 200, 200},
			"A": {200, 404, 404, 404, 200, 200, 200, 200},
		},
		"--api-key=A --operator-key=O": {
			"A": {200, 401, 401, 401, 401, 200, 200, 200},
			"O": {401, 200, 200, 200, 200, 200, 200, 200},
		},
		"--operator-key=O": {
			"": {200, 401, 401, 401, 401, 200, 200, 200},
		},
	} {
		u := onSandbox(t, strings.Fields(flags)...).as(t)
		for key, codes := range byKey {
			for i, path := range paths {
				u.expect(codes[i], http.MethodGet, path, "", "Authorization", "Bearer "+key)
			}
		}
	}
}

func TestTheSandboxBehavesAsItsCodesSayAndRemembers(t *testing.T) {
	t.Parallel()
	alone := newServer(t, "")
	alone.args = []string{"sandbox", "--addr=127.0.0.1:0", "--db=" + testkit.Database(t, "sqlite")}
	alone.start()
	var overHTTP []string
	for _, name := range []string{"flight", "hotel", "car", "payment"} {
		overHTTP = append(overHTTP, "--"+name+"-url="+alone.url()+"/"+name)
	}

	for name, flags := range map[string][]string{"built in": nil, "over HTTP": overHTTP} {
		t.Run(name, func(t *testing.T) {
			u := sandboxed(t, flags...)
			slow, silent, late := u.begin(order("F", "SLOW")), u.begin(order("F", "SILENT")), u.begin(order("F", "LATE"))
			u.becomes(u.book(order("F", "FULL-1")), trip.Aborted, "hotel_rejected")
			u.becomes(u.book(order("F", "H", paidWith("declined"))), trip.Aborted, trip.PaymentDeclined)
			flaky := u.becomes(u.book(order("F", "H", withCar("FLAKY"), paid)), trip.Confirmed, "")
			assert.Equal(t, 2, strings.Count(strings.Join(u.history(flaky), ""), "CarCallFailed"))
			stuck := u.book(order("NOCANCEL", "H"))
			u.cancel(stuck)
			u.flagged(stuck)

			first := u.book(order("SEATS2-AZ", "H", paid))
			u.becomes(u.book(order("SEATS2-AZ", "H")), trip.Confirmed, "")
			u.crash()
			u.becomes(u.book(order("SEATS2-AZ", "H")), trip.Aborted, "flight_rejected")
			u.cancel(first)
			assert.Equal(t, view.Refunded, u.becomes(first, trip.Cancelled, trip.CustomerCancelled).Payment.Status)
			u.becomes(u.book(order("SEATS2-AZ", "H")), trip.Confirmed, "")

			assert.GreaterOrEqual(t, u.becomes(slow, trip.Confirmed, "").UpdatedAt.Sub(slow.CreatedAt), 2*time.Second)
			u.becomes(u.expire(silent), trip.Aborted, trip.Timeout)
			u.becomes(u.expire(late), trip.Aborted, trip.Timeout)
		})
	}
}
