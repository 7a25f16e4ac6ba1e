package trip

import (
	"math"
	"strconv"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Filter picks trips. Zero fields match everything.
type Filter struct {
	Status                Status
	FlightCode, HotelCode string
	NeedsAttention        *bool
	Limit                 int
	Cursor                string
}

// Page is part of a list of trips.
type Page struct {
	Trips []Trip `json:"trips" nullable:"false"`
	Next  string `json:"next,omitempty" doc:"The cursor of the next page; absent on the last one."`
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
	where, args := "WHERE seq < ?", []any{before}
	for _, match := range [][2]string{{"flight_code", f.FlightCode}, {"hotel_code", f.HotelCode}, {"status", string(f.Status)}} {
		if !Storable(match[1]) {
			return page, nil
		}
		if match[1] != "" {
			where, args = where+" AND "+match[0]+" = ?", append(args, match[1])
		}
	}
	if f.NeedsAttention != nil && *f.NeedsAttention {
		where += " AND attention <> ''"
	} else if f.NeedsAttention != nil {
		where += " AND attention = ''"
	}
	found, err := store.Collect(db.Query(selectTrips+where+" ORDER BY seq DESC LIMIT ?", append(args, f.Limit+1)...), scan)
	if len(found) > f.Limit {
		found = found[:f.Limit]
		page.Next = strconv.FormatInt(found[f.Limit-1].seq, 10)
	}
	for _, s := range found {
		page.Trips = append(page.Trips, s.Trip)
	}
	return page, err
}
