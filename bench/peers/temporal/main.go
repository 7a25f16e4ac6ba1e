// Command temporal runs the trip saga on a Temporal server. -db is the server's host:port.
package main

import (
	"context"
	"flag"
	"log/slog"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/tripsaga/tripsaga/bench/peers/trip"
)

const queue = "trips"

var (
	local   = flag.Bool("local", true, "use local activities")
	eager   = flag.Bool("eager", true, "use eager workflow start")
	pollers = flag.Int("pollers", 8, "workflow pollers, and activity pollers")
)

func execute(ctx workflow.Context, activity any, l trip.Leg) workflow.Future {
	if *local {
		ctx = workflow.WithLocalActivityOptions(ctx, workflow.LocalActivityOptions{StartToCloseTimeout: 5 * time.Second})
		return workflow.ExecuteLocalActivity(ctx, activity, l)
	}
	return workflow.ExecuteActivity(workflow.WithStartToCloseTimeout(ctx, 10*time.Second), activity, l)
}

func saga(ctx workflow.Context, t trip.Trip) (string, error) {
	var pending [2]workflow.Future
	for i, l := range t.Legs() {
		pending[i] = execute(ctx, trip.Book, l)
	}
	var booked [2]bool
	for i, f := range pending {
		if err := f.Get(ctx, &booked[i]); err != nil {
			return "", err
		}
	}
	if booked[0] && booked[1] {
		return trip.Confirmed, nil
	}
	for i, l := range t.Legs() {
		if booked[i] {
			if err := execute(ctx, trip.Cancel, l).Get(ctx, nil); err != nil {
				return "", err
			}
		}
	}
	return trip.Aborted, nil
}

func main() {
	flag.Parse()
	c, err := client.Dial(client.Options{HostPort: *trip.DB, Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler))})
	trip.Must(err)
	w := worker.New(c, queue, worker.Options{MaxConcurrentWorkflowTaskPollers: *pollers, MaxConcurrentActivityTaskPollers: *pollers})
	w.RegisterWorkflow(saga)
	w.RegisterActivity(trip.Book)
	w.RegisterActivity(trip.Cancel)
	trip.Must(w.Start())
	trip.Serve(func(ctx context.Context, t trip.Trip) (status string, err error) {
		run, err := c.ExecuteWorkflow(ctx, client.StartWorkflowOptions{ID: t.ID, TaskQueue: queue, EnableEagerStart: *eager}, saga, t)
		if err != nil {
			return "", err
		}
		err = run.Get(ctx, &status)
		return status, err
	})
}
