package sagatest

import (
	"fmt"
	"slices"

	"github.com/tripsaga/tripsaga/sagakit"
)

// Model describes the world around one saga, for [Explore].
type Model[S any] struct {
	// Start begins the saga.
	Start sagakit.Message
	// Others are sagas that it talks to. What any of them sends or publishes reaches each that has a rule for it, in any
	// order, and all have to end.
	Others []Peer
	// Replies says what each command may be answered with. Commands that are not listed get no answer.
	Replies []Reply
	// Unasked events may each arrive at any moment, or never.
	Unasked []sagakit.Message
	// Invariants must hold after every step.
	Invariants []Invariant[S]
	// MayRest names the states in which waiting without a deadline is intended, such as for a person.
	MayRest func(S) bool
	// MayDrop names the replies that it does no harm to drop once their saga has ended.
	MayDrop func(sagakit.Message) bool
	// Untracked names messages to leave out of Step.Sent, where no invariant counts them and they would multiply the states.
	Untracked func(sagakit.Message) bool
	// Label names a state in the diagram.
	Label  func(S) string
	Bounds Bounds
}

// Bounds keeps an exploration finite. A zero field takes its default.
type Bounds struct {
	// Duplicates is how many messages may arrive twice in one run. The default is 1; below zero is none.
	Duplicates int
	// Deadlines is how many deadlines may fire in one run. The default is 8.
	Deadlines int
	// States is how many states are visited at most. The default is 5,000,000.
	States int
	// MayCut lets Explore pass although one of the last two has cut it short.
	MayCut bool
}

// Invariant is a rule that every step must keep.
type Invariant[S any] struct {
	Name  string
	Holds func(Step[S]) bool
}

// Step is what one message or deadline did to a saga.
type Step[S any] struct {
	// Saga and ID say whose step it is. In a peer's step, Before and After are still of the saga that is being explored.
	Saga, ID      string
	Input         sagakit.Message // a sagakit.Deadline if one fired
	Before, After sagakit.Instance[S]
	Commands      []sagakit.Message
	Events        []sagakit.Message
	// Dropped is set if no rule ran because the saga had ended.
	Dropped bool
	// Sent holds, in no order, what the run has sent and published so far. Equal messages are counted up to two.
	Sent []sagakit.Message
}

func (s Step[S]) outputs() []sagakit.Message { return slices.Concat(s.Commands, s.Events) }

// Count returns how many of the messages are an M.
func Count[M sagakit.Message](messages []sagakit.Message) int {
	n := 0
	for _, m := range messages {
		if _, ok := m.(M); ok {
			n++
		}
	}
	return n
}

// Reply lists the possible answers to one kind of command.
type Reply struct {
	answers  func(sagakit.Message) ([]sagakit.Message, bool)
	reliable bool
}

// Answers says that each C is answered by one of the messages that answers returns, at any later moment, or never.
func Answers[C sagakit.Message](answers func(C) []sagakit.Message) Reply {
	return Reply{answers: func(m sagakit.Message) ([]sagakit.Message, bool) {
		if command, ok := m.(C); ok {
			return answers(command), true
		}
		return nil, false
	}}
}

// NeverLost says that the answer comes in the end, as when the engine retries a call until it succeeds.
func (r Reply) NeverLost() Reply {
	r.reliable = true
	return r
}

type several []sagakit.Message

func (several) Kind() string { return "several messages" }

// Several is one answer made of several messages, which may arrive in any order.
func Several(messages ...sagakit.Message) sagakit.Message { return several(messages) }

// expectation is a Reply applied to one command.
type expectation struct {
	answers  []sagakit.Message
	reliable bool
}

func (m *Model[S]) replyTo(command sagakit.Message) *expectation {
	for _, reply := range m.Replies {
		if answers, ok := reply.answers(command); ok {
			return &expectation{answers, reply.reliable}
		}
	}
	return nil
}

func (m *Model[S]) violation(step Step[S]) string {
	for _, invariant := range m.Invariants {
		if !invariant.Holds(step) {
			return fmt.Sprintf("the invariant %q is broken", invariant.Name)
		}
	}
	return ""
}

func (m *Model[S]) final(in sagakit.Instance[S]) bool {
	return in.Ended || m.mayRest(in.State)
}

func (m *Model[S]) mayRest(state S) bool { return m.MayRest != nil && m.MayRest(state) }

func (m *Model[S]) mayDrop(reply sagakit.Message) bool { return m.MayDrop != nil && m.MayDrop(reply) }

func (m *Model[S]) tracks(output sagakit.Message) bool {
	return m.replyTo(output) != nil || len(m.Invariants) > 0 && (m.Untracked == nil || !m.Untracked(output))
}
