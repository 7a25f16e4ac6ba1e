package tripstore

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// LedgerEntry is one movement of money. The ledger only grows: pruning a trip leaves its entries.
type LedgerEntry struct {
	At                time.Time      `json:"at"`
	TripID            string         `json:"tripId"`
	Type              trip.EntryType `json:"type" enum:"charge,refund,refund_failed,chargeback,fee,loss"`
	Amount            int64          `json:"amount" doc:"In minor units. One below zero corrects an earlier entry of its type."`
	Currency          string         `json:"currency"`
	Reference         string         `json:"reference,omitempty" doc:"The trip's."`
	ID                string         `json:"id,omitempty" doc:"Of the charge, the refund or, for a fee, the booking."`
	ProviderReference string         `json:"providerReference,omitempty" doc:"The provider's name for it or, for a fee, the supplier's."`
	Leg               string         `json:"leg,omitempty"`

	seq int64
}

// Ledger is one page of entries, oldest first.
type Ledger struct {
	Entries []LedgerEntry `json:"entries" nullable:"false"`
	Next    string        `json:"next,omitempty" doc:"The cursor of the next page; absent on the last one."`
}

// Span is the time from From until just before To. A zero bound is open.
type Span struct{ From, To time.Time }

// millis returns the first millisecond within the span, and the first after it.
func (s Span) millis() (from, to int64) {
	roundUp := func(at time.Time, open int64) int64 {
		if at.IsZero() {
			return open
		}
		return at.Add(time.Millisecond - 1).UnixMilli()
	}
	return roundUp(s.From, 0), roundUp(s.To, math.MaxInt64)
}

func post(tx store.Tx, p trip.Progress, e trip.Entry) error {
	return tx.WriteAll(insertEntry.With(p.TripID,
		p.TripID, p.Trip.UpdatedAt, string(e.Type), e.Amount, p.Trip.Currency, string(e.Of), e.Leg, e.Reference))
}

// Ledger returns up to limit of the entries in a span that follow the cursor.
func (s *Store) Ledger(ctx context.Context, span Span, cursor string, limit int) (page Ledger, err error) {
	from, to := span.millis()
	var at, seq int64
	if cursor != "" {
		if _, err := fmt.Sscanf(cursor, "%d.%d", &at, &seq); err != nil || cursor != ledgerCursor(at, seq) {
			return page, errCursor
		}
	}
	if at < from {
		at, seq = from, 0
	}
	err = s.engine.View(ctx, func(db store.Reader) error {
		page.Entries, err = store.Collect(db.Query(`SELECT seq, at, trip_id, reference, type, amount, currency, suffix, leg, provider_reference
			FROM trips_ledger WHERE (at, seq) > (?, ?) AND at < ? ORDER BY at, seq LIMIT ?`, at, seq, to, limit+1), scanEntry)
		return err
	})
	if len(page.Entries) > limit {
		page.Entries = page.Entries[:limit]
		page.Next = ledgerCursor(page.Entries[limit-1].At.UnixMilli(), page.Entries[limit-1].seq)
	}
	return page, err
}

func ledgerCursor(at, seq int64) string { return fmt.Sprintf("%d.%d", at, seq) }

func scanEntry(row store.Row) (e LedgerEntry, err error) {
	var at int64
	var suffix trip.Suffix
	err = row.Scan(&e.seq, &at, &e.TripID, &e.Reference, &e.Type, &e.Amount, &e.Currency, &suffix, &e.Leg, &e.ProviderReference)
	if e.At = trip.FromMillis(at); suffix != "" {
		e.ID = suffix.On(e.TripID)
	}
	return e, err
}
