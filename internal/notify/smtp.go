package notify

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/wneessen/go-mail"
)

const (
	dialTimeout = 30 * time.Second
	// answerTimeout is RFC 5321's for the end of a letter. To give up sooner would send it twice.
	answerTimeout = 10 * time.Minute
)

// postOffice is an SMTP server.
type postOffice struct {
	host    string
	options []mail.Option
	// implicitTLS is set for smtps.
	implicitTLS *tls.Config
}

func newPostOffice(smtpURL string) (*postOffice, error) {
	u, err := url.Parse(smtpURL)
	if err != nil || u.Hostname() == "" || u.Scheme != "smtp" && u.Scheme != "smtps" {
		return nil, errors.New("expected smtp://[user:password@]host[:port], or smtps:// for TLS from the first byte")
	}
	// A relay on this machine has no name that anyone could certify, and nobody can get between us and it.
	address, _ := netip.ParseAddr(u.Hostname())
	secure := &tls.Config{ServerName: u.Hostname(), MinVersion: tls.VersionTLS12, InsecureSkipVerify: address.IsLoopback() || u.Hostname() == "localhost"}
	p := &postOffice{host: u.Hostname(), options: []mail.Option{mail.WithTimeout(answerTimeout), mail.WithTLSPolicy(mail.TLSOpportunistic), mail.WithTLSConfig(secure)}}
	if u.Scheme == "smtps" {
		p.options, p.implicitTLS = append(p.options, mail.WithSSLPort(false)), secure
	}
	if port, err := strconv.Atoi(u.Port()); err == nil {
		p.options = append(p.options, mail.WithPort(port))
	}
	if password, ok := u.User.Password(); ok {
		// Both PLAIN and LOGIN refuse to send a password in clear to anything but localhost.
		p.options = append(p.options, mail.WithUsername(u.User.Username()), mail.WithPassword(password),
			mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin))
	}
	_, err = mail.NewClient(p.host, p.options...)
	return p, err
}

// send ends when ctx does, which the library by itself heeds only while it dials.
func (p *postOffice) send(ctx context.Context, msg *mail.Msg) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	client, err := mail.NewClient(p.host, append(slices.Clip(p.options), mail.WithDialContextFunc(func(_ context.Context, network, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: dialTimeout}).DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { _ = conn.Close() })                                           // it may be closed already
		if err := conn.SetDeadline(time.Now().Add(dialTimeout)); err != nil || p.implicitTLS == nil { // for the greeting
			return conn, err
		}
		return tls.Client(conn, p.implicitTLS), nil
	}))...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, msg)
	}
	if msg.IsDelivered() {
		return nil
	}
	return err
}

// isRefusal reports whether the server has said no for good to this letter, rather than to us.
func isRefusal(err error) bool {
	const authenticate = 530
	e, ok := errors.AsType[*mail.SendError](err)
	return ok && e.Reason != mail.ErrSMTPMailFrom && e.ErrorCode() >= 500 && e.ErrorCode() != authenticate
}
