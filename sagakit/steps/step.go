// Package steps builds a saga from a list of steps. If a step fails, those before it are undone in reverse;
// once the pivot has succeeded there is no way back, and later steps are retried until they succeed.
package steps

import (
	"context"
	"encoding/json"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
)

const defaultAttempts = 3

// Step is one step of a saga whose data is D. Its methods return a changed copy.
type Step[D any] struct {
	name     string
	timeout  time.Duration
	attempts int
	pivot    bool

	// A step is a function or a command, and so is its undo.
	call        func(ctx context.Context, id string, data D) (reply []byte, err error)
	fold        func(data *D, reply []byte) error
	command     func(id string, data D) sagakit.Message
	undoCall    func(ctx context.Context, id string, data D) error
	undoCommand func(id string, data D) sagakit.Message
	replies     []Reply[D]

	// items is set on a step that fans out. Its call and undoCall then give way to these.
	items    func(D) []json.RawMessage
	callItem func(ctx context.Context, id string, item []byte) (reply []byte, err error)
	undoItem func(ctx context.Context, id string, item []byte) error
	child    *childOf[D]
	revoke   func(parentID string) sagakit.Message
}

// Func is a step that calls do, outside any transaction. id is the saga's; use it to make the call safe to repeat.
// An error wrapped by [Refuse] fails the step cleanly. Any other is an unknown outcome: do is tried again and,
// if it never succeeds, undone as well.
func Func[D any](name string, do func(ctx context.Context, id string, data D) error) Step[D] {
	return Step[D]{name: name, attempts: defaultAttempts, call: func(ctx context.Context, id string, data D) ([]byte, error) {
		return nil, do(ctx, id, data)
	}}
}

// FuncWithReply is Func for a function with a result, which fold puts into the saga's data.
func FuncWithReply[D, R any](name string, do func(ctx context.Context, id string, data D) (R, error), fold func(*D, R)) Step[D] {
	return Step[D]{
		name: name, attempts: defaultAttempts,
		call: func(ctx context.Context, id string, data D) ([]byte, error) {
			reply, err := do(ctx, id, data)
			if err != nil {
				return nil, err
			}
			return codec.Encode(reply)
		},
		fold: folding(fold),
	}
}

func folding[D, R any](fold func(*D, R)) func(*D, []byte) error {
	return func(data *D, payload []byte) error {
		reply, err := codec.Decode[R](payload)
		if err == nil {
			fold(data, reply)
		}
		return err
	}
}

// Send is a step that sends a command and waits for one of the replies. Its handler refuses by publishing the Failed one.
// Without a Timeout it waits for ever.
func Send[D any](name string, command func(id string, data D) sagakit.Message, replies ...Reply[D]) Step[D] {
	return Step[D]{name: name, command: command, replies: replies}
}

// Await is a step that does nothing but wait for a signal, such as an approval. A signal that comes before its step, or
// its saga, is kept until then. Without a Timeout it waits for ever.
func Await[D any](name string, signals ...Reply[D]) Step[D] {
	step := Step[D]{name: name}
	for _, signal := range signals {
		signal.unasked = true
		step.replies = append(step.replies, signal)
	}
	return step
}

// UndoOnly is a step that succeeds at once. It undoes what was done before the saga began, if the saga fails.
func UndoOnly[D any](name string, undo func(ctx context.Context, id string, data D) error) Step[D] {
	return Step[D]{name: name, undoCall: undo}
}

// Refuse marks a step's error as a definite no, after which the call has left nothing to undo.
func Refuse(err error) error { return sagakit.Permanent(err) }

// Undo gives the step a function that undoes it. It is retried until it succeeds, and must cope with a step
// that never took effect.
func (s Step[D]) Undo(undo func(ctx context.Context, id string, data D) error) Step[D] {
	s.undoCall = undo
	return s
}

// UndoBySending gives the step a command that undoes it. With a reply made by [Undone], the steps before it wait for that.
func (s Step[D]) UndoBySending(command func(id string, data D) sagakit.Message) Step[D] {
	s.undoCommand = command
	return s
}

// Timeout fails the step, with an unknown outcome, if it has not succeeded by then.
// Where there is no giving up (an undo, the pivot and the steps after it) it limits each attempt instead.
func (s Step[D]) Timeout(d time.Duration) Step[D] {
	s.timeout = d
	return s
}

// Attempts sets how often a function before the pivot is tried. The default is 3.
func (s Step[D]) Attempts(n int) Step[D] {
	s.attempts = n
	return s
}

// Pivot marks the point of no return. While its outcome is unknown it is repeated, never undone.
func (s Step[D]) Pivot() Step[D] {
	s.pivot = true
	return s
}

func (s Step[D]) calls() bool { return s.call != nil || s.callItem != nil }

func (s Step[D]) undoesByCall() bool { return s.undoCall != nil || s.undoItem != nil }

func (s Step[D]) hasUndo() bool { return s.undoesByCall() || s.undoCommand != nil || s.child != nil }

func (s Step[D]) awaits() bool { return s.command == nil && len(s.replies) > 0 }
