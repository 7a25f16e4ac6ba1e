package tripstore

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// probeLimit is how far a filter's matches are counted to tell a rare value from a common one.
const probeLimit = 20_000

// maxPageBytes ends a page of large trips early.
const maxPageBytes = 4 << 20

var errCursor = trip.InvalidError{Field: "cursor", Cause: "expected the value of next from an earlier page"}

// Filter picks trips. Zero fields match everything.
type Filter struct {
	Status trip.Status
	// Codes matches trips that have, or have had, a leg of each kind with that code.
	Codes          []Code
	Reference      string
	Created        Span
	NeedsAttention *bool
	// Search is a whole trip id, booking id, reference, code or email address.
	Search string
	Limit  int
	Cursor string
}

// Code is a product of one kind.
type Code struct {
	Kind trip.Kind
	Code string
}

// match is a condition on the trip t that an index answers.
type match struct {
	// indexed is the condition as its index can answer it, on table. For a term that is trips_terms.
	table, indexed string
	// checked is the same for a trip that another index has found. It hides the column from the planner.
	checked string
	args    []any
}

func columnIs(column, value string) match {
	return match{"trips", column + " <> '' AND " + column + " = ?", "t." + column + " || '' = ?", []any{value}}
}

func statusIs(status trip.Status) match {
	return match{"trips", "status = ?", "t.status || '' = ?", []any{string(status)}}
}

func hasTerm(term string) match {
	return match{"trips_terms", "term = ?", "EXISTS (SELECT 1 FROM trips_terms o WHERE o.term = ? AND o.seq = t.seq)", []any{term}}
}

var flagged = match{table: "trips", indexed: "attention <> ''", checked: "t.attention || '' <> ''"}

// matches lists the conditions, those that are likelier to be rare last.
func (f Filter) matches() (matches []match) {
	if f.Created != (Span{}) {
		from, to := f.Created.millis()
		matches = append(matches, match{"trips", "created_at >= ? AND created_at < ?", "t.created_at + 0 >= ? AND t.created_at + 0 < ?", []any{from, to}})
	}
	if f.Status != "" {
		matches = append(matches, statusIs(f.Status))
	}
	for _, code := range f.Codes {
		matches = append(matches, hasTerm(codeTerm(code.Kind, code.Code)))
	}
	if f.NeedsAttention != nil && *f.NeedsAttention {
		matches = append(matches, flagged)
	}
	if f.Reference != "" {
		matches = append(matches, columnIs("reference", f.Reference))
	}
	return matches
}

func searchMatches(text string) []match {
	tripID, _, _ := strings.Cut(strings.ToUpper(text), "-")
	matches := []match{columnIs("id", tripID), columnIs("reference", text), columnIs("email", EmailKey(text)), hasTerm(referenceTerm(text))}
	for _, kind := range kinds.All {
		matches = append(matches, hasTerm(codeTerm(kind.Name, text)))
	}
	return matches
}

func (f Filter) storable() bool {
	return trip.Storable(f.Search+" "+f.Reference+" "+string(f.Status)) &&
		!slices.ContainsFunc(f.Codes, func(c Code) bool { return !trip.Storable(c.Code) })
}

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

func list(db store.Reader, f Filter) (ids []string, next string, err error) {
	before := int64(math.MaxInt64)
	if f.Cursor != "" {
		if before, err = strconv.ParseInt(f.Cursor, 10, 64); err != nil || before < 1 {
			return nil, "", errCursor
		}
	}
	if !f.storable() {
		return nil, "", nil
	}
	alternatives := [][]match{f.matches()}
	if search := strings.TrimSpace(f.Search); search != "" {
		alternatives = nil
		for _, m := range searchMatches(search) {
			alternatives = append(alternatives, append(f.matches(), m))
		}
	}
	var found []row
	for _, matches := range alternatives {
		more, err := find(db, f, matches, before)
		if err != nil {
			return nil, "", err
		}
		found = append(found, more...)
	}
	slices.SortFunc(found, func(a, b row) int { return cmp.Compare(b.seq, a.seq) })
	found = slices.Compact(found)
	if length := pageLength(found, f.Limit); length < len(found) {
		found = found[:length]
		next = strconv.FormatInt(found[length-1].seq, 10)
	}
	return idsOf(found), next, nil
}

func pageLength(found []row, limit int) (length int) {
	for bytes := 0; length < min(len(found), limit) && bytes < maxPageBytes; length++ {
		bytes += found[length].bytes
	}
	return length
}

// find walks the index of the rarest match, and checks the others on each trip that it meets.
func find(db store.Reader, f Filter, matches []match, before int64) ([]row, error) {
	walked, err := rarest(db, matches, f.Limit)
	if err != nil {
		return nil, err
	}
	from, seq, where, args := "trips t", "t.seq", "", []any{before}
	for i, m := range matches {
		condition := m.checked
		if i == walked {
			condition = m.indexed
		}
		if i == walked && m.table != "trips" {
			from, seq, condition = m.table+" w CROSS JOIN trips t", "w.seq", condition+" AND t.seq = w.seq"
		}
		where, args = where+" AND "+condition, append(args, m.args...)
	}
	if f.NeedsAttention != nil && !*f.NeedsAttention {
		where += " AND t.attention = ''"
	}
	// The inner query may be answered from an index alone.
	page := "SELECT " + seq + " FROM " + from + " WHERE " + seq + " < ?" + where + " ORDER BY " + seq + " DESC LIMIT ?"
	return store.Collect(db.Query("SELECT seq, id, octet_length(papers) FROM trips WHERE seq IN ("+page+")", append(args, f.Limit+1)...), scanRow)
}

// rarest counts each match a little way. The planner cannot know which is rarest: a code or a status may be on one trip
// or on most. If all are common it takes the last.
func rarest(db store.Reader, matches []match, enough int) (int, error) {
	best, fewest := len(matches)-1, probeLimit
	for i := len(matches) - 1; i >= 0 && len(matches) > 1 && fewest > enough; i-- {
		m := matches[i]
		count, err := store.Value[int](db.QueryRow("SELECT count(*) FROM (SELECT 1 FROM "+m.table+" WHERE "+m.indexed+" LIMIT ?) AS probe", append(slices.Clip(m.args), fewest)...))
		if err != nil {
			return 0, err
		}
		if count < fewest {
			best, fewest = i, count
		}
	}
	return best, nil
}
