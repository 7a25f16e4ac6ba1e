// Command goworkflows runs the trip saga on go-workflows' mono-process SQLite backend. -db is the file.
package main

import (
	"context"
	"flag"
	"log/slog"
	"sync"
	"time"

	"github.com/cschleiden/go-workflows/backend"
	"github.com/cschleiden/go-workflows/backend/history"
	"github.com/cschleiden/go-workflows/backend/monoprocess"
	"github.com/cschleiden/go-workflows/backend/sqlite"
	"github.com/cschleiden/go-workflows/client"
	"github.com/cschleiden/go-workflows/core"
	"github.com/cschleiden/go-workflows/worker"
	"github.com/cschleiden/go-workflows/workflow"

	"github.com/tripsaga/tripsaga/bench/peers/trip"
)

var (
	pollers = flag.Int("pollers", 2, "workflow pollers, and activity pollers")
	notify  = flag.Bool("notify", true, "wait for the final commit instead of polling for the result")
)

func saga(ctx workflow.Context, t trip.Trip) (string, error) {
	var pending [2]workflow.Future[bool]
	for i, l := range t.Legs() {
		pending[i] = workflow.ExecuteActivity[bool](ctx, workflow.DefaultActivityOptions, trip.Book, l)
	}
	var booked [2]bool
	for i, f := range pending {
		var err error
		if booked[i], err = f.Get(ctx); err != nil {
			return "", err
		}
	}
	if booked[0] && booked[1] {
		return trip.Confirmed, nil
	}
	for i, l := range t.Legs() {
		if booked[i] {
			if _, err := workflow.ExecuteActivity[bool](ctx, workflow.DefaultActivityOptions, trip.Cancel, l).Get(ctx); err != nil {
				return "", err
			}
		}
	}
	return trip.Aborted, nil
}

// notifier wakes a request once its workflow's last task is committed. The stock
// client polls for that, on the one connection that the workers also need.
type notifier struct {
	backend.Backend
	waiting sync.Map // instance ID -> chan struct{}
}

func (n *notifier) CompleteWorkflowTask(ctx context.Context, task *backend.WorkflowTask, state core.WorkflowInstanceState,
	executed, activities, timers []*history.Event, events []*history.WorkflowEvent) error {
	err := n.Backend.CompleteWorkflowTask(ctx, task, state, executed, activities, timers, events)
	if err == nil && state == core.WorkflowInstanceStateFinished {
		if done, ok := n.waiting.LoadAndDelete(task.WorkflowInstance.InstanceID); ok {
			close(done.(chan struct{}))
		}
	}
	return err
}

func main() {
	flag.Parse()
	store := sqlite.NewSqliteBackend(*trip.DB+"?_pragma=synchronous(FULL)&_pragma=cache_size(-32000)",
		sqlite.WithBackendOptions(backend.WithLogger(slog.New(slog.DiscardHandler))))
	b := &notifier{Backend: monoprocess.NewMonoprocessBackend(store)}

	opts := worker.DefaultOptions
	opts.WorkflowPollers, opts.ActivityPollers = *pollers, *pollers
	opts.WorkflowPollingInterval, opts.ActivityPollingInterval = time.Millisecond, time.Millisecond
	opts.WorkflowExecutorCacheSize = 1024
	w := worker.New(b, &opts)
	trip.Must(w.RegisterWorkflow(saga))
	trip.Must(w.RegisterActivity(trip.Book))
	trip.Must(w.RegisterActivity(trip.Cancel))
	trip.Must(w.Start(context.Background()))

	c := client.New(b)
	trip.Serve(func(ctx context.Context, t trip.Trip) (string, error) {
		done := make(chan struct{})
		b.waiting.Store(t.ID, done)
		defer b.waiting.Delete(t.ID)
		instance, err := c.CreateWorkflowInstance(ctx, client.WorkflowInstanceOptions{InstanceID: t.ID}, saga, t)
		if err != nil {
			return "", err
		}
		if *notify {
			select {
			case <-done:
			case <-ctx.Done():
				return "", ctx.Err()
			}
		}
		return client.GetWorkflowResult[string](ctx, c, instance, 30*time.Second)
	})
}
