// Package typed reads values as people type them. What is ambiguous is an error, never a guess.
package typed

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
	"time"
)

var (
	instant = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)[T ]+(\d\d:\d\d)(:\d\d(?:[.,]\d+)?)? *(?:Z|UTC|([-+]\d\d):?(\d\d)?)$`)
	errTime = errors.New("expected a time with its zone, such as 2027-03-08T12:00:00+01:00")
)

// Time reads RFC 3339, and what SQL shells and strftime make of it: a space for the T, no seconds, or +0100.
func Time(text string) (time.Time, error) {
	parts := instant.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if parts == nil {
		return time.Time{}, errTime
	}
	date, minute, second, hours, minutes := parts[1], parts[2], cmp.Or(parts[3], ":00"), cmp.Or(parts[4], "+00"), cmp.Or(parts[5], "00")
	at, err := time.Parse(time.RFC3339, date+"T"+minute+second+hours+":"+minutes)
	if err != nil {
		return at, errTime
	}
	return at, nil
}
