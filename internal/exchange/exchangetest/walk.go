// Package exchangetest visits every state that a booking or a payment can reach, under every input.
package exchangetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Now is the only time there is. A step that is planned for later is taken as if its time had come.
var Now = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// Pace has no jitter.
var Pace = exchange.Pace{Retry: sagakit.Backoff{Min: time.Second, Max: time.Second}, RecheckFor: time.Hour, ReconcileEvery: time.Hour}

// Input is a command or a callback.
type Input[S any] struct {
	Name  string
	Apply func(S, *exchange.Clock)
}

// Machine describes the world around a booking or a payment.
type Machine[T any, S exchange.Subject[T]] struct {
	// Start makes the job, and Inputs may then come at any moment, also while a call is under way.
	Start  Input[S]
	Inputs []Input[S]
	// Calls names each step's call, and lists what it may be answered. The empty verdict is an unknown outcome.
	Calls    map[exchange.Step]Call
	Conclude func(S, *exchange.Clock, exchange.Attempt, exchange.Verdict)
	// Check, if set, says what is wrong with a state, or nothing.
	Check func(S) string
	// Crashes also has each call cut short.
	Crashes bool
}

// Call is one call to the other side.
type Call struct {
	Name    string
	Answers []exchange.Verdict
}

// node is a job, with what the engine knows of it.
type node[T any] struct {
	State   T
	Due     time.Time
	Tried   *exchange.Attempt // the call that is under way
	Resumed bool
	Undone  bool // an undo has left
	story   string
}

// Graph is what a walk found.
type Graph struct {
	States int
	Known  map[exchange.Known]bool
	edges  map[[2]exchange.Known][]string
}

type walk[T any, S exchange.Subject[T]] struct {
	Machine[T, S]
	Graph
	t     *testing.T
	seen  map[string]bool
	queue []node[T]
}

// Walk fails the test with the shortest run that breaks one of an Exchange's invariants.
func Walk[T any, S exchange.Subject[T]](t *testing.T, m Machine[T, S]) Graph {
	t.Helper()
	w := &walk[T, S]{Machine: m, t: t, seen: map[string]bool{}}
	w.Known, w.edges = map[exchange.Known]bool{}, map[[2]exchange.Known][]string{}
	w.apply(node[T]{}, m.Start)
	for i := 0; i < len(w.queue); i++ {
		w.expand(w.queue[i])
	}
	w.States = len(w.queue)
	return w.Graph
}

func (w *walk[T, S]) expand(n node[T]) {
	for _, input := range w.Inputs {
		w.apply(n, input)
	}
	switch x := S(&n.State).Base(); {
	case n.Tried != nil:
		w.answer(n)
	case !n.Due.IsZero():
		n.Due = Now.Add(-time.Millisecond)
		tried := x.Attempt(S(&n.State).Table(), n.Due, n.Resumed)
		n.story += ", " + cmp.Or(string(tried.Step), "nothing") + " begins"
		require.False(w.t, n.Undone && (tried.Step == exchange.Ask || tried.Step == exchange.Confirm), "a request follows an undo: %s", n.story)
		n.Tried, n.Resumed, n.Undone = &tried, false, n.Undone || tried.Step == exchange.Undo || tried.Step == exchange.Recheck
		w.visit(n)
	}
}

func (w *walk[T, S]) answer(n node[T]) {
	tried := *n.Tried
	n.Tried = nil
	call, calls := w.Calls[tried.Step]
	if !calls {
		call = Call{"never sent", []exchange.Verdict{""}}
	}
	for _, verdict := range call.Answers {
		name := call.Name
		if calls {
			name += ": " + cmp.Or(string(verdict), "unknown")
		}
		w.apply(n, Input[S]{name, func(s S, c *exchange.Clock) { w.Conclude(s, c, tried, verdict) }})
	}
	if w.Crashes {
		n.Resumed, n.story = true, n.story+", crash"
		w.visit(n)
	}
}

