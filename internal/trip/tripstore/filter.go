package tripstore

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/typed"
)

// Filter picks trips. Zero fields match everything.
type Filter struct {
	Status trip.Status
	// Codes matches trips that have, or have had, a leg of each kind with that code.
	Codes          []Code
	Reference      string
	Created        Span
	NeedsAttention *bool
	// Search is the beginnings of words of a name, or a whole id, reference, code, email address or phone number.
	Search string
	Limit  int
	Cursor string
}

// Code is a product of one kind.
type Code struct {
	Kind trip.Kind
	Code string
}

// match is a condition that an index answers.
type match struct {
	// indexed selects the seq of each trip that meets it. Unless it is scattered, the index has them in that order.
	indexed   clause
	scattered bool
	// checked is the same for the trip t, which another index has found. It hides its columns from the planner.
	checked clause
}

// clause is a piece of SQL with its arguments.
type clause struct {
	sql  string
	args []any
}

func sqlOf(sql string, args ...any) clause { return clause{sql, args} }

func (c clause) then(others ...clause) clause {
	for _, other := range others {
		c = clause{c.sql + " " + other.sql, slices.Concat(c.args, other.args)}
	}
	return c
}

func columnIs(column, value string) match {
	return match{indexed: sqlOf("SELECT seq FROM trips WHERE "+column+" = ?", value), checked: sqlOf("t."+column+" || '' = ?", value)}
}

func statusIs(status trip.Status) match { return columnIs("status", string(status)) }

func hasTerm(term string) match {
	return match{
		indexed: sqlOf("SELECT seq FROM trips_terms WHERE term = ?", term),
		checked: sqlOf("EXISTS (SELECT 1 FROM trips_terms o WHERE o.term = ? AND o.seq = t.seq)", term),
	}
}

func termBegins(prefix string) clause {
	return sqlOf("SELECT seq FROM trips_terms WHERE term >= ? AND term < ?", prefix, prefix+"\U0010FFFF")
}

// hasWords matches trips whose names have a word that begins with each. A word holds none of LIKE's own characters.
func hasWords(words []string) match {
	allIn := func(column string) clause {
		all := sqlOf("1 = 1")
		for _, word := range words {
			all = all.then(sqlOf("AND "+column+" LIKE ?", "% "+word+"%"))
		}
		return all
	}
	longest := slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) }) // and so, as a rule, the rarest
	inCrowd := termBegins(crowdMark+longest).then(sqlOf("AND EXISTS (SELECT 1 FROM trips t WHERE t.seq = trips_terms.seq AND"), allIn("t.names"), sqlOf(")"))
	return match{termBegins(wordMark+longest).then(sqlOf("AND"), allIn("term"), sqlOf("UNION ALL"), inCrowd), true, allIn("t.names")}
}

// hasPhone matches a number that ends with these digits, or that was stored without their country code.
func hasPhone(digits string) match {
	found := termBegins(phoneTerm(digits))
	for code := 1; code <= 3 && len(digits)-code >= shortestPhone; code++ {
		found = found.then(sqlOf("UNION"), hasTerm(phoneTerm(digits[code:])).indexed)
	}
	return match{indexed: found, checked: sqlOf("t.seq + 0 IN (").then(found, sqlOf(")"))}
}

var flagged = match{indexed: sqlOf("SELECT seq FROM trips WHERE attention <> ''"), checked: sqlOf("t.attention || '' <> ''")}

// matches lists the conditions, those that are likelier to be rare last.
func (f Filter) matches() (matches []match) {
	if f.Created != (Span{}) {
		from, to := f.Created.millis()
		matches = append(matches, match{
			sqlOf("SELECT seq FROM trips WHERE created_at >= ? AND created_at < ?", from, to), true, sqlOf("t.created_at + 0 >= ? AND t.created_at + 0 < ?", from, to),
		})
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
		matches = append(matches, hasTerm(wholeTerm(f.Reference)))
	}
	return matches
}

// residue is the conditions that no index answers.
func (f Filter) residue() (c clause) {
	if f.NeedsAttention != nil && !*f.NeedsAttention {
		c = c.then(sqlOf("AND t.attention = ''"))
	}
	if f.Reference != "" { // unlike a search, this is exact
		c = c.then(sqlOf("AND t.reference = ?", f.Reference))
	}
	return c
}

const (
	shortestPhone = 6
	mostWords     = 8
)

var phoneLike = regexp.MustCompile(`^[-+\d\s\p{Z}\p{Pd}./()]+$`)

// alternatives lists the sets of conditions. A trip has to meet all of any one.
func (f Filter) alternatives() (sets [][]match) {
	text := strings.TrimSpace(f.Search)
	if text == "" {
		return [][]match{f.matches()}
	}
	tripID, _, _ := strings.Cut(strings.ToUpper(text), "-")
	readings := []match{columnIs("id", tripID), hasTerm(wholeTerm(text))}
	for _, kind := range kinds.All {
		for _, code := range distinct([]string{text, strings.ToUpper(text)}) {
			readings = append(readings, hasTerm(codeTerm(kind.Name, code)))
		}
	}
	if digits := typed.Digits(text); len(digits) >= shortestPhone && phoneLike.MatchString(typed.Fold(text)) {
		readings = append(readings, hasPhone(digits))
	} else if words := distinct(typed.Words(text)); len(words) > 0 && len(words) <= mostWords && !strings.Contains(text, "@") {
		readings = append(readings, hasWords(words))
	}
	for _, reading := range readings {
		sets = append(sets, append(f.matches(), reading))
	}
	return sets
}

func (f Filter) storable() bool {
	return trip.Storable(f.Search+" "+f.Reference+" "+string(f.Status)) &&
		!slices.ContainsFunc(f.Codes, func(c Code) bool { return !trip.Storable(c.Code) })
}
