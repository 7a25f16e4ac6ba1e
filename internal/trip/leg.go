package trip

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/tripsaga/tripsaga/internal/exchange"
)

// Leg is one thing to book, at one supplier.
type Leg struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	// Supplier is empty if it has the kind's name.
	Supplier  string          `json:"supplier,omitempty"`
	Code      string          `json:"code"`
	Suffix    Suffix          `json:"suffix"`
	Essential bool            `json:"essential,omitzero"`
	Price     *int64          `json:"price,omitzero"`
	MaxCost   Amount          `json:"maxCost,omitzero"`
	Details   json.RawMessage `json:"details,omitzero"` // until the leg is requested
	Terms     `json:"terms,omitzero"`

	// AddedBy and DroppedBy are places in Changes. The first booking drops nothing, so 0 means not dropped.
	AddedBy   int `json:"addedBy,omitzero"`
	DroppedBy int `json:"droppedBy,omitzero"`
	// Wave orders the legs of one change: a wave is booked together, once the waves before it are.
	Wave int           `json:"wave,omitzero"`
	Want exchange.Want `json:"want,omitempty"`

	exchange.Report
	Reference string `json:"reference,omitempty"`
	Reason    string `json:"reason,omitempty"`
	Warning   string `json:"warning,omitempty"` // from its supplier's adapter, for a person
	// Fee is what cancelling did cost, in the trip's currency. FeeDoubt says why that is not known.
	Fee          int64  `json:"fee,omitzero"`
	FeeDoubt     string `json:"feeDoubt,omitempty"`
	Notices      int    `json:"notices,omitzero"`    // how often the supplier has said that the leg changed
	RestoredAt   int64  `json:"restoredAt,omitzero"` // see backup.go
	HasDocuments bool   `json:"hasDocuments,omitzero"`
}

// Terms is what the request or the supplier has said of a leg. The zero value of each means that nobody has.
type Terms struct {
	StartsAt time.Time `json:"startsAt,omitzero"`
	EndsAt   time.Time `json:"endsAt,omitzero"`
	Cost     Amount    `json:"cost,omitzero"`
	Fees     Schedule  `json:"fees,omitzero"`
}

// Update takes over whatever newer terms say.
func (t *Terms) Update(newer Terms) {
	t.StartsAt, t.EndsAt = cmp.Or(newer.StartsAt, t.StartsAt), cmp.Or(newer.EndsAt, t.EndsAt)
	t.Cost = cmp.Or(newer.Cost, t.Cost)
	if newer.Fees != nil {
		t.Fees = newer.Fees
	}
}

// SupplierName returns the name of the leg's supplier.
func (l *Leg) SupplierName() string { return cmp.Or(l.Supplier, string(l.Kind)) }

// Active reports whether the leg has been asked for, and is not to be released.
func (l *Leg) Active() bool { return l.Want == exchange.WantHeld || l.Want == exchange.WantConfirmed }

// Secured reports whether the leg is active, and held or booked.
func (l *Leg) Secured() bool { return l.Active() && l.Standing.Secured() }

// Booked reports whether the leg is active and booked.
func (l *Leg) Booked() bool { return l.Active() && l.Standing == exchange.StandsConfirmed }

// Started reports whether the leg is known to have begun.
func (l *Leg) Started(now time.Time) bool { return !l.StartsAt.IsZero() && !now.Before(l.StartsAt) }

// Ended reports whether the supplier has rejected the leg, or cancelled it unasked.
func (l *Leg) Ended() bool { return l.End == exchange.EndRejected || l.End == exchange.EndWithdrawn }

// Lost reports whether the supplier no longer knows a leg that it had.
func (l *Leg) Lost() bool { return l.Standing == exchange.StandsLost }

// Releasing reports whether the leg is to be released, and is not known to be.
func (l *Leg) Releasing() bool { return l.Want == exchange.WantReleased && !l.Standing.Released() }

// Clear reports whether the supplier holds nothing of the leg, and its fee is known.
func (l *Leg) Clear() bool {
	return (l.Want == exchange.WantNothing || l.Standing.Released()) && l.FeeDoubt == ""
}

// NamesFee reports whether the supplier has asked for money for ending the leg.
func (l *Leg) NamesFee() bool { return l.Fee > 0 || l.FeeDoubt != "" }

// Failure returns the reason that a leg which has ended, or is lost, gives its trip or its change.
func (l *Leg) Failure() Reason {
	if l.End == exchange.EndRejected {
		return l.Kind.Rejected()
	}
	return l.Kind.Cancelled()
}

// FeeAt returns what cancelling the leg costs at a time, if that is known.
func (l *Leg) FeeAt(now time.Time) (fee int64, known bool) {
	switch {
	case l.Want == exchange.WantNothing || l.Standing.Released():
		return l.Fee, l.FeeDoubt == ""
	case l.Started(now):
		return 0, false
	}
	return l.Fees.At(now)
}

// OverMaxCost reports whether the supplier has named a cost that is not known to be within the limit.
func (l *Leg) OverMaxCost() bool { return l.Cost != Amount{} && l.Cost.Exceeds(l.MaxCost) }

// Schedule is what cancelling costs from each time on, earliest first. An empty one is always free, and nil is unknown.
type Schedule []FeeStep

// FeeStep is one line of a Schedule. With no From it holds from the start.
type FeeStep struct {
	From time.Time `json:"from,omitzero"`
	Fee  int64     `json:"fee"`
}

// At returns the fee at a time.
func (s Schedule) At(now time.Time) (fee int64, known bool) {
	for _, step := range s {
		if !step.From.After(now) {
			fee = step.Fee
		}
	}
	return fee, s != nil
}

// Fee is what a supplier asks for a cancellation.
type Fee struct {
	Amount int64 `json:"amount,omitzero"`
	// Currency is empty if the supplier named none, which means the trip's.
	Currency string `json:"currency,omitempty"`
	Unknown  bool   `json:"unknown,omitzero"`
}

// TakeFee records a leg's fee. A trip without payment has no currency, and takes that of its first fee.
func (t *Trip) TakeFee(leg *Leg, fee Fee) {
	if fee.Amount > 0 {
		t.Currency = cmp.Or(t.Currency, fee.Currency)
	}
	switch {
	case fee.Unknown:
		leg.FeeDoubt = "the supplier has not said what cancelling cost"
	case fee.Amount > 0 && cmp.Or(fee.Currency, t.Currency) != t.Currency:
		leg.FeeDoubt = "the fee is " + Amount{fee.Amount, fee.Currency}.String() + ", which is not the trip's currency"
	default:
		leg.Fee, leg.FeeDoubt = fee.Amount, ""
	}
}
