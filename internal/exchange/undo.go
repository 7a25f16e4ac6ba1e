package exchange

import "time"

// afterUndo decides whether the other side now holds nothing.
func (x *Exchange) afterUndo(c *Clock, tried Attempt, a Answer) outcome {
	if x.Stale(tried) {
		return overtaken // a request may have landed after this undo
	}
	switch a.Verdict {
	case SaysCancelled:
		if !x.End.over() {
			x.End = EndUndone
		}
		x.confirmGone()
	case SaysNotFound:
		return x.afterUndoNotFound(c, a)
	case SaysRefused:
		// One that ended the exchange itself may well refuse to end it again.
		if !x.Known.is(Ending, Ended) || x.Unanswered {
			return x.refuse(a.Problem)
		}
		x.confirmGone()
	case SaysPending:
		if x.Known.is(InDoubt, Gone, Unverified) {
			x.learn(Pending)
		}
	default:
		if x.Known == Gone {
			x.learn(Unverified)
		}
		return unsettled
	}
	return answered
}

// afterUndoNotFound believes a 404 only if the other side has never acknowledged the id, or has itself let go of it.
func (x *Exchange) afterUndoNotFound(c *Clock, a Answer) outcome {
	switch {
	case x.End.over() && x.standing().Secured():
		// It has said both that it let go and that it has it, and which came last cannot be told. So this is rechecked.
		x.Unanswered, x.RecheckUntil = true, time.Time{}
		fallthrough
	case x.Known.is(InDoubt, Gone, Unverified, Resolved), x.End.over(), x.holdHasExpired(c):
		x.confirmGone()
		return answered
	case x.Known.is(Confirmed, Lost):
		return x.refuse(a.Problem)
	}
	return unsettled
}

func (x *Exchange) confirmGone() {
	if !x.Known.is(Gone, Resolved) {
		x.learn(Gone)
		x.Tries = 0
	}
}

func (x *Exchange) refuse(problem string) outcome {
	if x.standing().Released() { // something has landed since
		x.Known = Held
	}
	x.Problem = problem
	return halted
}

func (x *Exchange) afterForget() outcome {
	if x.Known == Unsent {
		x.Known = Gone
	}
	return answered
}
