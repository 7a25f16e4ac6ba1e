package tripstore

import (
	"errors"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// ErrKeyTaken means that another trip has the idempotency key.
var ErrKeyTaken = errors.New("the idempotency key belongs to another trip")

// Every write of the projection. Each takes the trip's id first, and travels with those of other trips.
var (
	insertTrip = &store.Statement{
		One: `INSERT INTO trips (id, idempotency_key, fingerprint, reference, names, created_at, papers, status)
			VALUES (?, ?, ?, ?, ?, ?, ?, 'pending') ON CONFLICT DO NOTHING`,
		Many: `INSERT INTO trips (id, idempotency_key, fingerprint, reference, names, created_at, papers, status)
			SELECT *, 'pending' FROM unnest($1::text[], $2::bytea[], $3::bytea[], $4::text[], $5::text[], $6::int8[], $7::text[])
			ON CONFLICT DO NOTHING RETURNING id`,
		Missed: ErrKeyTaken,
	}
	setPapers = &store.Statement{
		One:  "UPDATE trips SET papers = ?2 WHERE id = ?1",
		Many: "UPDATE trips t SET papers = w.papers FROM unnest($1::text[], $2::text[]) AS w (id, papers) WHERE t.id = w.id RETURNING t.id",
	}
	setStatus = &store.Statement{
		One: "UPDATE trips SET status = ?2, attention = ?3, settled_at = CASE settled_at WHEN 0 THEN ?4 ELSE settled_at END WHERE id = ?1",
		Many: `UPDATE trips t SET status = w.status, attention = w.attention, settled_at = CASE t.settled_at WHEN 0 THEN w.at ELSE t.settled_at END
			FROM unnest($1::text[], $2::text[], $3::text[], $4::int8[]) AS w (id, status, attention, at) WHERE t.id = w.id RETURNING t.id`,
	}
	deleteTrip = &store.Statement{
		One:  "DELETE FROM trips WHERE id = ?",
		Many: "DELETE FROM trips WHERE id = ANY($1::text[]) RETURNING id",
	}

	insertTerm = &store.Statement{
		One: "INSERT OR REPLACE INTO trips_terms (term, seq) VALUES (?2, (SELECT seq FROM trips WHERE id = ?1))",
		Many: `WITH added AS (INSERT INTO trips_terms (term, seq) SELECT term, (SELECT seq FROM trips WHERE id = w.id)
			FROM unnest($1::text[], $2::text[]) AS w (id, term) ON CONFLICT DO NOTHING) SELECT unnest($1::text[])`,
		Unordered: true,
	}
	insertEntry = &store.Statement{
		One: `INSERT INTO trips_ledger (trip_id, at, type, amount, currency, suffix, leg, provider_reference, reference)
			VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, (SELECT reference FROM trips WHERE id = ?1))`,
		Many: `INSERT INTO trips_ledger (trip_id, at, type, amount, currency, suffix, leg, provider_reference, reference)
			SELECT w.*, (SELECT reference FROM trips WHERE id = w.id)
			FROM unnest($1::text[], $2::int8[], $3::text[], $4::int8[], $5::text[], $6::text[], $7::text[], $8::text[]) AS w (id) RETURNING trip_id`,
		Unordered: true, // the rows of one statement are numbered in their order
	}
)
