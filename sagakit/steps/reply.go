package steps

import (
	"fmt"
	"maps"
	"slices"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
)

// Reply is an event that answers a step's command, or a signal that it awaits.
type Reply[D any] struct {
	means    outcome
	kind     string
	unasked  bool
	optional bool
	// when is nil if every message of the kind is meant.
	when func(sagakit.Message) bool
	// read returns the reason of a failure, and what puts the reply's data into the saga's, or nil.
	read func(sagakit.Message) (reason string, fold func(*D))
	rule func(hear func(*State[D], *sagakit.Context, sagakit.Message)) sagakit.Rule[State[D]]
}

// Succeeded is the event that says that the step took effect. fold, if not nil, puts its data into the saga's.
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

// When narrows a reply to the messages that match. Replies of one type, to several steps or with several meanings, each need it.
func When[D any, M sagakit.Message](matches func(M) bool, r Reply[D]) Reply[D] {
	r.when = func(m sagakit.Message) bool { return matches(m.(M)) }
	return r
}

// Optional drops a signal that finds no saga, instead of keeping it until that begins. It is for one that several flows await.
func (r Reply[D]) Optional() Reply[D] {
	r.optional = true
	return r
}

func reply[D any, M sagakit.Message](means outcome, id func(M) string, read func(M) (string, func(*D))) Reply[D] {
	return Reply[D]{
		means: means, kind: (*new(M)).Kind(),
		read: func(m sagakit.Message) (string, func(*D)) { return read(m.(M)) },
		rule: func(hear func(*State[D], *sagakit.Context, sagakit.Message)) sagakit.Rule[State[D]] {
			return sagakit.On(id, func(s *State[D], c *sagakit.Context, m M) { hear(s, c, m) })
		},
	}
}

func (s Step[D]) hasReply(means outcome) bool {
	return slices.ContainsFunc(s.replies, func(r Reply[D]) bool { return r.means == means })
}

// listener is a reply with its step.
type listener[D any] struct {
	Reply[D]
	step placed[D]
}

// Early is a reply that came before its step had begun.
type Early struct {
	Kind    string `json:"kind"`
	Payload string `json:"payload"`
}

// replyRules has one rule for each kind of reply. Each reopens a saga that has ended, since a step that was given up on
// may still take effect.
func (f *Flow[D]) replyRules() (rules []sagakit.Rule[State[D]]) {
	for _, kind := range slices.Sorted(maps.Keys(f.listeners)) {
		first := f.listeners[kind][0]
		rule := first.rule(func(s *State[D], c *sagakit.Context, m sagakit.Message) {
			f.hearReply(s, c, m)
			f.advance(s, c)
		}).ForKind(kind).EvenAfterEnd()
		if !slices.ContainsFunc(f.listeners[kind], func(l listener[D]) bool { return l.unasked && !l.optional }) {
			rule = rule.Optional() // a reply cannot overtake its saga, so it is for another that shares the participant
		}
		rules = append(rules, rule)
	}
	return rules
}

func (f *Flow[D]) listenerFor(m sagakit.Message) (l listener[D], found bool) {
	i := slices.IndexFunc(f.listeners[m.Kind()], func(l listener[D]) bool { return l.when == nil || l.when(m) })
	if i < 0 {
		return l, false
	}
	return f.listeners[m.Kind()][i], true
}

func (f *Flow[D]) isSignal(kind string) bool {
	return slices.ContainsFunc(f.listeners[kind], func(l listener[D]) bool { return l.unasked })
}

func (f *Flow[D]) hearReply(s *State[D], c *sagakit.Context, m sagakit.Message) {
	l, found := f.listenerFor(m)
	phase := s.Steps[l.step.name].Phase
	switch {
	case found && l.step.child != nil && l.means == refused && phase != "" && phase != Running:
		s.set(l.step.name, RolledBack) // a child that has failed has undone itself, asked or not
	case found && phase != "":
		reason, fold := l.read(m)
		f.hear(s, c, l.step, l.means, reason, fold)
	case found && (l.unasked || l.means == succeeded): // a refusal cannot be the answer to a command that is yet to be sent
		s.keep(m)
	case !found && f.isSignal(m.Kind()): // a newer build may have a step for it
		s.keep(m)
	}
}

func (s *State[D]) keep(m sagakit.Message) {
	early := Early{m.Kind(), string(must(codec.Encode(m)))}
	if !s.Failed() && !s.Announced && !slices.Contains(s.Early, early) {
		s.Early = append(s.Early, early)
	}
}

// hearEarly gives a step that has just begun the first reply that was waiting for it.
func (f *Flow[D]) hearEarly(s *State[D], c *sagakit.Context, step string) {
	for i, early := range s.Early {
		if f.listeners[early.Kind] == nil {
			continue
		}
		m := must(f.Saga.Decode(early.Kind, []byte(early.Payload)))
		if l, found := f.listenerFor(m); found && l.step.name == step {
			s.Early = slices.Delete(s.Early, i, i+1)
			f.hearReply(s, c, m)
			return
		}
	}
}

func (f *Flow[D]) checkReplies() error {
	for kind, listeners := range f.listeners {
		if len(listeners) > 1 && slices.ContainsFunc(listeners, func(l listener[D]) bool { return l.when == nil }) {
			return fmt.Errorf("%s is a reply more than once, so each needs a When that tells it from the others", kind)
		}
	}
	return nil
}

// must is for a rule, which has no error to return. The engine keeps the message, with the panic as its error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
