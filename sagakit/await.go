package sagakit

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// awaitPoll is how soon Await notices a saga that another process ended.
const awaitPoll = 250 * time.Millisecond

type waiters[S any] struct {
	mu   sync.Mutex
	byID map[string][]chan Instance[S]
}

func (w *waiters[S]) add(id string) (ended chan Instance[S], remove func()) {
	ended = make(chan Instance[S], 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.byID == nil {
		w.byID = map[string][]chan Instance[S]{}
	}
	w.byID[id] = append(w.byID[id], ended)
	return ended, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.byID[id] = slices.DeleteFunc(w.byID[id], func(c chan Instance[S]) bool { return c == ended }); len(w.byID[id]) == 0 {
			delete(w.byID, id)
		}
	}
}

func (w *waiters[S]) tell(id string, in Instance[S]) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, ended := range w.byID[id] {
		ended <- in
	}
	delete(w.byID, id)
}

// Await returns the saga with that id once it has ended. It may be called before the saga has begun.
func (r *Repository[S]) Await(ctx context.Context, id string) (Instance[S], error) {
	return r.await(ctx, id, func() (Instance[S], error) { return r.Load(ctx, id) })
}

// ErrOtherInput means that Run has begun the saga with that id before, with another message of the same kind.
var ErrOtherInput = errors.New("this saga was begun with other input")

// Run delivers the message that starts a saga, and returns the saga once it has ended. If Run has begun it before,
// it only waits, or returns ErrOtherInput. The saga goes on whatever becomes of ctx.
func (r *Repository[S]) Run(ctx context.Context, start Message) (Instance[S], error) {
	to, err := r.saga.Route(start)
	if err != nil {
		return Instance[S]{}, err
	}
	if !r.engine.queue.Running() {
		return Instance[S]{}, errors.New("the engine is not running: call Start first")
	}
	return r.await(ctx, to.Value, func() (Instance[S], error) {
		return Instance[S]{}, r.engine.Update(ctx, to.Value, func(tx *Tx) error { return r.begin(tx, to.Value, start) })
	})
}

// begin keeps a hash of the message with a saga that it starts.
func (r *Repository[S]) begin(tx *Tx, id string, start Message) error {
	payload, err := encode(start)
	if err != nil {
		return err
	}
	sum := sha256.Sum256([]byte(payload))
	kind, mark := start.Kind()+" ", start.Kind()+" "+base64.RawStdEncoding.EncodeToString(sum[:9])
	record, err := tx.work.Load(r.ref(id), &records.Record{Ref: r.ref(id)})
	if err != nil {
		return err
	}
	if strings.HasPrefix(record.Target, kind) && record.Target != mark && !r.saga.rules[start.Kind()].everyTime {
		return Permanent(fmt.Errorf("%w: %s %q", ErrOtherInput, r.saga.name, id))
	}
	tx.begun = begun{record.Ref, mark}
	return tx.Deliver(start)
}

// begun is the saga that Run is starting in a unit of work.
type begun struct {
	saga records.Ref
	mark string
}

func (r *Repository[S]) await(ctx context.Context, id string, first func() (Instance[S], error)) (Instance[S], error) {
	ended, remove := r.waiters.add(id)
	defer remove()
	in, err := first()
	for !in.Ended && (err == nil || errors.Is(err, ErrNoSaga)) {
		select {
		case in = <-ended:
			return in, nil
		case <-time.After(awaitPoll):
			in, err = r.Load(ctx, id)
		case <-ctx.Done():
			return in, ctx.Err()
		}
	}
	return in, err
}
