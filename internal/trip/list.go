package trip

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// probeLimit is how far a filter's matches are counted to tell a rare value from a common one.
const probeLimit = 20_000

// Filter picks trips. Zero fields match everything.
type Filter struct {
	Status                Status
	FlightCode, HotelCode string
	NeedsAttention        *bool
	// Search is a whole trip id, booking id, supplier reference, code or email address.
	Search string
	Limit  int
	Cursor string
}

// Page is part of a list of trips.
type Page struct {
	Trips []Trip `json:"trips" nullable:"false"`
	Next  string `json:"next,omitempty" doc:"The cursor of the next page; absent on the last one."`
}

// match is a condition that an index answers.
type match struct {
	column string
	test   string // follows the column
	value  string
}

// sql can hide the column from the planner, which leaves it one index to choose.
func (m match) sql(indexed bool) (string, []any) {
	column, args := m.column, []any{m.value}
	if !indexed {
		column += " || ''"
	}
	return column + m.test, args[:strings.Count(m.test, "?")]
}

func (f Filter) matches() []match {
	matches := slices.DeleteFunc([]match{
		{"status", " = ?", string(f.Status)}, {"flight_code", " = ?", f.FlightCode}, {"hotel_code", " = ?", f.HotelCode},
	}, func(m match) bool { return m.value == "" })
	if f.NeedsAttention != nil && *f.NeedsAttention {
		matches = append(matches, match{"attention", " <> ''", ""})
	}
	return matches
}

func searchMatches(text string) []match {
	tripID, _, _ := strings.Cut(strings.ToUpper(text), "-")
	matches := []match{
		{"id", " = ?", tripID}, {"flight_code", " = ?", text}, {"hotel_code", " = ?", text},
		{"customer_email <> '' AND lower(customer_email)", ` = ?`, lowerASCII(text)},
	}
	for _, column := range []string{"car_code", "flight_reference", "hotel_reference", "car_reference"} {
		matches = append(matches, match{column + " <> '' AND " + column, " = ?", text})
	}
	return matches
}

// lowerASCII folds as lower() does in both stores.
func lowerASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return r
		}
		return unicode.ToLower(r)
	}, text)
}

func list(db store.Reader, f Filter) (Page, error) {
	before := int64(math.MaxInt64)
	if f.Cursor != "" {
		var err error
		if before, err = strconv.ParseInt(f.Cursor, 10, 64); err != nil || before < 1 {
			return Page{}, InvalidError{"cursor", "expected the value of next from an earlier page"}
		}
	}
	page := Page{Trips: []Trip{}}
	if !Storable(f.FlightCode + " " + f.HotelCode + " " + f.Search + " " + string(f.Status)) {
		return page, nil
	}
	alternatives := [][]match{f.matches()}
	if search := strings.TrimSpace(f.Search); search != "" {
		alternatives = nil
		for _, m := range searchMatches(search) {
			alternatives = append(alternatives, append(f.matches(), m))
		}
	}
	var found []stored
	for _, matches := range alternatives {
		more, err := find(db, f, matches, before)
		if err != nil {
			return page, err
		}
		found = append(found, more...)
	}
	slices.SortFunc(found, func(a, b stored) int { return cmp.Compare(b.seq, a.seq) })
	found = slices.CompactFunc(found, func(a, b stored) bool { return a.seq == b.seq })
	if len(found) > f.Limit {
		found = found[:f.Limit]
		page.Next = strconv.FormatInt(found[f.Limit-1].seq, 10)
	}
	for _, s := range found {
		page.Trips = append(page.Trips, s.Trip)
	}
	return page, nil
}

// find walks the index of the rarest match. The planner cannot know which that is: a code or a status may be
// on one trip or on most. If all are common it takes the last.
func find(db store.Reader, f Filter, matches []match, before int64) ([]stored, error) {
	rarest, fewest := len(matches)-1, probeLimit
	for i := len(matches) - 1; i >= 0 && len(matches) > 1 && fewest > f.Limit; i-- {
		condition, args := matches[i].sql(true)
		count, err := store.Value[int](db.QueryRow("SELECT count(*) FROM (SELECT 1 FROM trips WHERE "+condition+" LIMIT ?) AS probe", append(args, fewest)...))
		if err != nil {
			return nil, err
		}
		if count < fewest {
			rarest, fewest = i, count
		}
	}
	where, args := "WHERE seq < ?", []any{before}
	for i, m := range matches {
		condition, more := m.sql(i == rarest)
		where, args = where+" AND "+condition, append(args, more...)
	}
	if f.NeedsAttention != nil && !*f.NeedsAttention {
		where += " AND attention = ''"
	}
	// The inner query may be answered from an index alone.
	page := "WHERE seq IN (SELECT seq FROM trips " + where + " ORDER BY seq DESC LIMIT ?)"
	return store.Collect(db.Query(selectTrips+page, append(args, f.Limit+1)...), scan)
}
