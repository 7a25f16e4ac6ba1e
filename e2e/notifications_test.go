package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

func TestWebhooksAreSignedAndOutlastADeadReceiverAndACrash(t *testing.T) {
	t.Parallel()
	verifier, err := webhooks.NewWebhook(secretOf("webhook"))
	require.NoError(t, err)
	var up atomic.Bool
	var mu sync.Mutex
	tried, taken := map[string]bool{}, map[string]bool{}
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the server was killed
		}
		assert.NoError(t, verifier.Verify(body, r.Header))
		news := decode[view.Announced](t, string(body))
		mu.Lock()
		defer mu.Unlock()
		if tried[r.Header.Get("webhook-id")] = true; !up.Load() {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		taken[string(news.Type)+" "+string(news.Data.Status)] = true
	}))
	t.Cleanup(receiver.Close)
	u := onLedger(t, "--webhook-url="+receiver.URL, "--webhook-secret="+secretOf("webhook")).as(t)

	u.book(order("F", "FULL"))
	got := u.book(order("F", "STUCK"))
	u.cancel(got)
	u.admin(202, u.flagged(got), "resolve", `{"leg":"hotel"}`)
	u.becomes(got, trip.Cancelled, trip.CustomerCancelled)
	assert.JSONEq(t, `{"count":0}`, u.expect(202, "POST", "/v1/admin/messages/discard", "").body, "none is parked")
	u.args = append(u.args, "--webhook-url=")
	u.crash()
	testkit.Eventually(t, "it warns", func() bool { return strings.Contains(u.log.String(), "kept until --webhook-url is set again") })
	u.args = u.args[:len(u.args)-1]
	u.crash()
	up.Store(true)
	testkit.Eventually(t, "all four arrive", func() bool {
		mu.Lock()
		defer mu.Unlock()
		return len(taken) == 4
	})
	u.stop()
	assert.Equal(t, map[string]bool{
		"trip.aborted aborted": true, "trip.confirmed confirmed": true, "trip.needs_attention cancelling": true, "trip.cancelled cancelled": true,
	}, taken)
	assert.Len(t, tried, 4, "each keeps its webhook-id")
}

func TestAReceiversOwnWordsAreHeededAndTheOverviewTellsOfIt(t *testing.T) {
	t.Parallel()
	var status, calls atomic.Int64
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Len(t, strings.Fields(r.Header.Get("webhook-signature")), 2)
		assert.Equal(t, "/s3cret?token=s3cret", r.URL.RequestURI())
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(int(status.Load()))
		calls.Add(1)
	}))
	t.Cleanup(receiver.Close)
	refusesToStart(t, "24 to 64 bytes", "--webhook-url="+receiver.URL, "--webhook-secret=whsec_c2hvcnQ=")
	s := newServer(t, testkit.Database(t, "sqlite"), "--webhook-url="+receiver.URL+"/s3cret?token=s3cret", "--webhook-secret="+secretOf("old")+","+secretOf("new"))
	s.env = []string{"OTEL_TRACES_EXPORTER=console", "OTEL_BSP_SCHEDULE_DELAY=50"}
	spans := s.launch()
	u := s.awaitGreeting(spans).as(t)

	status.Store(http.StatusServiceUnavailable)
	u.book(order("F", "H"))
	u.hasProblem("The webhook receiver is not working (failing: 503 Service Unavailable). Webhooks waiting: 1.")
	testkit.Eventually(t, "it waits for an hour", func() bool {
		failed := decode[ops.Messages](t, u.expect(200, "GET", "/v1/admin/messages", "").body).Messages
		return len(failed) == 1 && time.Until(failed[0].RetryAt) > 50*time.Minute
	})
	status.Store(http.StatusGone)
	u.book(order("F", "H"))
	u.hasProblem("410 Gone")
	status.Store(http.StatusOK)
	u.book(order("F", "H"))
	u.hasProblem("410 Gone. Webhooks waiting: 3.")
	assert.EqualValues(t, 2, calls.Load())
	u.expect(202, "POST", "/v1/admin/suppliers/webhook/resume", "")
	u.hasProblem("Webhooks waiting: 1.")
	u.stop()
	assert.Contains(t, spans.String(), receiver.URL)
	assert.NotContains(t, spans.String(), "s3cret")
}

func (u user) hasProblem(text string) {
	u.t.Helper()
	testkit.Eventually(u.t, "the overview says "+text, func() bool {
		problems := decode[ops.Overview](u.t, u.expect(200, "GET", "/v1/admin/overview", "").body).Problems
		return len(problems) == 1 && strings.Contains(problems[0].Text, text)
	})
}

func TestAReplicaWithAWebhookAnnouncesTheTripsOfOneWithout(t *testing.T) {
	t.Parallel()
	db, hooks := testkit.Database(t, "postgres"), newReceiver(t)
	without := replicas(t, 1, db)[0].as(t)
	with := newServer(t, db, hooks.flags...).against(without.suppliers)
	with.awaitGreeting(with.launch())
	for range 10 {
		hooks.await(without.book(order("F", "H")), view.ConfirmedNews)
	}
}
