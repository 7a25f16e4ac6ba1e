package sagatest

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"github.com/alecthomas/repr"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tripsaga/tripsaga/sagakit"
)

// matcher stands in for a message in a Then.
type matcher struct {
	kind    string
	matches func(sagakit.Message) bool
}

func (m matcher) Kind() string { return m.kind }

// Like stands for any M that satisfies a predicate.
func Like[M sagakit.Message](matches func(M) bool) sagakit.Message {
	return matcher{fmt.Sprintf("a matching %T", *new(M)), func(m sagakit.Message) bool {
		typed, ok := m.(M)
		return ok && matches(typed)
	}}
}

// Any stands for any M.
func Any[M sagakit.Message]() sagakit.Message { return Like(func(M) bool { return true }) }

func diffMessages(want, got []sagakit.Message) string {
	want = slices.Clone(want)
	for i := range min(len(want), len(got)) {
		if m, ok := want[i].(matcher); ok && m.matches(got[i]) {
			want[i] = got[i]
		}
	}
	return diff(want, got)
}

var compareOptions = []cmp.Option{cmpopts.EquateEmpty(), cmp.Exporter(func(reflect.Type) bool { return true })}

func diff[V any](want, got V) string {
	if reflect.DeepEqual(want, got) {
		return ""
	}
	return importPath.ReplaceAllString(cmp.Diff(want, got, compareOptions...), "$1")
}

// importPath matches the directories that reflection puts before a type argument's package.
var importPath = regexp.MustCompile(`([\[,]\*?)[\w.-]+(?:/[\w.-]+)*/`)

// literal writes a value as Go source.
func literal[V any](value V) string {
	return importPath.ReplaceAllString(repr.String(value, repr.NoIndent(), repr.OmitEmpty(true)), "$1")
}
