package remote

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/tripsaga/tripsaga/internal/exchange"
)

// maxVendorReplyBytes has room for a page of a list.
const maxVendorReplyBytes = 16 << 20

// Vendor is a Client for an adapter, which speaks its vendor's own API and may make several calls in one step.
type Vendor struct {
	client *Client
	key    string
	rate   *rate.Limiter // the gate counts only steps
}

// NewVendor takes the client over. A rate of 0 is no limit.
func NewVendor(client *Client, key string, perSecond float64) *Vendor {
	client.maxReply = maxVendorReplyBytes
	return &Vendor{client, key, rate.NewLimiter(cmp.Or(rate.Limit(perSecond), rate.Inf), 1)}
}

// Key is the credential from the vendor's URL.
func (v *Vendor) Key() string { return v.key }

// Quote makes a vendor's words fit for a trip's history.
func (v *Vendor) Quote(text string) string { return Excerpt(strings.ReplaceAll(text, v.key, "…")) }

// VendorReply is how a call to a vendor ended.
type VendorReply struct {
	Reply
	neverConnected bool
}

// Send makes one call.
func (v *Vendor) Send(ctx context.Context, request Request) VendorReply {
	if err := v.rate.Wait(ctx); err != nil {
		return VendorReply{Reply: Reply{Withheld: true, Err: err}}
	}
	var dialling, connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn: func(string) { dialling.Store(true) },
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	reply, _ := Call(ctx, v.client, request, func(reply Reply) (Reply, error) {
		if !reply.answers() {
			return reply, errUnusable
		}
		return reply, nil
	})
	if reply.Code == http.StatusTooManyRequests {
		reply.RetryAfter = cmp.Or(reply.RetryAfter, untilReset(reply.Header))
	}
	return VendorReply{reply, dialling.Load() && !connected.Load()}
}

// untilReset reads the date with which Duffel ends a 429.
func untilReset(header http.Header) time.Duration {
	at, _ := http.ParseTime(header.Get("Ratelimit-Reset"))
	return min(max(time.Until(at), 0), maxRetryAfter)
}

// answers reports whether the vendor itself has weighed the request, and said yes or no to it.
func (r Reply) answers() bool {
	isJSON := bytes.HasPrefix(bytes.TrimSpace(r.Body), []byte("{"))
	return r.Code == http.StatusNoContent || isJSON && (r.Code/100 == 2 || r.Code/100 == 4) && !r.turnedAway()
}

func (r Reply) turnedAway() bool {
	return r.Code == http.StatusUnauthorized || r.Code == http.StatusForbidden || r.Code == http.StatusTooManyRequests
}

// Answers reports whether the vendor itself has weighed the request, and said yes or no to it.
func (r VendorReply) Answers() bool { return r.answers() }

// Failure is the error for a reply that settled nothing. said is the vendor's own explanation, if it gave one.
func (r VendorReply) Failure(said string) error {
	failure := exchange.Unknown{Cause: explain(r.Reply, said), RetryAfter: r.RetryAfter}
	if r.Withheld || r.neverConnected || r.turnedAway() {
		return exchange.NoEffect(failure)
	}
	return failure
}

// Harmless marks the failure of a call that only reads, or that the vendor promises has changed nothing.
func Harmless(err error) error {
	if unknown, ok := errors.AsType[exchange.Unknown](err); ok {
		return exchange.NoEffect(unknown)
	} else if err == nil || errors.As(err, new(exchange.NoEffect)) {
		return err
	}
	return exchange.NoEffect{Cause: err.Error()}
}
