package api

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/people"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

// TripPath names one trip.
type TripPath struct {
	ID string `path:"id"`
}

// TripInput names a trip, and says how long to wait for it to settle.
type TripInput struct {
	TripPath
	Preference
}

type tripOutput struct{ Body view.Trip }

type listInput struct {
	Status         trip.Status `query:"status" enum:"pending,confirmed,completed,aborting,aborted,cancelling,cancelled"`
	FlightCode     string      `query:"flightCode" doc:"The code of any flight of the trip."`
	HotelCode      string      `query:"hotelCode" doc:"The code of any hotel of the trip."`
	Reference      string      `query:"reference"`
	CreatedFrom    string      `query:"createdFrom" doc:"A date or a time."`
	CreatedTo      string      `query:"createdTo" doc:"A date or a time, which is itself left out."`
	NeedsAttention string      `query:"needsAttention" enum:"true,false"`
	Search         string      `query:"q" maxLength:"4096" doc:"The beginnings of words of a name, or a whole trip id, booking id, reference, code, email or phone number. Case and accents count only in a code."`
	Limit          int         `query:"limit" minimum:"1" maximum:"500" default:"50"`
	Cursor         string      `query:"cursor" doc:"The value of next from the page before."`
}

type listOutput struct{ Body view.Page }

// History is everything that happened to a trip, in order.
type History struct {
	Entries []HistoryEntry `json:"entries" nullable:"false"`
}

// HistoryEntry is one line of a History.
type HistoryEntry struct {
	At    time.Time         `json:"at"`
	Type  sagakit.EntryType `json:"type" enum:"event,command,deadline,operator,attempt,discarded,received"`
	Kind  string            `json:"kind" example:"FlightBooked"`
	Note  string            `json:"note,omitempty" doc:"That of an operator's entry is shown only under /v1/admin."`
	Actor string            `json:"actor,omitempty" doc:"The operator's name. It is shown only under /v1/admin."`
}

type historyOutput struct{ Body History }

func (a *API) mountTrips(routes huma.API) {
	handle(a, routes, huma.Operation{
		OperationID: "createTrip", Method: http.MethodPost, Path: "", DefaultStatus: http.StatusCreated, Summary: "Book a trip",
		Middlewares: huma.Middlewares{a.admitTrip}, Errors: commonErrors(http.StatusRequestEntityTooLarge),
	}, a.create)
	a.mountChanges(routes)
	a.mountReads(routes, "", "")
}

// mountReads adds the calls that customers and operators share.
func (a *API) mountReads(routes huma.API, path, suffix string) {
	handle(a, routes, query("listTrips"+suffix, path, "List trips, newest first"), a.list)
	handle(a, routes, query("getTrip"+suffix, path+"/{id}", "Read a trip"), a.await)
	handle(a, routes, query("getTripHistory"+suffix, path+"/{id}/history", "Read a trip's history"), a.history)
	quote := query("quoteCancellation"+suffix, path+"/{id}/cancellation", "What cancelling a trip, or dropping some legs, would give back")
	quote.Errors = append(quote.Errors, http.StatusConflict)
	handle(a, routes, quote, a.quote)
	a.mountEvents(routes, "followTrip"+suffix, path+"/{id}/events")
}

func query(id, path, summary string) huma.Operation {
	op := huma.Operation{OperationID: id, Method: http.MethodGet, Path: path, Summary: summary, Errors: commonErrors()}
	if strings.Contains(path, "{") {
		op.Errors = append(op.Errors, http.StatusNotFound)
	}
	return op
}

func action(id, path, summary string) huma.Operation {
	op := query(id, path, summary)
	op.Method, op.DefaultStatus = http.MethodPost, http.StatusAccepted
	op.Errors = append(op.Errors, http.StatusConflict, http.StatusRequestEntityTooLarge)
	return op
}

// commonErrors lists what any call may get, and then more.
func commonErrors(more ...int) []int {
	return append(more, http.StatusBadRequest, http.StatusUnauthorized, http.StatusForbidden, http.StatusServiceUnavailable)
}

func (a *API) await(ctx context.Context, in *TripInput) (*tripOutput, error) {
	patience, done := a.patience(ctx, parseWait(in.Prefer))
	defer done()
	t, err := a.Trips.Await(ctx, patience, in.ID, (*trip.Trip).AtRest)
	return &tripOutput{t}, err
}

func (a *API) execute(ctx context.Context, in *TripInput, command sagakit.Message) (*tripOutput, error) {
	if err := a.Facade.Execute(ctx, in.ID, command); err != nil {
		return nil, err
	}
	return a.await(ctx, in)
}

func (a *API) list(ctx context.Context, in *listInput) (*listOutput, error) {
	created, err := ReadSpan("createdFrom", in.CreatedFrom, "createdTo", in.CreatedTo)
	if err != nil {
		return nil, err
	}
	filter := tripstore.Filter{Status: in.Status, Reference: in.Reference, Created: created, Search: in.Search, Limit: in.Limit, Cursor: in.Cursor}
	for _, code := range []tripstore.Code{{Kind: flight.Kind.Name, Code: in.FlightCode}, {Kind: hotel.Kind.Name, Code: in.HotelCode}} {
		if code.Code != "" {
			filter.Codes = append(filter.Codes, code)
		}
	}
	if in.NeedsAttention != "" {
		filter.NeedsAttention = new(in.NeedsAttention == "true")
	}
	page, err := a.Trips.List(ctx, filter)
	return &listOutput{page}, inQuery(err)
}

func (a *API) history(ctx context.Context, in *TripPath) (*historyOutput, error) {
	if _, err := a.Trips.Decided(ctx, in.ID); err != nil {
		return nil, err
	}
	entries, err := a.Engine.History(ctx, in.ID)
	out := &historyOutput{}
	for _, entry := range entries {
		if entry.Type == commands.OperatorEntry && people.Actor(ctx) == "" {
			entry.Note, entry.Actor = "", ""
		}
		out.Body.Entries = append(out.Body.Entries, HistoryEntry(entry))
	}
	return out, err
}
