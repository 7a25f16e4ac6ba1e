package ledger

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// Audit checks the promise for every trip there is: it is flagged, or its suppliers hold exactly its itinerary and its
// money agrees with the provider's books to the cent. Nothing may be held for any other trip.
func (l *Ledger) Audit(trips []view.Trip) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	var errs []error
	shown := map[string]bool{}
	for _, t := range trips {
		for _, leg := range t.Legs {
			shown[leg.BookingID] = true
		}
		for _, transaction := range t.Transactions {
			shown[transaction.ID] = true
		}
		if err := l.audit(t); err != nil {
			errs = append(errs, fmt.Errorf("trip %s (%s %s): %w", t.ID, t.Status, t.Reason, err))
		}
	}
	for id := range l.calls {
		if !shown[id] {
			errs = append(errs, fmt.Errorf("a supplier was called about %s, which no trip shows", id))
		}
	}
	return errors.Join(errs[:min(len(errs), 10)]...)
}

func (l *Ledger) audit(t view.Trip) error {
	books, err := l.booksOf(t)
	switch changing := slices.ContainsFunc(t.Changes, func(c view.Change) bool { return c.Status == view.ChangePending }); {
	case err != nil || t.NeedsAttention:
		return err
	case !t.Status.Settled() || changing:
		return errors.New("it is neither settled nor flagged")
	}
	for _, leg := range t.Legs {
		b := l.bookings[leg.BookingID]
		if err := b.bearsOut(t, leg); err != nil {
			return err
		}
		if b.Status == "cancelled" && strings.HasPrefix(b.Code, "FEE") {
			books.Fees += Fee
		}
	}
	if books.Loss = t.Money.Loss; books.Money != t.Money || books.reserved > 0 {
		return fmt.Errorf("the provider and the suppliers have %+v, and the trip shows %+v", books, t.Money)
	}
	if len(t.Changes) > 0 || l.ownTerms[t.ID] {
		return nil
	}
	return books.followPolicy(t)
}

func (b Booking) bearsOut(t view.Trip, leg view.Leg) error {
	added := leg.AddedBy == "" || slices.ContainsFunc(t.Changes, func(c view.Change) bool { return c.ID == leg.AddedBy && c.Status == view.ChangeDone })
	wanted := t.Status.Stands() && added && leg.DroppedBy == "" && leg.Status != view.LegCancelled // a person may have accepted its end
	kept := b.Status == "booked" || b.Status == "held" || b.Status == "pending"
	switch {
	case b.Status != "" && b.Supplier != leg.Supplier:
		return fmt.Errorf("%s went to the supplier %s", leg.BookingID, b.Supplier)
	case wanted && b.Status != "booked", !wanted && kept:
		return fmt.Errorf("its supplier has %s as %q, and the trip as %s", leg.BookingID, b.Status, leg.Status)
	}
	return nil
}

// books is one trip's money as the other side has it.
type books struct {
	trip.Money
	reserved int64
}

func (l *Ledger) booksOf(t view.Trip) (b books, err error) {
	for _, transaction := range t.Transactions {
		switch p := l.payments[transaction.ID]; p.Status {
		case "authorized":
			b.reserved += p.Amount
		case "captured":
			b.Charged, b.Refunded = b.Charged+p.Amount, b.Refunded+p.refunded()
		}
		if l.overdrawn[transaction.ID] && !l.restored {
			err = fmt.Errorf("%s would have refunded a charge beyond its amount", transaction.ID)
		}
	}
	return b, err
}

// followPolicy is the refund policy for a trip that was never changed.
func (b books) followPolicy(t view.Trip) error {
	due, loss := int64(0), b.Fees
	switch {
	case t.Status.Stands():
		due, loss = t.Payment.Amount, 0
	case t.Reason == trip.CustomerCancelled || t.Reason == trip.OperatorCancelled:
		due = min(b.Fees+t.Payment.NonRefundable, b.Charged)
		loss = b.Fees - max(due-t.Payment.NonRefundable, 0)
	}
	if kept := b.Charged - b.Refunded; kept != due || b.Loss != loss {
		return fmt.Errorf("the provider keeps %d where %d is due, and the loss is %d where it should be %d", kept, due, b.Loss, loss)
	}
	return nil
}

// Reconcile checks that the service's own ledger adds up to each trip's money.
func Reconcile(entries []tripstore.LedgerEntry, trips []view.Trip) error {
	sums := map[string]map[trip.EntryType]int64{}
	for _, e := range entries {
		if sums[e.TripID] == nil {
			sums[e.TripID] = map[trip.EntryType]int64{}
		}
		sums[e.TripID][e.Type] += e.Amount
	}
	for _, t := range trips {
		sum := sums[t.ID]
		booked := trip.Money{Charged: sum["charge"], Refunded: sum["refund"] - sum["refund_failed"], Fees: sum["fee"], Loss: sum["loss"]}
		if booked != t.Money {
			return fmt.Errorf("trip %s shows %+v, and its ledger has %+v", t.ID, t.Money, booked)
		}
	}
	return nil
}

// OwnTerms tells Audit that a trip's refund follows what a person or a quote said, rather than the plain policy.
func (l *Ledger) OwnTerms(tripID string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.ownTerms[tripID] = true
}

// Restored tells Audit that the service has been put back to a backup, and so may ask again for a refund that it has had.
func (l *Ledger) Restored() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.restored = true
}
