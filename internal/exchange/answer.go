package exchange

import (
	"errors"
	"time"
)

// Verdict is what the other side said, in an answer or a callback.
type Verdict string

// The verdicts. A call that returns an error has none: it may or may not have taken effect.
const (
	SaysPending   Verdict = "pending"
	SaysHeld      Verdict = "held"
	SaysConfirmed Verdict = "confirmed"
	SaysRejected  Verdict = "rejected"
	SaysCancelled Verdict = "cancelled"
	// SaysDenied answers a confirmation: no, but the hold stands.
	SaysDenied Verdict = "denied"
	// SaysNotFound means that it does not know the id. A proxy in front of it may say the same.
	SaysNotFound Verdict = "not found"
	// SaysRefused means that it will not do this, or that the call is in doubt and unsafe to repeat. A person is called.
	SaysRefused Verdict = "refused"
)

// Answer is how a call ended.
type Answer struct {
	Verdict Verdict
	// Problem is for a person to read. It goes with SaysRefused and SaysNotFound.
	Problem    string
	ExpiresAt  time.Time // of a hold
	RetryAfter time.Duration
	// noEffect is set, with no Verdict, if the call is known to have changed nothing.
	noEffect bool
}

// ErrWithheld is the error of a call that is known never to have left.
var ErrWithheld = errors.New("the call never left")

// Earlier is what may have reached the other side before a call. A vendor that cannot tell a repeat from a new request
// must not be sent either again.
type Earlier struct {
	Asked            bool
	ConfirmationSent bool
	// Over is set once the other side has itself said that it holds nothing.
	Over bool
}

// Attempt is one step, with what was so when it was chosen.
type Attempt struct {
	Step Step
	Earlier
	generation int
	restored   int64
	due        time.Time
	resumed    bool
}

// Attempt chooses the step that was due at due. With resumed, a crash may have cut an earlier attempt short.
func (x Exchange) Attempt(table Table, due time.Time, resumed bool) Attempt {
	x.resume(resumed)
	earlier := Earlier{Asked: x.Known != Unsent, ConfirmationSent: x.ConfirmationSent, Over: x.End.over()}
	return Attempt{Step: table.Next(&x), Earlier: earlier, generation: x.Generation, restored: x.Restored, due: due, resumed: resumed}
}

// resume counts a request that a crash may have cut short as unanswered.
func (x *Exchange) resume(resumed bool) {
	if resumed && x.Known.is(Unsent, Forgotten) {
		x.sentUnanswered()
	} else if resumed && x.Known == Held {
		x.confirmationUnsettled()
	}
}

func (x *Exchange) sentUnanswered() {
	if x.Unanswered = true; x.Known == Unsent {
		x.Known = InDoubt
	}
}

// confirmationUnsettled has a hold that expires rechecked, because from then on a 404 counts as released.
func (x *Exchange) confirmationUnsettled() {
	x.ConfirmationSent = x.ConfirmationSent || x.Want == WantConfirmed
	x.Unanswered = x.Unanswered || !x.ExpiresAt.IsZero()
}

// Stale reports whether a command or a callback has come since the attempt was chosen.
func (x *Exchange) Stale(tried Attempt) bool { return x.Generation != tried.generation }

// Conclude takes in how an attempt ended, and plans the next. An Answer with no Verdict is an unknown outcome.
// It reports whether the attempt settled anything.
func (x *Exchange) Conclude(c *Clock, tried Attempt, a Answer) (settled bool) {
	x.resume(tried.resumed)
	hurried := c.Due.After(tried.due) && !c.Due.After(c.Now) // a person asked for a retry meanwhile
	var result outcome
	switch tried.Step {
	case Ask:
		result = x.afterAsk(a)
	case Poll, Watch, Search:
		result = x.afterLook(c, tried, a)
	case Confirm:
		result = x.afterConfirm(a)
	case Undo, Recheck:
		result = x.afterUndo(c, tried, a)
	case Forget:
		result = x.afterForget()
	}

	next := c.Table.Next(x)
	switch {
	case result == halted:
		c.Due = time.Time{}
	case result == overtaken:
	case next == Recheck && x.rechecksAreDone(tried):
		c.Due = time.Time{}
	case x.Stale(tried) || startsAfresh(tried.Step, next, result):
		x.plan(c)
	case hurried && next != Recheck:
		x.Tries, c.Due = 0, c.Now
	default:
		x.repeat(c, next, a.RetryAfter)
	}
	return result != unsettled
}

