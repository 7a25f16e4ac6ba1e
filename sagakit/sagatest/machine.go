package sagatest

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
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
	peers  peerStates
	next   *sagakit.Deadline // the first of any saga, or nil
	nextOf peerStates        // whose it is, if a peer's
	final  bool
	moves  []*move[S] // the ones worked out so far
}

type pointKey struct {
	stored  string
	peerKey string
	now     time.Time
	fired   int // deadlines so far
}

// move is one decision.
type move[S any] struct {
	step   Step[S]
	input  uint16        // deadlineWord if a deadline fired
	after  time.Duration // how long the saga waited first
	to     int32
	asks   []uint16 // the commands that await an answer, and the messages for the sagas
	sends  []uint16 // what invariants may count
	waits  bool     // it is for a peer that has not begun, or a Cancel that is refused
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
		saga: saga, model: model, id: start.Value, words: []*word{deadlineWord: {to: subject}},
		pointIndex: map[pointKey]int32{}, wordIndex: map[string]uint16{},
	}
	m.pointAt(pointKey{now: Epoch}, sagakit.Instance[S]{}, nil)
	return m, err
}

func (m *machine[S]) pointAt(key pointKey, in sagakit.Instance[S], peers peerStates) int32 {
	key.peerKey = peers.key()
	i, ok := m.pointIndex[key]
	if ok {
		return i
	}
	p := &point[S]{pointKey: key, Instance: in, peers: peers, final: key.stored != "" && m.model.final(in)}
	if len(in.Deadlines) > 0 {
		p.next = &in.Deadlines[0]
	}
	for _, peer := range peers {
		if len(peer.deadlines) > 0 && (p.next == nil || peer.deadlines[0].At.Before(p.next.At)) {
			p.next, p.nextOf = &peer.deadlines[0], peerStates{peer}
		}
		p.final = p.final && (peer.ended || m.model.mayRest(in.State))
	}
	m.pointIndex[key], m.points = int32(len(m.points)), append(m.points, p)
	return m.pointIndex[key]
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
		mv = m.decide(p, input, *p.next, max(p.next.At.Sub(p.now), 0))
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
	if p.next == nil || early.err != nil {
		return nil
	}
	wait := p.next.At.Sub(p.now) - time.Millisecond
	if wait <= 0 {
		return nil
	}
	late := m.decide(p, early.input, early.step.Input, wait)
	sameKind := func(a, b sagakit.Message) bool { return a.Kind() == b.Kind() }
	reordered := len(late.step.After.Deadlines) > 1 && !slices.Equal(late.step.After.Deadlines, early.step.After.Deadlines) ||
		late.err == nil && m.points[late.to].peerKey != m.points[early.to].peerKey
	if late.err != nil || reordered || !slices.EqualFunc(early.step.outputs(), late.step.outputs(), sameKind) {
		return late
	}
	return nil
}

func (m *machine[S]) decide(p *point[S], input uint16, message sagakit.Message, after time.Duration) *move[S] {
	mv := &move[S]{input: input, after: after}
	mv.err = fault.Guard(func() error {
		key := pointKey{now: p.now.Add(after), fired: p.fired}
		stored, peers, err := m.take(p, mv, message, key.now)
		if err != nil {
			return err
		}
		if key.stored = stored; input == deadlineWord {
			key.fired++
		}
		mv.to = m.pointAt(key, mv.step.After, peers)
		mv.step.After = m.points[mv.to].Instance
		for _, output := range mv.step.outputs() {
			if err := m.post(mv, output); err != nil {
				return err
			}
		}
		return nil
	})
	isEarly := errors.Is(mv.err, sagakit.ErrNoSaga) && mv.step.Saga != m.saga.Name()
	mv.step.Input, mv.waits = message, isEarly || errors.Is(mv.err, sagakit.ErrWrongAction)
	return mv
}

// take has the saga that a message or a deadline is for decide it, and fills in the move's step.
func (m *machine[S]) take(p *point[S], mv *move[S], message sagakit.Message, now time.Time) (stored string, peers peerStates, err error) {
	to, some := m.words[mv.input].to, p.nextOf
	if mv.input == deadlineWord && some != nil {
		to = some[0].peer
	}
	if to == subject {
		step, stored, err := decide(m.saga, m.id, p.Instance, []byte(p.stored), message, now)
		mv.step, mv.step.Saga = step, m.saga.Name()
		return string(stored), p.peers, err
	}
	peer := m.model.Others[to]
	if mv.step = (Step[S]{Saga: peer.name, Before: p.Instance, After: p.Instance}); mv.input != deadlineWord {
		address, err := peer.route(message)
		if err != nil {
			return "", nil, err
		}
		some = p.peers.addressed(to, address)
	}
	peers, caused, err := p.peers.hear(peer, some, message, now)
	mv.step.ID, mv.step.Commands, mv.step.Events, mv.step.Dropped = some[0].id, caused.commands, caused.events, caused.dropped
	return p.stored, peers, err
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
			if heard[i].Bit(input) == 1 && matter.Bit(input) == 0 && m.changes(m.points[i], uint16(input)) {
				matter.SetBit(matter, input, 1)
			}
		}
	}
	return matter
}

func (m *machine[S]) changes(p *point[S], input uint16) (changed bool) {
	mv := &move[S]{input: input}
	err := fault.Guard(func() error {
		stored, peers, err := m.take(p, mv, m.words[input].message, p.now)
		changed = stored != p.stored || peers.key() != p.peerKey || len(mv.step.outputs()) > 0
		return err
	})
	return changed || err != nil
}
