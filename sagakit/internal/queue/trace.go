package queue

import (
	"context"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
)

const traceHeader = "traceparent"

// TraceOf returns the W3C traceparent of the span in ctx, which is stored with the work that the span causes.
func (q *Queue) TraceOf(ctx context.Context) string {
	if q.config.Tracer == nil {
		return ""
	}
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, carrier)
	return carrier[traceHeader]
}

// StartSpan continues a stored trace. The span is nil when tracing is off.
func (q *Queue) StartSpan(ctx context.Context, parent, owner, kind, flow string) (context.Context, trace.Span) {
	if q.config.Tracer == nil {
		return ctx, nil
	}
	ctx = propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{traceHeader: parent})
	return q.config.Tracer.Start(ctx, strings.TrimSpace(owner+" "+kind),
		trace.WithSpanKind(trace.SpanKindConsumer), trace.WithAttributes(attribute.String("sagakit.flow", flow)))
}

// EndSpan ends a span that StartSpan returned.
func EndSpan(span trace.Span) {
	if span != nil {
		span.End()
	}
}
