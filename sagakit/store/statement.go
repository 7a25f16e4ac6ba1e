package store

import "fmt"

// Statement changes exactly one row, and is written a second time to change many in one go.
// Declare each once: writes are grouped by the statement's address.
type Statement struct {
	// One is for SQLite, with a ? for each argument.
	One string
	// Many is for PostgreSQL. $1 is the array of the first arguments, which are text, $2 that of the second, and so on.
	// It returns the first argument of each row that it has changed. It must find its rows by an index.
	Many string
	// Unordered says that several writes under one row name may be made at once, as when each adds a row of a list.
	Unordered bool
	// Missed is the error of a unit of work whose write changes no row. Without one the unit runs again.
	Missed error
}

// Write is a Statement with its arguments.
type Write struct {
	Statement *Statement
	// Row names what is written. Writes that give the same name keep their order.
	Row  string
	Args []any
}

// With returns a write of the row with that name.
func (s *Statement) With(row string, args ...any) Write { return Write{s, row, args} }

// MissedError is the ErrConflict of WriteAll. It has the places of the writes that changed no row. If one of several
// with the same first argument missed, it may list them all.
type MissedError []int

func (e MissedError) Error() string {
	return fmt.Sprintf("%v: %d writes changed no row", ErrConflict, len(e))
}

// Unwrap returns ErrConflict.
func (MissedError) Unwrap() error { return ErrConflict }
