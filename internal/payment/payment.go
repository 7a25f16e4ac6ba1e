package payment

import (
	"time"

	"github.com/tripsaga/tripsaga/internal/remote"
)

// task is the call that a payment owes.
type task string

const (
	noTask    task = ""
	authorize task = "authorize"
	capture   task = "capture"
	void      task = "void"
	refund    task = "refund"
)

// What a provider said, or that it said nothing.
const (
	authorized Outcome = "authorized"
	declined   Outcome = "declined"
	captured   Outcome = "captured"
	voided     Outcome = "voided"
	refunded   Outcome = "refunded"
	kept       Outcome = "kept" // only a person says this, of a refund that will not be made
	refused    Outcome = "refused"
	unknown    Outcome = "unknown"
	withheld   Outcome = "withheld"
)

type answer struct {
	outcome    Outcome
	problem    string
	retryAfter time.Duration
}

// payment is one trip's stored payment. Its methods are the life cycle, with no I/O.
type payment struct {
	remote.Exchange
	Amount   int64  `json:"amount"`
	Currency string `json:"currency"`
	Token    string `json:"token,omitempty"`
	Refund   int64  `json:"refund,omitempty"`
	Task     task   `json:"task,omitempty"`
	// Released is set once the saga has been told that nothing is reserved.
	Released bool `json:"released,omitempty"`
}

func (p *payment) begin(t *remote.Turn, next task) {
	p.Task = next
	p.CallNow(t)
}

func (p *payment) rest(t *remote.Turn) { p.Task, t.Due = noTask, time.Time{} }

func (p *payment) authorize(t *remote.Turn, amount int64, currency string) {
	p.Amount, p.Currency, p.PutOpen = amount, currency, true
	p.begin(t, authorize)
}

func (p *payment) void(t *remote.Turn) {
	if !p.Released {
		p.Token = ""
		p.begin(t, void)
	}
}

func (p *payment) retry(t *remote.Turn) {
	if p.Task != noTask {
		p.CallNow(t)
	}
}

func (p *payment) resolve(t *remote.Turn, outcome Outcome) {
	if p.Task == noTask || p.Released {
		return // the provider's own answer got there first
	}
	if p.Task != refund {
		p.Refund = p.Amount
	}
	stillVoiding, due := p.Task == void && outcome == voided && p.Unanswered && !t.Due.IsZero(), t.Due
	p.reach(t, outcome)
	if stillVoiding { // an unanswered authorization may land after the person has looked
		p.Task, t.Due = void, due
	}
}

// reach ends the task and tells the saga where the money is.
func (p *payment) reach(t *remote.Turn, outcome Outcome) {
	p.rest(t)
	p.Released = outcome == voided
	switch outcome {
	case captured, kept:
		t.Emit(Captured{p.Next(t), outcome == kept})
	case voided:
		t.Emit(Voided{p.Next(t)})
	case refunded:
		t.Emit(Refunded{p.Next(t), p.Refund})
	case declined:
		t.Emit(CaptureDeclined{p.Next(t)})
	}
}

// conclude applies the answer to a call that was due at due. Commands may have changed the payment meanwhile.
func (p *payment) conclude(t *remote.Turn, tried task, due time.Time, a answer) {
	if a.outcome == withheld {
		return
	}
	if a.outcome == unknown {
		t.Failed = callFailed{string(tried) + ": " + a.problem}
	}
	if tried == authorize {
		p.PutEnded(a.outcome != unknown)
	}
	switch {
	case tried == authorize && a.outcome != unknown:
		p.afterAuthorize(t, a.outcome)
	case tried != p.Task:
		if a.outcome == captured && p.Released || a.outcome == refunded {
			p.reach(t, a.outcome) // whatever a person said meanwhile, the money has moved
		}
	case a.outcome == unknown:
		p.CallLater(t, a.retryAfter)
	case a.outcome == refused:
		p.Released, t.Due = false, time.Time{}
		t.Emit(Refused{p.Next(t), "the " + string(tried) + " was answered with " + a.problem})
	case tried == void:
		if !p.Released {
			p.reach(t, voided)
		}
		if p.Task = noTask; p.Recheck(t, due) {
			p.Task = void
		}
	default:
		p.reach(t, a.outcome)
	}
}

func (p *payment) afterAuthorize(t *remote.Turn, outcome Outcome) {
	p.Token = ""
	wanted := p.Task == authorize
	if wanted {
		p.rest(t)
	}
	switch {
	case outcome == declined && !p.Unanswered:
		p.rest(t)
		p.Released = true
		t.Emit(Declined{p.Next(t), false})
	case outcome == declined && wanted:
		t.Emit(Declined{p.Next(t), true})
	case wanted:
		t.Emit(Authorized{p.Next(t)})
	case p.Released:
		p.begin(t, void) // a person said voided while this was under way
	}
}