// outcome is what became of an attempt.
type outcome int

const (
	answered  outcome = iota
	unsettled         // it may or may not have taken effect
	halted            // only a person can go on
	overtaken         // a command or callback came meanwhile, and has planned the next step
)

// startsAfresh reports whether the next step is a new task. Asking and polling are one task, however they alternate,
// and so are undoing and rechecking; within a task the pauses keep growing.
func startsAfresh(tried, next Step, result outcome) bool {
	switch next {
	case Rest:
		return true
	case Watch:
		return result == answered
	case Ask, Poll, Recheck:
		return false
	case Undo:
		return tried != Undo && tried != Recheck
	case Confirm:
		return tried == Ask
	}
	return next != tried
}

func (x *Exchange) rechecksAreDone(tried Attempt) bool {
	isUndo := tried.Step == Undo || tried.Step == Recheck
	return isUndo && !x.Stale(tried) && !x.RecheckUntil.IsZero() && !tried.due.Before(x.RecheckUntil)
}

func (x *Exchange) afterAsk(a Answer) outcome {
	switch a.Verdict {
	case SaysRejected:
		if x.Known == Unsent { // the only request there ever was has been rejected, so there is nothing to undo
			x.Want, x.Known, x.End = WantReleased, Gone, EndRejected
			return answered
		}
	case SaysRefused:
		if x.Known == Unsent {
			x.sentUnanswered()
		}
		return x.haltUnlessReleasing(a.Problem)
	case SaysPending, SaysHeld, SaysConfirmed, SaysCancelled:
	default:
		if !a.noEffect {
			x.sentUnanswered()
		}
		return unsettled
	}
	x.hear(a)
	return answered
}

func (x *Exchange) haltUnlessReleasing(problem string) outcome {
	if x.Want == WantReleased {
		return answered
	}
	x.Problem = problem
	return halted
}

func (x *Exchange) afterLook(c *Clock, tried Attempt, a Answer) outcome {
	final := a.Verdict == SaysRejected || a.Verdict == SaysCancelled
	switch {
	case x.Stale(tried) && !final:
		return overtaken
	case a.Verdict == SaysRefused:
		return x.haltUnlessReleasing(a.Problem)
	case a.Verdict == SaysNotFound && x.Known == Pending:
		x.learn(Forgotten)
	case a.Verdict == SaysNotFound && x.standing().Secured() && !x.holdHasExpired(c):
		x.learn(Lost)
	case a.Verdict == "":
		return unsettled
	default:
		x.hear(a)
	}
	x.Checked = tried.restored
	return answered
}

func (x *Exchange) afterConfirm(a Answer) outcome {
	switch a.Verdict {
	case SaysRefused:
		return x.haltUnlessReleasing(a.Problem)
	case SaysPending:
		if x.confirmationUnsettled(); x.Known == Held {
			x.learn(Confirming)
		}
	case SaysDenied:
		if x.standing() == StandsHeld && x.End == NoEnd {
			x.Want, x.End, x.Problem = WantReleased, EndDenied, ""
		}
	case SaysHeld, SaysConfirmed, SaysRejected, SaysCancelled:
		x.hear(a)
	default:
		if !a.noEffect {
			x.confirmationUnsettled()
		}
		return unsettled
	}
	return answered
}

// holdHasExpired is false once the other side has taken on our confirmation.
func (x *Exchange) holdHasExpired(c *Clock) bool {
	return x.Known != Confirming && !x.ExpiresAt.IsZero() && !c.Now.Before(x.ExpiresAt)
}
