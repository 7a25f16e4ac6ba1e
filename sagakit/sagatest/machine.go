package sagatest

import (
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
)

// machine is the saga as a graph: it numbers states and messages, and decides each pair of them only once.
type machine[S any] struct {
	saga  *sagakit.Saga[S]
	model *Model[S]
	id    string

	points     []*point[S]
	pointIndex map[pointKey]int32
	words      []*word
	wordIndex  map[string]uint16
}

// point is a saga's stored state at one time.
type point[S any] struct {
	pointKey
	sagakit.Instance[S]
	final bool
	moves []*move[S] // the ones worked out so far
}

type pointKey struct {
	stored string
	now    time.Time
	fired  int // deadlines so far
}

// word is a message, or a command that awaits an answer.
type word struct {
	message  sagakit.Message
	answers  [][]uint16 // of a command
	reliable bool
}

// move is one decision.
type move[S any] struct {
	step   Step[S]
	input  uint16        // deadlineWord if a deadline fired
	after  time.Duration // how long the saga waited first
	to     int32
	asks   []uint16 // the commands that await an answer
	err    error
	later  *move[S] // the same input just before the next deadline, if that ends differently
	passed []string // the sets of sent commands with which the invariants held
}

const deadlineWord = 0

func newMachine[S any](saga *sagakit.Saga[S], model *Model[S]) (*machine[S], error) {
	if model.Start == nil {
		return nil, fmt.Errorf("the model of %s needs a Start", saga.Name())
	}
	start, err := saga.Route(model.Start)
	m := &machine[S]{
		saga: saga, model: model, id: start.Value, words: []*word{deadlineWord: {}},
		pointIndex: map[pointKey]int32{}, wordIndex: map[string]uint16{},
	}
	m.pointAt(pointKey{now: Epoch}, sagakit.Instance[S]{})
	return m, err
}

func (m *machine[S]) pointAt(key pointKey, in sagakit.Instance[S]) int32 {
	i, ok := m.pointIndex[key]
	if !ok {
		i = int32(len(m.points))
		m.pointIndex[key] = i
		m.points = append(m.points, &point[S]{pointKey: key, Instance: in, final: key.stored != "" && m.model.final(in)})
	}
	return i
}

// wordFor numbers a message; fill completes it the first time.
func (m *machine[S]) wordFor(role string, message sagakit.Message, fill func(*word) error) (uint16, error) {
	payload, err := codec.Encode(message)
	if err != nil {
		return 0, err
	}
	key := role + message.Kind() + string(payload)
	if i, ok := m.wordIndex[key]; ok {
		return i, nil
	}
	if len(m.words) > 1<<16-1 {
		return 0, fmt.Errorf("the model has more than %d different messages", 1<<16-1)
	}
	i, w := uint16(len(m.words)), &word{message: message}
	m.wordIndex[key], m.words = i, append(m.words, w)
	return i, fill(w)
}

func (m *machine[S]) input(message sagakit.Message, reliable bool) (uint16, error) {
	return m.wordFor(fmt.Sprint(reliable), message, func(w *word) error {
		to, err := m.saga.Route(message)
		if err == nil && to.Key == "" && to.Value != m.id {
			err = fmt.Errorf("%s is for the saga %q, but the model starts %q", literal(message), to.Value, m.id)
		}
		if w.reliable = reliable; err == nil {
			w.message, err = throughStore(message)
		}
		return err
	})
}

func (m *machine[S]) command(message sagakit.Message, expected *expectation) (uint16, error) {
	return m.wordFor("command", message, func(w *word) error {
		w.reliable = expected.reliable && len(expected.answers) > 0
		w.answers = [][]uint16{}
		for _, answer := range expected.answers {
			parts, ok := answer.(several)
			if !ok {
				parts = several{answer}
			}
			var inputs []uint16
			for _, part := range parts {
				i, err := m.input(part, expected.reliable)
				if err != nil {
					return err
				}
				inputs = append(inputs, i)
			}
			w.answers = append(w.answers, inputs)
		}
		return nil
	})
}