func (w *walk[T, S]) apply(n node[T], input Input[S]) {
	before, subject := n.State, S(&n.State)
	c := &exchange.Clock{Pace: Pace, Table: subject.Table(), Now: Now, Due: n.Due}
	input.Apply(subject, c)
	subject.Tidy()
	event := subject.News("T-1", &before)
	n.Due, n.story = c.Due, n.story+", "+input.Name

	was, is := S(&before).Base(), subject.Base()
	problem := breach(was, is, c, event != nil)
	if problem == "" && w.Check != nil {
		problem = w.Check(subject)
	}
	require.Empty(w.t, problem, "after%s: %+v", n.story[1:], n.State)
	if edge := [2]exchange.Known{was.Known, is.Known}; was.Known != is.Known && !slices.Contains(w.edges[edge], input.Name) {
		w.edges[edge] = append(w.edges[edge], input.Name)
	}
	w.visit(n)
}

var wants = []exchange.Want{exchange.WantNothing, exchange.WantHeld, exchange.WantConfirmed, exchange.WantReleased}

func breach(was, is *exchange.Exchange, c *exchange.Clock, told bool) string {
	before, after := was.Report(), is.Report()
	before.Seq = after.Seq
	routine := []exchange.Step{exchange.Rest, exchange.Watch, exchange.Search, exchange.Recheck}
	switch {
	case slices.Index(wants, is.Want) < slices.Index(wants, was.Want):
		return "what is wanted has moved back"
	case is.End != exchange.NoEnd && is.Want != exchange.WantReleased:
		return "it has ended, and release is not wanted"
	case before != after && (!told || is.Seq != was.Seq+1):
		return "the report has changed, and the saga is not told"
	case !slices.Contains(routine, c.Table.Next(is)) && c.Due.IsZero() && is.Problem == "":
		return "a step is called for, but nothing is due and no person is called"
	case is.Unanswered && is.Known == exchange.Gone && is.RecheckUntil.IsZero() && c.Due.IsZero():
		return "a request may still land, and nothing will look for it"
	}
	return ""
}

// visit forgets the counters, which would make the states endless. Of the generation only "stale or not" matters.
func (w *walk[T, S]) visit(n node[T]) {
	x := S(&n.State).Base()
	x.Seq, x.Tries, x.Generation = 0, 0, min(x.Generation, 1)
	if n.Tried == nil {
		x.Generation = 0
	}
	if n.Due.After(Now) {
		n.Due = Now.Add(time.Second)
	}
	state, err := json.Marshal(n.State)
	require.NoError(w.t, err)
	if key := fmt.Sprint(string(state), n.Due, n.Tried, n.Resumed, n.Undone); !w.seen[key] {
		w.seen[key], w.Known[x.Known] = true, true
		w.queue = append(w.queue, n)
	}
}

// Mermaid draws how what is known moves.
func (g Graph) Mermaid() string {
	name := func(known exchange.Known) string { return cmp.Or(string(known), "unsent") }
	lines := []string{}
	for edge := range maps.Keys(g.edges) {
		labels := slices.Sorted(slices.Values(g.edges[edge]))
		lines = append(lines, fmt.Sprintf("    %s --> %s: %s\n", name(edge[0]), name(edge[1]), strings.ReplaceAll(strings.Join(labels, ", "), ":", "")))
	}
	slices.Sort(lines)
	return "stateDiagram-v2\n    [*] --> unsent\n" + strings.Join(lines, "")
}

// Time lists the inputs that stand for the passing of time.
func Time[T any, S exchange.Subject[T]]() []Input[S] {
	return []Input[S]{{"the rechecks run out", func(s S, _ *exchange.Clock) {
		if x := s.Base(); !x.RecheckUntil.IsZero() {
			x.RecheckUntil = Now.Add(-time.Hour)
		}
	}}}
}
