package supplier

import (
	"time"

	"github.com/tripsaga/tripsaga/internal/remote"
)

// attempt is one call, with what was known when it was chosen.
type attempt struct {
	call    call
	due     time.Time
	resumed bool
	heard   verdict
	deletes int
}

func (b booking[L]) nextAttempt(due time.Time, resumed bool) attempt {
	b.Resume(resumed)
	a := attempt{due: due, resumed: resumed, heard: b.Heard, deletes: b.Deletes}
	switch {
	case b.Deletes > 0 && (b.Sent || b.Heard != ""):
		a.call = deleteCall
	case b.Closed:
	case b.Heard == "":
		a.call = putCall
	default:
		a.call = getCall
	}
	return a
}

// conclude applies the answer to an attempt. Commands and callbacks may have changed the booking meanwhile.
func (b *booking[L]) conclude(t *remote.Turn, tried attempt, a answer) {
	b.Resume(tried.resumed)
	if a.verdict == unknown {
		t.Failed = callFailed[L]{string(tried.call) + ": " + a.reason}
	}
	switch {
	case a.verdict == withheld:
	case tried.call == putCall:
		b.afterPut(t, a)
	case tried.call == getCall:
		b.afterGet(t, tried, a)
	case tried.call == deleteCall:
		b.afterDelete(t, tried, a)
	case b.Deletes == tried.deletes:
		if b.Deletes > 0 {
			b.release(t, 0, "") // no PUT ever left, so the supplier need not hear of it
		}
		b.Deletes, b.PutOpen, t.Due = 0, false, time.Time{}
	}
}

func (b *booking[L]) afterPut(t *remote.Turn, a answer) {
	onlyEverRejected := a.verdict == rejected && !b.Sent && b.Heard != booked
	b.PutEnded(a.verdict != unknown)
	if onlyEverRejected {
		if !b.Released {
			t.Emit(Rejected[L]{b.Next(t), a.reason, false})
		}
		b.close()
		b.Heard, b.Disowned, b.Released, b.Deletes, t.Due = cancelled, true, true, 0, time.Time{}
		return
	}
	b.hear(t, a)
	if !b.Closed && b.Heard != booked {
		b.CallLater(t, a.retryAfter)
	} else if b.Released && b.Deletes == 0 {
		b.oweDelete(t)
	}
}

func (b *booking[L]) afterGet(t *remote.Turn, tried attempt, a answer) {
	b.hear(t, a)
	switch {
	case b.Closed || b.Heard != tried.heard || a.verdict == booked:
	case a.verdict == notFound && b.Heard == booked:
		if !b.Missing {
			b.Missing = true
			t.Emit(Missing[L]{b.Next(t)})
		}
		b.reconcileLater(t)
	case b.Heard == booked && (a.verdict == pending || t.Now.Unix() > b.Until):
		b.reconcileLater(t)
	case a.verdict == notFound:
		b.Heard, b.PutOpen = "", true
		b.CallLater(t, 0)
	default:
		b.CallLater(t, a.retryAfter)
	}
}

func (b *booking[L]) afterDelete(t *remote.Turn, tried attempt, a answer) {
	b.PutOpen = false
	lost := a.verdict == notFound && b.Heard == booked && !b.Disowned && !b.Released
	// A supplier that ended the booking itself may well refuse to end it again.
	refusal := a.verdict == refused && (b.Heard != cancelled || b.Unanswered)
	switch {
	case b.Deletes != tried.deletes:
		if a.verdict == cancelled {
			b.release(t, a.fee, "")
		}
	case a.verdict == unknown || a.verdict == pending:
		b.CallLater(t, a.retryAfter)
	case lost || refusal:
		b.Deletes, b.Released, b.Refused, t.Due = 0, false, true, time.Time{}
		t.Emit(CancelRefused[L]{b.Next(t), a.reason})
	default:
		b.Heard = cancelled
		b.release(t, a.fee, "")
		if !b.Recheck(t, tried.due) {
			b.Deletes = 0
		}
	}
}
