package unit

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	smallBatch    = 16
	maxBatch      = 512
	maxBatchBytes = 4 << 20
)

// write is a change to a record, or else a statement.
type write struct {
	change records.Change
	store.Write
}

// group commits every unit that is waiting in one transaction, and never waits for a batch to fill.
type group struct {
	runner *Runner
	db     store.Store
	limit  int // of the commits under way

	mu         sync.Mutex
	waiting    []*Unit
	committing int
	batches    int64
}

// commit returns once the unit has ended.
func (g *group) commit(u *Unit) {
	g.mu.Lock()
	g.waiting = append(g.waiting, u)
	g.mu.Unlock()
	g.wake()
	<-u.done
}

// wake is called whenever a waiting unit may have become free to commit.
func (g *group) wake() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if len(g.waiting) > 0 && g.committing < g.limit {
		g.committing++
		go g.drain()
	}
}

func (g *group) drain() {
	for size := 0; g.hasWork(); {
		if size < smallBatch {
			runtime.Gosched() // the commit is most of a small batch's cost, so units that are about to end get to share it
		}
		size = g.write()
	}
}

// hasWork reports whether any unit is waiting for nothing but this group. If not, the caller's drain has ended.
func (g *group) hasWork() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	found := slices.ContainsFunc(g.waiting, func(u *Unit) bool {
		ready, err := u.mayJoin(-1)
		return ready || err != nil
	})
	if !found {
		g.committing--
	}
	return found
}

// take returns the units that can commit now, and those that never will.
func (g *group) take() (batch, doomed []*Unit) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.batches++
	bytes := 0
	g.waiting = slices.DeleteFunc(g.waiting, func(u *Unit) bool {
		if len(batch) >= maxBatch || bytes >= maxBatchBytes {
			return false
		}
		ready, err := u.mayJoin(g.batches)
		if err != nil {
			doomed = append(doomed, u)
		} else if ready {
			u.batch, batch, bytes = g.batches, append(batch, u), bytes+u.bytes
		}
		return ready || err != nil
	})
	return batch, doomed
}

// mayJoin reports whether each unit that u follows has committed, or is in that batch.
func (u *Unit) mayJoin(batch int64) (bool, error) {
	for _, earlier := range u.follows {
		select {
		case <-earlier.done:
			if earlier.err != nil {
				return false, earlier.err
			}
		default:
			if earlier.batch != batch {
				return false, nil
			}
		}
	}
	return true, nil
}

// write commits a batch, or takes out the units that spoil it. The batch is all that waits once the store is ready for it.
func (g *group) write() (size int) {
	var batch, doomed, authors []*Unit
	var writes []store.Write
	take := sync.OnceFunc(func() {
		batch, doomed = g.take()
		writes, authors = merge(batch)
	})
	err := g.db.Update(context.Background(), func(tx store.Tx) error {
		if take(); len(writes) == 0 {
			return nil
		}
		return tx.WriteAll(writes...)
	})
	take()
	g.runner.finish(errFollowed, doomed...)
	missed, someMissed := errors.AsType[store.MissedError](err)
	switch {
	case err == nil || errors.Is(err, store.ErrUnavailable):
		g.runner.finish(err, batch...)
	case someMissed:
		g.takeOut(batch, missed, writes, authors)
	default: // a lock is held, or a statement has failed, and nothing says whose it is
		for _, u := range batch {
			go g.runner.commitAlone(u)
		}
	}
	return len(batch)
}

// takeOut has the units whose writes missed run again, and puts the rest back at the head of the line. A miss may be
// the fault of another unit in the batch, so one that would be final has to happen again with the unit alone.
func (g *group) takeOut(batch []*Unit, missed []int, writes []store.Write, authors []*Unit) {
	out := map[*Unit]bool{}
	for _, i := range missed {
		switch u := authors[i]; {
		case out[u]:
		case writes[i].Statement.Missed != nil:
			go g.runner.commitAlone(u)
		default:
			g.runner.finish(store.ErrConflict, u)
		}
		out[authors[i]] = true
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.waiting = append(slices.DeleteFunc(batch, func(u *Unit) bool { return out[u] }), g.waiting...)
}

// merge lists the units' writes with their authors. A record is written once, however many of them have changed it.
func merge(units []*Unit) (writes []store.Write, authors []*Unit) {
	count := 0
	for _, u := range units {
		count += len(u.held)
	}
	writes, authors = make([]store.Write, 0, count), make([]*Unit, 0, count)
	changes, places := make([]records.Change, 0, count), make(map[records.Ref]int, count/2)
	for _, u := range units {
		for _, w := range u.held {
			if to := w.change.To; to != nil && to.Version == 0 {
				delete(places, to.Ref)
			} else if to != nil {
				if i, again := places[to.Ref]; again && changes[i].To == w.change.From {
					changes[i].To = to
					continue
				}
				places[to.Ref] = len(writes)
			}
			writes, changes, authors = append(writes, w.Write), append(changes, w.change), append(authors, u)
		}
	}
	for i, change := range changes {
		if change.To != nil {
			writes[i] = change.Write()
		}
	}
	return writes, authors
}

// explainMiss returns the error that the first statement to miss has for that. No guess is to blame for such a one.
func (u *Unit) explainMiss(err error, writes []store.Write) error {
	if missed, ok := errors.AsType[store.MissedError](err); ok && writes[missed[0]].Statement.Missed != nil {
		u.guessed = false
		return writes[missed[0]].Statement.Missed
	}
	return err
}
