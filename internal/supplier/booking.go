package supplier

import (
	"time"

	"github.com/tripsaga/tripsaga/internal/remote"
)

// verdict is what a supplier said about a booking, in an answer or a callback.
type verdict string

const (
	pending   verdict = "pending"
	booked    verdict = "booked"
	rejected  verdict = "rejected"
	cancelled verdict = "cancelled"
	refused   verdict = "refused"
	notFound  verdict = "not found"
	unknown   verdict = "unknown"  // the call may or may not have taken effect
	withheld  verdict = "withheld" // the call never left
)

type answer struct {
	verdict    verdict
	reference  string
	reason     string
	fee        int64
	retryAfter time.Duration
}

// call is the next thing to ask the supplier.
type call string

const (
	noCall     call = ""
	putCall    call = "PUT"
	getCall    call = "GET"
	deleteCall call = "DELETE"
)

// booking is one leg's stored state. Its methods are the life cycle, with no I/O.
type booking[L Leg] struct {
	remote.Exchange
	Request *Request `json:"request,omitempty"` // dropped once no PUT can follow
	Until   int64    `json:"until,omitempty"`   // Unix seconds, which is shorter on disk
	// Heard is the supplier's latest word: none, pending, booked, or cancelled for anything final.
	Heard verdict `json:"heard,omitempty"`
	// Closed is set once either side has ended the booking, and Disowned if the supplier has.
	Closed   bool `json:"closed,omitempty"`
	Disowned bool `json:"disowned,omitempty"`
	// Deletes is above zero while a DELETE is owed. Each new cause adds one, so that a DELETE which was
	// already on its way does not count for it.
	Deletes int `json:"deletes,omitempty"`
	// What the saga was last told.
	Released bool `json:"released,omitempty"`
	Refused  bool `json:"refused,omitempty"`
	Missing  bool `json:"missing,omitempty"`
}

func (b *booking[L]) book(t *remote.Turn, request Request, until time.Time) {
	if b.Closed || b.PutOpen || b.Sent {
		return
	}
	b.Request, b.Until, b.PutOpen = &request, until.Unix(), true
	b.CallNow(t)
}

func (b *booking[L]) cancel(t *remote.Turn) {
	if !b.Released && b.Deletes == 0 {
		b.oweDelete(t)
	}
}

func (b *booking[L]) retry(t *remote.Turn) {
	if b.Refused && b.Deletes == 0 {
		b.oweDelete(t)
	} else if !b.Closed || b.Deletes > 0 {
		b.CallNow(t)
	}
}

func (b *booking[L]) resolve(t *remote.Turn, fee int64) {
	if b.Released {
		return
	}
	b.release(t, fee, "")
	// An unanswered PUT may land after the person has looked, so its DELETEs go on.
	// One that is still under way owes a DELETE again when it ends.
	if !b.Unanswered {
		b.Deletes, t.Due = 0, time.Time{}
	}
}

func (b *booking[L]) close() { b.Closed, b.Request, b.Until = true, nil, 0 }

func (b *booking[L]) oweDelete(t *remote.Turn) {
	b.close()
	b.Deletes++
	b.CallNow(t)
}

func (b *booking[L]) release(t *remote.Turn, fee int64, reason string) {
	if !b.Released {
		b.Released, b.Refused = true, false
		t.Emit(Cancelled[L]{b.Next(t), fee, reason})
	}
}

// hear takes in a callback or an answer. They may come twice and in any order.
func (b *booking[L]) hear(t *remote.Turn, a answer) {
	switch a.verdict {
	case pending:
		if b.Heard == "" {
			b.Heard = pending
		}
	case booked:
		b.hearBooked(t, a.reference)
	case rejected, cancelled:
		b.hearEnded(t, a)
	}
}

func (b *booking[L]) hearBooked(t *remote.Turn, reference string) {
	if (b.Heard != booked || b.Missing) && !b.Released && !b.Disowned {
		t.Emit(Booked[L]{b.Next(t), reference})
	}
	b.Heard, b.Missing, b.Request = booked, false, nil
	if b.Closed {
		b.oweDelete(t)
	} else {
		b.reconcileLater(t)
	}
}

func (b *booking[L]) hearEnded(t *remote.Turn, a answer) {
	rejection := a.verdict == rejected && b.Heard != booked
	cancelling, repeat := b.Closed, b.Disowned
	if repeat && a.verdict == rejected {
		return
	}
	b.Heard, b.Disowned = cancelled, true
	b.close()
	switch {
	case b.Released:
	case rejection && !b.Refused && (cancelling || b.PutOpen || b.Unanswered):
		t.Emit(Rejected[L]{b.Next(t), a.reason, true})
		if !cancelling {
			t.Due = time.Time{}
		}
	case cancelling:
		b.oweDelete(t) // only the answer to our DELETE has the fee
	case rejection:
		b.Released = true
		t.Emit(Rejected[L]{b.Next(t), a.reason, false})
		b.oweDelete(t)
	default:
		b.release(t, 0, a.reason)
		b.oweDelete(t)
	}
}

func (b *booking[L]) reconcileLater(t *remote.Turn) {
	b.Tries, t.Due = 0, t.Now.Add(t.ReconcileEvery)
	if t.Due.Unix() > b.Until {
		t.Due = time.Time{}
	}
}
