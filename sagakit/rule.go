package sagakit

import (
	"fmt"
	"reflect"

	"github.com/tripsaga/tripsaga/sagakit/internal/relay"
)

// Rule is one part of a saga's definition.
type Rule[S any] struct {
	sort     ruleSort
	kind     string
	message  reflect.Type
	deadline string

	starts    bool
	everyTime bool
	afterEnd  bool
	absent    absence
	key       *Key[S]
	value     func(Message) string
	decode    decoder
	handle    func(*S, *Context, Message)

	version     int
	upgrade     func(from int, state []byte) (S, error)
	understands func(*S) error
	label       func(*S) string
	diagram     string
}

type ruleSort int

const (
	messageRule ruleSort = iota
	deadlineRule
	scheduledRule
	noSagaRule
	upgradeRule
	understandsRule
	labelRule
	diagramRule
	cancelRule
)

// absence is what becomes of a message that finds no saga.
type absence int

const (
	usual absence = iota // by id it waits; by key it is parked
	awaited
	dropped
	answered
)

// On hands each M to the saga whose id it names. If that has not begun, M waits for it, and is listed by Engine.Failures.
func On[S any, M Message](id func(M) string, handle func(*S, *Context, M)) Rule[S] {
	return Rule[S]{
		kind:    kindOf[M](),
		message: reflect.TypeFor[M](),
		decode:  decode[M],
		value:   func(m Message) string { return id(m.(M)) },
		handle:  func(s *S, c *Context, m Message) { handle(s, c, m.(M)) },
	}
}

// StartOn is On for a message that begins the saga if it does not exist. A saga may have several such rules, and hears
// each once: a second M is a repeat, and changes nothing.
func StartOn[S any, M Message](id func(M) string, handle func(*S, *Context, M)) Rule[S] {
	rule := On(id, handle)
	rule.starts = true
	return rule
}

// OnKey hands each M to every saga that holds the value when M arrives. If none does, M is parked.
func OnKey[S any, M Message](key Key[S], value func(M) string, handle func(*S, *Context, M)) Rule[S] {
	rule := On(value, handle)
	rule.key = &key
	return rule
}

// OnDeadline runs when the deadline of that name passes.
func OnDeadline[S any](name string, handle func(*S, *Context)) Rule[S] {
	return Rule[S]{sort: deadlineRule, deadline: name, handle: func(s *S, c *Context, _ Message) { handle(s, c) }}
}

// OnScheduled runs when a deadline passes that [Context.Schedule] has set with an M.
func OnScheduled[S any, M Message](handle func(*S, *Context, M)) Rule[S] {
	return Rule[S]{sort: scheduledRule, kind: kindOf[M](), message: reflect.TypeFor[M](), handle: func(s *S, c *Context, fired Message) {
		m, err := decode[M]([]byte(fired.(Deadline).Payload))
		if c.err = err; err == nil {
			handle(s, c, m.(M))
		}
	}}
}

// Failed says that a handler on this store has given up on a command: its error was Permanent, or its attempts ran out.
type Failed[C Message] struct {
	Command C      `json:"command"`
	Reason  string `json:"reason"`
}

// Kind implements Message.
func (m Failed[C]) Kind() string { return relay.FailureKind(m.Command.Kind()) }

// Note implements Noter.
func (m Failed[C]) Note() string { return m.Reason }

// OnFailed tells the saga that a C names when that has failed for good. The command is then not parked for a person.
// It may have had an effect all the same. A saga that has ended hears it too, and is open again unless handle ends it.
func OnFailed[S any, C Message](id func(C) string, handle func(*S, *Context, Failed[C])) Rule[S] {
	return On(func(m Failed[C]) string { return id(m.Command) }, handle).EvenAfterEnd()
}

// OnNoSaga runs in place of the saga's On or OnKey rule for an M that finds no saga. It may send and publish.
func OnNoSaga[S any, M Message](handle func(*Context, M)) Rule[S] {
	return Rule[S]{sort: noSagaRule, kind: kindOf[M](), handle: func(_ *S, c *Context, m Message) { handle(c, m.(M)) }}
}

// Cancel asks a saga to stop, and to undo what it has done. [Sagas.Cancel] delivers it.
type Cancel struct {
	Saga   string `json:"saga"`
	ID     string `json:"id"`
	Reason string `json:"reason"`
}

// Kind implements Message.
func (m Cancel) Kind() string { return m.Saga + ":cancel" }

// Note implements Noter.
func (m Cancel) Note() string { return m.Reason }

// OnCancel runs for a Cancel. It returns an error, and changes nothing, if it is too late for that.
func OnCancel[S any](handle func(s *S, c *Context, reason string) error) Rule[S] {
	rule := On(func(m Cancel) string { return m.ID }, func(s *S, c *Context, m Cancel) {
		if err := handle(s, c, m.Reason); err != nil {
			c.err = Permanent(fmt.Errorf("%w: %w", ErrWrongAction, err))
		}
	})
	rule.sort = cancelRule
	return rule
}

// Label names a saga's states, from a few short names, so that sagas can be listed and counted by them.
func Label[S any](label func(*S) string) Rule[S] { return Rule[S]{sort: labelRule, label: label} }

// Diagram gives the console a picture of those states, as sagatest.Mermaid draws it.
func Diagram[S any](mermaid string) Rule[S] { return Rule[S]{sort: diagramRule, diagram: mermaid} }

// Upgrade declares the version of S; without it the version is 0. State stored under an earlier version reaches upgrade
// as JSON the next time its saga hears something. What is for a saga of a later version waits for a build that has it.
func Upgrade[S any](version int, upgrade func(from int, state []byte) (S, error)) Rule[S] {
	return Rule[S]{sort: upgradeRule, version: version, upgrade: upgrade}
}

// Understands has messages and deadlines wait for another build while check returns an error for the saga's state.
func Understands[S any](check func(*S) error) Rule[S] {
	return Rule[S]{sort: understandsRule, understands: check}
}

// ForKind makes the rule hear another kind than that of the zero M, for a type whose Kind depends on its value.
func (r Rule[S]) ForKind(kind string) Rule[S] {
	r.kind = kind
	return r
}

// Optional drops a message that finds no saga.
func (r Rule[S]) Optional() Rule[S] {
	r.absent = dropped
	return r
}

// WaitsForKey has a message of an OnKey rule wait until some saga holds its value. That suits a reply which may overtake
// the news of its key. It does not suit a notice, which must not reach those who come later.
func (r Rule[S]) WaitsForKey() Rule[S] {
	r.absent = awaited
	return r
}

// EveryTime has a StartOn rule hear each of its messages, and not only the first.
func (r Rule[S]) EveryTime() Rule[S] {
	r.everyTime = true
	return r
}

// EvenAfterEnd lets the message reopen a saga that has ended. Other messages to such a saga are dropped.
func (r Rule[S]) EvenAfterEnd() Rule[S] {
	r.afterEnd = true
	return r
}
