package e2e

import (
	"context"
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/broker"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
)

const weekend = `{"kind":"flight","code":"FEE","price":20000,"cancellationFees":[{"fee":1250}]},{"kind":"hotel","code":"H","price":25000,"cancellationFees":[]}`

func swapFor(code string) string {
	return `{"add":[{"kind":"hotel","code":"` + code + `","price":30000,"cancellationFees":[]}],"drop":["hotel"],"payment":{"amount":30000,"token":"tok_s3cret"}}`
}

func TestAChangeIsAllOrNothing(t *testing.T) {
	for _, store := range testkit.Stores {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			hooks := newReceiver(t)
			u := newServer(t, testkit.Database(t, store), hooks.flags...).against(ledger.New()).start().as(t)
			got := u.book(legs(weekend, paid, `"customer":{"name":"Zoë"}`))

			got = u.change(202, got, swapFor("FULL"))
			assert.Equal(t, []any{view.ChangeFailed, trip.Reason("hotel_rejected"), view.Voided}, []any{got.Changes[0].Status, got.Changes[0].Reason, got.Changes[0].Payment.Status})
			assert.Zero(t, u.suppliers.Count(got.Legs[1].BookingID, "DELETE"))

			path, body := "/v1/trips/"+got.ID+"/changes", swapFor("PEND")
			got = decode[view.Trip](t, u.expect(202, "POST", path, body, "Idempotency-Key", "k").body)
			u.called(got.Leg("hotel-3").BookingID, "GET", 1)
			u.change(409, got, `{"refund":1}`)
			u.crash()
			u.suppliers.Decide(got.Leg("hotel-3").BookingID, "pending", "booked")
			got = decode[view.Trip](t, u.expect(202, "POST", path, " "+body, "Idempotency-Key", "k", "Prefer", "wait=60").body)
			assert.Equal(t, []any{2, view.ChangeDone, "change-2", trip.Money{Charged: 75000, Refunded: 25000}},
				[]any{len(got.Changes), got.Changes[1].Status, got.Leg("hotel").DroppedBy, got.Money})
			assert.Equal(t, got.Transactions[2].ID, got.Transactions[3].PaymentID, "the newest charge is refunded first")
			assert.Equal(t, "Zoë", u.suppliers.Calls(got.Leg("hotel-3").BookingID)[0].Body.Customer.Name)
			assert.Len(t, u.list("hotelCode=PEND"), 1)
			hooks.await(got, view.ChangedNews)

			u.expect(409, "POST", "/v1/trips/"+got.ID+"/cancel", `{"expectRefund":48751}`)
			u.expect(202, "POST", "/v1/trips/"+got.ID+"/cancel", `{"expectRefund":48750}`)
			assert.Equal(t, trip.Money{Charged: 75000, Refunded: 73750, Fees: 1250}, u.becomes(got, trip.Cancelled, trip.CustomerCancelled).Money)
			assert.EqualValues(t, 74000, u.change(202, got, `{"refund":250}`).Money.Refunded)
			u.balanced()
			u.reconciled()
		})
	}
}

func TestABadChangeOrCancelNamesItsCauseAndChangesNothing(t *testing.T) {
	u := alone(t)
	got := u.book(legs(weekend, paid))
	path := "/v1/trips/" + got.ID
	u.expect(202, "POST", path+"/changes", `{"refund":1}`, "Idempotency-Key", "used", "Prefer", "wait=60")
	got, history := u.get(got), u.history(got)
	for body, cause := range map[string]string{
		`{}`: "a change needs", `{"drop":["train"]}`: `no leg \"train\"`, `{"drop":["flight","hotel"]}`: "leave no leg", `{"refund":45000}`: "only 449.99 EUR",
		`{"refund":-1}`: "body.refund", `{"refund":1,"note":"x"}`: "body.note: unexpected", `{"add":[{"kind":"car","code":"C","supplier":"x"}]}`: "body.add[0].supplier",
	} {
		assert.Contains(t, u.expect(422, "POST", path+"/changes", body, "Idempotency-Key", "k").body, cause)
	}
	assert.Contains(t, u.expect(422, "POST", path+"/changes", `{"refund":1}`).body, "Idempotency-Key")
	assert.Contains(t, u.expect(422, "POST", path+"/changes", `{"refund":2}`, "Idempotency-Key", "used").body, "different request")
	assert.Contains(t, u.expect(422, "POST", path+"/cancel", `{"refund":1}`).body, "body.refund: unexpected")
	assert.Contains(t, u.expect(422, "GET", path+"/cancellation?leg=hotel&leg=train", "").body, "query.leg")
	u.expect(422, "GET", path+"/cancellation?leg=", "")
	u.expect(404, "POST", "/v1/trips/nobody/changes", `{"refund":1}`, "Idempotency-Key", "k")
	u.admin(422, got, "cancel", `{"refund":45000}`)
	assert.Equal(t, []any{got, history}, []any{u.get(got), u.history(got)})
}

