package sagatest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/sagakit"
)

// Report is the result of an exploration.
type Report struct {
	Saga   string
	States int
	// Cut names the bound that ended the exploration early. It is empty if every state was visited.
	Cut string
	// Problem says what is wrong, if anything, and Test is the shortest run that shows it, as Go source.
	// The source expects the saga in a variable named definition, and the model in one named model.
	Problem, Test string

	arrows map[arrow]bool
}

// arrow is one cause of one change of label.
type arrow struct{ from, to, cause string }

const terminal = "[*]"

func (r Report) String() string {
	switch {
	case r.Problem != "":
		return fmt.Sprintf("saga %s: %s\nThe shortest run, as a test:\n\n%s", r.Saga, r.Problem, r.Test)
	case r.Cut != "":
		return fmt.Sprintf("saga %s: no problem in %d states, but the exploration was CUT SHORT: %s; raise that, or set Bounds.MayCut", r.Saga, r.States, r.Cut)
	}
	return fmt.Sprintf("saga %s: no problem in any of its %d states", r.Saga, r.States)
}

func (w *walk[S]) report() Report {
	r := Report{Saga: w.saga.Name(), States: len(w.nodes), Cut: w.cut, Problem: w.problem, arrows: w.arrows()}
	if r.Problem != "" {
		r.Test = w.asTest()
	}
	return r
}

// The last line of a printed test.
const (
	thenHolds = "ThenInvariantsHold(model)"
	thenEnds  = "ThenCannotWaitForever(model)"
	thenEnded = "ThenEnded()"
	thenHeard = "ThenHeard()"
)

// asTest writes a peer's steps as comments, since a fixture has one saga.
func (w *walk[S]) asTest() string {
	run := []*move[S]{w.failed.move}
	for at := w.failed.parent; at >= 0; at = w.nodes[at].parent {
		run = append(run, w.nodes[at].move)
	}
	isOwn := func(mv *move[S]) bool { return mv.step.Saga == w.saga.Name() || mv.step.Saga == "" }
	var b strings.Builder
	b.WriteString("sagatest.For(t, definition).\n")
	for i, mv := range slices.Backward(run) {
		word := "Given"
		if i == slices.IndexFunc(run, isOwn) {
			word = "When"
		}
		deadline, fired := mv.step.Input.(sagakit.Deadline)
		movesTheClockItself := fired && isOwn(mv)
		if mv.after > 0 && !movesTheClockItself && i >= slices.IndexFunc(run, isOwn) {
			fmt.Fprintf(&b, "\tGivenTimePasses(%de6). // %s\n", mv.after.Milliseconds(), mv.after)
		}
		separator := " // sends "
		switch {
		case !isOwn(mv):
			fmt.Fprintf(&b, "\t// %s %q hears %s", mv.step.Saga, mv.step.ID, strings.TrimSpace(mv.step.Input.Kind()+" "+deadline.Name))
			separator = ", and sends "
		case fired:
			fmt.Fprintf(&b, "\t%sDeadlineFires(%q).", word, deadline.Name)
		default:
			fmt.Fprintf(&b, "\t%s(%s).", word, source(mv.step.Input, w.inPackage))
		}
		for _, output := range mv.step.outputs() {
			b.WriteString(separator + output.Kind())
			separator = ", "
		}
		b.WriteString("\n")
	}
	return b.String() + "\t" + w.then + "\n"
}

func (w *walk[S]) arrows() map[arrow]bool {
	label := func(p *point[S]) string {
		switch {
		case p.stored == "":
			return terminal
		case w.model.Label != nil:
			return w.model.Label(p.State)
		}
		return w.saga.Label(p.Instance)
	}
	arrows := map[arrow]bool{}
	for _, p := range w.points {
		from := label(p)
		for _, mv := range p.moves {
			for ; mv != nil && mv.err == nil; mv = mv.later {
				cause := mv.step.Input.Kind()
				if deadline, ok := mv.step.Input.(sagakit.Deadline); ok {
					cause = "deadline " + deadline.Name
				}
				to := w.points[mv.to]
				if label(to) != from {
					arrows[arrow{from, label(to), cause}] = true
				}
				if to.Ended {
					arrows[arrow{label(to), terminal, ""}] = true
				}
			}
		}
	}
	return arrows
}

// Mermaid draws what the explorations saw as one state diagram. Its states are the values of Model.Label, or of the saga's own.
func Mermaid(reports ...Report) string {
	causes := map[[2]string][]string{}
	names := map[string]string{}
	for _, r := range reports {
		for a := range r.arrows {
			causes[[2]string{a.from, a.to}] = append(causes[[2]string{a.from, a.to}], a.cause)
			names[a.from], names[a.to] = terminal, terminal
		}
	}
	plain := strings.NewReplacer(`"`, "#quot;", ";", "#59;", ":", "#58;", "\n", " ")
	var b strings.Builder
	b.WriteString("stateDiagram-v2\n")
	for i, label := range slices.Sorted(maps.Keys(names)) {
		if label != terminal {
			names[label] = fmt.Sprintf("s%d", i)
			fmt.Fprintf(&b, "    state \"%s\" as s%d\n", plain.Replace(label), i)
		}
	}
	byEnds := func(a, b [2]string) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) }
	for _, ends := range slices.SortedFunc(maps.Keys(causes), byEnds) {
		slices.Sort(causes[ends])
		line := fmt.Sprintf("    %s --> %s: %s", names[ends[0]], names[ends[1]], plain.Replace(strings.Join(slices.Compact(causes[ends]), ", ")))
		b.WriteString(strings.TrimSuffix(line, ": ") + "\n")
	}
	return b.String()
}
