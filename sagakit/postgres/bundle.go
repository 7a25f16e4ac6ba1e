package postgres

import (
	"github.com/jackc/pgx/v5"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// bundled is the writes that travel as one statement over arrays, which costs the server far less than one for each.
type bundled struct {
	statement *store.Statement
	places    []int // in the list of writes
}

// bundle puts each write in the first bundle of its statement that keeps it behind the earlier writes of its row.
func bundle(writes []store.Write) (bundles []bundled) {
	latest := make(map[string]int, len(writes)/2) // by row name
	for place, w := range writes {
		i, again := latest[w.Row]
		if again && !w.Statement.Unordered {
			i++
		}
		for i < len(bundles) && bundles[i].statement != w.Statement {
			i++
		}
		if i == len(bundles) {
			bundles = append(bundles, bundled{statement: w.Statement})
		}
		bundles[i].places, latest[w.Row] = append(bundles[i].places, place), i
	}
	return bundles
}

// arrays returns one for each argument. pgx encodes those of text and of numbers without reflection.
func (b bundled) arrays(writes []store.Write) []any {
	arrays := make([]any, len(writes[b.places[0]].Args))
	for i := range arrays {
		var ok bool
		if arrays[i], ok = column[string](b, writes, i); ok {
			continue
		}
		if arrays[i], ok = column[int64](b, writes, i); !ok {
			arrays[i], _ = column[any](b, writes, i)
		}
	}
	return arrays
}

// column reports whether every value is a T.
func column[T any](b bundled, writes []store.Write, i int) (values []T, ok bool) {
	for n, place := range b.places {
		arg := writes[place].Args[i]
		value, ok := arg.(T)
		if _, takesNil := any(&value).(*any); !ok && !takesNil {
			return nil, false
		}
		if n == 0 {
			values = make([]T, len(b.places))
		}
		values[n] = value
	}
	return values, true
}

// missed compares the first arguments that the statement returned with those that it was given.
func (b bundled) missed(writes []store.Write, returned pgx.Rows) (places []int, err error) {
	var names []byte
	var ends []int
	for returned.Next() {
		names = append(names, returned.RawValues()[0]...)
		ends = append(ends, len(names))
	}
	if returned.Err() != nil || len(ends) == len(b.places) {
		return nil, returned.Err()
	}
	balance, start := map[any]int{}, 0
	for _, end := range ends {
		balance[string(names[start:end])]--
		start = end
	}
	for _, place := range b.places {
		balance[writes[place].Args[0]]++
	}
	for _, place := range b.places {
		if balance[writes[place].Args[0]] != 0 {
			places = append(places, place)
		}
	}
	return places, nil
}
