package sagatest

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/big"
	"slices"

	"github.com/tripsaga/tripsaga/sagakit"
)

// Explore visits every state that the saga can reach in the model's world, under every order of replies, unasked
// events, duplicates, lost replies and deadlines. It fails the test with the shortest run that breaks an invariant,
// panics, drops a reply because its saga has ended, or leaves a saga waiting forever. It also fails if a bound cuts it
// short, unless Bounds.MayCut allows that.
func Explore[S any](t T, saga *sagakit.Saga[S], model Model[S]) Report {
	t.Helper()
	report, err := Walk(saga, model)
	switch {
	case err != nil:
		t.Fatalf("%v", err)
	case report.Problem != "", report.Cut != "" && !model.Bounds.MayCut:
		t.Fatalf("%s", report)
	}
	t.Logf("%s", report)
	return report
}

// Walk is Explore without a test. Its error is a mistake in the model.
func Walk[S any](saga *sagakit.Saga[S], model Model[S]) (Report, error) {
	bounds := &model.Bounds
	bounds.Duplicates, bounds.Deadlines, bounds.States = cmp.Or(bounds.Duplicates, 1), cmp.Or(bounds.Deadlines, 8), cmp.Or(bounds.States, 5_000_000)
	m, err := newMachine(saga, &model)
	if err != nil {
		return Report{}, err
	}
	start, err := m.input(model.Start, origin{reliable: true}, subject)
	if err != nil {
		return Report{}, err
	}
	var unasked []uint16
	for _, event := range model.Unasked {
		words, err := m.inputs(event, origin{})
		if err != nil {
			return Report{}, err
		}
		unasked = append(unasked, words...)
	}
	for repeat := new(big.Int); ; {
		w := &walk[S]{machine: m, inPackage: callersPackage(), repeat: repeat, index: map[string]int32{}, sentIndex: map[string]int32{}}
		w.run(start, unasked)
		if bounds.Duplicates < 0 || len(m.points) >= bounds.States {
			return w.report(), nil
		}
		more := new(big.Int).Or(repeat, m.repeatsThatMatter())
		if more.Cmp(repeat) == 0 {
			return w.report(), nil
		}
		repeat = more
	}
}

// world is one state of the exploration. A reply that is lost is simply one that stays open.
type world struct {
	point      int32
	sent       int32    // a set of commands
	duplicates int32    // so far
	open       []uint16 // commands that await an answer, and messages on their way; sorted
}

// node is a world with the move that first reached it.
type node[S any] struct {
	key    string
	parent int32
	move   *move[S]
}

// walk is one breadth-first search, so the first failure that it finds is a shortest one.
type walk[S any] struct {
	*machine[S]
	inPackage string   // of the test
	repeat    *big.Int // the messages that are tried as duplicates

	nodes     []node[S]
	index     map[string]int32
	sentSets  [][]uint16
	sentIndex map[string]int32
	edges     [][2]int32
	exits     []int32 // nodes that are final, or whose future is unknown
	key       []byte

	cut     string
	problem string
	failed  node[S]
	then    string // the check that fails on the printed run
}

func (w *walk[S]) run(start uint16, unasked []uint16) {
	w.sentSets = [][]uint16{nil}
	w.deliver(-1, world{open: unasked}, start)
	for i := 0; i < len(w.nodes) && w.problem == ""; i++ {
		w.expand(int32(i))
	}
	if w.problem == "" {
		w.findDeadEnd()
	}
}

func (w *walk[S]) expand(at int32) {
	now := parseWorld(w.nodes[at].key)
	p := w.points[now.point]
	owed := slices.ContainsFunc(now.open, func(i uint16) bool { return w.words[i].reliable })
	switch {
	case p.final:
		w.exits = append(w.exits, at)
	case p.next == nil && !owed:
		w.problem, w.failed, w.then = w.unfinished(p)+" can wait forever: it has no deadline, and nothing is sure to arrive", w.nodes[at], thenEnds
		return
	}
	for i, item := range now.open {
		if i > 0 && now.open[i-1] == item {
			continue
		}
		next := now
		next.open = without(now.open, i)
		answers := w.words[item].answers
		if answers == nil {
			w.deliver(at, next, item)
		}
		for _, answer := range answers {
			for first := range answer {
				next.open = append(without(now.open, i), without(answer, first)...)
				w.deliver(at, next, answer[first])
			}
		}
	}
	if p.next != nil && p.fired >= w.model.Bounds.Deadlines {
		w.cutAt(at, fmt.Sprintf("some runs go on after %d deadlines (Bounds.Deadlines)", w.model.Bounds.Deadlines))
	} else if p.next != nil {
		w.follow(at, now, w.moveFrom(p, deadlineWord))
	}
}

func without(items []uint16, i int) []uint16 { return slices.Concat(items[:i], items[i+1:]) }

func (w *walk[S]) cutAt(at int32, why string) { w.cut, w.exits = why, append(w.exits, at) }

func (w *walk[S]) deliver(from int32, next world, input uint16) {
	for mv := w.moveFrom(w.points[next.point], input); mv != nil; mv = mv.later {
		w.follow(from, next, mv)
		if w.repeat.Bit(int(input)) == 1 && int(next.duplicates) < w.model.Bounds.Duplicates {
			again := next
			again.duplicates++
			again.open = append(slices.Clip(next.open), input)
			w.follow(from, again, mv)
		}
	}
}

