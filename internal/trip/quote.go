package trip

import (
	"fmt"
	"slices"
	"time"
)

// Quote is what cancelling a trip, or dropping some of its legs, would give back now.
type Quote struct {
	Known  bool     `json:"known"`
	Refund *int64   `json:"refund,omitzero"`
	Fees   []LegFee `json:"fees"`
	// ValidUntil is when a fee next changes or a leg starts; zero if neither will.
	ValidUntil time.Time `json:"validUntil,omitzero"`
}

// LegFee is what one leg costs to cancel.
type LegFee struct {
	Leg string `json:"leg"`
	Fee int64  `json:"fee"`
}

// Quote prices dropping the legs with those ids or, with none, cancelling the trip.
func (t *Trip) Quote(drop []string, now time.Time) (Quote, error) {
	switch {
	case !t.Status.Live():
		return Quote{}, fmt.Errorf("%w: the trip is %s", ErrWrongState, t.Status)
	case len(drop) == 0:
		return t.quoteCancel(now), nil
	}
	if err := t.checkDrop("leg", drop); err != nil {
		return Quote{}, err
	}
	return t.quoteDrop(drop, now), nil
}

func (t *Trip) quoteCancel(now time.Time) Quote {
	q := t.quoteFees(t.InItinerary, now)
	if t.AnyLeg(func(leg *Leg) bool { return !leg.Clear() && t.lowersWhatIsLeft(leg) }) {
		q.Known = false // what is left depends on a fee that has yet to be named
	}
	if q.Known {
		var fees int64
		for _, fee := range q.Fees {
			fees += fee.Fee
		}
		q.Refund = new(cancelSplit(t.CancelReason(Customer), CancelTerms{}, t.Left(), fees, t.NonRefundable).refund)
	}
	return q
}

func (t *Trip) quoteDrop(drop []string, now time.Time) Quote {
	dropped := func(leg *Leg) bool { return slices.Contains(drop, leg.ID) }
	q := t.quoteFees(dropped, now)
	if t.Paid() && t.AnyLeg(func(leg *Leg) bool { return dropped(leg) && leg.Price == nil }) {
		q.Known = false
	}
	if q.Known {
		q.Refund = new(int64)
		left := t.Left()
		for _, fee := range q.Fees {
			s := dropSplit(left, t.pricesOf(fee.Leg), fee.Fee)
			*q.Refund += s.refund
			left -= s.refund + s.cover
		}
	}
	return q
}

func (t *Trip) quoteFees(quoted func(*Leg) bool, now time.Time) Quote {
	q := Quote{Known: true, Fees: []LegFee{}}
	for leg := range t.LegsWhere(quoted) {
		fee, known := leg.FeeAt(now)
		if known {
			q.Fees = append(q.Fees, LegFee{leg.ID, fee})
		}
		q.Known = q.Known && known && !leg.Started(now)
		q.expireAt(leg.StartsAt, now)
		for _, step := range leg.Fees {
			q.expireAt(step.From, now)
		}
	}
	return q
}

func (q *Quote) expireAt(at, now time.Time) {
	if at.After(now) && (q.ValidUntil.IsZero() || at.Before(q.ValidUntil)) {
		q.ValidUntil = at
	}
}
