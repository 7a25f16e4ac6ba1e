package telemetry

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/contrib/exporters/autoexport"
	"go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
)

const flushTimeout = time.Second

// Tracing is off, and costs nothing, unless the standard OTEL_ variables name an exporter or an endpoint.
type Tracing struct{ provider *sdk.TracerProvider }

// NewTracing reads those variables.
func NewTracing(ctx context.Context) (Tracing, error) {
	asked := os.Getenv("OTEL_TRACES_EXPORTER") + os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT") + os.Getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
	if asked == "" || strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") {
		return Tracing{}, nil
	}
	if named := os.Getenv("OTEL_TRACES_EXPORTER"); strings.Contains(named, ",") {
		return Tracing{}, fmt.Errorf("OTEL_TRACES_EXPORTER=%s names several exporters, and tripapi takes one; a collector can copy spans to more", named)
	}
	exporter, err := autoexport.NewSpanExporter(ctx)
	if err != nil || autoexport.IsNoneSpanExporter(exporter) {
		return Tracing{}, err
	}
	service, err := resource.New(ctx, resource.WithAttributes(attribute.String("service.name", "tripapi")), resource.WithFromEnv())
	return Tracing{sdk.NewTracerProvider(sdk.WithBatcher(exporter), sdk.WithResource(service))}, err
}

// Tracer is for the engine; it is nil when tracing is off.
func (t Tracing) Tracer() trace.Tracer {
	if t.provider == nil {
		return nil
	}
	return t.provider.Tracer("sagakit")
}

func (t Tracing) options(more ...otelhttp.Option) []otelhttp.Option {
	return append(more, otelhttp.WithTracerProvider(t.provider), otelhttp.WithPropagators(propagation.TraceContext{}))
}

// Server traces the requests under /v1.
func (t Tracing) Server(handler http.Handler) http.Handler {
	if t.provider == nil {
		return handler
	}
	return otelhttp.NewHandler(handler, "tripapi", t.options(
		otelhttp.WithFilter(func(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/v1/") }))...)
}

// Client returns what traces outgoing calls, and passes the trace on to the other side. A span never has the URL's query,
// and with secretPath not its path either: both may hold a key.
func (t Tracing) Client(secretPath bool) func(http.RoundTripper) http.RoundTripper {
	return func(network http.RoundTripper) http.RoundTripper {
		if t.provider == nil {
			return network
		}
		traced := otelhttp.NewTransport(roundTripper(func(r *http.Request) (*http.Response, error) {
			return network.RoundTrip(withURL(r.Context(), r, r.Context().Value(wholeURL{}).(*url.URL)))
		}), t.options()...)
		return roundTripper(func(r *http.Request) (*http.Response, error) {
			shown := &url.URL{Scheme: r.URL.Scheme, Host: r.URL.Host}
			if !secretPath {
				shown.Path = r.URL.Path
			}
			return traced.RoundTrip(withURL(context.WithValue(r.Context(), wholeURL{}, r.URL), r, shown))
		})
	}
}

type wholeURL struct{}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func withURL(ctx context.Context, r *http.Request, u *url.URL) *http.Request {
	r = r.WithContext(ctx)
	r.URL = u
	return r
}

// Flush sends the last spans, if the collector takes them promptly.
func (t Tracing) Flush() {
	if t.provider != nil {
		ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
		defer cancel()
		_ = t.provider.Shutdown(ctx) // lost spans must not fail a clean stop
	}
}
