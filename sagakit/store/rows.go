package store

import (
	"database/sql"
	"iter"
	"math/bits"
	"strings"
)

// List returns "(?, ?, …)" and its arguments, for a condition with IN. It repeats the last value until their number
// is a power of two, so that a store prepares few statements. There must be at least one value.
func List[T any](values []T) (placeholders string, args []any) {
	args = make([]any, 1<<bits.Len(uint(len(values)-1)))
	for i := range args {
		args[i] = values[min(i, len(values)-1)]
	}
	return "(?" + strings.Repeat(", ?", len(args)-1) + ")", args
}

// Collect scans every row of a query.
func Collect[T any](rows iter.Seq2[Row, error], scan func(Row) (T, error)) ([]T, error) {
	var all []T
	for row, err := range rows {
		if err != nil {
			return nil, err
		}
		item, err := scan(row)
		if err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, nil
}

// Value scans a row of one column.
func Value[T any](row Row) (T, error) {
	var value T
	err := row.Scan(&value)
	return value, err
}

// First is the first row of a query, which runs when the row is scanned.
type First iter.Seq2[Row, error]

// Scan returns sql.ErrNoRows if the query has no row.
func (f First) Scan(dest ...any) error {
	for row, err := range f {
		if err != nil {
			return err
		}
		return row.Scan(dest...)
	}
	return sql.ErrNoRows
}
