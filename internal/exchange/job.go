package exchange

import (
	"errors"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
)

// AttemptEntry marks, in a trip's history, a call that settled nothing or whose answer could be read only in part.
const AttemptEntry sagakit.EntryType = "attempt"

// Subject is a booking or a payment: an Exchange with facts of its own.
type Subject[T any] interface {
	*T
	Base() *Exchange
	Table() Table
	// Tidy drops what was kept only for a request that can no longer be sent.
	Tidy()
	// News compares the state with an earlier one. If they differ it counts an event in Seq, and returns it.
	News(id string, before *T) sagakit.Message
}

// Change makes a job's change out of a pure one. Events follow from comparing before and after.
func Change[T any, S Subject[T]](pace Pace, decide func(S, *Clock)) sagakit.Change[T] {
	return func(job *sagakit.Job[T]) error {
		before, subject := job.State, S(&job.State)
		c := &Clock{Pace: pace, Table: subject.Table(), Now: job.Now, Due: job.Due}
		decide(subject, c)
		subject.Tidy()
		job.Due, job.Priority = c.Due, subject.Base().priority(c.Table)
		if event := subject.News(job.ID, &before); event != nil {
			job.Publish(event)
		}
		return nil
	}
}

// Outcome is Change for the end of an attempt, whose call returned err. conclude returns a line for the history, or nil.
func Outcome[T any, S Subject[T]](pace Pace, tried Attempt, err error, conclude func(S, *Clock) sagakit.Message) sagakit.Change[T] {
	return func(job *sagakit.Job[T]) error {
		failure := Change(pace, func(subject S, c *Clock) {
			if errors.Is(err, ErrWithheld) {
				subject.Base().resume(tried.resumed)
			} else if line := conclude(subject, c); line != nil {
				job.Record(AttemptEntry, line)
			}
		})(job)
		if repeatsAFailure := err != nil && S(&job.State).Base().Tries > 0; repeatsAFailure && job.Priority == sagakit.Urgent {
			job.Priority = sagakit.Retrying
		}
		return failure
	}
}

// priority puts first attempts, and polls of what a deadline waits for, before retries and routine calls.
func (x *Exchange) priority(table Table) sagakit.Priority {
	switch step := table.Next(x); {
	case step == Forget:
		return sagakit.Unpaced
	case step == Watch || step == Search || step == Recheck:
		return sagakit.Routine
	case x.Tries > 0 && !x.Known.is(Pending, Confirming):
		return sagakit.Retrying
	}
	return sagakit.Urgent
}

// Link is how calls reach one supplier or provider.
type Link struct {
	Concurrency int
	// Timeout is the longest that a call takes if it heeds its context.
	Timeout time.Duration
	Gate    interface {
		sagakit.Pacer
		// Reopen lifts any pause, when an operator asks for a retry.
		Reopen()
	}
}

// Options returns those of its worker, which never gives up.
func (l Link) Options() []sagakit.Option {
	return []sagakit.Option{
		sagakit.Concurrency(l.Concurrency), sagakit.MaxAttempts(0), sagakit.PacedBy(l.Gate), sagakit.Timeout(l.Timeout + time.Minute),
	}
}

// Unknown is an error for a call whose outcome is unknown, and after which the other side asked for a pause.
type Unknown struct {
	Cause      string
	RetryAfter time.Duration
}

func (e Unknown) Error() string { return e.Cause }

// NoEffect is an error for a call that failed, and is known to have changed nothing. It is repeated like any other,
// but leaves nothing to undo.
type NoEffect Unknown

func (e NoEffect) Error() string { return e.Cause }

// Or returns a, unless the call returned an error: then the outcome is unknown, and the error is the problem.
func (a Answer) Or(err error) Answer {
	if err == nil {
		return a
	}
	if failure, harmless := errors.AsType[NoEffect](err); harmless {
		return Answer{Problem: failure.Cause, RetryAfter: failure.RetryAfter, noEffect: true}
	}
	unknown, _ := errors.AsType[Unknown](err)
	return Answer{Problem: err.Error(), RetryAfter: unknown.RetryAfter}
}
