package remote

import (
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
)

// AttemptEntry marks a call that settled nothing in a trip's history.
const AttemptEntry sagakit.EntryType = "attempt"

// Pace says how often a remote system is asked again.
type Pace struct {
	Retry          sagakit.Backoff
	RecheckFor     time.Duration
	ReconcileEvery time.Duration
}

// Turn is one change to a booking or payment: what it may know, and what it decides. It has no I/O in it.
type Turn struct {
	Pace
	TripID string
	Now    time.Time

	Due    time.Time // of the next call; zero is never
	Events []sagakit.Message
	Failed sagakit.Message // an attempt, for the history alone

	hurried bool // an operator asked for a retry while the call was under way
}

// Emit publishes an event once the turn is stored.
func (t *Turn) Emit(event sagakit.Message) { t.Events = append(t.Events, event) }

// Change makes a job's change out of a pure one.
func Change[T any](pace Pace, decide func(*T, *Turn)) sagakit.Change[T] {
	return func(job *sagakit.Job[T]) error {
		t := &Turn{Pace: pace, TripID: job.ID, Now: job.Now, Due: job.Due}
		decide(&job.State, t)
		job.Due = t.Due
		if t.Failed != nil {
			job.Record(AttemptEntry, t.Failed)
		}
		job.Publish(t.Events...)
		return nil
	}
}

// Outcome is Change for the answer to a call that was due at due.
func Outcome[T any](pace Pace, due time.Time, decide func(*T, *Turn)) sagakit.Change[T] {
	return Change(pace, func(state *T, t *Turn) {
		t.hurried = t.Due.After(due) && !t.Due.After(t.Now)
		decide(state, t)
	})
}

// Ref opens every event about a booking or payment.
type Ref struct {
	TripID string `json:"tripId"`
	// Seq counts the events of one booking or payment, because the bus may repeat and reorder them.
	Seq int `json:"seq"`
}

// Origin returns r. It lets generic code reach the Ref that an event embeds.
func (r Ref) Origin() Ref { return r }

// Exchange tracks a PUT that may have taken hold, and the DELETE that undoes it.
type Exchange struct {
	Seq   int `json:"seq,omitempty"`
	Tries int `json:"tries,omitempty"`
	// PutOpen is set while a PUT is waiting or under way.
	PutOpen bool `json:"putOpen,omitempty"`
	Sent    bool `json:"sent,omitempty"`
	// Unanswered is set for good once any PUT's outcome is unknown: it may still land, even after a DELETE.
	Unanswered   bool      `json:"unanswered,omitempty"`
	RecheckUntil time.Time `json:"recheckUntil,omitzero"`
}

// Next numbers an event.
func (x *Exchange) Next(t *Turn) Ref {
	x.Seq++
	return Ref{t.TripID, x.Seq}
}

// Resume counts a PUT that a crash may have cut short as unanswered.
func (x *Exchange) Resume(resumed bool) {
	if resumed && x.PutOpen {
		x.PutEnded(false)
	}
}

// PutEnded records that a PUT left.
func (x *Exchange) PutEnded(answered bool) {
	x.PutOpen, x.Sent, x.Unanswered = false, true, x.Unanswered || !answered
}

// CallNow starts on a new call.
func (x *Exchange) CallNow(t *Turn) { x.Tries, t.Due = 0, t.Now }

// CallLater repeats a call after a growing pause, or after the one that the other side asked for.
func (x *Exchange) CallLater(t *Turn, retryAfter time.Duration) {
	if t.hurried {
		x.CallNow(t)
		return
	}
	x.Tries++
	t.Due = t.Now.Add(max(t.Retry.Wait(x.Tries), retryAfter))
}

// Recheck follows a DELETE, sent no earlier than sent, that left nothing held.
// It reports whether another is needed, and if so sets when.
func (x *Exchange) Recheck(t *Turn, sent time.Time) bool {
	if x.Unanswered && x.RecheckUntil.IsZero() {
		x.Tries, x.RecheckUntil = 0, t.Now.Add(t.RecheckFor)
	}
	if !x.Unanswered || !sent.Before(x.RecheckUntil) {
		t.Due = time.Time{}
		return false
	}
	if x.CallLater(t, 0); t.Due.After(x.RecheckUntil) {
		t.Due = x.RecheckUntil
	}
	return true
}
