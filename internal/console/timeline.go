package console

import (
	"cmp"
	"slices"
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
}

// bookkeeping is the entries that only repeat the one before.
var bookkeeping = []string{
	trip.Update{}.Kind(), trip.Create{}.Kind(), trip.ChangeRequested{}.Kind(), trip.RequestCancel{}.Kind(),
	trip.RetryRequested{}.Kind(), trip.Resolved{}.Kind(), trip.DeadlineMoved{}.Kind(), payment.KeepToken{}.Kind(),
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
	for _, entry := range history {
		if !slices.Contains(bookkeeping, entry.Kind) {
			p.add(entry)
		}
	}
	p.Omitted = max(len(p.Timeline)-maxTimeline, 0)
	p.Timeline = p.Timeline[p.Omitted:]
}

func (p *tripPage) add(entry sagakit.Entry) {
	kindWords := strings.Fields(strings.ToLower(words(entry.Kind)))
	column := max(slices.IndexFunc(p.Columns, func(name string) bool { return slices.Contains(kindWords, name) }), 0)
	p.Timeline = append(p.Timeline, timelineEntry{entry, column})

	id, note := booking.SplitNote(entry.Note)
	switch part := cmp.Or(p.callsOf(id), p.callsOf(p.Columns[column])); {
	case part == nil || column == 0:
	case entry.Type == exchange.AttemptEntry && strings.HasSuffix(entry.Kind, "CallFailed"):
		part.LastError, part.Failures = note, part.Failures+1
	case entry.Type == sagakit.EventEntry:
		part.LastError, part.Failures = "", 0
	}
}
