package console

import (
	"fmt"
	"html/template"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/tripsaga/tripsaga/internal/trip"
)

var templateFuncs = template.FuncMap{
	"clock":    clock,
	"instant":  func(t time.Time) string { return t.UTC().Format("15:04:05.000") },
	"moment":   moment,
	"relative": relative,
	"span":     span,
	"seconds":  seconds,
	"count":    count,
	"words":    words,
	"tone":     tone,
	"brief":    brief,
	"minute":   func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04 UTC") },
	"money": func(minorUnits int64, currency string) trip.Amount {
		return trip.Amount{Amount: minorUnits, Currency: currency}
	},
	"value": func(amount *int64) int64 { return *amount },
}

func clock(t time.Time) string  { return t.UTC().Format("15:04:05") }
func moment(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04:05 UTC") }
func count(n int) string        { return message.NewPrinter(language.English).Sprint(n) }

// sentence is for a text of ours, which begins with an ASCII letter.
func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

// brief keeps a long code from taking over a page.
func brief(text string) string {
	const limit = 60
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return text
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

func relative(t time.Time) string {
	switch d := time.Until(t); {
	case d.Abs() < time.Second:
		return "now"
	case d < 0:
		return span(-d.Truncate(time.Second)) + " ago"
	default:
		return "in " + span(d.Truncate(time.Second))
	}
}

func span(d time.Duration) string {
	switch {
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < 100*time.Second:
		return fmt.Sprintf("%.2g s", d.Seconds())
	case d < 2*time.Hour:
		return fmt.Sprintf("%.0f min", d.Minutes())
	case d < 48*time.Hour:
		return fmt.Sprintf("%.0f h", d.Hours())
	}
	return fmt.Sprintf("%.0f days", d.Hours()/24)
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// words turns FlightBooked into "Flight booked", and hotel_rejected into "hotel rejected".
func words(name string) string {
	if name == "" {
		return ""
	}
	return name[:1] + strings.ToLower(strings.ReplaceAll(wordStart.ReplaceAllString(name, "$1 $2"), "_", " "))[1:]
}

// tone picks the colour of any status: a trip's, a leg's, a payment's or a supplier's.
func tone(status string) string {
	switch status {
	case "confirmed", "completed", "booked", "done", "authorized", "captured", "healthy":
		return "good"
	case "aborted", "rejected", "declined", "failed", "down":
		return "bad"
	case "waiting", "cancelled", "voided", "refunded", "kept":
		return "plain"
	}
	return "busy"
}