func TestThreeDSecureReturnsAtOnceAndPendingAnswersAreNoFailure(t *testing.T) {
	u := alone(t)
	u.on("payment", "PUT", answering(ledger.Reply{Code: 200, Body: `{"status":"requires_action","action":{"url":"https://bank.example"}}`}))
	got := u.book(order("F", "H", paid))
	assert.Equal(t, []any{trip.Pending, `{"url":"https://bank.example"}`}, []any{got.Status, string(got.Payment.Action)})
	u.called(got.ID+"-p", "PUT", 3)
	u.suppliers.Intercept(func(call ledger.Call, act func() ledger.Reply) ledger.Reply {
		if reply := act(); call.Supplier != "payment" || call.Action == "PUT" {
			return reply
		} else if call.Nth > 2 {
			return ledger.Reply{Code: 200, Body: strings.Replace(reply.Body, "}", `,"reference":"their-`+call.Action+`"}`, 1)}
		}
		return []ledger.Reply{{Code: 202}, {Code: 200, Body: `{"status":"pending"}`}}[call.Nth-1]
	})
	u.cancel(u.becomes(got, trip.Confirmed, ""))
	got = u.becomes(got, trip.Cancelled, trip.CustomerCancelled)
	assert.Equal(t, []string{"their-capture", "their-refund"}, []string{got.Transactions[0].Reference, got.Transactions[1].Reference})
	assert.NotContains(t, strings.Join(u.history(got), "\n"), "CallFailed")
}

func TestTheProvidersCallbacks(t *testing.T) {
	u := alone(t)
	expiring := u.flightBooked(u.begin(order("F", "PEND", paid)))
	u.providerSays("expired", expiring.ID+"-p", "")
	u.becomes(expiring, trip.Aborted, trip.PaymentDeclined)

	got := u.book(order("F", "H", paid))
	u.providerSays("expired", got.ID+"-p", "")
	u.cancel(got)
	refund := u.becomes(got, trip.Cancelled, trip.CustomerCancelled).Transactions[1]
	u.suppliers.Bounce(refund.PaymentID, refund.ID)
	u.providerSays("refund_failed", refund.PaymentID, refund.ID)
	u.providerSays("refunded", refund.PaymentID, refund.ID)
	u.providerSays("disputed", refund.PaymentID, "")
	u.until(got, "both are flagged", func(t view.Trip) bool {
		return strings.Contains(t.Attention, "disputed") && strings.Contains(t.Attention, "failed")
	})
	u.admin(202, got, "retry", "")
	assert.Equal(t, view.PaymentWaiting, u.get(got).Transactions[2].Status)
	u.admin(202, got, "resolve", `{"leg":"payment","outcome":"won"}`)
	u.until(got, "the money is back", func(t view.Trip) bool { return t.Money.Refunded == 45000 && !t.NeedsAttention })
	u.balanced()
	u.reconciled()

	u.expect(401, "POST", "/v1/suppliers/payment/events", `{"type":"disputed","paymentId":"`+refund.PaymentID+`"}`)
	u.callback(422, "payment", "1", `{"type":"refund_failed","paymentId":"`+refund.PaymentID+`"}`)
	u.callback(404, "payment", "1", `{"type":"refund_failed","paymentId":"`+expiring.ID+`-p","refundId":"`+refund.ID+`"}`)
	u.callback(404, "payment", "1", `{"type":"disputed","paymentId":"`+refund.ID+`"}`)
}

func TestAFeeInAnotherCurrencyHoldsUpTheRefundUntilItIsResolved(t *testing.T) {
	u := alone(t)
	u.on("hotel", "DELETE", answering(ledger.Reply{Code: 200, Body: `{"status":"cancelled","fee":900,"currency":"USD"}`}))
	got := u.book(order("F", "H", paid))
	u.cancel(got)
	assert.Equal(t, "hotel: the fee is 9.00 USD, which is not the trip's currency", u.flagged(got).Attention)
	u.admin(422, got, "resolve", `{"leg":"hotel"}`)
	u.admin(202, got, "resolve", `{"leg":"hotel","fee":800}`)
	assert.Equal(t, trip.Money{Charged: 45000, Refunded: 44200, Fees: 800}, u.becomes(got, trip.Cancelled, trip.CustomerCancelled).Money)
}

