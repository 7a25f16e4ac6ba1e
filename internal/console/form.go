package console

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/typed"
)

const (
	maxNote = 2000
	maxCode = 4096
)

// field is one input of a form. Its name is the API's, so that an error from the trip's rules finds it.
type field struct {
	Name, Label, Hint string
	// Heading begins a group of fields.
	Heading  string
	Default  []string
	Required bool
	// Options makes it a list to choose from.
	Options []option
	// Unit is the currency of an amount.
	Unit string
}

type option struct{ Value, Label string }

// amountField is typed in the currency, as 25 or 25.00.
func amountField(name, label, currency string) field {
	return field{Name: name, Label: label, Unit: cmp.Or(currency, "minor units")}
}

// asTyped writes an amount as a field takes it.
func asTyped(minorUnits int64, currency string) []string {
	return strings.Fields(trip.Amount{Amount: minorUnits, Currency: currency}.String())[:1]
}

// answers reads a submitted form, and keeps the first fault that it meets.
type answers struct {
	url.Values
	currency string
	err      error
}

func (a *answers) refuse(field, cause string) {
	if a.err == nil {
		a.err = trip.InvalidError{Field: field, Cause: cause}
	}
}

func (a *answers) text(field string, limit int) string {
	value := strings.TrimSpace(a.Get(field))
	if !trip.Storable(value) || utf8.RuneCountInString(value) > limit {
		a.refuse(field, fmt.Sprintf("expected text of at most %d characters", limit))
	}
	return value
}

// optional returns nil for a field that was left empty.
func optional[T any](a *answers, field string, read func(string) (T, error)) *T {
	text := strings.TrimSpace(a.Get(field))
	if text == "" {
		return nil
	}
	value, err := read(text)
	if err != nil {
		a.refuse(field, err.Error())
	}
	return &value
}

func (a *answers) amount(field string) *int64 {
	return optional(a, field, func(text string) (int64, error) { return typed.Money(text, a.currency) })
}

func (a *answers) time(field string) *time.Time { return optional(a, field, typed.Time) }

func (a *answers) minutes(field string) time.Duration {
	const year = 365 * 24 * 60
	n, err := strconv.Atoi(typed.Fold(a.Get(field)))
	if err != nil || n < 1 || n > year {
		a.refuse(field, fmt.Sprintf("expected a whole number from 1 to %d", year))
	}
	return time.Duration(n) * time.Minute
}
