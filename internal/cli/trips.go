package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// Trips is `tripapi trips`.
type Trips struct {
	Create   createTrip   `cmd:"" help:"Book a trip. Exits 5 if it is aborted, and 6 if it is still open after --wait."`
	List     listTrips    `cmd:"" help:"List or search trips, newest first."`
	Show     showTrip     `cmd:"" help:"Show a trip and its history."`
	Watch    watchTrip    `cmd:"" help:"Follow a trip until it settles. Exits 5 if it is aborted or cancelled, and 6 if it needs attention."`
	Quote    quoteTrip    `cmd:"" help:"Show what cancelling a trip, or dropping some of its legs, would give back."`
	Change   changeTrip   `cmd:"" help:"Add and drop legs, all or nothing, or give money back. With --wait, exits 5 if the change fails."`
	Cancel   cancelTrip   `cmd:"" help:"Cancel a trip."`
	Retry    remarkOnTrip `cmd:"" help:"Try now whatever is waiting, was refused or has bounced."`
	Resolve  resolveTrip  `cmd:"" help:"Record what you settled by hand."`
	Note     remarkOnTrip `cmd:"" help:"Leave a note for other operators."`
	Erase    remarkOnTrip `cmd:"" help:"Remove the people from a trip that has ended, for good."`
	Deadline moveDeadline `cmd:"" help:"Move the deadline of a pending trip or change."`
}

type listTrips struct {
	Client         `embed:""`
	Search         string `arg:"" optional:"" help:"The start of a name, or a whole id, reference, code, email or phone number."`
	Status         string `env:"-" help:"Only trips with this status."`
	Flight         string `env:"-" placeholder:"CODE" help:"Only trips on this flight."`
	Hotel          string `env:"-" placeholder:"CODE" help:"Only trips in this hotel."`
	Reference      string `env:"-" help:"Only trips with this reference of yours."`
	From           string `env:"-" placeholder:"DATE" help:"Only trips created from this date or time on."`
	To             string `env:"-" placeholder:"DATE" help:"Only trips created before this date or time."`
	NeedsAttention bool   `env:"-" help:"Only trips that need a person."`
	Limit          int    `env:"-" default:"50" help:"Trips on a page, up to 500."`
	Cursor         string `env:"-" help:"Where the page before ended."`
}

func (c *listTrips) Run(ctx context.Context) error {
	attention := ""
	if c.NeedsAttention {
		attention = "true"
	}
	query := queryOf("q", c.Search, "status", c.Status, "flightCode", c.Flight, "hotelCode", c.Hotel,
		"reference", c.Reference, "createdFrom", c.From, "createdTo", c.To,
		"needsAttention", attention, "limit", strconv.Itoa(c.Limit), "cursor", c.Cursor)
	_, err := show(ctx, &c.Client, get(c.trips()+query), func(t *table, page view.Page) {
		printTrips(t, page)
		printNext(t, page.Next)
	})
	return err
}

// OneTrip is the start of a command about one trip.
type OneTrip struct {
	Client `embed:""`
	ID     string `arg:"" help:"The trip's id."`
}

func (c *OneTrip) path(base, rest string) string { return base + "/" + url.PathEscape(c.ID) + rest }

type showTrip struct {
	OneTrip `embed:""`
}

type tripWithHistory struct {
	view.Trip
	History []api.HistoryEntry `json:"history"`
}

func (c *showTrip) Run(ctx context.Context) error {
	found, err := fetch[view.Trip](ctx, &c.Client, get(c.path(c.trips(), "")))
	if err != nil {
		return err
	}
	history, err := fetch[api.History](ctx, &c.Client, get(c.path(c.trips(), "/history")))
	if err != nil {
		return err
	}
	return output(&c.Client, tripWithHistory{found, history.Entries}, func(t *table, v tripWithHistory) {
		printTrip(t, v.Trip)
		t.row("")
		for _, entry := range v.History {
			t.row(stamp(entry.At), string(entry.Type), entry.Kind, strings.TrimPrefix(entry.Actor+": "+entry.Note, ": "))
		}
	})
}

type watchTrip struct {
	OneTrip `embed:""`
}

func (c *watchTrip) Run(ctx context.Context) error {
	stream, err := c.open(ctx, get(c.path(c.trips(), "/events")))
	if err != nil {
		return err
	}
	defer stream.Close()
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, math.MaxInt32) // a line is a whole trip
	for lines.Scan() {
		data, isData := strings.CutPrefix(lines.Text(), "data: ")
		if !isData {
			continue
		}
		var t view.Trip
		if err := json.Unmarshal([]byte(data), &t); err != nil {
			return err
		}
		if err := output(&c.Client, t, printChange); err != nil {
			return err
		}
		changing := slices.ContainsFunc(t.Changes, func(c view.Change) bool { return c.Status == view.ChangePending })
		if t.Status.Settled() && !changing || t.NeedsAttention {
			return outcome(t)
		}
	}
	return cmp.Or(lines.Err(), errors.New("the server closed the stream before the trip settled"))
}

func printChange(t *table, v view.Trip) {
	cells := []string{stamp(v.UpdatedAt), fmt.Sprintf("%-10s", v.Status)}
	for _, leg := range v.Legs {
		cells = append(cells, fmt.Sprintf("%s %-10s", leg.ID, leg.Status))
	}
	if v.Payment.Amount > 0 {
		cells = append(cells, "payment "+string(v.Payment.Status))
	}
	t.row(append(cells, v.Attention)...)
}
