// Package remote is transport: the HTTP client, the gate that paces it, and the protocol of docs/protocol.md as one
// booking.Supplier and one payment.Provider.
package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
)

const (
	maxReplyBytes = 1 << 20
	maxRetryAfter = time.Hour
	// All calls share one HTTP/2 connection. One that is silent for this long gets a ping, and as long again to answer it.
	pingAfter = 5 * time.Second
)

// Config describes one remote system.
type Config struct {
	URL         string
	Timeout     time.Duration
	Concurrency int
	Rate        float64           // calls a second; 0 is no limit
	Transport   http.RoundTripper // replaces the network
	// Instrument, if set, wraps the transport. Observe, if set, hears how each call ended.
	Instrument func(http.RoundTripper) http.RoundTripper
	Observe    func(method string, trouble bool, took time.Duration)
}

// Client calls one remote system. It follows no redirect.
type Client struct {
	*Gate
	base      url.URL
	user      *url.Userinfo
	timeout   time.Duration
	maxReply  int64
	transport http.RoundTripper
	observe   func(string, bool, time.Duration)
	redial    func() // closes the idle connections
}

// NewClient checks the URL. Its errors never repeat the URL, which may hold credentials.
func NewClient(config Config) (*Client, error) {
	base, err := url.Parse(config.URL)
	if err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("expected a URL that begins with http:// or https://")
	}
	c := &Client{base: *base, user: base.User, timeout: config.Timeout, maxReply: maxReplyBytes, transport: config.Transport, Gate: newGate(config.Rate), redial: func() {}}
	c.base.User, c.observe = nil, config.Observe
	if c.transport == nil {
		transport := http.DefaultTransport.(*http.Transport).Clone()
		transport.MaxIdleConns, transport.MaxIdleConnsPerHost = config.Concurrency, config.Concurrency
		transport.DisableCompression, transport.MaxResponseHeaderBytes = true, 64<<10
		transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: pingAfter, PingTimeout: pingAfter}
		c.transport, c.redial = transport, transport.CloseIdleConnections
	}
	if config.Instrument != nil {
		c.transport = config.Instrument(c.transport)
	}
	return c, nil
}

// Request is one call.
type Request struct {
	Method string
	Path   string     // below the base URL, already safe in a URL
	Query  url.Values // in place of the base URL's
	Body   []byte
	Sign   func(http.Header) error // optional
	// About is the trip or message, and Group its sagakit.Job.Group. They tell its own trouble from everyone's.
	About, Group string
}

// Reply is how a call ended.
type Reply struct {
	Code       int // 0 if there was no whole answer
	Header     http.Header
	Body       []byte
	RetryAfter time.Duration
	// Withheld means that the request never left, because the caller had given up.
	Withheld bool
	Err      error
}

// Call makes one call, and returns what read makes of the reply. An error from read counts against the remote system.
// The pace is the caller's to keep, by the client's Gate.
func Call[A any](ctx context.Context, c *Client, request Request, read func(Reply) (A, error)) (A, error) {
	if err := ctx.Err(); err != nil {
		return read(Reply{Withheld: true, Err: err})
	}
	began := c.leave()
	reply := c.send(ctx, request)
	answer, err := read(reply)
	if trouble := c.Gate.observe(request, reply, err == nil, began); c.observe != nil {
		c.observe(request.Method, trouble, time.Since(began))
	}
	if errors.Is(reply.Err, context.DeadlineExceeded) { // the other connections may have gone silent too
		c.redial()
	}
	return answer, err
}

// fromSomethingElse reports whether a status that the protocol names has come from a proxy, or from a port that wants TLS.
func (r Reply) fromSomethingElse() bool {
	body := bytes.TrimSpace(r.Body)
	return r.Code == http.StatusNotFound && bytes.HasPrefix(body, []byte("<")) ||
		r.Code == http.StatusBadRequest && len(body) > 0 && !bytes.ContainsRune(body, '{')
}

func (c *Client) send(ctx context.Context, request Request) Reply {
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, request.Method, "", bytes.NewReader(request.Body))
	if err != nil {
		return Reply{Err: err}
	}
	*req.URL = c.base
	if request.Path != "" {
		req.URL.Path = strings.TrimSuffix(c.base.Path, "/") + request.Path
		req.URL.RawPath = strings.TrimSuffix(c.base.EscapedPath(), "/") + request.Path
	}
	if request.Query != nil {
		req.URL.RawQuery = request.Query.Encode()
	}
	req.Header["User-Agent"] = userAgent
	if request.Body != nil {
		req.Header["Content-Type"] = jsonType
	}
	if request.Sign != nil {
		if err := request.Sign(req.Header); err != nil {
			return Reply{Err: err}
		}
	}
	if c.user != nil {
		password, _ := c.user.Password()
		req.SetBasicAuth(c.user.Username(), password)
	}
	resp, err := c.transport.RoundTrip(req)
	if err != nil {
		return Reply{Err: err}
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(io.LimitReader(resp.Body, c.maxReply+1))
	if int64(len(body)) > c.maxReply {
		err = fmt.Errorf("the answer is larger than %d MiB", c.maxReply>>20)
	}
	if err != nil {
		return Reply{Err: err}
	}
	return Reply{Code: resp.StatusCode, Header: resp.Header, Body: body, RetryAfter: retryAfter(resp.Header.Get("Retry-After"))}
}

var userAgent, jsonType = []string{"tripapi"}, []string{"application/json"}

func retryAfter(header string) time.Duration {
	if header == "" {
		return 0
	}
	if at, err := http.ParseTime(header); err == nil {
		return min(max(time.Until(at), 0), maxRetryAfter)
	}
	seconds, _ := strconv.ParseUint(header, 10, 32) // 0 for nonsense, the largest value for too many
	return min(time.Duration(seconds)*time.Second, maxRetryAfter)
}

// Decode reads a reply's JSON body. It returns the zero value if the body is not a T.
func Decode[T any](reply Reply) T {
	var value, zero T
	if json.Unmarshal(bytes.TrimPrefix(reply.Body, []byte("\uFEFF")), &value, AsTyped) != nil {
		return zero
	}
	return value
}

// Problem says, for the history, why a reply settled nothing. It never quotes the body, which may echo a secret.
func (r Reply) Problem() string {
	switch {
	case errors.Is(r.Err, context.DeadlineExceeded):
		return "no answer in time"
	case errors.Is(r.Err, context.Canceled):
		return "stopped waiting for the answer"
	case r.Err != nil:
		return Excerpt(r.Err.Error())
	case r.Code == http.StatusOK:
		return "200 with a body that the protocol does not name"
	case r.Code < 300:
		return fmt.Sprintf("%d %s, a status that the protocol does not name here", r.Code, http.StatusText(r.Code))
	}
	return fmt.Sprintf("%d %s", r.Code, http.StatusText(r.Code))
}

// Excerpt shortens a supplier's prose to what a history entry can carry, and makes it fit any store.
func Excerpt(text string) string {
	const limit = 500
	if len(text) > limit {
		text = strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
}
