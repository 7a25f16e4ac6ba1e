package exchange

import (
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
)

// Step is what to do next.
type Step string

// The steps. Poll, Watch and Search are the same call at different paces, and so are Undo and Recheck.
const (
	Rest    Step = ""
	Ask     Step = "ask"     // send the request
	Poll    Step = "poll"    // look whether it has been decided
	Watch   Step = "watch"   // look, now and then, whether it still stands
	Search  Step = "search"  // look whether what was lost is back
	Confirm Step = "confirm" // turn the hold into a booking, or capture
	Undo    Step = "undo"    // cancel, or void
	Recheck Step = "recheck" // undo again, in case an unanswered request has landed since
	Forget  Step = "forget"  // nothing ever left, so the other side need not hear of it
)

// Row is the step for each thing that can be wanted.
type Row struct{ Held, Confirmed, Released Step }

// Table picks the next step from what is known and what is wanted.
type Table map[Known]Row

// Next returns the step that the exchange calls for.
func (table Table) Next(x *Exchange) Step {
	row := table[x.Known]
	switch {
	case x.Want == WantReleased && row.Released == Recheck && !x.Unanswered:
		return Rest
	case x.Want == WantReleased:
		return row.Released
	case x.Checked < x.Restored:
		return Poll
	case x.Want == WantConfirmed:
		return row.Confirmed
	case x.Want == WantHeld:
		return row.Held
	}
	return Rest
}

// Pace says how often the other side is asked again.
type Pace struct {
	Retry          sagakit.Backoff
	RecheckFor     time.Duration
	ReconcileEvery time.Duration
}

// Clock is what one change to an exchange may know of time, and where it says when the next step is due.
type Clock struct {
	Pace
	Table Table
	Now   time.Time
	Due   time.Time // zero is never
}

// begin takes up the next step after a command or a callback.
func (x *Exchange) begin(c *Clock) {
	x.Generation++
	x.plan(c)
}

// plan says when to take a step that has not been tried yet.
func (x *Exchange) plan(c *Clock) {
	x.Tries = 0
	switch step := c.Table.Next(x); step {
	case Rest:
		c.Due = time.Time{}
	case Watch:
		x.lookIn(c, c.ReconcileEvery)
	case Search, Recheck:
		x.repeat(c, step, 0)
	default:
		c.Due = c.Now
	}
}

// repeat takes a step after a growing pause, or after the one that the other side asked for.
func (x *Exchange) repeat(c *Clock, step Step, retryAfter time.Duration) {
	x.Tries++
	switch step {
	case Watch:
		x.lookIn(c, max(c.Retry.Wait(x.Tries), retryAfter))
	case Search:
		x.lookIn(c, max(x.growingGap(c, c.ReconcileEvery), retryAfter))
	case Recheck:
		x.recheckIn(c, max(x.growingGap(c, c.RecheckFor), retryAfter))
	default:
		c.Due = c.Now.Add(max(c.Retry.Wait(x.Tries), retryAfter))
	}
}

// growingGap is half as long again with each try, so a day takes about thirty calls.
func (x *Exchange) growingGap(c *Clock, limit time.Duration) time.Duration {
	gap := c.Retry.Min
	for try := 1; try < x.Tries && gap < limit; try++ {
		gap += gap/2 + 1
	}
	return min(gap, limit)
}

func (x *Exchange) lookIn(c *Clock, gap time.Duration) {
	if c.Due = c.Now.Add(gap); c.Due.Unix() > x.WatchUntil {
		c.Due = time.Time{}
	}
}

// recheckIn puts the last recheck at the very end of their time.
func (x *Exchange) recheckIn(c *Clock, gap time.Duration) {
	if x.RecheckUntil.IsZero() {
		x.RecheckUntil = c.Now.Add(c.RecheckFor)
	}
	if c.Due = c.Now.Add(gap); c.Due.After(x.RecheckUntil) {
		c.Due = x.RecheckUntil
	}
}