func TestTheSandboxHasATokenForEachWayThatMoneyGoesWrong(t *testing.T) {
	t.Parallel()
	box := newServer(t, testkit.Database(t, "sqlite"))
	apart := newServer(t, testkit.Database(t, "sqlite"), "--payment-secret="+secretOf("payment")).start()
	box.args = []string{"sandbox", "--addr=127.0.0.1:0", "--db=" + box.db, "--callback-url=" + apart.url() + "/v1/suppliers/payment/events", "--callback-secret=" + secretOf("payment")}
	apart.args = append(apart.args, "--addr="+strings.TrimPrefix(apart.url(), "http://"), "--supplier=hotel=sandbox,payment="+box.start().url()+"/payment")
	apart.crash()
	for _, u := range []user{onSandbox(t).as(t), apart.as(t)} {
		trips := map[string]view.Trip{}
		for _, token := range []string{"declined", "3ds", "pending", "expires", "refund_fails", "disputed"} {
			trips[token] = u.begin(legs(`{"kind":"hotel","code":"H"}`, paidWith(token)))
		}
		u.until(trips["3ds"], "it asks for 3-D Secure", func(t view.Trip) bool { return t.Payment.Action != nil || t.Status == trip.Confirmed })
		assert.Equal(t, "do_not_honor", u.becomes(trips["declined"], trip.Aborted, trip.PaymentDeclined).Payment.DeclineCode)
		u.becomes(trips["expires"], trip.Aborted, trip.PaymentDeclined)
		u.cancel(u.becomes(trips["refund_fails"], trip.Confirmed, ""))
		assert.Contains(t, u.history(u.becomes(trips["3ds"], trip.Confirmed, "")), "event PaymentNeedsAction")
		assert.EqualValues(t, 5, u.change(202, u.becomes(trips["pending"], trip.Confirmed, ""), `{"refund":5}`).Money.Refunded)
		assert.Contains(t, u.flagged(trips["disputed"]).Attention, "disputed")
		u.admin(202, u.flagged(trips["refund_fails"]), "retry", "")
		u.until(trips["refund_fails"], "the second refund is made", func(t view.Trip) bool { return t.Money.Refunded == 45000 })
	}
}

func TestTheLedgerPagesOutlivesItsTripsAndKeepsTextAsText(t *testing.T) {
	for _, store := range testkit.Stores {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			u := newServer(t, testkit.Database(t, store), "--retention=1s").against(ledger.New()).start().as(t)
			got := u.book(order("F", "H", paid, `"reference":"=HYPERLINK(\"x\"),\n1"`))
			u.providerSays("disputed", got.ID+"-p", "")
			u.cancel(u.flagged(got))
			u.admin(202, got, "resolve", `{"leg":"payment","outcome":"lost"}`)
			u.book(order("FEE", "FULL", `"reference":"007"`, sequential))
			testkit.Eventually(t, "the trips are pruned", func() bool { return len(u.list("")) == 0 })

			entries := u.ledger("limit=1")
			require.Len(t, entries, 4)
			assert.Empty(t, u.ledger("to=2020-01-01"))
			assert.Equal(t, entries, u.ledger("from="+entries[0].At.Format("2006-01-02T15:04:05.000Z")))
			u.expect(422, "GET", "/v1/admin/ledger?cursor=1.2x", "")

			rows, err := csv.NewReader(strings.NewReader(u.expect(200, "GET", "/v1/admin/ledger", "", "Accept", "text/csv").body)).ReadAll()
			require.NoError(t, err)
			var lines []string
			for _, row := range rows {
				lines = append(lines, strings.Join(row[2:6], "|"))
			}
			assert.Equal(t, []string{
				"type|amount|currency|reference", "charge|45000|EUR|'=HYPERLINK(\"x\"),\n1", "chargeback|45000|EUR|'=HYPERLINK(\"x\"),\n1", "fee|1250||'007", "loss|1250||'007",
			}, lines)
		})
	}
}

