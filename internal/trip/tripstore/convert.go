package tripstore

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

const convertBatch = 1000

// foldTerms makes the trips of format 3 searchable as newer ones are. It changes nothing the second time, so it may be cut short.
func foldTerms(ctx context.Context, db *sql.DB) error {
	progress := rate.Sometimes{Interval: 2 * time.Second}
	for _, step := range []func(context.Context, *sql.Tx, *term) ([]term, error){nextPapers, nextReferences} {
		for after, more := (term{text: "# "}), true; more; {
			tx, err := db.BeginTx(ctx, nil)
			if err != nil {
				return err
			}
			before := after
			terms, err := step(ctx, tx, &after)
			if more = after != before; err == nil {
				err = insertTerms(ctx, tx, terms)
			}
			if err != nil {
				return errors.Join(err, tx.Rollback())
			} else if err := tx.Commit(); err != nil {
				return err
			} else if more {
				progress.Do(func() { slog.Info("making the stored trips searchable by name") })
			}
		}
	}
	return nil
}

// term is a row of trips_terms. It also serves for any text of a trip, and as a cursor.
type term struct {
	text string
	seq  int64
}

func readTerms(ctx context.Context, tx *sql.Tx, query string, args ...any) (terms []term, err error) {
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() && err == nil {
		var t term
		err = rows.Scan(&t.text, &t.seq)
		terms = append(terms, t)
	}
	return terms, cmp.Or(err, rows.Err())
}

// nextPapers also fills the column of names, which held the email address.
func nextPapers(ctx context.Context, tx *sql.Tx, after *term) (terms []term, err error) {
	const batch = 200 // papers can be large
	found, err := readTerms(ctx, tx, "SELECT papers, seq FROM trips WHERE seq > $1 ORDER BY seq LIMIT $2", after.seq, batch)
	var names []term
	for _, row := range found {
		papers, err := decodePapers(row.text, true, nil)
		if err != nil {
			return nil, err
		}
		for _, text := range paperTerms(papers) {
			terms = append(terms, term{text, row.seq})
		}
		names, after.seq = append(names, term{namesOf(papers.Party), row.seq}), row.seq
	}
	return terms, cmp.Or(err, writeAll(ctx, tx, names, "WITH w (text, seq) AS (VALUES %s) UPDATE trips SET names = w.text FROM w WHERE trips.seq = w.seq AND names <> w.text"))
}

func nextReferences(ctx context.Context, tx *sql.Tx, after *term) ([]term, error) {
	terms, err := readTerms(ctx, tx, "SELECT term, seq FROM trips_terms WHERE (term, seq) > ($1, $2) AND term < '#!' ORDER BY term, seq LIMIT $3",
		after.text, after.seq, convertBatch)
	for i, old := range terms {
		*after, terms[i].text = old, wholeTerm(strings.TrimPrefix(old.text, "# "))
	}
	return terms, err
}

func insertTerms(ctx context.Context, tx *sql.Tx, terms []term) error {
	return writeAll(ctx, tx, terms, "INSERT INTO trips_terms (term, seq) VALUES %s ON CONFLICT DO NOTHING")
}

// writeAll runs a statement with the rows in the place of its %s.
func writeAll(ctx context.Context, tx *sql.Tx, all []term, statement string) error {
	const rowsAtOnce = 100 // SQLite looks each numbered placeholder up in a list
	for rows := range slices.Chunk(all, rowsAtOnce) {
		var values []string
		var args []any
		for _, row := range rows {
			values, args = append(values, fmt.Sprintf("($%d, CAST($%d AS BIGINT))", len(args)+1, len(args)+2)), append(args, row.text, row.seq)
		}
		if _, err := tx.ExecContext(ctx, fmt.Sprintf(statement, strings.Join(values, ", ")), args...); err != nil {
			return err
		}
	}
	return nil
}
