package tripstore

import (
	"database/sql"
	"errors"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Insert stores a new trip's row, before its saga starts. If its idempotency key is taken, the unit fails with ErrKeyTaken.
func Insert(tx store.Tx, c trip.Create, now time.Time) error {
	papers := c.Plan.Papers()
	text, err := json.Marshal(papers)
	if err != nil {
		return err
	}
	err = tx.WriteAll(insertTrip.With(c.TripID,
		c.TripID, c.Key, c.Fingerprint, c.Plan.Reference, namesOf(papers.Party), now.UnixMilli(), string(text)))
	if err != nil {
		return err
	}
	return addTerms(tx, c.TripID, append(codeTerms(c.Plan.Legs), paperTerms(papers)...)...)
}

// AddLegs stores the codes and papers of the legs that a change adds to t, and returns who the trip is for.
func (s *Store) AddLegs(tx *sagakit.Tx, id string, t *trip.Trip, legs []trip.LegPlan) (trip.Party, error) {
	papers, err := decodePapers(s.papers.Get(tx, id))
	if err != nil {
		return trip.Party{}, err
	}
	papers.Add(len(t.Legs), legs)
	if err := writePapers(tx, id, papers); err != nil {
		return trip.Party{}, err
	}
	return papers.Party, addTerms(tx, id, codeTerms(legs)...)
}

// ByKey returns the trip that an idempotency key made and the fingerprint of its request, or trip.ErrNotFound.
func ByKey(db store.Reader, key []byte) (id string, fingerprint []byte, err error) {
	err = db.QueryRow("SELECT id, fingerprint FROM trips WHERE idempotency_key = ?", key).Scan(&id, &fingerprint)
	return id, fingerprint, notFound(err)
}

func readPapers(db store.Reader, ids []string) (map[string]string, error) {
	texts := make(map[string]string, len(ids))
	list, args := store.List(ids)
	for row, err := range db.Query("SELECT id, papers FROM trips WHERE id IN "+list, args...) {
		var id, text string
		if err == nil {
			err = row.Scan(&id, &text)
		}
		if err != nil {
			return nil, err
		}
		texts[id] = text
	}
	return texts, nil
}

// decodePapers takes what a look-up returns.
func decodePapers(text string, found bool, err error) (papers trip.Papers, _ error) {
	if err != nil {
		return papers, err
	} else if !found {
		return papers, trip.ErrNotFound
	}
	err = json.Unmarshal([]byte(text), &papers)
	return papers, err
}

// writePapers needs no version check of its own, and nor do the other writes: each runs under that of the trip's saga.
func writePapers(tx store.Tx, id string, papers trip.Papers) error {
	text, err := json.Marshal(papers)
	if err != nil {
		return err
	}
	return tx.WriteAll(setPapers.With(id, id, string(text)))
}

func writeStatus(tx store.Tx, p trip.Progress) error {
	var settledAt int64
	if p.Trip.Status.Settled() {
		settledAt = p.Trip.UpdatedAt
	}
	return tx.WriteAll(setStatus.With(p.TripID, p.TripID, string(p.Trip.Status), p.Attention, settledAt))
}

func notFound(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return trip.ErrNotFound
	}
	return err
}
