// Package metrics shows an engine's sagas, backlogs and failures to Prometheus.
//
// The figures are read from the store at each scrape, so every replica reports the same: take their max, not their sum.
package metrics

import (
	"context"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tripsaga/tripsaga/sagakit"
)

const scrapeTimeout = 5 * time.Second

type collector struct {
	engine *sagakit.Engine

	storeUp, brokerUp, failed           *prometheus.Desc
	depth, age, paused, unserved        *prometheus.Desc
	deadlineLag, sagas, longestIdleness *prometheus.Desc
}

// Collector returns gauges whose names begin with the namespace and an underscore.
func Collector(engine *sagakit.Engine, namespace string) prometheus.Collector {
	gauge := func(name, help string, labels ...string) *prometheus.Desc {
		return prometheus.NewDesc(prometheus.BuildFQName(namespace, "", name), help, labels, nil)
	}
	return &collector{
		engine:          engine,
		storeUp:         gauge("store_up", "1 if the database took a write and answered this scrape."),
		brokerUp:        gauge("broker_up", "0 while this replica's messages are not getting through its broker."),
		failed:          gauge("failed_messages", "Work that has failed, or waits for a saga or a build, up to 10,000."),
		depth:           gauge("outbox_depth", "Work that is due, up to 10,000.", "queue"),
		age:             gauge("outbox_age_seconds", "How long the oldest of it has been due.", "queue"),
		paused:          gauge("queue_paused", "1 while an operator has paused it.", "queue"),
		unserved:        gauge("queue_unserved", "1 while no running engine has it.", "queue"),
		deadlineLag:     gauge("deadline_lag_seconds", "How long the oldest deadline that has not fired has been due."),
		sagas:           gauge("sagas", "Sagas that have not ended, up to 10,000 in each state.", "saga", "state"),
		longestIdleness: gauge("saga_idle_seconds", "How long the most idle of them has heard nothing.", "saga", "state"),
	}
}

// Describe sends nothing, which tells the registry not to check.
func (*collector) Describe(chan<- *prometheus.Desc) {}

type setter func(desc *prometheus.Desc, value float64, labels ...string)

func (c *collector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	set := func(desc *prometheus.Desc, value float64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, labels...)
	}
	set(c.brokerUp, oneIf(c.engine.BrokerErr() == nil))
	set(c.storeUp, oneIf(c.readBacklogs(ctx, set) == nil && c.readSagas(ctx, set) == nil && c.engine.Ping(ctx) == nil))
}

func (c *collector) readBacklogs(ctx context.Context, set setter) error {
	backlogs, err := c.engine.Backlogs(ctx)
	if err != nil {
		return err
	}
	var deadlineLag time.Duration
	for _, b := range backlogs {
		if slices.ContainsFunc(c.engine.Sagas(), func(s *sagakit.Sagas) bool { return s.Name() == b.Name }) {
			deadlineLag = max(deadlineLag, b.Lag)
			continue
		}
		set(c.depth, float64(b.Due), b.Name)
		set(c.age, b.Lag.Seconds(), b.Name)
		set(c.paused, oneIf(b.Paused), b.Name)
		set(c.unserved, oneIf(b.Unserved), b.Name)
	}
	set(c.deadlineLag, deadlineLag.Seconds())
	_, total, err := c.engine.Failures(ctx, sagakit.Failure{}, 0)
	set(c.failed, float64(total))
	return err
}

func (c *collector) readSagas(ctx context.Context, set setter) error {
	for _, sagas := range c.engine.Sagas() {
		counts, err := sagas.Counts(ctx)
		if err != nil {
			return err
		}
		for _, count := range counts {
			if !count.Ended {
				set(c.sagas, float64(count.Sagas), sagas.Name(), count.State)
				set(c.longestIdleness, c.engine.Now().Sub(count.IdleSince).Seconds(), sagas.Name(), count.State)
			}
		}
	}
	return nil
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
