package trip

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"
)

// The limits on a trip's size.
const (
	MaxLegs     = 32  // in its itinerary at one time
	MaxLegsEver = 128 // with those that were dropped, or whose change failed
	MaxChanges  = 100
)

// namePattern is what a leg's id and a supplier's name look like, so that each is safe in a URL, a log and a shell.
var namePattern = regexp.MustCompile(`^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,63}$`)

// Check says whether a trip can be made of the plan.
func (p Plan) Check(now time.Time) error {
	t := Trip{Rules: p.Rules}
	if err := t.checkLegs("legs", p.Legs); err != nil {
		return err
	}
	shares := p.NonRefundable
	for _, leg := range p.Legs {
		if leg.Price != nil {
			shares += *leg.Price
		}
	}
	switch {
	case len(p.Legs) == 0 || len(p.Legs) > MaxLegs:
		return InvalidError{"legs", fmt.Sprintf("a trip has 1 to %d legs", MaxLegs)}
	case p.Amount > 0 && shares > p.Amount:
		return InvalidError{"payment.amount", fmt.Sprintf("the legs' prices and nonRefundable add up to %d, which is more", shares)}
	case p.FixedEnd && !p.EndsAt.After(now):
		return InvalidError{"endsAt", "it must be in the future"}
	case !p.FixedEnd && !slices.ContainsFunc(p.Legs, func(leg LegPlan) bool { return leg.EndsAt.IsZero() || leg.EndsAt.After(now) }):
		return InvalidError{"legs", "every leg's endsAt is in the past"}
	}
	return nil
}

func (t *Trip) checkLegs(field string, legs []LegPlan) error {
	for i, leg := range legs {
		var name, cause string
		switch {
		case leg.ID == "":
		case !namePattern.MatchString(leg.ID) || leg.ID == Payments:
			name, cause = "id", "expected up to 64 letters, digits, dots, dashes and underscores, and not the word payment"
		case t.Leg(leg.ID) != nil || slices.ContainsFunc(legs[:i], func(other LegPlan) bool { return other.ID == leg.ID }):
			name, cause = "id", "the trip has, or has had, another leg with this id"
		}
		if !leg.EndsAt.IsZero() && leg.EndsAt.Before(leg.StartsAt) {
			name, cause = "endsAt", "it is before startsAt"
		}
		if cause != "" {
			return InvalidError{fmt.Sprintf("%s[%d].%s", field, i, name), cause}
		}
	}
	return nil
}

// CheckChange says whether the actor may begin that change.
func (t *Trip) CheckChange(by Actor, plan ChangePlan, now time.Time) error {
	latest, _ := t.Latest()
	switch {
	case plan.Goodwill() && (plan.Refund == nil || *plan.Refund == 0):
		return InvalidError{"add", "a change needs legs to add or drop, a payment, or a refund above zero"}
	case !t.Status.Settled(), !plan.Goodwill() && t.Status != Confirmed:
		return fmt.Errorf("%w: the trip is %s", ErrWrongState, t.Status)
	case latest.Pending():
		return fmt.Errorf("%w: another change is pending", ErrWrongState)
	case len(t.Changes) > MaxChanges:
		return fmt.Errorf("%w: a trip has at most %d changes", ErrWrongState, MaxChanges)
	}
	if err := cmp.Or(t.checkDrop("drop", plan.Drop), t.checkLegs("add", plan.Add), t.checkSize(plan), t.checkResult(plan, now)); err != nil {
		return err
	}
	for _, id := range plan.Drop {
		if err := t.Leg(id).checkRelease(by, now); err != nil {
			return err
		}
		if t.Leg(id).Price == nil && plan.Refund == nil && t.Paid() {
			return InvalidError{"refund", fmt.Sprintf("it is required, because the leg %s has no price", id)}
		}
	}
	return cmp.Or(t.checkTrusted(by), t.checkRefund(plan.Refund), t.checkCurrency(plan.Payment))
}

