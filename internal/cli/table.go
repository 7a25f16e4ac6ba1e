package cli

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"github.com/tripsaga/tripsaga/internal/trip"
)

type table struct{ *tabwriter.Writer }

func newTable(out io.Writer) *table { return &table{tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)} }

func (t *table) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = printable(cell)
	}
	fmt.Fprintln(t, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

// printable keeps a customer's or supplier's text from steering the terminal.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }) {
		return strconv.Quote(text)
	}
	return text
}

func stamp(t time.Time) string { return t.UTC().Format("2006-01-02 15:04:05") }

func dash(text string) string { return cmp.Or(text, "-") }

func printTrip(t *table, v trip.Trip) {
	t.row("trip", v.ID)
	t.row("status", strings.TrimSpace(string(v.Status)+" "+string(v.Reason)))
	if v.NeedsAttention {
		t.row("attention", v.Attention)
	}
	if customer := strings.TrimSpace(v.Customer.Name + " " + v.Customer.Email); customer != "" {
		t.row("customer", customer)
	}
	for i, leg := range v.Legs() {
		if leg.Code != "" {
			t.row(string(trip.LegParts[i]), string(leg.Status), leg.Code, leg.BookingID, leg.Reference)
		}
	}
	if p := v.Payment; p.Amount > 0 {
		t.row("payment", string(p.Status), p.Format(p.Amount), "refunded "+p.Format(p.Refunded))
	}
	t.row("created", stamp(v.CreatedAt)+" UTC")
}

func printTrips(t *table, page trip.Page) {
	t.row("ID", "STATUS", "REASON", "FLIGHT", "HOTEL", "CREATED (UTC)", "ATTENTION")
	for _, v := range page.Trips {
		t.row(v.ID, string(v.Status), dash(string(v.Reason)), v.Flight.Code, v.Hotel.Code, stamp(v.CreatedAt), dash(v.Attention))
	}
}

func printNext(t *table, cursor string) {
	if cursor != "" {
		t.row("There are more: add --cursor " + cursor)
	}
}
