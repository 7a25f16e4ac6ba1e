package steps

import (
	"fmt"
	"slices"
	"strings"
)

func (f *Flow[D]) stageName(i int) string {
	names := make([]string, len(f.stages[i]))
	for j, step := range f.stages[i] {
		names[j] = step.name
	}
	return strings.Join(names, ", ")
}

// label names the stage that a saga is at, or is undoing; after its end it is "succeeded" or "failed".
func (f *Flow[D]) label(s *State[D]) string {
	for i, stage := range slices.Backward(f.stages) {
		if s.anyIn(stage, Undoing) {
			return "undoing " + f.stageName(i)
		} else if s.anyIn(stage, Running) {
			return f.stageName(i)
		}
	}
	if s.Failed() {
		return "failed"
	}
	return "succeeded"
}

// diagram draws those labels in Mermaid.
func (f *Flow[D]) diagram() string {
	var states, arrows strings.Builder
	state := func(id, label string) string {
		fmt.Fprintf(&states, "    state \"%s\" as %s\n", strings.ReplaceAll(label, `"`, "#quot;"), id)
		return id
	}
	from, cause, back := "[*]", "start", "failed"
	for i, stage := range f.stages {
		at := state(fmt.Sprint("s", i), f.stageName(i))
		fmt.Fprintf(&arrows, "    %s --> %s: %s\n", from, at, cause)
		if i <= f.pivot {
			fmt.Fprintf(&arrows, "    %s --> %s: refused\n", at, back)
		}
		if i < f.pivot && slices.ContainsFunc(stage, Step[D].hasUndo) {
			undoing := state(fmt.Sprint("u", i), "undoing "+f.stageName(i))
			fmt.Fprintf(&arrows, "    %s --> %s: in doubt\n    %[2]s --> %s: undone\n", at, undoing, back)
			back = undoing
		}
		from, cause = at, "done"
	}
	fmt.Fprintf(&arrows, "    %s --> %s: done\n", from, state("succeeded", "succeeded"))
	state("failed", "failed")
	return "stateDiagram-v2\n" + states.String() + arrows.String()
}
