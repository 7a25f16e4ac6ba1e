package console

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/people"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

const pageSize = 50

type overviewPage struct {
	ops.Overview
	Statuses []trip.Status
	Chart    chart
}

func (c *console) overview(w http.ResponseWriter, r *http.Request) error {
	o, err := c.Desk.Overview(r.Context())
	if err != nil {
		return err
	}
	return render(c, w, r, http.StatusOK, "overview", "Overview", overviewPage{o, trip.Statuses, drawChart(o.Recent)})
}

type tripsPage struct {
	view.Page
	Filter   tripstore.Filter
	Statuses []trip.Status
	Count    int
	// TooMany is set if the count stops short.
	TooMany                    bool
	Older, RetryAll, CancelAll string
}

// filterOf reads the list's query, and says it in words.
func filterOf(query url.Values) (filter tripstore.Filter, description string) {
	filter = tripstore.Filter{Search: query.Get("q"), Status: trip.Status(query.Get("status")), Cursor: query.Get("cursor"), Limit: pageSize}
	description = "All " + string(filter.Status) + " trips"
	if query.Get("attention") != "" {
		filter.NeedsAttention, description = new(true), description+" that need attention"
	}
	if strings.TrimSpace(filter.Search) != "" {
		description += " matching “" + brief(filter.Search) + "”"
	}
	return filter, description
}

// withCursor returns a path with the request's own query, and that cursor or none.
func withCursor(r *http.Request, path, cursor string) string {
	query := r.URL.Query()
	if query.Del("cursor"); cursor != "" {
		query.Set("cursor", cursor)
	}
	return path + "?" + query.Encode()
}

func (c *console) trips(w http.ResponseWriter, r *http.Request) (err error) {
	p := tripsPage{Statuses: trip.Statuses, RetryAll: withCursor(r, "/console/all/retry", ""), CancelAll: withCursor(r, "/console/all/cancel", "")}
	p.Filter, _ = filterOf(r.URL.Query())
	if p.Page, err = c.Trips.List(r.Context(), p.Filter); err != nil {
		return err
	}
	if p.Count = len(p.Trips); p.Next != "" || p.Filter.Cursor != "" {
		if p.Count, err = c.Trips.CountMatches(r.Context(), p.Filter); err != nil {
			return err
		}
	}
	p.Count, p.TooMany, p.Older = min(p.Count, tripstore.MaxMatches), p.Count > tripstore.MaxMatches, withCursor(r, r.URL.Path, p.Next)
	return render(c, w, r, http.StatusOK, "trips", "Trips", p)
}

type ledgerPage struct {
	tripstore.Ledger
	From, To, Later string
}

// readLedger begins with today, unless the query says otherwise.
func (c *console) readLedger(r *http.Request) (p ledgerPage, span tripstore.Span, err error) {
	query := r.URL.Query()
	if !query.Has("from") {
		query.Set("from", c.Engine.Now().UTC().Format(time.DateOnly))
		r.URL.RawQuery = query.Encode()
	}
	p.From, p.To = query.Get("from"), query.Get("to")
	if span, err = api.ReadSpan("from", p.From, "to", p.To); err == nil {
		p.Ledger, err = c.Trips.Ledger(r.Context(), span, query.Get("cursor"), 2*pageSize)
	}
	p.Later = withCursor(r, "/console/ledger", p.Next)
	return p, span, err
}

func (c *console) ledger(w http.ResponseWriter, r *http.Request) error {
	p, _, err := c.readLedger(r)
	if err != nil {
		return err
	}
	return render(c, w, r, http.StatusOK, "ledger", "Ledger", p)
}

func (c *console) ledgerFile(w http.ResponseWriter, r *http.Request) error {
	p, span, err := c.readLedger(r)
	if err == nil {
		c.WriteCSV(r.Context(), w, span, p.Ledger)
	}
	return err
}

type auditPage struct {
	people.Trail
	Older string
}

func (c *console) audit(w http.ResponseWriter, r *http.Request) error {
	trail, err := c.Office.Trail(r.Context(), r.URL.Query().Get("cursor"), 2*pageSize)
	if err != nil {
		return err
	}
	return render(c, w, r, http.StatusOK, "audit", "Audit trail", auditPage{trail, withCursor(r, r.URL.Path, trail.Next)})
}
