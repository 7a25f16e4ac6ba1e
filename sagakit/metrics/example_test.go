package metrics_test

import (
	"context"
	"fmt"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/example"
	"github.com/tripsaga/tripsaga/sagakit/metrics"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

func ExampleCollector() {
	engine, stop := example.Engine()
	defer stop()
	flow := steps.MustDefine("order", steps.Func("pack", func(context.Context, string, int) error { return nil }))
	flow.Register(engine)
	registry := prometheus.NewRegistry()
	registry.MustRegister(metrics.Collector(engine, "shop"))

	// The engine has not started, so the saga stays at its first step.
	example.PanicOn(engine.Update(context.Background(), "", func(tx *sagakit.Tx) error { return tx.Deliver(flow.Start("order-1", 3)) }))
	families, err := registry.Gather()
	example.PanicOn(err)
	for _, family := range families {
		if m := family.GetMetric()[0]; family.GetName() == "shop_sagas" {
			fmt.Println(m.GetLabel()[0].GetValue(), "at", m.GetLabel()[1].GetValue()+":", m.GetGauge().GetValue())
		}
	}
	// Output: order at pack: 1
}
