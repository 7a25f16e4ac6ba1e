// Package exchange is what a booking and a payment have in common: we want something of a system that may not answer.
//
// An [Exchange] holds what we want and what we know. A [Table] picks the next step from those two, and each answer or
// callback moves only what we know. The rules on unknown outcomes, undoing and rechecking are here, once.
package exchange

import (
	"slices"
	"time"
)

// Want is where we want the other side to be. It only ever moves down this list.
type Want string

// What can be wanted.
const (
	WantNothing   Want = ""
	WantHeld      Want = "held" // a hold will do, and so will a booking
	WantConfirmed Want = "confirmed"
	WantReleased  Want = "released"
)

// Known is what we know of the other side.
type Known string

// What can be known.
const (
	// Unsent: no request has left, unless one is under way right now.
	Unsent Known = ""
	// InDoubt: a request has left, and the other side has never acknowledged it.
	InDoubt Known = "inDoubt"
	// Pending: it has acknowledged the request, and not yet decided.
	Pending Known = "pending"
	// Forgotten: it was pending, and now says that it has never heard of it.
	Forgotten Known = "forgotten"
	// Held: it keeps the place, or the money, until we confirm or undo.
	Held Known = "held"
	// Confirming: it has acknowledged our confirmation, and not yet decided.
	Confirming Known = "confirming"
	// Confirmed: the place is booked, or the money has moved.
	Confirmed Known = "confirmed"
	// Lost: it was held or confirmed, and now says that it has never heard of it.
	Lost Known = "lost"
	// Ending: it says that it is over, but only the answer to our undo can settle that, or name the fee.
	Ending Known = "ending"
	// Ended: it has ended the exchange by itself. It is still sent an undo, to be safe.
	Ended Known = "ended"
	// Gone: it holds nothing.
	Gone Known = "gone"
	// Unverified: it was gone, but a request may have landed since, and the recheck has no answer.
	Unverified Known = "unverified"
	// Resolved: a person says that it holds nothing.
	Resolved Known = "resolved"
)

// End is the other side's final word. The first stays, unless it was a denial.
type End string

// How an exchange can end.
const (
	NoEnd End = ""
	// EndRejected: it said no before it had confirmed anything.
	EndRejected End = "rejected"
	// EndDenied: it would not confirm, and still has the hold.
	EndDenied End = "denied"
	// EndWithdrawn: it cancelled, unasked.
	EndWithdrawn End = "withdrawn"
	// EndUndone: it cancelled because we asked.
	EndUndone End = "undone"
)

// over reports whether the other side has said that it holds nothing.
func (e End) over() bool { return e != NoEnd && e != EndDenied }

// Exchange is the state of one booking, charge or refund. These hold after every change:
//
//   - Once there is an End, release is wanted.
//   - No request follows an undo, because Want never moves back and one call runs at a time.
//   - While something is wanted and not known to be so, a step is due or there is a Problem.
type Exchange struct {
	Want  Want  `json:"want,omitempty"`
	Known Known `json:"known,omitempty"`
	End   End   `json:"end,omitempty"`
	// Problem says why only a person can go on. It stays until Known changes.
	Problem string `json:"problem,omitempty"`
	// Generation grows with each callback and command, so that the answer to an earlier call can be told to be stale.
	Generation int `json:"generation,omitempty"`
	// Seq counts the events, because the bus may repeat and reorder them.
	Seq   int `json:"seq,omitempty"`
	Tries int `json:"tries,omitempty"`
	// ConfirmationSent is set for good once a confirmation may have left and has had no final answer.
	ConfirmationSent bool `json:"confirmationSent,omitempty"`
	// Unanswered is set for good once a request's outcome is unknown: it may still land, even after an undo.
	Unanswered   bool      `json:"unanswered,omitempty"`
	RecheckUntil time.Time `json:"recheckUntil,omitzero"`
	ExpiresAt    time.Time `json:"expiresAt,omitzero"`  // of a hold
	WatchUntil   int64     `json:"watchUntil,omitzero"` // Unix seconds, which is shorter on disk
	// Restored names the latest restore from a backup, and Checked the latest after which the other side was asked.
	Restored int64 `json:"restored,omitzero"`
	Checked  int64 `json:"checked,omitzero"`
}

// Base returns x. It lets generic code reach the Exchange that a booking or payment embeds.
func (x *Exchange) Base() *Exchange { return x }

// Standing is as much of Known as the saga needs.
type Standing string

// Where an exchange can stand.
const (
	StandsOpen       Standing = ""
	StandsHeld       Standing = "held"
	StandsConfirmed  Standing = "confirmed"
	StandsLost       Standing = "lost"
	StandsReleased   Standing = "released"
	StandsUnverified Standing = "unverified"
)

// Secured reports whether the other side is known to keep something for us.
func (s Standing) Secured() bool { return s == StandsHeld || s == StandsConfirmed }

// Released reports whether the other side was last known to hold nothing.
func (s Standing) Released() bool { return s == StandsReleased || s == StandsUnverified }

// Report is what the saga is told. Each is the whole truth, so of two only the one with the higher Seq matters.
type Report struct {
	Seq       int       `json:"seq,omitzero"`
	Standing  Standing  `json:"standing,omitempty"`
	End       End       `json:"end,omitempty"`
	Problem   string    `json:"problem,omitempty"`
	ExpiresAt time.Time `json:"expiresAt,omitzero"`
	Checked   int64     `json:"checked,omitzero"`
}

// Report sums the exchange up.
func (x *Exchange) Report() Report {
	return Report{Seq: x.Seq, Standing: x.standing(), End: x.End, Problem: x.Problem, ExpiresAt: x.ExpiresAt, Checked: x.Checked}
}

func (x *Exchange) standing() Standing {
	switch x.Known {
	case Held, Confirming:
		return StandsHeld
	case Confirmed:
		return StandsConfirmed
	case Lost:
		return StandsLost
	case Ended, Gone, Resolved:
		return StandsReleased
	case Unverified:
		return StandsUnverified
	}
	return StandsOpen
}

// MayAsk reports whether a request may still be sent, and so whether its body has to be kept.
func (x *Exchange) MayAsk() bool {
	return x.Want != WantReleased && x.Known.is(Unsent, InDoubt, Pending, Forgotten)
}

func (k Known) is(states ...Known) bool { return slices.Contains(states, k) }

func (x *Exchange) learn(known Known) {
	if known != x.Known {
		x.Known, x.Problem = known, ""
	}
}
