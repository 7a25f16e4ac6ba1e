package e2e

import (
	"crypto/tls"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/http/httptest"
	"net/mail"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
)

type letter struct{ to, subject, text, html string }

// postbox is an SMTP server with a self-signed certificate. It refuses mail to spam@ once it has read it.
type postbox struct {
	t        *testing.T
	flag     string
	letters  chan letter
	deferred atomic.Bool
	pause    atomic.Int64 // over the next letter
}

func newPostbox(t *testing.T) *postbox {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	p := &postbox{t: t, flag: "--smtp-url=smtp://" + listener.Addr().String(), letters: make(chan letter, 20)}
	certified := httptest.NewTLSServer(nil)
	certified.Close()
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &delivery{postbox: p}, nil }))
	server.TLSConfig, server.EnableSMTPUTF8 = &tls.Config{Certificates: certified.TLS.Certificates}, true
	go func() { _ = server.Serve(listener) }() // it ends with Close
	t.Cleanup(func() { server.Close() })
	return p
}

func (p *postbox) next() letter {
	p.t.Helper()
	testkit.Eventually(p.t, "a letter comes", func() bool { return len(p.letters) > 0 })
	return <-p.letters
}

type delivery struct {
	*postbox
	to string
}

func (*delivery) Mail(string, *smtp.MailOptions) error { return nil }
func (*delivery) Reset()                               {}
func (*delivery) Logout() error                        { return nil }

func (d *delivery) Rcpt(to string, _ *smtp.RcptOptions) error {
	if d.to = to; d.deferred.Load() {
		return &smtp.SMTPError{Code: 451, Message: "later, " + to}
	}
	return nil
}

func (d *delivery) Data(r io.Reader) error {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	assert.Empty(d.t, message.Header.Get("Bcc"))
	_, params, _ := mime.ParseMediaType(message.Header.Get("Content-Type"))
	parts, l := multipart.NewReader(message.Body, params["boundary"]), letter{to: d.to}
	l.subject, _ = new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	for _, body := range []*string{&l.text, &l.html} {
		part, err := parts.NextPart()
		if err != nil {
			return err
		}
		text, _ := io.ReadAll(part)
		*body = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	if strings.HasPrefix(d.to, "spam@") {
		return &smtp.SMTPError{Code: 554, Message: "that is spam"}
	}
	time.Sleep(time.Duration(d.pause.Swap(0)))
	d.letters <- l
	return nil
}

func mailTo(address string) string { return `"customer":{"email":"` + address + `"}` }

func TestALetterSaysWhatWasBookedChargedKeptAndRefunded(t *testing.T) {
	p := newPostbox(t)
	u := onLedger(t, p.flag).as(t)
	booked := u.book(strings.Replace(familyHoliday, "Zoë O’Brien-Müller", `<b>Zoë\r\nBcc: spy@example.com`, 1))
	confirmed := p.next()
	assert.Equal(t, "zoë@xn--mller-kva.de: Your trip ORD-7 is confirmed", confirmed.to+": "+confirmed.subject)
	assert.Contains(t, confirmed.text, "Flight: London to Rome (booked)\n  Sun 1 Mar 2099, 07:10 (UTC+01:00)\n  Booking reference: REF")
	assert.Contains(t, confirmed.html, "Hello &lt;b&gt;Zoë Bcc")

	u.callback(202, "flight", "1", fmt.Sprintf(`{"type":"changed","bookingId":%q,"documents":{"tickets":[{"name":"S","number":"055-1"},"055-2"],"pdf":%q}}`,
		booked.Legs[0].BookingID, strings.Repeat("A", 600)))
	assert.Contains(t, p.next().text, "  tickets: name S, number 055-1\n  tickets: 055-2\n\n")

	u.change(202, u.book(legs(`{"kind":"car","code":"C"},{"kind":"hotel","code":"FEE","price":20000}`, paid, mailTo("a@example.com"))), `{"drop":["hotel"]}`)
	p.next()
	assert.Regexp(t, "Refund.*: 187.50 EUR\nKept: suppliers' cancellation fees: 12.50 EUR", p.next().text)

	u.cancel(booked)
	cancelled := p.next().text
	assert.Contains(t, cancelled, "because you cancelled it")
	assert.Contains(t, cancelled, "Charged: 1400.00 EUR\nRefunded: 1367.50 EUR\nKept: suppliers' cancellation fees: 12.50 EUR\n"+
		"Kept: the part of the price that is not refundable: 20.00 EUR\n\n")

	u.admin(202, u.book(order("F", "FEE", paid, mailTo("o'brien+a%d@example.com"))), "cancel", `{"note":"a difficult customer"}`)
	for cancelled = ""; !strings.Contains(cancelled, "is cancelled"); {
		cancelled = p.next().text
	}
	assert.Contains(t, cancelled, "because we cancelled it")
	assert.NotContains(t, cancelled, "difficult")
}

func TestTheLastLetterIsTrueAndARefusedOneIsParked(t *testing.T) {
	p := newPostbox(t)
	u := onSandbox(t, p.flag).as(t)
	p.deferred.Store(true)
	overtaken := u.book(order("F", "H", mailTo("a@example.com")))
	u.hasProblem("The mail server is not working")
	u.cancel(overtaken)
	u.becomes(overtaken, trip.Cancelled, trip.CustomerCancelled)
	testkit.Eventually(t, "only the true letter is left", func() bool {
		return strings.Contains(u.expect(200, "GET", "/v1/admin/overview", "").body, "Letters waiting: 1.")
	})
	p.deferred.Store(false)
	assert.Equal(t, "[sandbox] Your trip "+overtaken.ID+" is cancelled", p.next().subject)

	p.pause.Store(int64(2 * time.Second))
	slow := u.book(order("F", "H", mailTo("b@example.com")))
	testkit.Eventually(t, "the confirmation is being sent", func() bool { return p.pause.Load() == 0 })
	u.cancel(slow)
	u.becomes(slow, trip.Cancelled, trip.CustomerCancelled)
	assert.Contains(t, u.expect(200, "GET", "/v1/admin/messages", "").body, `"total":0`)
	assert.Contains(t, p.next().subject, "confirmed")
	assert.Contains(t, p.next().subject, "cancelled")

	u.book(order("F", "H", mailTo("spam@example.com")))
	testkit.Eventually(t, "the refused letter is parked", func() bool {
		failed := u.expect(200, "GET", "/v1/admin/messages", "").body
		return strings.Contains(failed, "that is spam") && !strings.Contains(failed, "retryAt")
	})
}

func TestTemplatesComeFromAFolderAndAreTriedAtTheStart(t *testing.T) {
	p, dir := newPostbox(t), t.TempDir()
	write := func(text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "subject.txt"), []byte(text), 0o600))
	}
	write("{{.OrderNumber}}")
	refusesToStart(t, "OrderNumber", p.flag, "--mail-templates="+dir)
	write("\uFEFFIhre Reise {{.Reference}}: {{.Type}}\r\n")
	onLedger(t, p.flag, "--mail-templates="+dir).as(t).book(familyHoliday)
	assert.Equal(t, "Ihre Reise ORD-7: trip.confirmed", p.next().subject)
}
