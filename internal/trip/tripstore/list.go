package tripstore

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	// MaxMatches is how far the trips that match are counted.
	MaxMatches = 10_000
	// probeLimit is how far a condition's matches are counted to tell a rare value from a common one.
	probeLimit = 20_000
	// window is how many of the newest trips are simply looked at, before a scattered index is read whole.
	window = 4000
	// maxPageBytes ends a page of large trips early.
	maxPageBytes = 4 << 20
)

var errCursor = trip.InvalidError{Field: "cursor", Cause: "expected the value of next from an earlier page"}

// List returns one page of the trips that match, newest first.
func (s *Store) List(ctx context.Context, f Filter) (page view.Page, err error) {
	err = s.engine.View(ctx, func(db store.Reader) error {
		var ids []string
		if ids, page.Next, err = list(db, f); err == nil {
			page.Trips, err = s.readAll(db, ids)
		}
		return err
	})
	return page, err
}

// CountMatches counts the trips that match, on all pages, up to one more than MaxMatches.
func (s *Store) CountMatches(ctx context.Context, f Filter) (count int, err error) {
	err = s.engine.View(ctx, func(db store.Reader) error {
		seqs, err := search{db, f, math.MaxInt64, MaxMatches + 1, false}.run()
		count = len(seqs)
		return err
	})
	return count, err
}

// Matching returns the ids of those trips, newest first.
func (s *Store) Matching(ctx context.Context, f Filter) (ids []string, err error) {
	err = s.engine.View(ctx, func(db store.Reader) error {
		seqs, err := search{db, f, math.MaxInt64, MaxMatches + 1, false}.run()
		rows, readErr := rowsOf(db, seqs)
		ids = idsOf(rows)
		return cmp.Or(err, readErr)
	})
	return ids, err
}

// row is a trip's id with its place in the order of arrival.
type row struct {
	seq   int64
	id    string
	bytes int // of its papers
}

func scanRow(r store.Row) (found row, err error) {
	err = r.Scan(&found.seq, &found.id, &found.bytes)
	return found, err
}

func idsOf(rows []row) (ids []string) {
	for _, r := range rows {
		ids = append(ids, r.id)
	}
	return ids
}

func rowsOf(db store.Reader, seqs []int64) ([]row, error) {
	if len(seqs) == 0 {
		return nil, nil
	}
	list, args := store.List(seqs)
	return store.Collect(db.Query("SELECT seq, id, octet_length(papers) FROM trips WHERE seq IN "+list+" ORDER BY seq DESC", args...), scanRow)
}

func list(db store.Reader, f Filter) (ids []string, next string, err error) {
	before := int64(math.MaxInt64)
	if f.Cursor != "" {
		if before, err = strconv.ParseInt(f.Cursor, 10, 64); err != nil || before < 1 {
			return nil, "", errCursor
		}
	}
	seqs, err := search{db, f, before, f.Limit + 1, true}.run()
	if err != nil {
		return nil, "", err
	}
	found, err := rowsOf(db, seqs)
	if length := pageLength(found, f.Limit); length < len(found) {
		found = found[:length]
		next = strconv.FormatInt(found[length-1].seq, 10)
	}
	return idsOf(found), next, err
}

func pageLength(found []row, limit int) (length int) {
	for bytes := 0; length < min(len(found), limit) && bytes < maxPageBytes; length++ {
		bytes += found[length].bytes
	}
	return length
}

// search finds up to limit trips that are older than the one at before: the newest of them, or else any.
type search struct {
	db     store.Reader
	filter Filter
	before int64
	limit  int
	newest bool
}

var anyTrip = match{indexed: sqlOf("SELECT seq FROM trips"), checked: sqlOf("1 = 1")}

func (s search) run() (seqs []int64, err error) {
	if !s.filter.storable() {
		return nil, nil
	}
	for _, matches := range s.filter.alternatives() {
		more, err := s.find(matches)
		if err != nil {
			return nil, err
		}
		seqs = append(seqs, more...)
	}
	slices.SortFunc(seqs, func(a, b int64) int { return cmp.Compare(b, a) })
	seqs = slices.Compact(seqs)
	return seqs[:min(len(seqs), s.limit)], nil
}

// find walks the index of the rarest match. A scattered one has to be read whole to be sorted, which is slow just when it
// is common, and then the newest trips alone fill a page.
func (s search) find(matches []match) ([]int64, error) {
	if len(matches) == 0 {
		matches = []match{anyTrip}
	}
	if s.newest && slices.ContainsFunc(matches, func(m match) bool { return m.scattered }) {
		recent := sqlOf("SELECT seq FROM trips WHERE seq < ? ORDER BY seq DESC LIMIT ?", s.before, window)
		if seqs, err := s.walk(recent, matches); err != nil || len(seqs) == s.limit {
			return seqs, err
		}
	}
	walked, err := s.rarest(matches)
	if err != nil {
		return nil, err
	}
	return s.walk(matches[walked].indexed, slices.Delete(slices.Clone(matches), walked, walked+1))
}

// walk checks the other matches on each trip that an index yields.
func (s search) walk(index clause, others []match) ([]int64, error) {
	checks := s.filter.residue()
	for _, m := range others {
		checks = checks.then(sqlOf("AND"), m.checked)
	}
	query := sqlOf("SELECT DISTINCT w.seq FROM (").then(index, sqlOf(") AS w WHERE w.seq < ?", s.before))
	if checks.sql != "" {
		query = query.then(sqlOf("AND EXISTS (SELECT 1 FROM trips t WHERE t.seq = w.seq"), checks, sqlOf(")"))
	}
	if s.newest {
		query = query.then(sqlOf("ORDER BY w.seq DESC"))
	}
	query = query.then(sqlOf("LIMIT ?", s.limit))
	return store.Collect(s.db.Query(query.sql, query.args...), store.Value[int64])
}

// rarest counts each match a little way. The planner cannot know which is rarest: a code or a status may be on one trip
// or on most. If all are common it takes the last.
func (s search) rarest(matches []match) (int, error) {
	const few = 100
	best, fewest := len(matches)-1, probeLimit
	for i := len(matches) - 1; i >= 0 && len(matches) > 1 && fewest > few; i-- {
		probe := sqlOf("SELECT count(*) FROM (").then(matches[i].indexed, sqlOf("LIMIT ?) AS probe", fewest))
		count, err := store.Value[int](s.db.QueryRow(probe.sql, probe.args...))
		if err != nil {
			return 0, err
		}
		if count < fewest {
			best, fewest = i, count
		}
	}
	return best, nil
}
