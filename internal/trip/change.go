package trip

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"
)

// Change adds legs, drops legs and moves money, all or nothing. The first booking is the first change.
type Change struct {
	State  ChangeState `json:"state"`
	Reason Reason      `json:"reason,omitempty"`
	At     int64       `json:"at"`
	// Key is the idempotency key of a later change, and Fingerprint tells apart the requests that use it.
	Key         []byte  `json:"key,omitzero"`
	Fingerprint []byte  `json:"fingerprint,omitzero"`
	Party       Party   `json:"party,omitzero"` // until every leg is requested
	Charge      *Charge `json:"charge,omitzero"`
	// Refund, if set, is what the customer gets in place of the dropped legs' prices less their fees.
	Refund        *int64 `json:"refund,omitzero"`
	RefundDecided bool   `json:"refundDecided,omitzero"`
	// Late is set once the change's deadline has passed, or one of its holds has expired.
	Late bool `json:"late,omitzero"`
}

// ChangeState is where a change stands.
type ChangeState string

// A change is booking until it is done or undoing. It has failed once what it added is undone, or a person is told.
const (
	ChangeBooking ChangeState = "booking"
	ChangeDone    ChangeState = "done"
	ChangeUndoing ChangeState = "undoing"
	ChangeFailed  ChangeState = "failed"
)

// Failed reports whether the change will never be done.
func (c *Change) Failed() bool { return c.State == ChangeUndoing || c.State == ChangeFailed }

// Pending reports whether the change is still being booked or undone.
func (c *Change) Pending() bool { return c.State == ChangeBooking || c.State == ChangeUndoing }

// Latest returns the newest change and its place. Only that one can be pending.
func (t *Trip) Latest() (*Change, int) { return &t.Changes[len(t.Changes)-1], len(t.Changes) - 1 }

// ChangeByKey returns the place of the change that was asked for with an idempotency key, or -1.
func (t *Trip) ChangeByKey(key []byte) int {
	return slices.IndexFunc(t.Changes, func(c Change) bool { return c.Key != nil && slices.Equal(c.Key, key) })
}

// Begin adds a pending change. The plan has been checked.
func (t *Trip) Begin(plan ChangePlan, now time.Time) {
	place := len(t.Changes)
	change := Change{State: ChangeBooking, At: now.UnixMilli(), Key: plan.Key, Fingerprint: plan.Fingerprint, Party: plan.Party, Refund: plan.Refund}
	if plan.Payment.Amount > 0 {
		t.Currency = cmp.Or(t.Currency, plan.Payment.Currency)
		change.Charge = &Charge{Suffix: t.ChargeSuffix(plan), Amount: plan.Payment.Amount}
	}
	t.Changes, t.Sandbox = append(t.Changes, change), t.Sandbox || plan.Sandbox
	for _, id := range plan.Drop {
		t.Leg(id).DroppedBy = place
	}

	t.Legs = slices.Grow(t.Legs, len(plan.Add))
	for i, id := range t.legIDs(plan.Add) {
		leg := plan.Add[i].leg()
		leg.ID, leg.AddedBy, leg.Suffix = id, place, Suffix(strconv.Itoa(i+1))
		if place > 0 {
			leg.Suffix = t.newSuffix("b", fmt.Sprintf("%x %x %d", plan.Key, plan.Fingerprint, i))
		}
		t.Legs = append(t.Legs, leg)
	}
	t.PlanWaves(place, now)
}

// FirstCharge is the suffix of the first booking's charge.
const FirstCharge Suffix = "p"

// ChargeSuffix returns the suffix that Begin would give the plan's charge.
func (t *Trip) ChargeSuffix(plan ChangePlan) Suffix {
	if len(t.Changes) == 0 {
		return FirstCharge
	}
	return t.newSuffix("p", fmt.Sprintf("%x %x", plan.Key, plan.Fingerprint))
}

// legIDs gives each leg that has no id its kind's name, then hotel-2 and so on.
func (t *Trip) legIDs(plans []LegPlan) []string {
	ids := make([]string, len(plans))
	for i, plan := range plans {
		ids[i] = plan.ID
	}
	tried := map[Kind]int{}
	for i, plan := range plans {
		for ids[i] == "" {
			id := string(plan.Kind)
			if tried[plan.Kind]++; tried[plan.Kind] > 1 {
				id += "-" + strconv.Itoa(tried[plan.Kind])
			}
			if t.Leg(id) == nil && !slices.Contains(ids, id) {
				ids[i] = id
			}
		}
	}
	return ids
}

// PlanWaves puts last what is dear to undo: first the legs that are free to cancel now, together; then those whose fees
// are unknown, together; then the rest one at a time, the dearest last. A sequential trip follows its list.
func (t *Trip) PlanWaves(place int, now time.Time) {
	const free, unknown, dear = -1, 0, 1
	legs := slices.Collect(t.LegsWhere(func(leg *Leg) bool { return leg.AddedBy == place }))
	if t.Order != Sequential {
		fee := func(leg *Leg) int64 {
			fee, _ := leg.Fees.At(now)
			return fee
		}
		slices.SortStableFunc(legs, func(a, b *Leg) int { return cmp.Compare(fee(a), fee(b)) })
	}
	for rank, leg := range legs {
		switch fee, known := leg.Fees.At(now); {
		case t.Order == Sequential:
			leg.Wave = rank
		case !known:
			leg.Wave = unknown
		case fee == 0:
			leg.Wave = free
		default:
			leg.Wave = dear + rank
		}
	}
}

// NextWave returns the legs of a change's first wave in which some leg has not got as far as done asks. It is empty if all have.
func (t *Trip) NextWave(place int, done func(*Leg) bool) []*Leg {
	var wave []*Leg
	for leg := range t.LegsWhere(func(leg *Leg) bool { return leg.AddedBy == place && !done(leg) }) {
		if len(wave) > 0 && leg.Wave < wave[0].Wave {
			wave = wave[:0]
		}
		if len(wave) == 0 || leg.Wave == wave[0].Wave {
			wave = append(wave, leg)
		}
	}
	return wave
}

// FirstExpiry returns when the first of a change's unconfirmed holds expires, or zero.
func (t *Trip) FirstExpiry(place int) (first time.Time) {
	for leg := range t.LegsWhere(func(leg *Leg) bool { return leg.AddedBy == place && !leg.ExpiresAt.IsZero() }) {
		if first.IsZero() || leg.ExpiresAt.Before(first) {
			first = leg.ExpiresAt
		}
	}
	return first
}

// Undone reports whether a failed change is waiting for nothing more, but for what a person has been told of.
func (t *Trip) Undone(place int) bool {
	busyLeg := t.AnyLeg(func(leg *Leg) bool {
		return leg.AddedBy == place && (leg.Active() || leg.Releasing() && !t.Stuck(leg.Suffix, leg.Problem))
	})
	charge := t.Changes[place].Charge
	busyCharge := charge != nil && (charge.Capturing() || charge.Voiding()) && !t.Stuck(charge.Suffix, charge.Problem)
	return !busyLeg && !busyCharge
}

// Finished reports whether a change has ended, and all that it set going has too: its releases and its refunds.
func (t *Trip) Finished(place int) bool {
	change := &t.Changes[place]
	if change.Pending() {
		return false
	}
	unsettled := t.AnyLeg(func(leg *Leg) bool { return leg.DroppedBy == place && t.Dropped(leg) && t.settlementOf(leg) == nil })
	refunding := slices.ContainsFunc(t.Refunds, func(r Refund) bool { return r.Cause == place && r.UnderWay() })
	return !unsettled && !refunding
}
