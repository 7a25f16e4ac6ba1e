package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

var client = &http.Client{Timeout: testkit.Patience, Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

type response struct {
	code   int
	header http.Header
	body   string
}

// try takes headers as name, value, name, value.
func (s *server) try(method, path, body string, headers ...string) (response, error) {
	req, err := http.NewRequest(method, s.url()+path, strings.NewReader(body))
	if err != nil {
		return response{}, err
	}
	for i := 0; i < len(headers); i += 2 {
		if req.Header.Add(headers[i], headers[i+1]); headers[i] == "Host" {
			req.Host = headers[i+1]
		}
	}
	if s.key != "" && req.Header.Get("Authorization") == "" {
		req.Header.Set("Authorization", "Bearer "+s.key)
	}
	resp, err := client.Do(req)
	if err != nil {
		return response{}, err
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	return response{resp.StatusCode, resp.Header, string(text)}, err
}

// user is one test's view of a server, which other tests may share.
type user struct {
	*server
	t *testing.T
}

func (s *server) as(t *testing.T) user { return user{s, t} }

func (u user) expect(code int, method, path, body string, headers ...string) response {
	u.t.Helper()
	r, err := u.try(method, path, body, headers...)
	require.NoError(u.t, err)
	require.Equal(u.t, code, r.code, "%s %s: %.500s", method, path, r.body)
	return r
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &value), text)
	return value
}

const (
	paid       = `"payment":{"amount":45000,"currency":"EUR","token":"tok_s3cret"}`
	sequential = `"order":"sequential"`
)

func order(flight, hotel string, more ...string) string {
	return "{" + strings.Join(append([]string{fmt.Sprintf(`"flightCode":%q,"hotelCode":%q`, flight, hotel)}, more...), ",") + "}"
}

// endingSoon leaves a busy machine time to store the trip first.
func endingSoon() string {
	return `"endsAt":"` + time.Now().Add(5*time.Second).Format(time.RFC3339Nano) + `"`
}

func paidWith(token string) string { return strings.Replace(paid, "tok_s3cret", token, 1) }
func withCar(code string) string   { return `"carCode":"` + code + `"` }

// begin returns once the trip is stored.
func (u user) begin(body string) view.Trip {
	u.t.Helper()
	return decode[view.Trip](u.t, u.expect(201, "POST", "/v1/trips", body).body)
}

// book returns once the trip has settled.
func (u user) book(body string) view.Trip {
	u.t.Helper()
	return decode[view.Trip](u.t, u.expect(201, "POST", "/v1/trips", body, "Prefer", "wait=60").body)
}

func (u user) get(t view.Trip) view.Trip {
	u.t.Helper()
	return decode[view.Trip](u.t, u.expect(200, "GET", "/v1/trips/"+t.ID, "").body)
}

func (u user) cancel(t view.Trip) {
	u.t.Helper()
	u.expect(202, "POST", "/v1/trips/"+t.ID+"/cancel", "")
}

func (u user) admin(code int, t view.Trip, verb, body string) {
	u.t.Helper()
	u.expect(code, "POST", "/v1/admin/trips/"+t.ID+"/"+verb, body)
}

// expire moves a pending trip's deadline to now, which unlike a short --booking-timeout cannot overtake the test.
func (u user) expire(t view.Trip) view.Trip {
	u.t.Helper()
	u.admin(202, t, "deadline", `{"at":"`+time.Now().Format(time.RFC3339Nano)+`"}`)
	return t
}

func (u user) flightBooked(t view.Trip) view.Trip {
	u.t.Helper()
	return u.until(t, "the flight is booked", func(t view.Trip) bool { return t.Flight.Status == view.LegBooked })
}

func (u user) until(t view.Trip, what string, condition func(view.Trip) bool) view.Trip {
	u.t.Helper()
	testkit.Eventually(u.t, what, func() bool {
		t = u.get(t)
		return condition(t)
	})
	return t
}

func (u user) becomes(t view.Trip, status trip.Status, reason trip.Reason) view.Trip {
	u.t.Helper()
	t = u.until(t, "the trip is "+string(status), func(t view.Trip) bool {
		return t.Status == status || t.Status == trip.Aborted || t.Status == trip.Cancelled
	})
	require.Equal(u.t, fmt.Sprint(status, " ", reason), fmt.Sprint(t.Status, " ", t.Reason))
	return t
}

func (u user) flagged(t view.Trip) view.Trip {
	u.t.Helper()
	return u.until(t, "the trip is flagged", func(t view.Trip) bool { return t.NeedsAttention })
}

func (u user) history(t view.Trip) (lines []string) {
	u.t.Helper()
	for _, e := range decode[api.History](u.t, u.expect(200, "GET", "/v1/admin/trips/"+t.ID+"/history", "").body).Entries {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(e.Type, " ", e.Kind, " ", e.Note)))
	}
	return lines
}

func (u user) list(query string) (all []view.Trip) {
	u.t.Helper()
	for cursor, more := "", true; more; {
		page := decode[view.Page](u.t, u.expect(200, "GET", "/v1/trips?"+query+"&cursor="+cursor, "").body)
		all, cursor, more = append(all, page.Trips...), page.Next, page.Next != ""
	}
	return all
}

func (u user) ledger(query string) (all []tripstore.LedgerEntry) {
	u.t.Helper()
	for cursor, more := "", true; more; {
		page := decode[tripstore.Ledger](u.t, u.expect(200, "GET", "/v1/admin/ledger?"+query+"&cursor="+cursor, "").body)
		all, cursor, more = append(all, page.Entries...), page.Next, page.Next != ""
	}
	return all
}

