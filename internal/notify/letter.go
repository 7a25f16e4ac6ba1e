package notify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// subjects lists the news that is mailed, and how each completes "Your trip …".
var subjects = map[view.News]string{
	view.ConfirmedNews: "is confirmed", view.AbortedNews: "is aborted", view.CancelledNews: "is cancelled",
	view.ChangedNews: "has changed", view.DisruptedNews: "is disrupted",
}

var explanations = map[trip.Reason]string{
	trip.Timeout:           "it could not be booked in time",
	trip.CustomerCancelled: "you cancelled it",
	trip.OperatorCancelled: "we cancelled it",
	trip.PaymentDeclined:   "the payment was declined",
}

func explain(reason trip.Reason) string {
	for _, kind := range kinds.All {
		switch reason {
		case kind.Name.Rejected():
			return fmt.Sprintf("the %s was not available", kind.Name)
		case kind.Name.Cancelled():
			return fmt.Sprintf("the %s was cancelled by its supplier", kind.Name)
		}
	}
	return explanations[reason]
}

func letter(subject string, news view.Announced) string {
	t := news.Data
	var b strings.Builder
	fmt.Fprintf(&b, "%s,\n\nYour trip %s %s", strings.TrimSpace("Hello "+oneLine(t.Customer.Name)), t.ID, subject)
	if news.Type == view.DisruptedNews {
		b.WriteString(": a supplier has cancelled part of it. The rest is still booked, and we have been told")
	} else if why := explain(t.Reason); why != "" && news.Type != view.ChangedNews {
		b.WriteString(", because " + why)
	}
	b.WriteString(".\n\n")
	if t.Reference != "" {
		fmt.Fprintf(&b, "  your reference: %s\n", oneLine(t.Reference))
	}
	for _, leg := range t.Legs {
		neverPartOfIt := slices.ContainsFunc(t.Changes, func(c view.Change) bool { return c.ID == leg.AddedBy && c.Status != view.ChangeDone })
		if !neverPartOfIt {
			writeLeg(&b, leg)
		}
	}
	for _, tx := range t.Transactions {
		what := map[string]string{"charge": "payment", "refund": "refund"}[tx.Type]
		fmt.Fprintf(&b, "  %s of %s: %s\n", what, t.Format(tx.Amount), tx.Status)
	}
	return b.String()
}

func writeLeg(b *strings.Builder, leg view.Leg) {
	fmt.Fprintf(b, "  %s %s: %s", leg.Kind, oneLine(cmp.Or(leg.Title, leg.Code)), leg.Status)
	if leg.Reference != "" {
		fmt.Fprintf(b, " (reference %s)", oneLine(leg.Reference))
	}
	if leg.Status == view.LegBooked && !leg.StartsAt.IsZero() {
		b.WriteString(", from " + leg.StartsAt.Format("2 Jan 2006, 15:04 UTC"))
	}
	if leg.Status == view.LegBooked && leg.Reason != "" {
		b.WriteString(". The supplier says: " + oneLine(leg.Reason))
	}
	b.WriteString("\n")
}

// oneLine keeps someone else's text from passing for a line of the letter.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
