package sagakit

import (
	"cmp"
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

func (e *Engine) startSweeping() (err error) {
	e.scheduler, err = gocron.NewScheduler(gocron.WithClock(steadyClock{clockwork.NewRealClock(), time.Now()}))
	if err != nil {
		return err
	}
	_, err = e.scheduler.NewJob(gocron.DurationJob(sweepEvery), gocron.NewTask(e.sweep),
		gocron.WithStartAt(gocron.WithStartImmediately()))
	e.scheduler.Start()
	return err
}

func (e *Engine) sweep() {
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
		claimed, err := records.Claim(tx, l.name, e.id, now, limit)
		if err != nil {
			return err
		}
		next := now
		if len(claimed) < limit {
			if next, err = records.NextDue(tx, l.name, now); err != nil {
				return err
			}
		}
		for _, record := range claimed {
			e.cache.put(records.Record{Ref: record.Ref})
		}
		slices.SortFunc(claimed, func(a, b records.Record) int { return cmp.Compare(a.Due, b.Due) })
		tx.AfterCommit(func() {
			for _, record := range claimed {
				e.cache.put(record)
				l.offer(record, true)
			}
			l.claimed(cmp.Or(next, math.MaxInt64))
		})
		return nil
	})
	if err != nil && e.calls.Err() == nil {
		e.config.Logger.Error("cannot fetch due work", "owner", l.name, "error", err)
		l.claimed(e.now().Add(outagePause).UnixMilli())
	}
}

func (l *lane) claimed(nextDue int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.claiming, l.nextDue = false, nextDue
	l.advance()
}