func TestTheCommandLineQuotesChangesAndAccounts(t *testing.T) {
	u := sandboxed(t)
	tripapi := func(code int, line string, more ...string) string {
		t.Helper()
		out, got := run(t, append(append(strings.Fields(line), more...), "--url", u.url())...)
		require.Equal(t, code, got, out)
		return out
	}
	file := filepath.Join(t.TempDir(), "trip.json")
	require.NoError(t, os.WriteFile(file, []byte("\uFEFF"+legs(weekend, paid, `"reference":"ORD-1"`)+"\r\n"), 0o600))
	id := decode[view.Trip](t, tripapi(0, "trips create --json --file", file)).ID
	tripapi(80, "trips create --reference X --file", file)
	assert.Regexp(t, `hotel-2 +booked +a:b`, tripapi(0, "trips create --leg hotel:H --leg hotel@hotel:a:b"))
	assert.Contains(t, tripapi(0, "trips list --reference ORD-1"), id)

	assert.Regexp(t, `refund +437.50 EUR`, tripapi(0, "trips quote "+id))
	assert.Regexp(t, `refund +250.00 EUR`, tripapi(0, "trips quote --leg hotel "+id))
	assert.Contains(t, tripapi(5, "trips change --wait 60 --add car:FULL "+id), "car_rejected")
	assert.Regexp(t, `refund +refunded +50.00 EUR`, tripapi(0, "trips change --wait 60 --refund 5000 --note sorry "+id))
	assert.Contains(t, tripapi(4, "trips cancel --expect-refund 43750 "+id), "would now be 387.50 EUR")
	assert.Contains(t, tripapi(0, "trips cancel --wait 60 --refund 100 "+id), "operator_cancelled")
	assert.Regexp(t, `refund +1.00 EUR +ORD-1`, tripapi(0, "ledger"))
	assert.Contains(t, tripapi(0, "ledger --csv"), ",charge,45000,EUR,ORD-1,"+id+"-p,")

	piped := exec.Command(binary, "trips", "change", id, "--file=-", "--url", u.url())
	piped.Stdin = strings.NewReader(`{"refund":1}`)
	assert.NoError(t, piped.Run())
}

func TestAnotherServiceHearsEveryOutcomeOnTheBus(t *testing.T) {
	t.Parallel()
	bus := testkit.WithQuery(t, testkit.Broker(t, "nats"), "namespace", "n"+sagakit.NewID())
	db, err := sqlite.Open(t.Context(), testkit.Database(t, "sqlite"))
	require.NoError(t, err)
	defer db.Close()
	connection, err := broker.Open(t.Context(), bus, db)
	require.NoError(t, err)
	defer connection.Close()
	other, heard := sagakit.New(db, sagakit.Config{Broker: connection.Broker}), &receiver{t: t}
	sagakit.Call(other, "accounts", func(_ context.Context, _ sagakit.Delivery, news view.Announced) ([]sagakit.Message, error) {
		heard.mu.Lock()
		defer heard.mu.Unlock()
		heard.news = append(heard.news, news)
		return nil, nil
	})
	require.NoError(t, other.Start())
	defer func() { assert.NoError(t, other.Stop(t.Context())) }()

	u := onSandbox(t, "--bus="+bus).as(t)
	short := u.book(order("F", "H", endingSoon()))
	large := `{"kind":"car","code":"C","details":"` + strings.Repeat("x", 250_000) + `"}`
	grown := u.book(legs(large))
	u.change(202, u.change(202, grown, `{"add":[`+large+`]}`), `{"add":[`+large+`]}`)
	u.cancel(grown)
	assert.Nil(t, heard.await(grown, view.CancelledNews).Legs[2].Details, "it is abridged")
	heard.await(u.book(order("F", "FULL")), view.AbortedNews)
	heard.await(short, view.ConfirmedNews)
	heard.await(short, view.CompletedNews)
}

func TestARefundThatIsBeingRepeatedWaitsOnceItsChargeIsDisputed(t *testing.T) {
	u := alone(t)
	for outcome, refunded := range map[string]int64{"won": 45000, "lost": 0} {
		u.on("payment", "refund", answering(ledger.Reply{Code: 503}))
		got := u.book(order("F", "H", paid))
		u.cancel(got)
		u.called(got.ID+"-p", "refund", 2)
		u.providerSays("disputed", got.ID+"-p", "")
		u.admin(202, u.flagged(got), "retry", "")
		testkit.Eventually(t, "no call is due", func() bool {
			return strings.Contains(u.expect(200, "GET", "/v1/admin/trips/"+got.ID+"/schedule", "").body, `"nextCalls":[]`)
		})
		u.suppliers.Intercept(nil)
		u.admin(202, got, "resolve", `{"leg":"payment","outcome":"`+outcome+`"}`)
		got = u.becomes(got, trip.Cancelled, trip.CustomerCancelled)
		assert.Equal(t, []int64{refunded, 45000 - refunded}, []int64{got.Money.Refunded, got.Payment.Chargeback})
	}
}
