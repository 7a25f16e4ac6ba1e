package exchange

import "time"

// Open wants something held. It changes nothing once anything is wanted.
func (x *Exchange) Open(c *Clock) {
	if x.Want == WantNothing {
		x.Want = WantHeld
		x.begin(c)
	}
}

// Commit wants a hold confirmed.
func (x *Exchange) Commit(c *Clock) {
	if x.Want == WantHeld {
		x.Want = WantConfirmed
		x.begin(c)
	}
}

// Release wants nothing held. It is final, even if Open comes later.
func (x *Exchange) Release(c *Clock) {
	if x.Want != WantReleased {
		x.Want, x.Problem = WantReleased, ""
		x.begin(c)
	}
}

// Retry takes now the step that is waiting, or that was refused.
func (x *Exchange) Retry(c *Clock) {
	step := c.Table.Next(x)
	if rechecksAreOver := step == Recheck && c.Due.IsZero(); step != Rest && !rechecksAreOver {
		x.Tries, c.Due = 0, c.Now
	}
}

// Resolve takes a person's word that the other side holds nothing.
func (x *Exchange) Resolve(c *Clock) {
	switch {
	case x.standing() == StandsReleased:
		return
	case x.Want == WantReleased && x.Problem != "":
		x.Unanswered = false // whatever could land has landed, and the person has dealt with it
	case x.Known.is(Unsent, Pending):
		x.Unanswered = true // a request may be under way, and land after the person has looked
	}
	x.Want = WantReleased
	x.learn(Resolved)
	x.begin(c)
}

// WatchUntilThen says how long what is held or confirmed is read back.
func (x *Exchange) WatchUntilThen(c *Clock, until time.Time) {
	x.WatchUntil = until.Unix()
	step := c.Table.Next(x)
	if routine := step == Watch || step == Search; routine && (c.Due.IsZero() || c.Due.After(until)) {
		x.plan(c)
	}
}

// Distrust notes that the state comes from a backup: the service that went on after the backup may have sent anything.
func (x *Exchange) Distrust() {
	if x.Known == Unsent {
		x.Known = InDoubt
	}
	x.Unanswered = x.Unanswered || x.Known == InDoubt
}

// Check looks at the other side before anything else is sent. restore names the occasion, and comes back as Checked.
func (x *Exchange) Check(c *Clock, restore int64) {
	x.Distrust()
	if x.Restored = restore; x.Want != WantReleased {
		x.begin(c)
	}
}
