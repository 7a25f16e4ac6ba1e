// Package steps builds a saga from a list of steps. If a step fails, those before it are undone in reverse;
// once the pivot has succeeded there is no way back, and later steps are retried until they succeed.
package steps

import (
	"context"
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
		fold: func(data *D, payload []byte) error {
			reply, err := codec.Decode[R](payload)
			if err == nil {
				fold(data, reply)
			}
			return err
		},
	}
}

// Send is a step that sends a command and waits for one of the replies. Its handler refuses by publishing the Failed one.
// Without a Timeout it waits for ever.
func Send[D any](name string, command func(id string, data D) sagakit.Message, replies ...Reply[D]) Step[D] {
	return Step[D]{name: name, command: command, replies: replies}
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

// Reply is an event that answers a step's command.
type Reply[D any] struct {
	means outcome
	rule  func(hear hearer[D]) sagakit.Rule[State[D]]
}

// hearer takes in a step's outcome. fold, if not nil, holds the reply's data.
type hearer[D any] func(s *State[D], c *sagakit.Context, reason string, fold func(*D))

// Succeeded is the event that says that the step took effect. fold puts its data into the saga's.
func Succeeded[D any, M sagakit.Message](id func(M) string, fold func(*D, M)) Reply[D] {
	return reply(succeeded, id, func(m M) (string, func(*D)) {
		if fold == nil {
			return "", nil
		}
		return "", func(data *D) { fold(data, m) }
	})
}

// Failed is the event that says that the step was refused. Its Note, or else its kind, becomes the failure's reason.
func Failed[D any, M sagakit.Message](id func(M) string) Reply[D] {
	return reply(refused, id, func(m M) (string, func(*D)) {
		if noter, ok := sagakit.Message(m).(sagakit.Noter); ok {
			return noter.Note(), nil
		}
		return m.Kind(), nil
	})
}

// Undone is the event that answers the command given to [Step.UndoBySending].
func Undone[D any, M sagakit.Message](id func(M) string) Reply[D] {
	return reply(reverted, id, func(M) (string, func(*D)) { return "", nil })
}

func reply[D any, M sagakit.Message](means outcome, id func(M) string, read func(M) (string, func(*D))) Reply[D] {
	return Reply[D]{means, func(hear hearer[D]) sagakit.Rule[State[D]] {
		return sagakit.On(id, func(s *State[D], c *sagakit.Context, m M) {
			reason, fold := read(m)
			hear(s, c, reason, fold)
		}).Optional() // a reply cannot overtake its saga, so it is for another that shares the participant
	}}
}

func (s Step[D]) hasReply(means outcome) bool {
	for _, r := range s.replies {
		if r.means == means {
			return true
		}
	}
	return false
}
