package steps

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
)

// Each is a step that calls do for every item of a list, all at once as far as the Concurrency allows, on the terms of
// [Func]. If one fails the others are left to finish. undo, which may be nil, then gets each item that may have taken effect.
// A Timeout limits each attempt.
func Each[D, I any](name string, items func(D) []I, do, undo func(ctx context.Context, id string, item I) error) Step[D] {
	return EachWithReply(name, items, func(ctx context.Context, id string, item I) (*struct{}, error) { return nil, do(ctx, id, item) }, nil, undo)
}

// EachWithReply is Each for a function with a result, which fold puts into the saga's data. Results come in any order.
func EachWithReply[D, I, R any](name string, items func(D) []I, do func(ctx context.Context, id string, item I) (R, error),
	fold func(*D, R), undo func(ctx context.Context, id string, item I) error,
) Step[D] {
	step := Step[D]{name: name, attempts: defaultAttempts}
	step.items = func(data D) (encoded []json.RawMessage) {
		for _, item := range items(data) {
			encoded = append(encoded, must(codec.Encode(item)))
		}
		return encoded
	}
	step.callItem = func(ctx context.Context, id string, payload []byte) ([]byte, error) {
		reply, err := do(ctx, id, must(codec.Decode[I](payload)))
		if err != nil {
			return nil, err
		}
		return codec.Encode(reply)
	}
	if fold != nil {
		step.fold = folding(fold)
	}
	if undo != nil {
		step.undoItem = func(ctx context.Context, id string, payload []byte) error {
			return undo(ctx, id, must(codec.Decode[I](payload)))
		}
	}
	return step
}

// Fan is where the items of one Each step stand.
type Fan struct {
	Items  []json.RawMessage `json:"items"`
	Phases []Phase           `json:"phases"`
	// Open counts the items that are running or undoing, so that a result need not look at the others.
	Open int `json:"open"`
}

// send calls for every item in one of the phases, and moves it to the next.
func (f *Flow[D]) send(fan *Fan, c *sagakit.Context, step string, next Phase, from ...Phase) {
	for i, phase := range fan.Phases {
		if slices.Contains(from, phase) {
			fan.Phases[i] = next
			fan.Open++
			c.Send(f.itemCall(fan, c, step, i+1, next == Undoing))
		}
	}
}

func (f *Flow[D]) itemCall(fan *Fan, c *sagakit.Context, step string, item int, undo bool) Invoke[json.RawMessage] {
	return Invoke[json.RawMessage]{Saga: f.name, Step: step, Undo: undo, ID: c.ID(), Item: item, Data: fan.Items[item-1]}
}

// beginEach also tries again, after the pivot, the items that were refused.
func (f *Flow[D]) beginEach(s *State[D], c *sagakit.Context, step placed[D]) {
	fan := s.Fans[step.name]
	if fan == nil {
		items := step.items(s.Data)
		fan = &Fan{Items: items, Phases: make([]Phase, len(items))}
		if s.Fans == nil {
			s.Fans = map[string]*Fan{}
		}
		s.Fans[step.name] = fan
	}
	if f.send(fan, c, step.name, Running, "", Refused); fan.Open == 0 {
		s.set(step.name, Done)
	}
}

func (f *Flow[D]) undoEach(s *State[D], c *sagakit.Context, step Step[D]) {
	fan := s.Fans[step.name]
	if step.undoItem != nil {
		f.send(fan, c, step.name, Undoing, Done, InDoubt)
	}
	if fan.Open == 0 {
		s.set(step.name, RolledBack)
	}
}

var itemPhases = map[outcome]Phase{succeeded: Done, refused: Refused, unknown: InDoubt, reverted: RolledBack}

func (f *Flow[D]) hearItem(s *State[D], c *sagakit.Context, step placed[D], m Result, fold func(*D)) {
	fan := s.Fans[step.name]
	phase := &fan.Phases[m.Item-1]
	if m.Outcome == strayed {
		if step.undoItem != nil && (*phase == Undoing || *phase == RolledBack) {
			c.Send(f.itemCall(fan, c, step.name, m.Item, true))
		}
		return
	}
	if awaited := *phase == Running && m.Outcome != reverted || *phase == Undoing && m.Outcome == reverted; !awaited {
		return
	}
	*phase, fan.Open = itemPhases[m.Outcome], fan.Open-1
	if m.Outcome == succeeded {
		fold(&s.Data)
	} else if m.Outcome != reverted && step.stage < f.pivot {
		s.fail(step.name, m.Reason, Running)
	}
	switch {
	case fan.Open > 0:
	case m.Outcome == reverted:
		s.set(step.name, RolledBack)
	case step.stage > f.pivot && slices.Contains(fan.Phases, Refused):
		s.retryLater(c, step.name)
	default:
		s.set(step.name, Done) // if any item has failed, so has the saga, which now undoes the step
	}
}
