package trip

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/internal/exchange"
)

// Outcome is what a person says has become of some money, or of a flag.
type Outcome string

// The outcomes.
const (
	Captured Outcome = "captured"
	Voided   Outcome = "voided"
	Refunded Outcome = "refunded"
	Kept     Outcome = "kept" // the refund will not be made
	Won      Outcome = "won"
	Lost     Outcome = "lost"
	Accepted Outcome = "accepted"
)

// Outcomes lists them all.
var Outcomes = []Outcome{Captured, Voided, Refunded, Kept, Won, Lost, Accepted}

// Resolution is what an operator settled by hand.
type Resolution struct {
	// Part is a leg's id, Payments, or the id of one charge or refund. Accepted needs none.
	Part    string
	Fee     *int64
	Outcome Outcome
}

// CheckResolve says whether the resolution fits the trip.
func (t *Trip) CheckResolve(r Resolution, note string) error {
	leg := t.Leg(r.Part)
	switch {
	case r.Fee != nil && (leg == nil && *r.Fee != 0 || r.Outcome == Accepted):
		return InvalidError{"fee", "only the release of a leg has a fee"}
	case r.Outcome == Accepted:
		return t.checkAccept(r.Part, note)
	case leg != nil:
		return t.checkResolveLeg(leg, r)
	case !t.namesMoney(r.Part):
		return InvalidError{"leg", "expected the id of one of the trip's legs, charges or refunds, or the word payment"}
	case !slices.Contains(Outcomes, r.Outcome):
		return InvalidError{"outcome", "expected captured, voided, refunded, kept, won or lost"}
	}
	switch found := t.Resolvable(r); len(found) {
	case 0:
		return fmt.Errorf("%w: nothing is outstanding that can be resolved as %s", ErrWrongState, r.Outcome)
	case 1:
		return nil
	}
	return InvalidError{"leg", "several transactions fit, so name one by its id"}
}

func (t *Trip) checkAccept(part, note string) error {
	switch {
	case strings.TrimSpace(note) == "":
		return InvalidError{"note", "it is required, to say why the flag is accepted"}
	case part != "" && part != Payments && t.Leg(part) == nil:
		return InvalidError{"leg", fmt.Sprintf("the trip has no leg %q", part)}
	case len(t.Acceptable(part)) == 0:
		return fmt.Errorf("%w: only a flag that leaves nothing owed or held can be accepted", ErrWrongState)
	}
	return nil
}

// Acceptable lists the concerns about a part, or with none about the whole trip, that a person may accept.
func (t *Trip) Acceptable(part string) []Concern {
	return slices.DeleteFunc(t.Concerns(), func(c Concern) bool { return !c.Acceptable || part != "" && c.Part != part })
}

// Resolvable reports whether a person's word about the leg would settle anything.
func (l *Leg) Resolvable() bool {
	return l.Releasing() || l.Standing == exchange.StandsUnverified || l.FeeDoubt != ""
}

func (t *Trip) checkResolveLeg(leg *Leg, r Resolution) error {
	var paid int64
	for _, charge := range t.Charges() {
		paid += charge.Amount
	}
	switch {
	case r.Outcome != "":
		return InvalidError{"outcome", "a leg's only outcome is accepted"}
	case !leg.Resolvable():
		return fmt.Errorf("%w: the leg %s is not being cancelled", ErrWrongState, leg.ID)
	case r.Fee == nil && t.RefundDependsOn(leg):
		return InvalidError{"fee", "it is required, because the customer's refund depends on it; give 0 if there is none"}
	case r.Fee != nil && paid > 0 && *r.Fee > paid:
		return InvalidError{"fee", "it is above the " + t.format(paid) + " that the customer pays"}
	}
	return nil
}

func (t *Trip) namesMoney(part string) bool {
	_, suffix := SplitID(part)
	return part == Payments || strings.Contains(part, "-") && (t.Charge(suffix) != nil || t.Refund(suffix) != nil)
}

// Resolvable lists the charges and refunds that a resolution about money could mean.
func (t *Trip) Resolvable(r Resolution) (found []Suffix) {
	_, named := SplitID(r.Part)
	consider := func(suffix Suffix, outcomes []Outcome) {
		if (r.Part == Payments || suffix == named) && slices.Contains(outcomes, r.Outcome) {
			found = append(found, suffix)
		}
	}
	for _, charge := range t.Charges() {
		consider(charge.Suffix, charge.Outcomes())
	}
	for _, refund := range t.Refunds {
		consider(refund.Suffix, refund.Outcomes())
	}
	return found
}

// Outcomes lists what a person may now say of the charge.
func (c *Charge) Outcomes() (outcomes []Outcome) {
	if c.Capturing() || c.Voiding() || c.Standing == exchange.StandsUnverified {
		outcomes = append(outcomes, Captured, Voided, Refunded)
	}
	if c.Dispute == DisputeOpen {
		outcomes = append(outcomes, Won, Lost)
	}
	return outcomes
}

// Outcomes lists what a person may now say of the refund.
func (r Refund) Outcomes() []Outcome {
	if r.Owed() {
		return []Outcome{Refunded, Kept}
	}
	return nil
}

// RefundByHand records that a charge was taken and has gone back whole, without this service.
func (t *Trip) RefundByHand(charge *Charge) {
	if charge.RefundDecided {
		return
	}
	charge.RefundDecided = true
	suffix := t.newSuffix("r", "by hand "+string(charge.Suffix))
	t.Refunds = append(t.Refunds, Refund{Suffix: suffix, Charge: charge.Suffix, Amount: charge.Amount, State: RefundMade})
}