func (w *walk[S]) follow(from int32, next world, mv *move[S]) {
	if w.problem != "" || mv.waits {
		return
	}
	next.point, next.sent = mv.to, w.addSent(next.sent, mv.sends)
	if w.problem = w.check(mv, next.sent); w.problem != "" {
		w.failed, w.then = node[S]{parent: from, move: mv}, thenHolds
		return
	}
	if mv.step.Dropped && w.words[mv.input].asked && next.duplicates == 0 && !w.model.mayDrop(mv.step.Input) {
		w.problem = fmt.Sprintf("the reply %s is dropped, because %s has ended: hear it with EvenAfterEnd, or allow that with Model.MayDrop",
			mv.step.Input.Kind(), mv.step.Saga)
		w.failed, w.then = node[S]{parent: from, move: mv}, thenHeard
		return
	}
	next.open = slices.Concat(next.open, mv.asks)
	slices.Sort(next.open)
	w.key = next.appendKey(w.key[:0])
	to, seen := w.index[string(w.key)]
	if !seen && len(w.nodes) >= w.model.Bounds.States {
		w.cutAt(from, fmt.Sprintf("there are more than %d states (Bounds.States)", w.model.Bounds.States))
		return
	}
	if !seen {
		to = int32(len(w.nodes))
		w.nodes = append(w.nodes, node[S]{string(w.key), from, mv})
		w.index[w.nodes[to].key] = to
	}
	if from >= 0 {
		w.edges = append(w.edges, [2]int32{from, to})
	}
}

func (w *walk[S]) check(mv *move[S], sent int32) string {
	if mv.err != nil {
		return mv.err.Error()
	}
	step, key := mv.step, string(appendWords(nil, w.sentSets[sent]))
	if slices.Contains(mv.passed, key) {
		return ""
	}
	for _, i := range w.sentSets[sent] {
		step.Sent = append(step.Sent, w.words[i].message)
	}
	problem := w.model.violation(step)
	if problem == "" {
		mv.passed = append(mv.passed, key)
	}
	return problem
}

func (w *walk[S]) addSent(set int32, commands []uint16) int32 {
	if len(commands) == 0 {
		return set
	}
	sent := slices.Clone(w.sentSets[set])
	for _, command := range commands {
		if i, _ := slices.BinarySearch(sent, command); i+1 >= len(sent) || sent[i+1] != command {
			sent = slices.Insert(sent, i, command)
		}
	}
	key := string(appendWords(nil, sent))
	if _, ok := w.sentIndex[key]; !ok {
		w.sentIndex[key], w.sentSets = int32(len(w.sentSets)), append(w.sentSets, sent)
	}
	return w.sentIndex[key]
}

// findDeadEnd looks for a state that keeps moving but from which no run leads to an end.
func (w *walk[S]) findDeadEnd() {
	everEnds := slices.ContainsFunc(w.points, func(p *point[S]) bool { return p.final })
	if !everEnds && len(w.nodes) < w.model.Bounds.States && w.cut != "" && !w.model.Bounds.MayCut {
		w.problem, w.failed, w.then = "the saga never ends: no run has, and "+w.cut, w.nodes[w.exits[0]], thenEnded
		return
	}
	escapes := make([]bool, len(w.nodes))
	for _, exit := range w.exits {
		escapes[exit] = true
	}
	for changed := true; changed; {
		changed = false
		for _, edge := range slices.Backward(w.edges) {
			if escapes[edge[1]] && !escapes[edge[0]] {
				escapes[edge[0]], changed = true, true
			}
		}
	}
	if i := slices.Index(escapes, false); i >= 0 {
		stuck := w.unfinished(w.points[parseWorld(w.nodes[i].key).point])
		w.problem, w.failed, w.then = stuck+" can wait forever: no run leads from here to an end", w.nodes[i], thenEnds
	}
}

// unfinished names a saga that keeps a point from being final.
func (w *walk[S]) unfinished(p *point[S]) string {
	if i := slices.IndexFunc(p.peers, func(peer peerState) bool { return !peer.ended }); i >= 0 && p.Ended {
		return fmt.Sprintf("the saga %s %q", w.model.Others[p.peers[i].peer].name, p.peers[i].id)
	}
	return "the saga"
}

func (v world) appendKey(key []byte) []byte {
	for _, n := range [...]int32{v.point, v.sent, v.duplicates} {
		key = binary.LittleEndian.AppendUint32(key, uint32(n))
	}
	return appendWords(key, v.open)
}

func appendWords(key []byte, words []uint16) []byte {
	for _, i := range words {
		key = binary.LittleEndian.AppendUint16(key, i)
	}
	return key
}

func parseWorld(text string) world {
	key := []byte(text)
	number := func(i int) int32 { return int32(binary.LittleEndian.Uint32(key[4*i:])) }
	v := world{point: number(0), sent: number(1), duplicates: number(2)}
	for item := range slices.Chunk(key[12:], 2) {
		v.open = append(v.open, binary.LittleEndian.Uint16(item))
	}
	return v
}