// moveFrom decides an input, or the point's first deadline.
func (m *machine[S]) moveFrom(p *point[S], input uint16) *move[S] {
	for _, known := range p.moves {
		if known.input == input {
			return known
		}
	}
	var mv *move[S]
	if input == deadlineWord {
		mv = m.decide(p, input, p.Deadlines[0], max(p.Deadlines[0].At.Sub(p.now), 0))
	} else {
		mv = m.decide(p, input, m.words[input].message, 0)
		mv.later = m.decideLater(p, mv)
	}
	p.moves = append(p.moves, mv)
	return mv
}

// decideLater tries the input at the last moment before the next deadline. That matters only if the saga then acts
// differently, or sets a deadline that may now fall after one that it has.
func (m *machine[S]) decideLater(p *point[S], early *move[S]) *move[S] {
	if len(p.Deadlines) == 0 || early.err != nil {
		return nil
	}
	wait := p.Deadlines[0].At.Sub(p.now) - time.Millisecond
	if wait <= 0 {
		return nil
	}
	late := m.decide(p, early.input, early.step.Input, wait)
	sameKind := func(a, b sagakit.Message) bool { return a.Kind() == b.Kind() }
	reordered := len(late.step.After.Deadlines) > 1 && !slices.Equal(late.step.After.Deadlines, early.step.After.Deadlines)
	if late.err != nil || reordered || !slices.EqualFunc(early.step.outputs(), late.step.outputs(), sameKind) {
		return late
	}
	return nil
}

func (m *machine[S]) decide(p *point[S], input uint16, message sagakit.Message, after time.Duration) *move[S] {
	mv := &move[S]{input: input, after: after}
	mv.err = fault.Guard(func() error {
		key := pointKey{now: p.now.Add(after), fired: p.fired}
		step, stored, err := decide(m.saga, m.id, p.Instance, []byte(p.stored), message, key.now)
		if err != nil {
			return err
		}
		if key.stored = string(stored); input == deadlineWord {
			key.fired++
		}
		mv.to = m.pointAt(key, step.After)
		step.After = m.points[mv.to].Instance
		mv.step = step
		for _, output := range step.outputs() {
			if expected := m.model.replyTo(output); expected != nil {
				i, err := m.command(output, expected)
				if err != nil {
					return err
				}
				mv.asks = append(mv.asks, i)
			}
		}
		return nil
	})
	mv.step.Input = message
	return mv
}

// repeatsThatMatter returns the messages that change something in some state that may already have heard them.
// Only these need to be tried as duplicates, which keeps an exploration of an idempotent saga small.
func (m *machine[S]) repeatsThatMatter() *big.Int {
	heard := make([]big.Int, len(m.points))
	var merged big.Int
	for changed := true; changed; {
		changed = false
		for from := range heard {
			for _, mv := range m.points[from].moves {
				for ; mv != nil && mv.err == nil; mv = mv.later {
					merged.Or(&heard[from], &heard[mv.to]).SetBit(&merged, int(mv.input), 1)
					if merged.Cmp(&heard[mv.to]) != 0 {
						heard[mv.to].Set(&merged)
						changed = true
					}
				}
			}
		}
	}
	matter := new(big.Int)
	for i := range heard {
		for input := deadlineWord + 1; input < heard[i].BitLen(); input++ {
			if heard[i].Bit(input) == 1 && matter.Bit(input) == 0 && m.changes(m.points[i], m.words[input].message) {
				matter.SetBit(matter, input, 1)
			}
		}
	}
	return matter
}

func (m *machine[S]) changes(p *point[S], message sagakit.Message) (changed bool) {
	err := fault.Guard(func() error {
		d, err := m.saga.Decide(m.id, []byte(p.stored), message, p.now)
		changed = string(d.Stored) != p.stored || len(d.Commands)+len(d.Events) > 0
		return err
	})
	return changed || err != nil
}
