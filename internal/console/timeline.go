package console

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

const maxTimeline = 300

// timeline is a trip's history with a column for the trip, one for each kind of leg, and one for the payment.
type timeline struct {
	Columns  []string
	Timeline []timelineEntry
	Omitted  int
}

type timelineEntry struct {
	sagakit.Entry
	Column int
	// Place is the same at each refresh. Day is set on the first entry of each day.
	Place int
	Day   string
}

// bookkeeping is the entries that only repeat the one before.
var bookkeeping = []string{
	trip.Update{}.Kind(), trip.Create{}.Kind(), trip.ChangeRequested{}.Kind(), trip.RequestCancel{}.Kind(),
	trip.RetryRequested{}.Kind(), trip.Resolved{}.Kind(), trip.DeadlineMoved{}.Kind(), trip.Erased{}.Kind(), payment.KeepToken{}.Kind(),
}

func (p *tripPage) drawTimeline(history []sagakit.Entry) {
	p.Columns = []string{"trip"}
	for _, leg := range p.Legs {
		if !slices.Contains(p.Columns, string(leg.Kind)) {
			p.Columns = append(p.Columns, string(leg.Kind))
		}
	}
	if len(p.Transactions) > 0 {
		p.Columns = append(p.Columns, trip.Payments)
	}
	for place, entry := range history {
		if !slices.Contains(bookkeeping, entry.Kind) {
			p.add(place, entry)
		}
	}
	p.Omitted = max(len(p.Timeline)-maxTimeline, 0)
	p.Timeline = p.Timeline[p.Omitted:]
	for i, previous := 0, ""; i < len(p.Timeline); i++ {
		if day := p.Timeline[i].At.UTC().Format("Monday 2 January 2006"); day != previous {
			p.Timeline[i].Day, previous = day, day
		}
	}
}

func (p *tripPage) add(place int, entry sagakit.Entry) {
	kindWords := strings.Fields(strings.ToLower(words(entry.Kind)))
	column := max(slices.IndexFunc(p.Columns, func(name string) bool { return slices.Contains(kindWords, name) }), 0)
	p.Timeline = append(p.Timeline, timelineEntry{Entry: entry, Column: column, Place: place})
	p.Timeline[len(p.Timeline)-1].Note = p.inCurrency(entry)

	id, note := booking.SplitNote(entry.Note)
	switch part := cmp.Or(p.callsOf(id), p.callsOf(p.Columns[column])); {
	case part == nil || column == 0:
	case entry.Type == exchange.AttemptEntry && strings.HasSuffix(entry.Kind, "CallFailed"):
		part.LastError, part.Failures = note, part.Failures+1
	case entry.Type == sagakit.EventEntry:
		part.LastError, part.Failures = "", 0
	}
}

// storedAmount is an amount in a note of ours, which the history keeps in minor units.
var storedAmount = regexp.MustCompile(`(^|\b(?:fee|refund|refund of|charge) )(\d+)(?: ([A-Z]{3}))?(,|$)`)

// inCurrency rewrites those. It leaves alone what a supplier or an operator has written, which follows a colon or has an entry of its own.
func (p *tripPage) inCurrency(entry sagakit.Entry) string {
	ours, theirs, quoted := strings.Cut(entry.Note, ": ")
	isFee := strings.HasSuffix(entry.Kind, "Cancelled") && strings.Contains(ours, "fee ")
	if !isFee && !slices.Contains(withAmounts, entry.Kind) {
		return entry.Note
	}
	ours = storedAmount.ReplaceAllStringFunc(ours, func(found string) string {
		parts := storedAmount.FindStringSubmatch(found)
		amount, _ := strconv.ParseInt(parts[2], 10, 64)
		return parts[1] + trip.Amount{Amount: amount, Currency: cmp.Or(parts[3], p.Currency)}.String() + parts[4]
	})
	if quoted {
		return ours + ": " + theirs
	}
	return ours
}

var withAmounts = []string{
	payment.Refund{}.Kind(), string(payment.Refunded), string(payment.RefundFailed),
	trip.RequestChange{}.Kind(), trip.Amend{}.Kind(), trip.CallOff{}.Kind(), trip.Resolve{}.Kind(),
}
