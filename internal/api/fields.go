package api

import (
	"encoding/json"
	"fmt"
	"net/mail"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/typed"
)

const (
	maxName  = 256
	maxEmail = 254
	maxShort = 64
)

// fields tidies a request's values as people type them, and keeps the first fault that it meets.
type fields struct{ err error }

func (f *fields) check(ok bool, field, cause string) {
	if !ok && f.err == nil {
		f.err = trip.InvalidError{Field: field, Cause: cause}
	}
}

// text is kept as it is written.
func (f *fields) text(field, value string, limit int) string {
	f.check(trip.Storable(value), field, "it must not contain the character U+0000")
	if utf8.RuneCountInString(value) > limit {
		f.check(false, field, fmt.Sprintf("expected at most %d characters", limit))
	}
	return value
}

func (f *fields) code(field, value string) string {
	f.check(strings.TrimSpace(value) != "", field, "it must not be blank")
	return f.text(field, value, len(value))
}

// name is for a leg's id or a supplier's name, which has to be found again however it is typed.
func (f *fields) name(field, value string) string { return f.text(field, tidyName(value), maxShort) }

func tidyName(value string) string { return norm.NFC.String(strings.TrimSpace(value)) }

func (f *fields) email(field, value string) string {
	if value = f.text(field, strings.TrimSpace(value), maxEmail); value != "" {
		parsed, err := mail.ParseAddress(value)
		f.check(err == nil && parsed.Address == value, field, "expected one plain address, such as name@example.com")
	}
	return value
}

func (f *fields) currency(field, value string) string {
	value = strings.ToUpper(strings.TrimSpace(value))
	f.check(trip.KnownCurrency(value), field, "expected an ISO 4217 code, such as EUR")
	return value
}

func (f *fields) time(field string, value *time.Time) time.Time {
	if value == nil {
		return time.Time{}
	}
	at := value.UTC().Truncate(time.Microsecond)
	f.check(at.Unix() > 0 && trip.Representable(at), field, "expected a time after 1970 and before the year 9999")
	return at
}

func (f *fields) date(field, value string) string {
	if value = strings.TrimSpace(value); value != "" {
		_, err := time.Parse(time.DateOnly, value)
		f.check(err == nil, field, "expected a date such as 1990-04-01")
	}
	return value
}

// lostPlus finds the zone of a time whose + was not escaped, and so has arrived as a space.
var lostPlus = regexp.MustCompile(`(:\d\d|\.\d+) +(\d\d(?::?\d\d)?)$`)

// bound reads one end of a span from a query: a time, or a date, which means its first moment in UTC.
func (f *fields) bound(field, value string) time.Time {
	value = strings.TrimSpace(value)
	if value == "" {
		return time.Time{}
	}
	at, err := time.Parse(time.DateOnly, value)
	if err != nil {
		at, err = typed.Time(lostPlus.ReplaceAllString(value, "$1+$2"))
	}
	f.check(err == nil, field, "expected a date such as 2027-03-01, or a time such as 2027-03-01T12:00:00Z")
	return at
}

func (f *fields) object(field string, value json.RawMessage) json.RawMessage {
	if isNothing(value) {
		return nil
	}
	f.check(value[0] == '{', field, "expected a JSON object")
	return value
}

func isNothing(value json.RawMessage) bool { return value == nil || string(value) == "null" }

func (f *fields) party(customer trip.Contact, travellers []trip.Traveller) trip.Party {
	party := trip.Party{Customer: trip.Contact{
		Name: f.text("customer.name", customer.Name, maxName), Email: f.email("customer.email", customer.Email),
		Phone: f.text("customer.phone", customer.Phone, maxShort),
	}}
	for i, t := range travellers {
		at := fmt.Sprintf("travellers[%d].", i)
		f.check(strings.TrimSpace(t.GivenName+t.FamilyName) != "", at+"familyName", "a traveller needs a name")
		party.Travellers = append(party.Travellers, trip.Traveller{
			Title: f.text(at+"title", t.Title, maxShort), Gender: f.text(at+"gender", t.Gender, maxShort),
			GivenName: f.text(at+"givenName", t.GivenName, maxName), FamilyName: f.text(at+"familyName", t.FamilyName, maxName),
			BornOn: f.date(at+"bornOn", t.BornOn), Email: f.email(at+"email", t.Email), Phone: f.text(at+"phone", t.Phone, maxShort),
			Details: t.Details,
		})
	}
	return party
}
