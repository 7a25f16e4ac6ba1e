package e2e

import (
	"io"
	"mime/quotedprintable"
	"net"
	"net/http"
	"net/http/httptest"
	"net/mail"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/emersion/go-smtp"
	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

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

// mailbox is an SMTP session that turns away the first mail for now, and one address for good.
type mailbox struct {
	tries   *atomic.Int64
	letters chan<- *mail.Message
}

func (mailbox) Mail(string, *smtp.MailOptions) error { return nil }
func (mailbox) Reset()                               {}
func (mailbox) Logout() error                        { return nil }

func (m mailbox) Rcpt(to string, _ *smtp.RcptOptions) error {
	if to == "nobody@example.com" {
		return &smtp.SMTPError{Code: 550, Message: "no such user"}
	}
	if m.tries.Add(1) == 1 {
		return &smtp.SMTPError{Code: 451, Message: "later"}
	}
	return nil
}

func (m mailbox) Data(r io.Reader) error {
	text, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	letter, err := mail.ReadMessage(strings.NewReader(string(text)))
	m.letters <- letter
	return err
}

func TestTheCustomerGetsMail(t *testing.T) {
	t.Parallel()
	letters, tries := make(chan *mail.Message, 10), new(atomic.Int64)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	mailServer := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return mailbox{tries, letters}, nil }))
	go func() { _ = mailServer.Serve(listener) }() // it ends with Close
	t.Cleanup(func() { mailServer.Close() })
	u := onLedger(t, "--smtp-url=smtp://"+listener.Addr().String()).as(t)
	next := func() (mail.Header, string) {
		testkit.Eventually(t, "a letter comes", func() bool { return len(letters) > 0 })
		letter := <-letters
		body, err := io.ReadAll(quotedprintable.NewReader(letter.Body))
		require.NoError(t, err)
		return letter.Header, string(body)
	}

	u.book(order("F", "H"))
	u.book(order("F", "H", `"customer":{"email":"nobody@example.com"}`))
	got := u.book(order("F", "FEE", paid, `"customer":{"name":"Zoë\r\nBcc: spy@example.com","email":"zoe@example.com"}`))
	header, body := next()
	assert.Equal(t, []string{"<zoe@example.com>", "Your trip " + got.ID + " is confirmed", ""}, []string{header.Get("To"), header.Get("Subject"), header.Get("Bcc")})
	assert.Contains(t, body, "Hello Zoë")
	u.cancel(got)
	_, body = next()
	assert.Contains(t, body, "because you cancelled it")
	assert.Contains(t, body, "payment of 450.00 EUR: captured\r\n  refund of 437.50 EUR: refunded")
	testkit.Eventually(t, "the refused address is parked", func() bool {
		failed := u.expect(200, "GET", "/v1/admin/messages", "").body
		return strings.Contains(failed, "no such user") && !strings.Contains(failed, "retryAt")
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
