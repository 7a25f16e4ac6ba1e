package sagakit

import (
	"cmp"
	"errors"
	"math"
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/jonboulle/clockwork"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
)

// sweepEvery bounds how late a deadline or retry fires. A sweep asks the store only when something is due.
const sweepEvery = 35 * time.Millisecond

// While the engine is in demand, a lane takes backlogPerMilli records from the store each millisecond, and one more
// for each new task that it starts. Otherwise it takes them as fast as it can.
const (
	demandWindow    = 100 * time.Millisecond
	backlogPerMilli = 2
)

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

// mayClaim reports whether anything in the store is due, and it is the backlog's turn. The caller holds mu.
func (l *lane) mayClaim() bool {
	if l.nextDue == math.MaxInt64 {
		return false
	}
	now := l.engine.Now().UnixMilli()
	return l.nextDue <= now && (time.Now().After(l.restUntil) || !l.engine.inDemand(now))
}

// inDemand reports whether the application has just called Update. Backlogs then yield to it.
func (e *Engine) inDemand(now int64) bool {
	since := now - e.lastUpdate.Load()
	return since >= 0 && since < demandWindow.Milliseconds()
}

// claim moves due records from the store into the backlog queue.
func (l *lane) claim() {
	e, limit, count := l.engine, l.room/2, 0
	defer func() { l.claimed(count) }()
	err := e.update(e.calls, func(tx *Tx) error {
		holder, now := e.holder(), tx.now.UnixMilli()
		if !e.active() {
			return nil // after a long wait for the writer, there is no lease to claim under and others' may look expired
		}
		claimed, err := records.Claimable(tx, e.shared, l.name, holder, now, limit)
		if err != nil {
			return err
		}
		next := now
		if len(claimed) < limit {
			if next, err = records.NextDue(tx, l.name, now); err != nil {
				return err
			}
		}
		tx.background = true
		for _, record := range claimed {
			record.Resumed, record.Holder, tx.trace = record.Resumed || record.Holder != 0, holder, record.Trace
			if err := tx.save(record); err != nil {
				return err
			}
		}
		tx.AfterCommit(func() { l.setNextDue(cmp.Or(next, math.MaxInt64)) })
		count = len(claimed)
		return nil
	})
	if err != nil && e.calls.Err() == nil {
		if unavailable(err) == nil {
			e.config.Logger.Error("cannot fetch due work", "owner", l.name, "error", err)
		}
		l.setNextDue(e.Now().Add(outagePause).UnixMilli())
	}
}

func (l *lane) claimed(count int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.restUntil = time.Now().Add(time.Duration(count-l.freshStarted) * time.Millisecond / backlogPerMilli)
	l.claiming, l.freshStarted = false, 0
	l.advance()
}
