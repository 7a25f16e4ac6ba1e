package queue

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/internal/unit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// peers is what the engine saw when it last caught up with the other replicas.
type peers struct {
	since  map[records.Lease]time.Duration // when each lease was first seen with its present beat
	strays map[records.Ref]int64           // the versions of records in this engine's name that no task had
}

// catchUp learns what other replicas have done: died, paused a lane, left work that is due, or changed a record
// that this one holds.
func (q *Queue) catchUp() {
	err := q.deposeTheDead()
	if err == nil {
		err = errors.Join(q.keepRoster(), q.readPausesAndDues(), q.refreshHeld())
	}
	if err != nil && !isOutage(err) {
		q.config.Logger.Warn("cannot catch up with the other replicas, and will try again", "error", err)
	}
}

func (q *Queue) readLeases(ctx context.Context) (leases []records.Lease, err error) {
	err = q.claims.View(ctx, func(db store.Reader) error {
		leases, err = records.Leases(db)
		return err
	})
	return leases, err
}

// deposeTheDead ends each lease that has not changed for its length. No clock but this process's own has a say in that.
func (q *Queue) deposeTheDead() error {
	asked := sinceStart()
	leases, err := q.readLeases(q.life)
	if err != nil {
		return err
	}
	since := map[records.Lease]time.Duration{}
	for _, lease := range leases {
		first, known := q.peers.since[lease]
		if !known {
			first = sinceStart()
		}
		if since[lease] = first; asked-first < leaseLength {
			continue
		}
		failure := q.claims.Update(q.life, func(tx store.Tx) error { return records.Depose(tx, lease, q.Now().UnixMilli()) })
		if !errors.Is(failure, store.ErrTimeout) { // its own last transaction may hold the row a little longer
			err = errors.Join(err, failure)
		}
	}
	q.peers.since = since
	return err
}

// OthersRunning reports whether another engine is working on the store. That may take as long as a lease to find out.
func (q *Queue) OthersRunning(ctx context.Context) (bool, error) {
	if !q.shared {
		return false, nil
	}
	var first []records.Lease
	for began := time.Now(); time.Since(began) < leaseLength; fault.Pause(ctx) {
		leases, err := q.readLeases(ctx)
		leases = slices.DeleteFunc(leases, func(l records.Lease) bool { return l.Holder < 0 || l.Holder == q.holder() })
		if err != nil || len(leases) == 0 {
			return false, err
		}
		if first == nil {
			first = leases
		} else if slices.ContainsFunc(leases, func(l records.Lease) bool { return !slices.Contains(first, l) }) {
			return true, nil
		}
	}
	return false, nil
}

func (q *Queue) readPausesAndDues() error {
	q.pauses.Lock()
	defer q.pauses.Unlock()
	return q.claims.View(q.life, func(db store.Reader) error {
		paused, err := records.Paused(db)
		if err != nil {
			return err
		}
		dues, err := records.NextDues(db, 0, q.Names()...)
		for name, l := range q.lanes {
			l.paused.Store(slices.Contains(paused, name))
			l.noteDues(dues[name])
		}
		return err
	})
}

// refreshHeld compares versions, and reads only the records that differ.
func (q *Queue) refreshHeld() error {
	holder := q.holder()
	var held []records.Record
	err := q.claims.View(q.life, func(db store.Reader) (err error) {
		held, err = records.HeldBy(db, holder)
		return err
	})
	strays := map[records.Ref]int64{}
	for _, record := range held {
		known, hasTask := q.lanes[record.Owner].versionOf(record.ID)
		switch {
		case hasTask && known < record.Version:
			go q.refresh(record, holder, false)
		case hasTask:
		case q.peers.strays[record.Ref] == record.Version: // not one whose task has just ended, or is about to begin
			go q.refresh(record, holder, true)
		default:
			strays[record.Ref] = record.Version
		}
	}
	q.peers.strays = strays
	return err
}

// refresh saves a record as it is, so that its lane hears of it in the right order. A stray is one whose commit went
// unanswered, or whose outcome could not be stored. If this fails, the next round finds the record again.
func (q *Queue) refresh(seen records.Record, holder int64, stray bool) {
	_ = q.Update(q.life, unit.Options{Careful: true}, func(tx *Tx) error {
		record, err := tx.Load(seen.Ref, nil)
		if err != nil || record.Holder != holder || record.Version != seen.Version {
			return err
		}
		if known, hasTask := q.lanes[seen.Owner].versionOf(seen.ID); hasTask && known >= seen.Version {
			return nil
		}
		if tx.Trace, tx.Background = record.Trace, true; stray {
			record.Crashes = max(record.Crashes, 1)
		}
		tx.Save(record)
		return nil
	})
}

func (l *Lane) versionOf(id string) (version int64, hasTask bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if t := l.tasks[id]; t != nil {
		return t.latest.Version, true
	}
	return 0, false
}
