package sagakit

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/jonboulle/clockwork"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// sweepEvery bounds how late a deadline or retry fires. A sweep asks the store only when something is due.
const sweepEvery = 25 * time.Millisecond

// steadyClock never steps back. On the wall clock, a backward step would pause gocron's interval jobs.
type steadyClock struct {
	clockwork.Clock
	start time.Time
}

func (c steadyClock) Now() time.Time { return c.start.Add(time.Since(c.start)) }

func (e *Engine) newScheduler() (gocron.Scheduler, error) {
	scheduler, err := gocron.NewScheduler(gocron.WithClock(steadyClock{clockwork.NewRealClock(), time.Now()}))
	if err != nil {
		return nil, err
	}
	every := func(interval time.Duration, job func()) {
		_, jobErr := scheduler.NewJob(gocron.DurationJob(interval), gocron.NewTask(job),
			gocron.WithStartAt(gocron.WithStartImmediately()), gocron.WithSingletonMode(gocron.LimitModeReschedule))
		err = errors.Join(err, jobErr)
	}
	every(sweepEvery, e.sweep)
	if e.hasBroker() {
		every(time.Minute, e.pruneInbox)
	}
	if e.shared {
		every(renewEvery, func() { e.storeDown.note(e.config.Logger, "the store", unavailable(e.renew())) })
	}
	return scheduler, err
}

func (e *Engine) sweep() {
	e.endLapsedTerm()
	for _, l := range e.lanes {
		l.mu.Lock()
		l.advance()
		l.mu.Unlock()
	}
}

// claim moves due records from the store into the backlog queue.
func (l *lane) claim() {
	e, limit := l.engine, l.room/2
	err := e.update(e.calls, func(tx *Tx) error {
		now := tx.now.UnixMilli()
		claimed, err := records.Claim(tx, e.shared, l.name, e.holder(), now, limit)
		if err != nil {
			return err
		}
		next := now
		if len(claimed) < limit {
			if next, err = records.NextDue(tx, l.name, now); err != nil {
				return err
			}
		}
		slices.SortFunc(claimed, func(a, b records.Record) int { return cmp.Compare(a.Due, b.Due) })
		for _, record := range claimed {
			e.cache.put(records.Record{Ref: record.Ref})
			tx.saved = append(tx.saved, savedRecord{record, true})
		}
		tx.offerSaved()
		tx.AfterCommit(func() { l.claimed(cmp.Or(next, math.MaxInt64)) })
		return nil
	})
	if err != nil && e.calls.Err() == nil {
		if unavailable(err) == nil {
			e.config.Logger.Error("cannot fetch due work", "owner", l.name, "error", err)
		}
		l.claimed(e.Now().Add(outagePause).UnixMilli())
	}
}

func (l *lane) claimed(nextDue int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.claiming, l.nextDue = false, nextDue
	l.advance()
}
