package steps

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Runner is a flow on an engine.
type Runner[D any] struct {
	Sagas *sagakit.Repository[State[D]]
	flow  *Flow[D]
}

// Register has the engine run the saga and call its functions. The options apply to each function too.
func (f *Flow[D]) Register(engine *sagakit.Engine, opts ...sagakit.Option) *Runner[D] {
	for i, stage := range f.stages {
		for _, step := range stage {
			if step.calls() {
				f.serve(engine, placed[D]{step, i}, false, opts)
			}
			if step.undoesByCall() {
				f.serve(engine, placed[D]{step, i}, true, opts)
			}
		}
	}
	return &Runner[D]{sagakit.Register(engine, f.Saga, opts...), f}
}

// OnEnd runs handle, as [sagakit.Handle] does, once for each saga that ends. A child that is undone after it
// has succeeded ends a second time, as failed.
func (f *Flow[D]) OnEnd(engine *sagakit.Engine, name string, handle func(*sagakit.Tx, Ended[D]) error) {
	sagakit.Handle(engine, name, handle, sagakit.ForKind(Ended[D]{Saga: f.name}.Kind()))
}

// Run starts the saga with that id, unless it exists, and returns its state once it has ended.
// A saga that failed is no error: see [State.Failed].
func (r *Runner[D]) Run(ctx context.Context, id string, data D) (State[D], error) {
	in, err := r.Sagas.Run(ctx, r.flow.Start(id, data))
	return in.State, err
}

const (
	// fewestUnreturned keeps a step from being given up over a crash or two, which are seldom its fault.
	fewestUnreturned = 3
	strayPatience    = time.Minute
)

// hardLimit is for a function that ignores its context. One that heeds it has returned by then.
func (s Step[D]) hardLimit() time.Duration {
	if s.timeout == 0 {
		return 0
	}
	return s.timeout + time.Second
}

type invocation = Invoke[json.RawMessage]

func (f *Flow[D]) serve(engine *sagakit.Engine, step placed[D], undo bool, opts []sagakit.Option) {
	kind := invocation{Saga: f.name, Step: step.name, Undo: undo}.Kind()
	sagakit.Call(engine, kind, func(ctx context.Context, d sagakit.Delivery, m invocation) ([]sagakit.Message, error) {
		data, err := f.dataOf(m)
		if fault.IsEarly(err) {
			return nil, err
		} else if err != nil {
			return nil, sagakit.Permanent(err)
		}
		mayGiveUp := !undo && step.stage < f.pivot
		if mayGiveUp && d.Attempt > max(step.attempts, fewestUnreturned) {
			return []sagakit.Message{m.Unknown("its last attempt never returned: it hung, or the process died")}, nil
		}
		reply, err := step.invoke(ctx, m, data, engine.Now())
		if mayGiveUp && errors.Is(context.Cause(ctx), queue.ErrOverdue) {
			reportStray(engine, d.Flow, m, reply)
		}
		var result Result
		switch {
		case err == nil:
			result = m.Succeeded(string(reply))
		case undo || ctx.Err() != nil:
			return nil, errors.New(err.Error()) // unwrapped, so that even a Refuse is tried again
		case sagakit.IsPermanent(err) && (!d.Repeat || !mayGiveUp):
			result = m.Refused(err.Error())
		case mayGiveUp && (sagakit.IsPermanent(err) || errors.Is(err, errTooLate) || d.Attempt >= step.attempts):
			result = m.Unknown(err.Error())
		default:
			return nil, err
		}
		return []sagakit.Message{result}, nil
	}, append([]sagakit.Option{sagakit.ForKind(kind), sagakit.MaxAttempts(0), sagakit.Timeout(step.hardLimit())}, opts...)...)
}

// reportStray does not go through the call's own outcome, which the engine no longer waits for.
func reportStray(engine *sagakit.Engine, flow string, m invocation, reply []byte) {
	result := m.result(strayed, "")
	result.Reply = reply
	ctx, cancel := context.WithTimeout(context.Background(), strayPatience)
	defer cancel()
	err := engine.Publish(ctx, flow, result)
	for errors.Is(err, store.ErrUnavailable) && fault.Pause(ctx) {
		err = engine.Publish(ctx, flow, result)
	}
	if err != nil {
		slog.Error("a step returned long after its timeout, and cannot be undone again", "saga", m.Saga, "id", m.ID, "step", m.Step, "error", err)
	}
}

func (f *Flow[D]) dataOf(m invocation) (D, error) {
	if m.Item > 0 {
		return *new(D), nil // it has its item instead
	}
	if m.Version == f.version {
		return codec.Decode[D](m.Data)
	}
	if m.Version > f.version || f.upgrade == nil {
		return *new(D), fault.Early(fmt.Errorf("the data has version %d, and this build reads up to %d", m.Version, f.version))
	}
	return f.upgrade(m.Version, m.Data)
}

var errTooLate = errors.New("timed out")

func (s Step[D]) invoke(ctx context.Context, m invocation, data D, now time.Time) (reply []byte, err error) {
	cancel := func() {}
	if !m.Deadline.IsZero() {
		ctx, cancel = context.WithTimeoutCause(ctx, m.Deadline.Sub(now), errTooLate)
	} else if s.timeout > 0 {
		ctx, cancel = context.WithTimeout(ctx, s.timeout)
	}
	defer cancel()
	if err = ctx.Err(); err == nil {
		err = fault.Guard(func() (err error) {
			switch {
			case m.Undo && m.Item > 0:
				err = s.undoItem(ctx, m.ID, m.Data)
			case m.Undo:
				err = s.undoCall(ctx, m.ID, data)
			case m.Item > 0:
				reply, err = s.callItem(ctx, m.ID, m.Data)
			default:
				reply, err = s.call(ctx, m.ID, data)
			}
			return err
		})
	}
	if err != nil && errors.Is(context.Cause(ctx), errTooLate) {
		err = errTooLate
	}
	return reply, err
}
