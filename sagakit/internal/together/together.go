// Package together lets callers that arrive while something is being done share the next go at it.
package together

import (
	"sync"
	"time"
)

// patience is how long a batch holds up the next. One that hangs must not stall its line for good.
const patience = time.Second

// Lines has a line of waiting items for each key. The zero value is ready to use.
type Lines[K comparable, T any] struct {
	mu      sync.Mutex
	waiting map[K][]waiter[T] // a key is present while one of its batches is running
}

type waiter[T any] struct {
	item  T
	leads chan bool // true: run the next batch; false: another has run this item
}

// Do returns once item has been in a batch. The first in a line runs it, at once, for all who are waiting.
// The following batch begins when run calls next, or returns.
func (l *Lines[K, T]) Do(key K, item T, run func(batch []T, next func())) {
	me := waiter[T]{item, make(chan bool, 1)}
	if behindOthers := l.join(key, me); behindOthers && !<-me.leads {
		return
	}
	waiters := l.take(key)
	batch := make([]T, len(waiters))
	for i, w := range waiters {
		batch[i] = w.item
	}
	next := sync.OnceFunc(func() { l.pass(key) })
	impatient := time.AfterFunc(patience, next)
	run(batch, next)
	impatient.Stop()
	next()
	for _, w := range waiters[1:] {
		w.leads <- false
	}
}

func (l *Lines[K, T]) join(key K, w waiter[T]) (behindOthers bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.waiting == nil {
		l.waiting = map[K][]waiter[T]{}
	}
	line, busy := l.waiting[key]
	l.waiting[key] = append(line, w)
	return busy
}

func (l *Lines[K, T]) take(key K) []waiter[T] {
	l.mu.Lock()
	defer l.mu.Unlock()
	line := l.waiting[key]
	l.waiting[key] = nil
	return line
}

func (l *Lines[K, T]) pass(key K) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if line := l.waiting[key]; len(line) > 0 {
		line[0].leads <- true
	} else {
		delete(l.waiting, key)
	}
}
