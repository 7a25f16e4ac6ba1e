package notify

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"time"

	"github.com/wneessen/go-mail"

	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

const (
	mailConcurrency = 8
	mailTimeout     = 30 * time.Second
)

type mailer struct {
	host    string
	options []mail.Option
	from    string
}

// RegisterMail mails each outcome to the trip's customer through the server at smtpURL.
func RegisterMail(engine *sagakit.Engine, smtpURL, from string) error {
	m, err := newMailer(smtpURL, from)
	if err == nil {
		sagakit.Call(engine, Mail, m.send, sagakit.Concurrency(mailConcurrency), sagakit.MaxAttempts(0))
	}
	return err
}

func newMailer(smtpURL, from string) (*mailer, error) {
	u, err := url.Parse(smtpURL)
	if err != nil || u.Hostname() == "" || u.Scheme != "smtp" && u.Scheme != "smtps" {
		return nil, errors.New("expected smtp://[user:password@]host[:port], or smtps:// for TLS from the first byte")
	}
	m := &mailer{host: u.Hostname(), from: from}
	m.options = []mail.Option{mail.WithTimeout(mailTimeout), mail.WithTLSPolicy(mail.TLSOpportunistic)}
	if u.Scheme == "smtps" {
		m.options = append(m.options, mail.WithSSLPort(false))
	}
	if port, err := strconv.Atoi(u.Port()); err == nil {
		m.options = append(m.options, mail.WithPort(port))
	}
	if password, ok := u.User.Password(); ok {
		// Both PLAIN and LOGIN refuse to send a password in clear to anything but localhost.
		m.options = append(m.options, mail.WithUsername(u.User.Username()), mail.WithPassword(password),
			mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin))
	}
	if err := mail.NewMsg().From(from); err != nil {
		return nil, fmt.Errorf("the sender: %w", err)
	}
	_, err = mail.NewClient(m.host, m.options...)
	return m, err
}

func (m *mailer) send(ctx context.Context, d sagakit.Delivery, news view.Announced) ([]sagakit.Message, error) {
	t := news.Data
	subject, mailed := subjects[news.Type]
	if t.Customer.Email == "" || !mailed {
		return nil, nil
	}
	msg := mail.NewMsg()
	if err := errors.Join(msg.From(m.from), msg.To(t.Customer.Email)); err != nil {
		return nil, sagakit.Permanent(err)
	}
	msg.SetMessageIDWithValue(d.ID + "@tripapi.invalid") // the same on each retry, so that mail programs drop repeats
	if msg.Subject("Your trip " + t.ID + " " + subject); t.Sandbox {
		msg.Subject("[sandbox] Your trip " + t.ID + " " + subject)
	}
	msg.SetBodyString(mail.TypeTextPlain, letter(subject, news))
	client, err := mail.NewClient(m.host, m.options...)
	if err != nil {
		return nil, err
	}
	err = client.DialAndSendWithContext(ctx, msg)
	if refusal, ok := errors.AsType[*mail.SendError](err); ok && refusal.Reason == mail.ErrSMTPRcptTo && refusal.ErrorCode() >= 500 {
		return nil, sagakit.Permanent(err)
	}
	if msg.IsDelivered() {
		return nil, nil
	}
	return nil, err
}
