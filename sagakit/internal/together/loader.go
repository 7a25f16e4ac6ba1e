package together

import (
	"errors"
	"slices"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// maxKeys is how many keys one query asks for.
const maxKeys = 256

// Loader reads by key, in one query for all the callers that are waiting. That query begins after each of them has called.
type Loader[K comparable, V any] struct {
	// Read leaves out a key that nothing has. It may get one twice.
	Read func(keys []K) (map[K]V, error)

	line Lines[struct{}, *load[K, V]]
}

type load[K comparable, V any] struct {
	key   K
	value V
	found bool
	err   error
}

// Load returns the value of one key. Callers that ask for the same key together share it.
func (l *Loader[K, V]) Load(key K) (value V, found bool, err error) {
	mine := &load[K, V]{key: key}
	l.line.Do(struct{}{}, mine, func(all []*load[K, V], _ func()) {
		for some := range slices.Chunk(all, maxKeys) {
			l.serve(some)
		}
	})
	return mine.value, mine.found, mine.err
}

// serve halves a query that fails, so that a key which the database cannot take fails only its own caller.
func (l *Loader[K, V]) serve(loads []*load[K, V]) {
	keys := make([]K, len(loads))
	for i, each := range loads {
		keys[i] = each.key
	}
	var values map[K]V
	err := fault.Guard(func() (err error) {
		values, err = l.Read(keys)
		return err
	})
	if everyones := errors.Is(err, store.ErrUnavailable) || errors.Is(err, store.ErrTimeout); err != nil && !everyones && len(loads) > 1 {
		l.serve(loads[:len(loads)/2])
		l.serve(loads[len(loads)/2:])
		return
	}
	for _, each := range loads {
		each.value, each.found = values[each.key]
		each.err = err
	}
}
