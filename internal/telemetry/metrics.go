// Package telemetry is the service's metrics, traces and logs.
package telemetry

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit/metrics"
)

const scrapeTimeout = 5 * time.Second

// Metrics counts what this process does.
type Metrics struct {
	logger   *slog.Logger
	registry *prometheus.Registry
	outcomes *prometheus.CounterVec
	settle   *prometheus.HistogramVec
	latency  *prometheus.HistogramVec
	errors   *prometheus.CounterVec
}

// NewMetrics returns metrics with a registry of their own.
func NewMetrics(logger *slog.Logger) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	seconds := prometheus.ExponentialBuckets(0.001, 4, 11) // to about 17 minutes
	m := &Metrics{
		logger: logger, registry: registry,
		outcomes: with.NewCounterVec(prometheus.CounterOpts{
			Name: "tripapi_trip_outcomes_total", Help: "Trips that reached a settled status.",
		}, []string{"status", "reason"}),
		settle: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "tripapi_trip_settle_seconds", Help: "Time from the request until the trip was confirmed or aborted.", Buckets: seconds,
		}, []string{"status"}),
		latency: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "tripapi_supplier_call_seconds", Help: "Duration of calls to suppliers.", Buckets: seconds,
		}, []string{"supplier", "method"}),
		errors: with.NewCounterVec(prometheus.CounterOpts{
			Name: "tripapi_supplier_errors_total", Help: "Calls with no answer, or with one that the protocol does not name.",
		}, []string{"supplier"}),
	}
	m.outcomes.WithLabelValues(string(trip.Confirmed), "")
	m.settle.WithLabelValues(string(trip.Confirmed))
	return m
}

// ObserveTrip hears that a trip has settled or been flagged.
func (m *Metrics) ObserveTrip(p trip.Progress, flagged bool) {
	if flagged {
		m.logger.Warn("a trip needs attention", "trip", p.TripID, "status", p.Trip.Status, "cause", p.Attention)
		return
	}
	m.logger.Debug("a trip settled", "trip", p.TripID, "status", p.Trip.Status, "reason", p.Trip.Reason)
	m.outcomes.WithLabelValues(string(p.Trip.Status), string(p.Trip.Reason)).Inc()
	if p.Trip.Status == trip.Confirmed || p.Trip.Status == trip.Aborted {
		m.settle.WithLabelValues(string(p.Trip.Status)).Observe(time.Since(p.Trip.CreatedAt()).Seconds())
	}
}

// ObserveCalls returns the observer for one supplier's client.
func (m *Metrics) ObserveCalls(supplier string) func(string, bool, time.Duration) {
	failures := m.errors.WithLabelValues(supplier)
	return func(method string, trouble bool, took time.Duration) {
		m.latency.WithLabelValues(supplier, method).Observe(took.Seconds())
		if trouble {
			failures.Inc()
		}
	}
}

// Handler serves the metrics, with the gauges that desk reads from the store at each scrape.
func (m *Metrics) Handler(desk *ops.Desk) http.Handler {
	m.registry.MustRegister(stored{desk}, metrics.Collector(desk.Engine, "tripapi"))
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError})
}

func gauge(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("tripapi_"+name, help, labels, nil)
}

var (
	linkUp  = gauge("link_up", "0 while this replica finds the broker, a supplier or the webhook unwell.", "link")
	trips   = gauge("trips", "Stored trips.", "status")
	flagged = gauge("trips_needing_attention", "Trips that a person has to look at.")
)

// stored collects what is in the database. Every replica reports the same figures.
type stored struct{ desk *ops.Desk }

// Describe sends nothing, which tells the registry not to check.
func (stored) Describe(chan<- *prometheus.Desc) {}

func (s stored) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	set := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	for _, link := range s.desk.Links() {
		if link.Trouble == "" {
			set(linkUp, 1, link.Name)
		} else {
			set(linkUp, 0, link.Name)
		}
	}
	counts, err := s.desk.Counts(ctx)
	if err != nil {
		return // the engine's store_up says so
	}
	for status, count := range counts.ByStatus {
		set(trips, float64(count), string(status))
	}
	set(flagged, float64(counts.Flagged))
}
