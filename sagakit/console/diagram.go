package console

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// box is one state of a diagram, with the ways out of it.
type box struct {
	Label   string
	Current bool
	Arrows  []arrow
}

type arrow struct{ To, Cause string }

const terminal = "[*]"

var (
	stateLine = regexp.MustCompile(`(?m)^\s*state "(.*)" as (\S+)\s*$`)
	arrowLine = regexp.MustCompile(`(?m)^\s*(\S+) --> ([^\s:]+)(?:: (.*?))?\s*$`)
	unescape  = strings.NewReplacer("#quot;", `"`, "#59;", ";", "#58;", ":")
)

// draw reads a Mermaid state diagram, and returns its states in the order in which a saga can first reach them.
func draw(mermaid, current string) (boxes []box) {
	labels := map[string]string{terminal: "the end"}
	for _, state := range stateLine.FindAllStringSubmatch(mermaid, -1) {
		labels[state[2]] = unescape.Replace(state[1])
	}
	arrows := arrowLine.FindAllStringSubmatch(mermaid, -1)
	for reached, i := []string{terminal}, 0; i < len(reached); i++ {
		b := box{Label: cmp.Or(labels[reached[i]], reached[i])}
		for _, a := range arrows {
			if from, to, cause := a[1], a[2], a[3]; from == reached[i] {
				if b.Arrows = append(b.Arrows, arrow{cmp.Or(labels[to], to), unescape.Replace(cause)}); !slices.Contains(reached, to) {
					reached = append(reached, to)
				}
			}
		}
		if b.Current = b.Label == current; i > 0 {
			boxes = append(boxes, b)
		}
	}
	return boxes
}
