package sagatest

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
)

type stored struct{ kind, payload string }

func (s stored) Kind() string { return s.kind }

// JSON stands for a message in Given or When, by its kind and its stored form. The explorer prints it for any message
// that it is not sure it could write as Go.
func JSON(kind, payload string) sagakit.Message { return stored{kind, payload} }

// source writes a message as Go that compiles in the package of that path, whatever it imports beside this one.
func source(m sagakit.Message, inPackage string) string {
	if t := reflect.TypeOf(m); t.PkgPath() == inPackage && isPlain(t) {
		_, unqualified, _ := strings.Cut(literal(m), ".")
		return unqualified
	}
	payload, _ := codec.Encode(m) // the exploration has encoded it already
	text := strconv.Quote(string(payload))
	if strconv.CanBackquote(string(payload)) {
		text = "`" + string(payload) + "`"
	}
	return fmt.Sprintf("sagatest.JSON(%q, %s)", m.Kind(), text)
}

// isPlain reports whether t is a struct of strings, whole numbers and booleans.
func isPlain(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || strings.Contains(t.Name(), "[") {
		return false
	}
	plain := []reflect.Type{reflect.TypeFor[string](), reflect.TypeFor[int](), reflect.TypeFor[int64](), reflect.TypeFor[bool]()}
	for field := range t.Fields() {
		if !slices.Contains(plain, field.Type) {
			return false
		}
	}
	return true
}

// callersPackage returns the path of the first package on the stack other than this one.
func callersPackage() string {
	own := reflect.TypeFor[stored]().PkgPath()
	var pcs [8]uintptr
	for frames, more := runtime.CallersFrames(pcs[:runtime.Callers(1, pcs[:])]), true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		name, _, _ := strings.Cut(frame.Function, "[")
		last := strings.LastIndex(name, "/") + 1
		if path := name[:last+max(strings.Index(name[last:], "."), 0)]; path != own {
			return path
		}
	}
	return ""
}
