package e2e

import (
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

func (u user) shows(path, text string) {
	u.t.Helper()
	testkit.Eventually(u.t, path+" shows "+text, func() bool {
		r, err := u.try("GET", path, "")
		return err == nil && strings.Contains(r.body, text)
	})
}

func (u user) logs(text string) {
	u.t.Helper()
	testkit.Eventually(u.t, "the log has "+text, func() bool { return strings.Contains(u.log.String(), text) })
}

func TestASupplierThatAnswersNothingOfUseIsUnwellWithTheCause(t *testing.T) {
	t.Parallel()
	for cause, trouble := range map[string]ledger.Interceptor{
		"403 Forbidden": answering(ledger.Reply{Code: 403}), "404 Not Found": answering(ledger.Reply{Code: 404}),
		"302 Found": answering(ledger.Reply{Code: 302}), "200 with a body": answering(ledger.Reply{Code: 200, Body: "<html>"}),
		"no answer to any call": hanging,
	} {
		t.Run(cause, func(t *testing.T) {
			u := alone(t)
			u.on("hotel", "PUT", trouble)
			got := u.begin(order("F", "H"))
			u.logs("supplier hotel is unwell")
			u.logs(cause)
			u.shows("/v1/admin/overview", `"lastProblem":"`+cause)
			u.shows("/readyz", `{"status":"degraded","unwell":["supplier hotel"]}`)
			u.shows("/metrics", `tripapi_link_up{link="supplier hotel"} 0`)
			u.cancel(got)
			u.balanced()
			assert.NotContains(t, u.expect(200, "GET", "/metrics", "").body, `tripapi_supplier_errors_total{supplier="hotel"} 0`)
			u.suppliers.Intercept(nil)
			u.book(order("F", "H"))
			u.logs("supplier hotel is well again")
			u.shows("/readyz", `{"status":"ok"}`)
		})
	}
}

func TestAnHTTP2ConnectionThatGoesSilentIsDialledAgain(t *testing.T) {
	t.Parallel()
	suppliers := ledger.New()
	hotel := httptest.NewUnstartedServer(suppliers)
	hotel.EnableHTTP2 = true
	hotel.StartTLS()
	t.Cleanup(hotel.Close)
	cable, ca := testkit.NewCable(t, hotel.URL), filepath.Join(t.TempDir(), "ca.pem")
	require.NoError(t, os.WriteFile(ca, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: hotel.Certificate().Raw}), 0o600))
	s := newServer(t, testkit.Database(t, "sqlite"), "--hotel-url="+cable.URL+"/hotel", "--supplier-timeout=1h").against(suppliers)
	s.env = []string{"SSL_CERT_FILE=" + ca}
	u := s.start().as(t)
	assert.Equal(t, trip.Confirmed, u.book(order("F", "H")).Status)
	cable.Silence()
	u.becomes(u.begin(order("F", "H")), trip.Confirmed, "")
}

func TestABrokerThatBringsNothingIsShownAndTripsAreStillTaken(t *testing.T) {
	t.Parallel()
	cable := testkit.NewCable(t, testkit.Broker(t, "amqp"))
	u := onLedger(t, "--bus="+cable.URL).as(t)
	u.shows("/metrics", `tripapi_link_up{link="broker"} 1`)
	cable.Cut()
	waiting := u.begin(order("F", "H"))
	u.shows("/readyz", `"unwell":["broker"]`)
	u.shows("/metrics", `tripapi_link_up{link="broker"} 0`)
	u.logs("cannot be used")
	cable.Mend()
	u.becomes(waiting, trip.Confirmed, "")
	u.shows("/readyz", `{"status":"ok"}`)
}

func TestANATSWithASmallMaxPayloadCarriesEveryTrip(t *testing.T) {
	t.Parallel()
	own := ownServers(t)
	require.NoError(t, os.WriteFile(filepath.Join(own.dir, "nats.conf"), []byte("max_payload: 128KB\n"), 0o600))
	heard := newReceiver(t)
	u := onLedger(t, append(heard.flags, "--bus="+own.start("nats")[0])...).as(t)
	u.many(20, order("F", "H", `"details":{"hotel":"`+strings.Repeat("x", 60_000)+`"}`))
	heard.await(u.book(order("F", "H", `"details":{"hotel":"`+strings.Repeat("x", 200_000)+`"}`)), view.ConfirmedNews)
	assert.Len(t, u.balanced(), 21)
	u.shows("/metrics", "tripapi_failed_messages 0")
}

func TestPaymentIsNotRolledFromTheSandboxToARealProviderAcrossReplicas(t *testing.T) {
	t.Parallel()
	db := testkit.Database(t, "postgres")
	old := newServer(t, db, "--payment-url=sandbox").against(ledger.New()).start()
	next := newServer(t, db).against(old.suppliers)
	refusesToStart(t, "another replica is running with the sandbox for payment", next.args[1:]...)
	without := newServer(t, db, "--payment-url=").against(old.suppliers).start()
	refusesToStart(t, "another replica is running with the sandbox for payment", next.args[1:]...)
	without.stop()
	old.stop()
	next.start()

	psql(t, db, "UPDATE service_suppliers SET mode = 'sandbox' WHERE name = 'payment'") // as one that started at the same moment would
	<-next.exited
	assert.Contains(t, next.log.String(), "another replica has started with the sandbox for payment")
}

func TestAListOfExportersIsRefusedByName(t *testing.T) {
	t.Parallel()
	s := newServer(t, testkit.Database(t, "sqlite"))
	s.env = []string{"OTEL_TRACES_EXPORTER=console,otlp"}
	s.launch()
	<-s.exited
	assert.Contains(t, s.log.String(), "OTEL_TRACES_EXPORTER=console,otlp names several exporters")
}
