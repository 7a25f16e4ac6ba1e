package stripe

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"

	sdk "github.com/stripe/stripe-go/v85"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/remote"
)

// newClient has the SDK neither retry nor log. The worker retries, and Stripe's messages may echo a key or a token.
func newClient(vendor *remote.Vendor) *sdk.Client {
	return sdk.NewClient(vendor.Key(), sdk.WithBackends(sdk.NewBackendsWithConfig(&sdk.BackendConfig{
		HTTPClient: &http.Client{Transport: transport{vendor}}, MaxNetworkRetries: new(int64(0)), EnableTelemetry: new(false),
		LeveledLogger: &sdk.LeveledLogger{Level: sdk.LevelNull},
	})))
}

// transport sends the SDK's requests to the vendor's address, paced and watched as any supplier's are.
type transport struct{ vendor *remote.Vendor }

type tripKey struct{}

func about(ctx context.Context, call payment.Call) context.Context {
	return context.WithValue(ctx, tripKey{}, call.TripID)
}

func (t transport) RoundTrip(r *http.Request) (*http.Response, error) {
	request := remote.Request{Method: r.Method, Path: r.URL.EscapedPath(), Query: r.URL.Query(), Sign: func(header http.Header) error {
		maps.Copy(header, r.Header)
		return nil
	}}
	request.About, _ = r.Context().Value(tripKey{}).(string)
	if r.Body != nil {
		defer r.Body.Close()
		var err error
		if request.Body, err = io.ReadAll(r.Body); err != nil {
			return nil, err
		}
	}
	reply := t.vendor.Send(r.Context(), request)
	if !reply.Answers() {
		return nil, reply.Failure("")
	}
	return &http.Response{StatusCode: reply.Code, Header: reply.Header, Body: io.NopCloser(bytes.NewReader(reply.Body)), Request: r}, nil
}

// failure says what went wrong by Stripe's code alone.
func failure(err error) error {
	if unknown, ok := errors.AsType[exchange.Unknown](err); ok {
		return unknown
	} else if harmless, ok := errors.AsType[exchange.NoEffect](err); ok {
		return harmless
	} else if e, ok := errors.AsType[*sdk.Error](err); ok {
		return exchange.Unknown{Cause: fmt.Sprintf("%d %s", e.HTTPStatusCode, remote.Excerpt(declineCode(e)))}
	} else if err != nil {
		return exchange.Unknown{Cause: "an answer that cannot be read"}
	}
	return nil
}
