package exchange

import "time"

// Hear takes in a callback. Callbacks may come twice, in any order, and before the answer to the request.
func (x *Exchange) Hear(c *Clock, a Answer) {
	before := x.Known
	x.hear(a)
	somethingToUndo := x.Want == WantReleased && x.standing().Secured()
	if x.Known != before || somethingToUndo {
		x.begin(c)
	}
}

// Supersede makes stale the answer to any call that is under way, because a callback has brought later facts.
func (x *Exchange) Supersede() { x.Generation++ }

func (x *Exchange) hear(a Answer) {
	switch a.Verdict {
	case SaysPending:
		if x.Known.is(Unsent, InDoubt, Forgotten, Resolved) {
			x.learn(Pending)
		}
	case SaysHeld:
		if x.Known != Confirmed {
			x.learn(Held)
			x.keepExpiry(a)
		}
	case SaysConfirmed:
		x.learn(Confirmed)
		x.ExpiresAt = time.Time{}
	case SaysRejected, SaysCancelled:
		x.hearEnd(a.Verdict)
	}
}

func (x *Exchange) keepExpiry(a Answer) {
	if !a.ExpiresAt.IsZero() {
		x.ExpiresAt = a.ExpiresAt
	}
}

// hearEnd is final: whatever the other side says afterwards only causes another undo.
func (x *Exchange) hearEnd(verdict Verdict) {
	undoing := x.Want == WantReleased
	rejection := verdict == SaysRejected && !x.Known.is(Confirmed, Lost)
	switch {
	case x.End.over():
	case rejection:
		x.End = EndRejected
	case undoing:
		x.End = EndUndone
	default:
		x.End = EndWithdrawn
	}
	x.Want = WantReleased

	requestMayLand := x.Unanswered || x.Known == Unsent
	switch {
	case x.standing().Released():
	case undoing || rejection && requestMayLand:
		x.learn(Ending)
	default:
		x.learn(Ended)
	}
}
