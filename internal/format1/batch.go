package format1

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// rowsPerStatement saves most round trips, and keeps a statement quick to prepare.
const rowsPerStatement = 50

// batch is one transaction, with the rows that it has yet to write.
type batch struct {
	ctx                                  context.Context
	tx                                   *sql.Tx
	trips, terms, ledger, jobs, rewrites rows
}

// rows is the arguments of a statement whose VALUES list stands at %s.
type rows struct {
	statement string
	values    [][]any
}

func (r *rows) add(values ...any) { r.values = append(r.values, values) }

func inTransaction(ctx context.Context, db *sql.DB, work func(*batch) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	b := &batch{ctx: ctx, tx: tx}
	b.trips.statement = `INSERT INTO trips (seq, id, idempotency_key, fingerprint, status, attention, reference, email, created_at, settled_at, papers) VALUES %s`
	b.terms.statement = `INSERT INTO trips_terms (term, seq) VALUES %s`
	b.ledger.statement = `INSERT INTO trips_ledger (at, trip_id, reference, type, amount, currency, suffix, leg, provider_reference) VALUES %s`
	b.jobs.statement = `INSERT INTO sagakit_records (id, owner, version, attempts, flow, kind, target, due, holder, crashes, failures, error, trace, body) VALUES %s`
	b.rewrites.statement = `UPDATE sagakit_records SET id = v.column2, flow = v.column3, kind = v.column4, due = CAST(v.column5 AS BIGINT), body = v.column6
		FROM (VALUES %s) AS v WHERE seq = CAST(v.column1 AS BIGINT)`
	if err = work(b); err == nil {
		err = b.write(b.trips, b.terms, b.ledger, b.rewrites, b.jobs)
	}
	if err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

// rewrite gives its numbers as text, because PostgreSQL takes every placeholder of a VALUES list for that.
func (b *batch) rewrite(r *record) {
	b.rewrites.add(fmt.Sprint(r.seq), r.id, r.flow, r.kind, fmt.Sprint(r.due), r.body)
}

func (b *batch) write(all ...rows) error {
	for _, r := range all {
		for chunk := range slices.Chunk(r.values, rowsPerStatement) {
			lists := make([]string, len(chunk))
			for i, values := range chunk {
				lists[i] = placeholders(i*len(values), len(values))
			}
			if _, err := b.tx.ExecContext(b.ctx, fmt.Sprintf(r.statement, strings.Join(lists, ", ")), slices.Concat(chunk...)...); err != nil {
				return err
			}
		}
	}
	return nil
}

// placeholders returns ($1, $2, …), numbered on from after.
func placeholders(after, count int) string {
	list := make([]string, count)
	for i := range list {
		list[i] = fmt.Sprint("$", after+i+1)
	}
	return "(" + strings.Join(list, ", ") + ")"
}

func collect[T any](b *batch, query string, args []any, scan func(*sql.Rows, *T) error) (all []*T, err error) {
	found, err := b.tx.QueryContext(b.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer found.Close()
	for found.Next() {
		all = append(all, new(T))
		if err := scan(found, all[len(all)-1]); err != nil {
			return nil, err
		}
	}
	return all, found.Err()
}

func (b *batch) readTrips(after int64) ([]*oldTrip, error) {
	return collect(b, `SELECT seq, id, idempotency_key, fingerprint, booking_order, customer_name, customer_email, ends_at, created_at, updated_at, settled_at
		FROM trips_format1 WHERE seq > $1 ORDER BY seq LIMIT $2`, []any{after, batchSize}, func(row *sql.Rows, t *oldTrip) error {
		return row.Scan(&t.seq, &t.id, &t.key, &t.fingerprint, &t.order, &t.customer.Name, &t.customer.Email, &t.endsAt, &t.createdAt, &t.updatedAt, &t.settledAt)
	})
}

func (b *batch) records(condition string, args ...any) ([]*record, error) {
	return collect(b, "SELECT seq, id, owner, flow, kind, due, body FROM sagakit_records WHERE "+condition, args, func(row *sql.Rows, r *record) error {
		return row.Scan(&r.seq, &r.id, &r.owner, &r.flow, &r.kind, &r.due, &r.body)
	})
}

// readRecords gives each trip its saga and jobs, which had its id, and its waiting messages.
func (b *batch) readRecords(trips []*oldTrip) error {
	byID, ids := map[string]*oldTrip{}, make([]any, len(trips))
	for i, t := range trips {
		byID[t.id], ids[i], t.records = t, t.id, map[string]*record{}
	}
	own, err := b.records("id IN "+placeholders(0, len(ids)), ids...)
	if err != nil {
		return err
	}
	for _, r := range own {
		byID[r.id].records[r.owner] = r
	}
	messages, err := b.records("flow <> '' AND flow IN "+placeholders(0, len(ids)), ids...)
	for _, r := range messages {
		byID[r.flow].messages = append(byID[r.flow].messages, r)
	}
	return err
}
