package notify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/wneessen/go-mail"
	"golang.org/x/net/idna"

	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

const mailConcurrency = 8

// Mailer writes to each trip's customer.
type Mailer struct {
	office    *postOffice
	from      string
	templates *Templates
	read      func(ctx context.Context, tripID string) (view.Trip, error)
	trouble   atomic.Pointer[string]
}

// NewMailer returns one that sends through the server at smtpURL. read returns a trip as it is now.
func NewMailer(smtpURL, from string, templates *Templates, read func(context.Context, string) (view.Trip, error)) (*Mailer, error) {
	if err := mail.NewMsg().From(from); err != nil {
		return nil, fmt.Errorf("the sender: %w", err)
	}
	office, err := newPostOffice(smtpURL)
	return &Mailer{office: office, from: from, templates: templates, read: read}, err
}

// Register has it send each trip's letters in their order, so that the last one is the true one.
func (m *Mailer) Register(engine *sagakit.Engine) {
	sagakit.Call(engine, Mail, func(ctx context.Context, d sagakit.Delivery, news view.Announced) ([]sagakit.Message, error) {
		return nil, m.send(ctx, d.ID, news)
	}, sagakit.Concurrency(mailConcurrency), sagakit.MaxAttempts(0), sagakit.InOrder())
}

// Trouble says why the server did not take the latest letter, or is empty.
func (m *Mailer) Trouble() string { return *cmp.Or(m.trouble.Load(), new("")) }

func (m *Mailer) send(ctx context.Context, id string, news view.Announced) error {
	if _, mailed := headlines[news.Type]; !mailed || news.Data.Customer.Email == "" {
		return nil
	}
	now, err := m.read(ctx, news.Data.ID)
	if errors.Is(err, trip.ErrNotFound) {
		now = news.Data
	} else if err != nil {
		return err
	}
	if now.Erased || isOvertaken(news, now) {
		return nil
	}
	msg, err := m.compose(id, letterOf(news, now))
	if err != nil {
		return sagakit.Permanent(err)
	}
	if err = m.office.send(ctx, msg); err != nil && !isRefusal(err) {
		m.trouble.Store(new(remote.Excerpt(err.Error())))
		return err
	}
	if m.trouble.Store(nil); err != nil {
		return sagakit.Permanent(err)
	}
	return nil
}

// isOvertaken reports whether the news is no longer true. What has overtaken it has a letter of its own.
func isOvertaken(news view.Announced, now view.Trip) bool {
	calledOff := news.Data.Status.Stands() && !now.Status.Stands()
	return calledOff || news.Type == view.DisruptedNews && len(endedLegs(now)) == 0
}

func (m *Mailer) compose(id string, letter Letter) (*mail.Msg, error) {
	subject, text, html, err := m.templates.render(letter)
	msg := mail.NewMsg()
	if err := errors.Join(err, msg.From(m.from), msg.To(inASCII(letter.Trip.Customer.Email))); err != nil {
		return nil, err
	}
	if letter.Trip.Sandbox { // whatever the template says
		subject = "[sandbox] " + subject
	}
	msg.SetMessageIDWithValue(id + "@tripapi.invalid") // the same on each retry, so that mail programs drop repeats
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.Subject(oneLine(subject))
	msg.SetBodyString(mail.TypeTextPlain, text)
	msg.AddAlternativeString(mail.TypeTextHTML, html)
	return msg, nil
}

// inASCII writes an address's domain as DNS has it, so that only a mailbox name in another script needs SMTPUTF8.
func inASCII(address string) string {
	at := strings.LastIndexByte(address, '@')
	if domain, err := idna.Lookup.ToASCII(address[at+1:]); err == nil {
		return address[:at+1] + domain
	}
	return address
}
