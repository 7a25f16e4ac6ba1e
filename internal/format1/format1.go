// Package format1 converts a database of format 1, in which a trip was a flight, a hotel and perhaps a car.
//
// It moves trips out of the table trips_format1 a batch at a time. Each batch is one transaction that also rewrites
// those trips' sagas, jobs and waiting messages, so memory is bounded, and after a kill the next start goes on.
package format1

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
)

// Before is the version of tripstore.Schema that Convert has to precede.
const Before = 3

const (
	batchSize   = 200
	reportEvery = 2 * time.Second
)

// Convert empties trips_format1, and logs how far it has got.
func Convert(ctx context.Context, db *sql.DB) error {
	var total, done int
	if err := db.QueryRowContext(ctx, "SELECT count(*) FROM trips_format1").Scan(&total); err != nil {
		return err
	}
	var after int64
	var reported time.Time
	for done < total {
		if time.Since(reported) >= reportEvery {
			slog.Info("converting trips to format 2; it is safe to stop and start again", "done", done, "of", total)
			reported = time.Now()
		}
		err := inTransaction(ctx, db, func(b *batch) (err error) {
			count, last, err := b.convertTrips(after)
			done, after = done+count, last
			return err
		})
		if err != nil {
			return err
		}
	}
	if total > 0 {
		slog.Info("converted every trip to format 2", "trips", total)
	}
	return inTransaction(ctx, db, (*batch).convertNotices)
}

func (b *batch) convertTrips(after int64) (count int, last int64, err error) {
	trips, err := b.readTrips(after)
	if err != nil {
		return 0, 0, err
	}
	if len(trips) == 0 {
		return 0, 0, errors.New("trips_format1 has fewer rows than were counted")
	}
	if err := b.readRecords(trips); err != nil {
		return 0, 0, err
	}
	for _, old := range trips {
		if err := b.convertTrip(old); err != nil {
			return 0, 0, fmt.Errorf("convert trip %s: %w", old.id, err)
		}
	}
	last = trips[len(trips)-1].seq
	_, err = b.tx.ExecContext(b.ctx, "DELETE FROM trips_format1 WHERE seq > $1 AND seq <= $2", after, last)
	return len(trips), last, err
}

func (b *batch) convertTrip(old *oldTrip) error {
	c := conversion{old: old, now: time.Now()}
	if err := c.run(); err != nil {
		return err
	}
	papers, err := json.Marshal(c.papers())
	if err != nil {
		return err
	}
	t := &c.trip
	b.trips.add(old.seq, old.id, old.key, old.fingerprint, string(t.Status), t.Attention(), "", "",
		old.createdAt, old.settledAt, string(papers))
	for _, term := range tripstore.Terms(t) {
		b.terms.add(term, old.seq)
	}
	for _, e := range t.Books() {
		b.ledger.add(old.whenBooked(e), old.id, "", string(e.Type), e.Amount, t.Currency, string(e.Of), e.Leg, e.Reference)
	}
	for _, r := range c.rewritten {
		b.rewrite(r)
	}
	for _, r := range c.added {
		b.jobs.add(r.id, r.owner, 1, 0, r.flow, "", "", r.due, 0, 0, 0, "", "", r.body)
	}
	return nil
}

// convertNotices rewrites the notices about a code that are on their way or parked. They belong to no one trip.
func (b *batch) convertNotices() error {
	notices, err := b.records("owner = 'trip.broadcast'")
	if err != nil {
		return err
	}
	for _, r := range notices {
		var broadcast map[string]json.RawMessage
		if err := json.Unmarshal([]byte(r.body), &broadcast); err != nil {
			return err
		}
		if broadcast["payload"], err = convertNotice(r.kind, broadcast["payload"]); err != nil {
			return err
		}
		if err := r.setBody(broadcast); err != nil {
			return err
		}
		b.rewrite(r)
	}
	return nil
}
