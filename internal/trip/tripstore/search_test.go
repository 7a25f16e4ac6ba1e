package tripstore

import (
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit/postgres"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

var stored = flag.Int("trips", 1_000_000, "how many trips BenchmarkSearch stores")

// name makes one of thousands of names, of which the first few are common.
func name(rank uint64) string {
	syllables := []string{"Ma", "sö", "Jo", "an", "ke", "li", "Ro", "ta", "be", "mü", "da", "no", "wi", "el", "ha", "pe"}
	return syllables[rank%16] + syllables[rank/16%16] + syllables[rank/256%16] + syllables[rank/4096%16]
}

// seed stores n trips as format 3 had them, and converts them.
func seed(t testing.TB, kind string, n int) store.Store {
	location, ctx := testkit.Database(t, kind), t.Context()
	var db store.Store
	var err error
	driver := "pgx"
	if kind == "sqlite" {
		db, err = sqlite.Open(ctx, location, Schema)
		driver, location = "sqlite3", location+"?_txlock=immediate"
	} else {
		db, err = postgres.Open(ctx, location, Schema)
	}
	require.NoError(t, err)
	raw, err := sql.Open(driver, location)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, errors.Join(raw.Close(), db.Close())) })

	random := rand.New(rand.NewPCG(1, 1))
	given, family := rand.NewZipf(random, 1.2, 8, 2000), rand.NewZipf(random, 1.1, 12, 60000)
	var papers, references []term
	for seq := range int64(n) {
		text := fmt.Sprintf(`{"reference":"ORD-%d","customer":{"name":"%s %s","email":"Guest%[1]d@example.com","phone":"+44 77%08[1]d"}}`,
			seq, name(given.Uint64()), name(family.Uint64()+5))
		papers, references = append(papers, term{text, seq + 1}), append(references, term{fmt.Sprint("# PNR", seq), seq + 1})
	}
	tx, err := raw.BeginTx(ctx, nil)
	require.NoError(t, err)
	require.NoError(t, errors.Join(insertTerms(ctx, tx, references), writeAll(ctx, tx, papers, `WITH w (text, seq) AS (VALUES %s)
		INSERT INTO trips (seq, id, status, reference, names, created_at, papers) SELECT seq, 'T' || seq, 'confirmed', '', 'an@address', seq, text FROM w`), tx.Commit()))
	began := time.Now()
	require.NoError(t, foldTerms(ctx, raw))
	t.Log("converting took", time.Since(began))
	if kind != "sqlite" {
		_, err = raw.ExecContext(ctx, "VACUUM ANALYZE trips, trips_terms")
		require.NoError(t, err)
	}
	return db
}

func TestConvertedTripsAreFoundAlikeByTheirIndexAndByTheirRows(t *testing.T) {
	for _, kind := range testkit.Stores {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			require.NoError(t, seed(t, kind, 1500).View(t.Context(), func(db store.Reader) error {
				s := search{db: db, before: math.MaxInt64, limit: MaxMatches, newest: true}
				for _, text := range []string{"pnr1499", "guest1400@EXAMPLE.com", "07700001300", "ord-1200"} {
					s.filter.Search = text
					found, err := s.run()
					require.NoError(t, err)
					assert.Len(t, found, 1, text)
				}
				for _, words := range [][]string{{"so"}, {"mama", "l"}} {
					byIndex, indexErr := s.walk(hasWords(words).indexed, nil)
					byRows, rowsErr := s.walk(anyTrip.indexed, []match{hasWords(words)})
					require.NoError(t, errors.Join(indexErr, rowsErr))
					assert.NotEmpty(t, byIndex)
					assert.Equal(t, byIndex, byRows)
				}
				return nil
			}))
		})
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, kind := range testkit.Stores {
		b.Run(kind, func(b *testing.B) {
			db := seed(b, kind, *stored)
			filters := map[string]Filter{"a letter and a status that none has": {Search: "m", Status: trip.Aborted}, "since ever": {Created: Span{From: time.UnixMilli(1)}}}
			for _, text := range []string{
				"m", "muma", name(5000), name(0) + " " + name(5), name(1) + " " + name(900), "m s", "ma wie", "jo pe ke", "nobody",
				"GUEST500@example.com", "07700000500", "ord-500", "pnr500",
			} {
				filters[text] = Filter{Search: text}
			}
			for label, f := range filters {
				f.Limit = 50
				b.Run(label, func(b *testing.B) {
					for b.Loop() {
						require.NoError(b, db.View(b.Context(), func(db store.Reader) error {
							_, _, err := list(db, f)
							return err
						}))
					}
				})
			}
		})
	}
}
