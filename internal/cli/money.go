package cli

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"os"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

type quoteTrip struct {
	OneTrip `embed:""`
	Leg     []string `env:"-" help:"The id of a leg to drop. With none, the whole trip is quoted."`
}

func (c *quoteTrip) Run(ctx context.Context) error {
	quoted, err := fetch[view.Trip](ctx, &c.Client, get(c.path(c.trips(), "")))
	if err != nil {
		return err
	}
	_, err = show(ctx, &c.Client, get(c.path(c.trips(), "/cancellation?"+url.Values{"leg": c.Leg}.Encode())), func(t *table, q trip.Quote) {
		if q.Known {
			t.row("refund", quoted.Format(*q.Refund))
		} else {
			t.row("refund", "not known")
		}
		for _, fee := range q.Fees {
			t.row("fee for "+fee.Leg, quoted.Format(fee.Fee))
		}
		if !q.ValidUntil.IsZero() {
			t.row("valid until", stamp(q.ValidUntil)+" UTC")
		}
	})
	return err
}

// Ledger is `tripapi ledger`.
type Ledger struct {
	Client `embed:""`
	From   string `env:"-" placeholder:"DATE" help:"A date or a time; the default is the beginning."`
	To     string `env:"-" placeholder:"DATE" help:"A date or a time, which is itself left out."`
	CSV    bool   `name:"csv" env:"-" help:"Print every entry as CSV, rather than one page."`
	Cursor string `env:"-" help:"Where the page before ended."`
}

func (c *Ledger) Run(ctx context.Context) error {
	r := get("/admin/ledger" + queryOf("from", c.From, "to", c.To, "cursor", c.Cursor))
	if c.CSV {
		r.header = http.Header{"Accept": {"text/csv"}}
		body, err := c.open(ctx, r)
		if err != nil {
			return err
		}
		defer body.Close()
		_, err = io.Copy(os.Stdout, body)
		return err
	}
	_, err := show(ctx, &c.Client, r, func(t *table, page tripstore.Ledger) {
		t.row("AT (UTC)", "TRIP", "TYPE", "AMOUNT", "REFERENCE", "THEIR REFERENCE")
		for _, e := range page.Entries {
			t.row(stamp(e.At), e.TripID, string(e.Type), trip.Amount{Amount: e.Amount, Currency: e.Currency}.String(), dash(e.Reference), dash(e.ProviderReference))
		}
		printNext(t, page.Next)
	})
	return err
}
