package ledger

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tripsaga/tripsaga/internal/trip"
)

// Audit checks the promise for every trip there is: it is fully booked and paid, or fully released and refunded by the
// policy, or flagged. Nothing may be held for any other trip.
func (l *Ledger) Audit(trips []trip.Trip) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	var errs []error
	known := map[string]bool{}
	for _, t := range trips {
		known[t.ID] = true
		if err := l.audit(t); err != nil {
			errs = append(errs, fmt.Errorf("trip %s (%s %s): %w", t.ID, t.Status, t.Reason, err))
		}
	}
	for id := range l.calls {
		if tripID, _, _ := strings.Cut(id, "-"); !known[tripID] {
			errs = append(errs, fmt.Errorf("a supplier was called about %s, which belongs to no trip", id))
		}
	}
	return errors.Join(errs[:min(len(errs), 10)]...)
}

func (l *Ledger) audit(t trip.Trip) error {
	if t.NeedsAttention {
		return nil
	}
	if !t.Status.Settled() {
		return errors.New("it is neither settled nor flagged")
	}
	goesAhead := t.Status == trip.Confirmed || t.Status == trip.Completed
	var fees int64
	for _, leg := range t.Legs() {
		b := l.bookings[leg.BookingID]
		if held := b.Status == "booked" || b.Status == "pending"; leg.Code != "" && (goesAhead && b.Status != "booked" || !goesAhead && held) {
			return fmt.Errorf("its supplier has %s as %q", leg.BookingID, b.Status)
		}
		if b.Status == "cancelled" && strings.HasPrefix(b.Code, "FEE") {
			fees += Fee
		}
	}
	p := l.payments[t.ID+"-p"]
	var kept, refunded, due int64
	for _, amount := range p.Refunds {
		refunded += amount
	}
	if p.Status == "captured" {
		kept = p.Amount - refunded
	}
	if goesAhead {
		due = t.Payment.Amount
	} else if p.Status == "captured" && t.Reason == trip.CustomerCancelled {
		due = min(fees, t.Payment.Amount)
	}
	if p.Status == "authorized" || kept != due || len(p.Refunds) > 1 || refunded != t.Payment.Refunded {
		return fmt.Errorf("the provider has %+v and keeps %d; %d is due, and the trip shows %+v", p, kept, due, t.Payment)
	}
	return nil
}
