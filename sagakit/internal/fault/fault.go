// Package fault is what the engine's parts share about things that go wrong.
package fault

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// OutagePause spaces the attempts to reach a store or broker that is down.
	OutagePause  = 500 * time.Millisecond
	maxTextBytes = 4096
)

type permanentError struct{ error }

func (e permanentError) Unwrap() error { return e.error }

// Permanent marks an error that no retry can cure.
func Permanent(err error) error { return permanentError{err} }

// IsPermanent reports whether err was marked by Permanent.
func IsPermanent(err error) bool {
	_, ok := errors.AsType[permanentError](err)
	return ok
}

type laterError struct {
	error
	pause time.Duration
}

func (e laterError) Unwrap() error { return e.error }

// After marks an error whose work is not to be tried again before a pause.
func After(pause time.Duration, err error) error { return laterError{err, pause} }

// PauseAfter returns that pause, or 0.
func PauseAfter(err error) time.Duration {
	later, _ := errors.AsType[laterError](err)
	return later.pause
}

// ErrNotItsTurn is for work that only waits behind other work. That is no failure, and is not shown as one.
var ErrNotItsTurn = errors.New("it waits for an earlier message of its flow")

type earlyError struct{ error }

func (e earlyError) Unwrap() error { return e.error }

// Early marks work that has come before the build, or the saga, that can deal with it. It waits, and uses up no attempt.
func Early(err error) error { return earlyError{err} }

// IsEarly reports whether err was marked by Early.
func IsEarly(err error) bool {
	_, ok := errors.AsType[earlyError](err)
	return ok
}

// Guard turns a panic in fn into an error.
func Guard(fn func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return fn()
}

// Text is an error as it is stored.
func Text(err error) string {
	text := err.Error()
	return Storable(text[:min(len(text), maxTextBytes)])
}

// Storable makes text fit any store.
func Storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
}

// Pause waits before another attempt in an outage, and reports false if ctx ends first.
func Pause(ctx context.Context) bool {
	select {
	case <-time.After(OutagePause):
		return true
	case <-ctx.Done():
		return false
	}
}

// Outage remembers whether something can be used. It logs when that changes, and not each failure in between.
type Outage struct {
	What   string
	Logger *slog.Logger
	cause  atomic.Pointer[error]
}

// Note takes in how a use of it ended.
func (o *Outage) Note(err error) {
	if err == nil {
		if o.cause.Load() != nil && o.cause.Swap(nil) != nil {
			o.Logger.Info(o.What + " is back")
		}
		return
	}
	if cause := err; o.cause.Swap(&cause) == nil {
		o.Logger.Error(o.What+" cannot be used; work waits for it", "error", err.Error()) // some adapters' errors would print a stack
	}
}

// Err returns why it cannot be used, or nil.
func (o *Outage) Err() error {
	if cause := o.cause.Load(); cause != nil {
		return *cause
	}
	return nil
}
