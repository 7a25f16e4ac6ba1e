package console

import (
	"net/http"
	"net/url"

	"github.com/tripsaga/tripsaga/internal/ops"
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
	Older    string
}

func (c *console) trips(w http.ResponseWriter, r *http.Request) error {
	query := r.URL.Query()
	filter := tripstore.Filter{Search: query.Get("q"), Status: trip.Status(query.Get("status")), Cursor: query.Get("cursor"), Limit: pageSize}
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
