package steps

import (
	"cmp"
	"strings"

	"github.com/tripsaga/tripsaga/sagakit"
)

// Child is a step that runs another flow, which has to be registered too, as a saga of its own. Its id is
// "<the parent's id>/<the parent's name>.<name>". fold, if not nil, gets the data with which it has succeeded.
//
// If the child fails it has undone itself, and the step is refused. If the parent fails or is cancelled the child is undone,
// also after it has ended. So a child that has a pivot can only be the parent's pivot. No child comes after that,
// since one that has failed cannot be tried again.
func Child[D, C any](name string, child *Flow[C], input func(id string, data D) C, fold func(*D, C)) Step[D] {
	adopt := func(parent string, step Step[D]) Step[D] {
		suffix := "/" + parent + "." + name
		step.command = func(id string, data D) sagakit.Message { return child.Start(id+suffix, input(id, data)) }
		step.revoke = func(id string) sagakit.Message { return revoke{child.name, id + suffix} }
		step.replies = endsOf(child, suffix, fold)
		return step
	}
	return Step[D]{name: name, child: &childOf[D]{undoable: child.pivot == len(child.stages), adopt: adopt}}
}

// childOf is how a step reaches the saga that it runs.
type childOf[D any] struct {
	undoable bool
	// adopt completes the step once the name of its flow is known.
	adopt func(parent string, step Step[D]) Step[D]
}

// endsOf reads the end of the child whose id has that suffix as a reply to its parent.
func endsOf[D, C any](child *Flow[C], suffix string, fold func(*D, C)) []Reply[D] {
	parentOf := func(m Ended[C]) string { return cmp.Or(m.ID[:max(strings.LastIndex(m.ID, "/"), 0)], m.ID) }
	of := func(means outcome, is func(Ended[C]) bool) Reply[D] {
		r := reply(means, parentOf, func(m Ended[C]) (string, func(*D)) {
			if fold == nil {
				return m.Failure.Reason, nil
			}
			return m.Failure.Reason, func(data *D) { fold(data, m.Data) }
		})
		r.kind = Ended[C]{Saga: child.name}.Kind()
		return When(func(m Ended[C]) bool { return strings.HasSuffix(m.ID, suffix) && is(m) }, r)
	}
	return []Reply[D]{
		of(succeeded, func(m Ended[C]) bool { return !m.Failed() }),
		of(refused, func(m Ended[C]) bool { return m.Failed() }),
	}
}

// revoke has a child undo itself, whatever it is doing, unless it has failed by itself.
type revoke struct {
	Saga string `json:"saga"`
	ID   string `json:"id"`
}

func (m revoke) Kind() string { return m.Saga + ":revoke" }

func (f *Flow[D]) revokeRule() sagakit.Rule[State[D]] {
	return sagakit.On(func(m revoke) string { return m.ID }, func(s *State[D], c *sagakit.Context, _ revoke) {
		if !s.Failed() {
			s.Failure, s.Announced = Failure{byParent, "its parent has failed, or was cancelled"}, false
		}
		f.stopWaiting(s, c)
		f.advance(s, c)
	}).ForKind(revoke{Saga: f.name}.Kind()).EvenAfterEnd()
}
