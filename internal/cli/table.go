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

	"github.com/tripsaga/tripsaga/internal/trip/view"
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

func printTrip(t *table, v view.Trip) {
	t.row("trip", v.ID)
	t.row("status", strings.TrimSpace(string(v.Status)+" "+string(v.Reason)))
	if v.NeedsAttention {
		t.row("attention", v.Attention)
	}
	if customer := strings.TrimSpace(v.Customer.Name + " " + v.Customer.Email); customer != "" {
		t.row("customer", customer)
	}
	if v.Reference != "" {
		t.row("reference", v.Reference)
	}
	for _, leg := range v.Legs {
		fee := ""
		if leg.Fee > 0 {
			fee = "fee " + v.Format(leg.Fee)
		}
		t.row(leg.ID, string(leg.Status), brief(leg.Code), leg.BookingID, leg.Reference, fee)
	}
	for _, change := range v.Changes {
		t.row(change.ID, string(change.Status), string(change.Reason))
	}
	printMoney(t, v)
	t.row("created", stamp(v.CreatedAt)+" UTC")
}

func printMoney(t *table, v view.Trip) {
	if p := v.Payment; p.Amount > 0 {
		t.row("payment", string(p.Status), v.Format(p.Amount), "refunded "+v.Format(p.Refunded))
	}
	for _, tx := range v.Transactions[min(len(v.Transactions), 1):] {
		t.row(tx.Type, string(tx.Status), v.Format(tx.Amount), tx.ID, tx.Reference)
	}
	if back := v.Chargebacks(); back > 0 {
		t.row("charged back", "", v.Format(back))
	}
	if m := v.Money; m.Fees > 0 {
		t.row("fees", "", v.Format(m.Fees), "our loss "+v.Format(m.Loss))
	}
	action := v.Payment.Action
	if len(v.Changes) > 0 {
		action = v.Changes[len(v.Changes)-1].Payment.Action
	}
	if action != nil {
		t.row("the customer has to", string(action))
	}
}

// brief keeps a long code, or many, from taking over a table.
func brief(text string) string {
	const limit = 40
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return text
}

func printTrips(t *table, page view.Page) {
	t.row("ID", "STATUS", "REASON", "LEGS", "CREATED (UTC)", "ATTENTION")
	for _, v := range page.Trips {
		var codes []string
		for _, leg := range v.Legs {
			codes = append(codes, leg.Code)
		}
		t.row(v.ID, string(v.Status), dash(string(v.Reason)), brief(strings.Join(codes, ", ")), stamp(v.CreatedAt), dash(v.Attention))
	}
}

func printNext(t *table, cursor string) {
	if cursor != "" {
		t.row("There are more: add --cursor " + cursor)
	}
}
