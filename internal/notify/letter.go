package notify

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// Letter is what a template gets: the trip as it is when the letter is sent, and the same in plain words.
// docs/notifications.md lists its fields for users, so each is to be kept.
type Letter struct {
	Type view.News
	Trip view.Trip
	// Reference is the order's, or else the trip's id. Headline completes "Your trip …".
	Name, Reference, Headline string
	// Explanation says why, and what happens next. It may be empty.
	Explanation string
	Travellers  []string
	Legs        []LetterLeg
	Money       []MoneyLine
}

// LetterLeg is one leg. Each field but Title and Status may be empty.
type LetterLeg struct {
	Title, Status, When, Reference, Remark string
	Documents                              []string
}

// headlines lists the news that is mailed.
var headlines = map[view.News]string{
	view.ConfirmedNews: "is confirmed", view.AbortedNews: "could not be booked", view.CancelledNews: "is cancelled",
	view.ChangedNews: "has changed", view.DisruptedNews: "is disrupted",
}

func letterOf(news view.Announced, t view.Trip) Letter {
	l := Letter{
		Type: news.Type, Trip: t, Name: oneLine(t.Customer.Name), Reference: oneLine(cmp.Or(t.Reference, t.ID)),
		Headline: headlines[news.Type], Explanation: explain(news.Type, t), Money: moneyOf(t),
	}
	if calledOff := t.Reason == trip.CustomerCancelled || t.Reason == trip.OperatorCancelled; calledOff && news.Type == view.AbortedNews {
		l.Headline = headlines[view.CancelledNews]
	}
	for _, traveller := range t.Travellers {
		l.Travellers = append(l.Travellers, oneLine(traveller.GivenName+" "+traveller.FamilyName))
	}
	itinerary := t.Itinerary()
	for _, leg := range t.Legs {
		if leg.DroppedBy != "" || slices.ContainsFunc(itinerary, func(other view.Leg) bool { return other.ID == leg.ID }) {
			l.Legs = append(l.Legs, legOf(leg, t.Status))
		}
	}
	return l
}

func explain(news view.News, t view.Trip) string {
	switch news {
	case view.DisruptedNews:
		return fmt.Sprintf("The supplier has cancelled %s. We have not cancelled anything else, and our team has been told.", strings.Join(endedLegs(t), " and "))
	case view.AbortedNews, view.CancelledNews:
		return "That is because " + cause(t) + "."
	case view.ChangedNews:
		if slices.ContainsFunc(t.Legs, func(leg view.Leg) bool { return leg.DroppedBy != "" && leg.Status == view.LegCancelling }) && t.Money.Charged > 0 {
			return "This is how it stands now. Any refund for what was removed follows once its supplier has named the cancellation fee."
		}
		return "This is how it stands now."
	}
	return ""
}

// cause names the customer only for what they did themselves. A payment can fail without any fault of theirs, as when it expires.
func cause(t view.Trip) string {
	for _, kind := range kinds.All {
		switch t.Reason {
		case kind.Name.Rejected():
			return fmt.Sprintf("the %s was not available", kind.Name)
		case kind.Name.Cancelled():
			return fmt.Sprintf("the %s was cancelled by its supplier", kind.Name)
		}
	}
	switch t.Reason {
	case trip.CustomerCancelled:
		return "you cancelled it"
	case trip.OperatorCancelled:
		return "we cancelled it"
	case trip.PaymentDeclined:
		return "the payment could not be completed"
	}
	return "we could not complete the booking in time"
}

func endedLegs(t view.Trip) (titles []string) {
	for _, leg := range t.Itinerary() {
		if leg.Status != view.LegBooked {
			titles = append(titles, cmp.Or(oneLine(leg.Title), "your "+string(leg.Kind)))
		}
	}
	return titles
}

func legOf(leg view.Leg, status trip.Status) LetterLeg {
	l := LetterLeg{Title: titleOf(leg), Status: string(leg.Status), When: when(leg), Reference: oneLine(leg.Reference)}
	switch {
	case leg.DroppedBy != "":
		l.Status = "removed"
	case leg.Status == view.LegBooked:
		l.Remark, l.Documents = oneLine(leg.Reason), DescribeDocuments(leg.Documents)
	case status == trip.Aborted:
		l.Status, l.Reference = "not booked", ""
	}
	return l
}

// titleOf falls back on the code, unless that is some vendor's long token.
func titleOf(leg view.Leg) string {
	const longestCode = 24
	kind := strings.ToUpper(string(leg.Kind[:1])) + string(leg.Kind[1:])
	if title := oneLine(leg.Title); title != "" {
		return kind + ": " + title
	} else if len(leg.Code) <= longestCode {
		return kind + " " + oneLine(leg.Code)
	}
	return kind
}

func when(leg view.Leg) string {
	start, end := inZone(leg, leg.StartsAt, leg.Offsets.Start), inZone(leg, leg.EndsAt, leg.Offsets.End)
	switch {
	case start == "" && end != "":
		return "until " + end
	case end == "":
		return start
	}
	return start + " to " + end
}

// inZone writes a time with the offset that the request gave it. A hotel's midnight is a date that came without a time.
func inZone(leg view.Leg, at time.Time, offset int) string {
	local := at.In(time.FixedZone("", offset))
	for _, t := range []time.Time{at.UTC(), local} {
		if !at.IsZero() && leg.Kind == hotel.Kind.Name && t.Format(time.TimeOnly) == "00:00:00" {
			return t.Format("Mon 2 Jan 2006")
		}
	}
	switch {
	case at.IsZero():
		return ""
	case offset == 0:
		return local.Format("Mon 2 Jan 2006, 15:04 UTC")
	}
	return local.Format("Mon 2 Jan 2006, 15:04 (UTC-07:00)")
}

// oneLine keeps someone else's text from passing for a line of the letter.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