func (u user) called(id, action string, times int) {
	u.t.Helper()
	testkit.Eventually(u.t, fmt.Sprint(id, " has had ", times, " of ", action), func() bool { return u.suppliers.Count(id, action) >= times })
}

// balanced waits until the ledger bears out every trip, and returns them.
func (u user) balanced() (trips []view.Trip) {
	u.t.Helper()
	var err error
	defer func() { assert.NoError(u.t, err) }()
	testkit.Eventually(u.t, "the ledger balances", func() bool {
		trips = u.list("limit=500")
		err = u.suppliers.Audit(trips)
		return err == nil
	})
	return trips
}

func signed(supplier, id, body string, at time.Time) []string {
	signer, _ := webhooks.NewWebhook(secretOf(supplier))
	signature, _ := signer.Sign(id, at, []byte(body))
	return []string{"webhook-id", id, "webhook-timestamp", strconv.FormatInt(at.Unix(), 10), "webhook-signature", signature}
}

func (s *server) tryCallback(supplier, id, body string) (response, error) {
	return s.try("POST", "/v1/suppliers/"+supplier+"/events", body, signed(supplier, id, body, time.Now())...)
}

func (u user) callback(code int, supplier, id, body string) {
	u.t.Helper()
	u.expect(code, "POST", "/v1/suppliers/"+supplier+"/events", body, signed(supplier, id, body, time.Now())...)
}

func about(kind, bookingID string) string {
	return fmt.Sprintf(`{"type":%q,"bookingId":%q,"reference":"by callback"}`, kind, bookingID)
}

func (u user) hotelSays(kind string, t view.Trip) {
	u.t.Helper()
	u.callback(202, "hotel", sagakit.NewID(), about(kind, t.Hotel.BookingID))
}

// on intercepts one supplier's calls of one kind.
func (u user) on(supplier, action string, i ledger.Interceptor) {
	u.suppliers.Intercept(func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if call.Supplier == supplier && call.Action == action {
			return i(call, act)
		}
		return act()
	})
}

func answering(reply ledger.Reply) ledger.Interceptor {
	return func(ledger.Call, func() ledger.Reply) ledger.Reply { return reply }
}

func actingSilently(call ledger.Call, act func() ledger.Reply) ledger.Reply {
	act()
	<-call.Context.Done()
	return ledger.Reply{}
}

// follow opens a trip's event stream. next returns each event's id and trip.
func (u user) follow(t view.Trip, lastEventID string) (next func() (string, view.Trip)) {
	u.t.Helper()
	req, err := http.NewRequestWithContext(u.t.Context(), "GET", u.url()+"/v1/trips/"+t.ID+"/events", nil)
	require.NoError(u.t, err)
	req.Header.Set("Last-Event-ID", lastEventID)
	req.Header.Set("Authorization", "Bearer "+u.key)
	resp, err := client.Do(req)
	require.NoError(u.t, err)
	u.t.Cleanup(func() { resp.Body.Close() })
	require.Equal(u.t, "text/event-stream", resp.Header.Get("Content-Type"))
	lines := bufio.NewScanner(resp.Body)
	return func() (string, view.Trip) {
		fields := map[string]string{}
		for fields["data"] == "" {
			require.True(u.t, lines.Scan(), "the stream ended")
			name, value, _ := strings.Cut(lines.Text(), ": ")
			fields[name] = value
		}
		require.Equal(u.t, "trip", fields["event"])
		return fields["id"], decode[view.Trip](u.t, fields["data"])
	}
}

// many begins n trips, a few at a time.
func (u user) many(n int, body string) {
	const clients = 20
	var group sync.WaitGroup
	for first := range clients {
		group.Go(func() {
			for i := first; i < n; i += clients {
				r, err := u.try("POST", "/v1/trips", body)
				assert.NoError(u.t, err)
				assert.Equal(u.t, 201, r.code)
			}
		})
	}
	group.Wait()
}

// legs is a request to book these, and whatever else is given.
func legs(list string, more ...string) string {
	return "{" + strings.Join(append([]string{`"legs":[` + list + `]`}, more...), ",") + "}"
}

// change returns once the change and its refunds have finished.
func (u user) change(code int, t view.Trip, body string) view.Trip {
	u.t.Helper()
	r := u.expect(code, "POST", "/v1/trips/"+t.ID+"/changes", body, "Idempotency-Key", sagakit.NewID(), "Prefer", "wait=60")
	if code != 202 {
		return t
	}
	return decode[view.Trip](u.t, r.body)
}

func (u user) unflagged(t view.Trip) view.Trip {
	u.t.Helper()
	return u.until(t, "the flag clears", func(t view.Trip) bool { return !t.NeedsAttention })
}

func (u user) providerSays(kind, paymentID, refundID string) {
	u.t.Helper()
	u.callback(202, "payment", sagakit.NewID(), fmt.Sprintf(`{"type":%q,"paymentId":%q,"refundId":%q}`, kind, paymentID, refundID))
}

// reconciled waits until the service's own ledger adds up to each trip's money.
func (u user) reconciled() {
	u.t.Helper()
	var err error
	defer func() { assert.NoError(u.t, err) }()
	testkit.Eventually(u.t, "the ledger adds up", func() bool {
		err = ledger.Reconcile(u.ledger(""), u.list("limit=500"))
		return err == nil
	})
}
