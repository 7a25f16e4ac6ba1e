package unit

import (
	"errors"
	"runtime"
	"slices"
)

// ErrNested is the error of a unit of work that is begun from within another.
var ErrNested = errors.New("this was called inside a unit of work, which it would not be part of: use the Tx that the handler is given")

// enter marks the stack of a unit's function with its own frame.
//
//go:noinline
func enter(fn func() error) error { return fn() }

// inside is where a function that enter has called returns to.
var inside = func() (pc uintptr) {
	_ = enter(func() error {
		var pcs [1]uintptr
		runtime.Callers(2, pcs[:])
		pc = pcs[0]
		return nil
	})
	return pc
}()

// Nested reports whether the caller is running in a unit of work.
func Nested() bool {
	var pcs [128]uintptr
	return slices.Contains(pcs[:runtime.Callers(2, pcs[:])], inside)
}
