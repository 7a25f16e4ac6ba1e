package console

import (
	"net/http"
	"net/url"
	"slices"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/trip"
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
	trip.Page
	Filter   trip.Filter
	Statuses []trip.Status
	Older    string
}

func (c *console) trips(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	filter := trip.Filter{Search: query.Get("q"), Status: trip.Status(query.Get("status")), Cursor: query.Get("cursor"), Limit: pageSize}
	if query.Get("attention") != "" {
		filter.NeedsAttention = new(true)
	}
	found, err := c.Trips.List(r.Context(), filter)
	if err != nil {
		return err
	}
	query.Set("cursor", found.Next)
	older := url.URL{Path: r.URL.Path, RawQuery: query.Encode()}
	return render(c, w, r, http.StatusOK, "trips", "Trips", tripsPage{found, filter, trip.Statuses, older.String()})
}

func (c *console) messages(w http.ResponseWriter, r *http.Request) error {
	found, err := c.Desk.Messages(r.Context(), r.URL.Query().Get("cursor"), pageSize)
	if err != nil {
		return err
	}
	return render(c, w, r, http.StatusOK, "messages", "Failed messages", found)
}

// behaviour is one of the sandbox's failure codes.
type behaviour struct{ Prefix, Meaning string }

type sandboxPage struct {
	Legs       []trip.Part
	Behaviours []behaviour
}

func (c *console) sandbox(w http.ResponseWriter, r *http.Request) error {
	if !c.Desk.Sandboxed() {
		return errNoPage
	}
	return render(c, w, r, http.StatusOK, "sandbox", "Sandbox", sandboxPage{slices.Clone(trip.LegParts[:]), []behaviour{
		{"FULL", "rejects"}, {"SLOW", "books after 2 s"}, {"SILENT", "stays pending"}, {"FLAKY", "fails twice, then books"},
		{"LATE", "books after the timeout"}, {"NOCANCEL", "refuses to cancel"}, {"SEATS2", "has two places"},
	}})
}
