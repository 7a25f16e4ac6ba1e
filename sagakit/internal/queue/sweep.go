package queue

import (
	"errors"
	"time"

	"github.com/go-co-op/gocron/v2"
	"github.com/jonboulle/clockwork"
)

const (
	// sweepEvery bounds how late a deadline or retry fires. A sweep asks the store only when something is due.
	sweepEvery = 35 * time.Millisecond
	// watchEvery bounds how late a time limit is enforced.
	watchEvery = 250 * time.Millisecond
	// noticeableStep is how far the clock has to go back for that to be logged.
	noticeableStep = 5 * time.Second
)

// steadyClock never steps back. On the wall clock, a backward step would pause gocron's interval jobs.
type steadyClock struct {
	clockwork.Clock
	start time.Time
}

func (c steadyClock) Now() time.Time { return c.start.Add(time.Since(c.start)) }

func (q *Queue) newScheduler() (gocron.Scheduler, error) {
	scheduler, err := gocron.NewScheduler(gocron.WithClock(steadyClock{clockwork.NewRealClock(), time.Now()}), gocron.WithStopTimeout(time.Second))
	if err != nil {
		return nil, err
	}
	every := func(interval time.Duration, job func()) {
		_, jobErr := scheduler.NewJob(gocron.DurationJob(interval), gocron.NewTask(job),
			gocron.WithStartAt(gocron.WithStartImmediately()), gocron.WithSingletonMode(gocron.LimitModeReschedule))
		err = errors.Join(err, jobErr)
	}
	every(sweepEvery, q.sweep)
	every(watchEvery, q.enforceLimits)
	if q.shared {
		every(renewEvery, q.catchUp)
	} else {
		every(renewEvery, func() { _ = q.readPausesAndDues() }) // for what the application's own transactions have published
	}
	return scheduler, err
}

func (q *Queue) sweep() {
	q.endLapsedTerm()
	q.watchTheClock()
	for _, l := range q.lanes {
		l.mu.Lock()
		if l.advance(); l.open() {
			l.claimIf((*room).hasSpace) // a room that is kept half full by a stuck group never runs low
		}
		l.mu.Unlock()
	}
}

func (q *Queue) watchTheClock() {
	now := q.Now()
	if step := q.lastSweep.Sub(now); step > noticeableStep {
		q.config.Logger.Warn("the clock has gone back; deadlines and retries that are set already come that much later", "by", step)
	}
	q.lastSweep = now
}

func (q *Queue) enforceLimits() {
	for _, l := range q.lanes {
		l.mu.Lock()
		for _, t := range l.tasks {
			if t.running() {
				t.enforceLimit()
			}
		}
		l.mu.Unlock()
	}
}
