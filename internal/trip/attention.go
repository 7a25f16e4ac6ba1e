package trip

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/internal/exchange"
)

// Wait is something that we want, and do not yet know to be so. One that lasts too long flags the trip.
type Wait struct {
	For     Task   `json:"for"`
	Of      Suffix `json:"of"`
	Since   int64  `json:"since"`
	Overdue bool   `json:"overdue,omitzero"`
}

// Task is what is waited for.
type Task string

// The tasks. Being booked is none of them, because a change has a deadline of its own.
const (
	CancellationTask Task = "cancellation"
	CheckTask        Task = "check after the restore"
	CaptureTask      Task = "capture"
	VoidTask         Task = "void"
	RefundTask       Task = "refund"
)

// Outstanding lists what the trip is waiting for, with no times.
func (t *Trip) Outstanding() (waits []Wait) {
	for i := range t.Legs {
		switch leg := &t.Legs[i]; {
		case leg.Releasing() || leg.Standing == exchange.StandsUnverified:
			waits = append(waits, Wait{For: CancellationTask, Of: leg.Suffix})
		case leg.Unchecked():
			waits = append(waits, Wait{For: CheckTask, Of: leg.Suffix})
		}
	}
	for change, charge := range t.Charges() {
		switch {
		case charge.Voiding() || charge.Standing == exchange.StandsUnverified:
			waits = append(waits, Wait{For: VoidTask, Of: charge.Suffix})
		case charge.Capturing() && (change.Late || change.Failed()):
			waits = append(waits, Wait{For: CaptureTask, Of: charge.Suffix})
		}
	}
	for _, refund := range t.Refunds {
		if refund.State == RefundSent {
			waits = append(waits, Wait{For: RefundTask, Of: refund.Suffix})
		}
	}
	return waits
}

// Stuck reports whether a person has been told of a booking, charge or refund, whose problem is given.
func (t *Trip) Stuck(of Suffix, problem string) bool {
	_, overdue := t.overdue(of)
	return overdue || problem != ""
}

func (t *Trip) overdue(of Suffix) (Task, bool) {
	for _, wait := range t.Waits {
		if wait.Of == of && wait.Overdue {
			return wait.For, true
		}
	}
	return "", false
}

// Concern is one reason why a person has to look at a trip.
type Concern struct {
	// Part is a leg's id, Payments, or empty for the trip as a whole.
	Part  string
	Cause string
	// Acceptable is set if the concern leaves nothing owed or held, so that a person may just accept it.
	Acceptable bool
}

func (c Concern) String() string { return strings.TrimPrefix(c.Part+": "+c.Cause, ": ") }

// Attention says why a person has to look, or is empty. It is derived from the state alone, so it clears with its
// cause, and never by the passing of time.
func (t *Trip) Attention() string { return Describe(t.Concerns()) }

// Describe joins concerns into one line.
func Describe(concerns []Concern) string {
	var causes []string
	for _, concern := range concerns {
		causes = append(causes, concern.String())
	}
	return strings.Join(slices.Compact(causes), "; ")
}

// Concerns lists the concerns that nobody has accepted.
func (t *Trip) Concerns() []Concern {
	return slices.DeleteFunc(t.allConcerns(), func(c Concern) bool { return c.Acceptable && slices.Contains(t.Accepted, c.String()) })
}

// ForgetAccepted drops acceptances whose concern has gone, so that it flags the trip if it comes back.
func (t *Trip) ForgetAccepted() {
	if len(t.Accepted) > 0 {
		all := t.allConcerns()
		t.Accepted = slices.DeleteFunc(t.Accepted, func(accepted string) bool {
			return !slices.ContainsFunc(all, func(c Concern) bool { return c.String() == accepted })
		})
	}
}

func (t *Trip) allConcerns() (concerns []Concern) {
	for i := range t.Legs {
		concerns = t.legConcerns(concerns, &t.Legs[i])
	}
	for _, charge := range t.Charges() {
		concerns = t.withStuck(concerns, Payments, charge.Suffix, charge.Problem)
		if charge.Dispute == DisputeOpen {
			concerns = append(concerns, Concern{Part: Payments, Cause: "the charge of " + t.format(charge.Amount) + " is disputed"})
		}
		if over := t.RefundedOn(charge) + charge.Chargeback - charge.Amount; over > 0 {
			concerns = append(concerns, Concern{Payments, t.format(over) + " more has gone back than was charged", true})
		}
	}
	for _, refund := range t.Refunds {
		concerns = t.withStuck(concerns, Payments, refund.Suffix, refund.Problem)
		if refund.State == RefundBounced {
			concerns = append(concerns, Concern{Part: Payments, Cause: "the refund of " + t.format(refund.Amount) + " failed, and is still owed"})
		}
	}
	return t.backupConcerns(concerns)
}

func (t *Trip) legConcerns(concerns []Concern, leg *Leg) []Concern {
	concerns = t.withStuck(concerns, leg.ID, leg.Suffix, leg.Problem)
	if leg.Warning != "" && !leg.Standing.Released() {
		concerns = append(concerns, Concern{leg.ID, leg.Warning, leg.Booked()})
	}
	if leg.FeeDoubt != "" {
		concerns = append(concerns, Concern{leg.ID, leg.FeeDoubt, !t.RefundDependsOn(leg)})
	}
	switch {
	case !t.Needs(leg):
	case leg.Ended() && t.Status.Stands() && t.InItinerary(leg):
		concerns = append(concerns, Concern{leg.ID, t.describeEnd(leg), true})
	case leg.Lost():
		concerns = append(concerns, Concern{leg.ID, "the supplier no longer knows this booking", t.Status.Stands() && t.InItinerary(leg)})
	case t.Status == Completed && !t.FixedEnd && leg.EndsAt.After(t.EndsAt):
		concerns = append(concerns, Concern{leg.ID, "the supplier has moved its end to after the trip was completed", true})
	case leg.OverMaxCost() && !leg.Ended():
		concerns = append(concerns, Concern{leg.ID, fmt.Sprintf("it costs %s, and maxCost is %s", leg.Cost, leg.MaxCost), true})
	}
	return concerns
}

func (t *Trip) describeEnd(leg *Leg) string {
	if leg.Fee > 0 {
		return "the supplier has cancelled it, with a fee of " + t.format(leg.Fee)
	}
	return "the supplier has cancelled it"
}

// withStuck adds the concern about a call that was refused, or has gone unanswered for too long.
func (t *Trip) withStuck(concerns []Concern, part string, of Suffix, problem string) []Concern {
	task, overdue := t.overdue(of)
	switch {
	case problem != "":
	case !overdue:
		return concerns
	case part == Payments && !t.Status.Settled():
		part, problem = "", fmt.Sprintf("the trip has been %s for too long: the %s is overdue", t.Status, task)
	default:
		problem = fmt.Sprintf("the %s is overdue", task)
	}
	return append(concerns, Concern{Part: part, Cause: problem})
}

func (t *Trip) format(minorUnits int64) string { return Amount{minorUnits, t.Currency}.String() }