func (t *Trip) checkDrop(field string, ids []string) error {
	for i, id := range ids {
		switch leg := t.Leg(id); {
		case leg == nil:
			return InvalidError{field, fmt.Sprintf("the trip has no leg %q", id)}
		case !t.InItinerary(leg):
			return InvalidError{field, fmt.Sprintf("the leg %q is not part of the trip: it was dropped, or its change is not done", id)}
		case slices.Contains(ids[:i], id):
			return InvalidError{field, fmt.Sprintf("the leg %q is named twice", id)}
		}
	}
	return nil
}

func (t *Trip) checkSize(plan ChangePlan) error {
	switch size := len(slices.Collect(t.Itinerary())) + len(plan.Add) - len(plan.Drop); {
	case size == 0:
		return InvalidError{"drop", "it would leave no leg; to do that, cancel the trip"}
	case size > MaxLegs:
		return InvalidError{"add", fmt.Sprintf("a trip has at most %d legs", MaxLegs)}
	case len(t.Legs)+len(plan.Add) > MaxLegsEver:
		return InvalidError{"add", fmt.Sprintf("a trip has at most %d legs over all its changes", MaxLegsEver)}
	}
	return nil
}

// checkResult holds the itinerary that a change would leave to the rules for a new trip.
func (t *Trip) checkResult(plan ChangePlan, now time.Time) error {
	paid, shares, goesOn := plan.Payment.Amount+t.Money().Charged, t.NonRefundable, t.FixedEnd
	count := func(price *int64, endsAt time.Time) {
		if goesOn = goesOn || endsAt.IsZero() || endsAt.After(now); price != nil {
			shares += *price
		}
	}
	for leg := range t.LegsWhere(func(leg *Leg) bool { return t.InItinerary(leg) && !slices.Contains(plan.Drop, leg.ID) }) {
		count(leg.Price, leg.EndsAt)
	}
	before := shares
	for _, leg := range plan.Add {
		count(leg.Price, leg.EndsAt)
	}
	switch {
	case len(plan.Add) > 0 && !goesOn:
		return InvalidError{"add", "every leg's endsAt would be in the past"}
	case t.Paid() && shares > before && shares > paid:
		return InvalidError{"add", fmt.Sprintf("the legs' prices and nonRefundable would add up to %s, and the charges to only %s", t.format(shares), t.format(paid))}
	}
	return nil
}

func (t *Trip) checkCurrency(payment Amount) error {
	switch {
	case payment.Amount == 0:
	case t.Currency == "" && payment.Currency == "":
		return InvalidError{"payment.currency", "it is required, because the trip has none yet"}
	case t.Currency != "" && cmp.Or(payment.Currency, t.Currency) != t.Currency:
		return InvalidError{"payment.currency", "the trip is in " + t.Currency}
	}
	return nil
}

// NewSchedule puts steps in order. It keeps nil, which means unknown.
func NewSchedule(steps []FeeStep) (Schedule, error) {
	s := Schedule(slices.Clone(steps))
	for i := range s {
		if s[i].From = s[i].From.UTC(); s[i].Fee < 0 || s[i].Fee > MaxAmount || !Representable(s[i].From) {
			return nil, fmt.Errorf("each fee is from 0 to %d, and each time before the year 9999", MaxAmount)
		}
	}
	slices.SortStableFunc(s, func(a, b FeeStep) int { return a.From.Compare(b.From) })
	s = slices.Compact(s)
	for i := 1; i < len(s); i++ {
		if s[i].From.Equal(s[i-1].From) {
			return nil, errors.New("two different fees begin at the same time")
		}
	}
	if len(s) > maxFeeSteps {
		return nil, fmt.Errorf("it has more than %d steps", maxFeeSteps)
	}
	return s, nil
}

const maxFeeSteps = 32

// Representable reports whether a time, which is in UTC, can be stored and shown.
func Representable(at time.Time) bool { return at.Year() >= 1 && at.Year() < 9999 }
