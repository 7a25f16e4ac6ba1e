package sagakit

import (
	"context"
	"strings"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"
)

const traceHeader = "traceparent"

// traceOf returns the W3C traceparent of the span in ctx, which is stored with the work that the span causes.
func (e *Engine) traceOf(ctx context.Context) string {
	if e.config.Tracer == nil {
		return ""
	}
	carrier := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, carrier)
	return carrier[traceHeader]
}

// startSpan continues a stored trace. The span is nil when tracing is off.
func (e *Engine) startSpan(ctx context.Context, parent, owner, kind, flow string) (context.Context, trace.Span) {
	if e.config.Tracer == nil {
		return ctx, nil
	}
	ctx = propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{traceHeader: parent})
	return e.config.Tracer.Start(ctx, strings.TrimSpace(owner+" "+kind),
		trace.WithSpanKind(trace.SpanKindConsumer), trace.WithAttributes(attribute.String("sagakit.flow", flow)))
}

func endSpan(span trace.Span) {
	if span != nil {
		span.End()
	}
}
