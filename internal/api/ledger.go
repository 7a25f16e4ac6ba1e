package api

import (
	"context"
	"encoding/csv"
	"net/http"
	"reflect"
	"regexp"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/danielgtaylor/huma/v2/negotiation"

	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
)

const (
	jsonType = "application/json"
	csvType  = "text/csv"
	// csvBatch is how many entries are in memory at once, however long the ledger is.
	csvBatch = 2000
)

type ledgerInput struct {
	From   string `query:"from" example:"2027-01-01" doc:"A date or a time. The default is the beginning."`
	To     string `query:"to" doc:"A date or a time, which is itself left out."`
	Limit  int    `query:"limit" minimum:"1" maximum:"10000" default:"1000" doc:"Entries on a page of JSON. CSV has them all."`
	Cursor string `query:"cursor" doc:"The value of next from the page before."`
	Accept string `header:"Accept" hidden:"true"`
}

func (a *API) mountLedger(routes huma.API) {
	op := query("getLedger", "/ledger", "Every charge, refund, chargeback, fee and loss, oldest first")
	op.Responses = map[string]*huma.Response{"200": {Description: "OK", Content: map[string]*huma.MediaType{
		jsonType: {Schema: routes.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[tripstore.Ledger](), true, "")},
		csvType:  {Schema: &huma.Schema{Type: huma.TypeString}},
	}}}
	handle(a, routes, op, a.ledger)
}

func (a *API) ledger(ctx context.Context, in *ledgerInput) (*huma.StreamResponse, error) {
	span, err := ReadSpan("from", in.From, "to", in.To)
	if err != nil {
		return nil, err
	}
	asCSV := negotiation.SelectQValueFast(in.Accept, []string{jsonType, csvType}) == csvType
	if asCSV {
		in.Limit = csvBatch
	}
	page, err := a.Trips.Ledger(ctx, span, in.Cursor, in.Limit)
	if err != nil {
		return nil, inQuery(err)
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		_, w := humago.Unwrap(ctx)
		if asCSV {
			a.WriteCSV(ctx.Context(), w, span, page)
			return
		}
		w.Header().Set("Content-Type", jsonType)
		_ = jsonFormat.Marshal(w, page) // nobody is left to tell
	}}, nil
}

// ReadSpan reads a pair of bounds as they come in a query.
func ReadSpan(fromField, from, toField, to string) (tripstore.Span, error) {
	var f fields
	span := tripstore.Span{From: f.bound(fromField, from), To: f.bound(toField, to)}
	f.check(span.To.IsZero() || !span.To.Before(span.From), toField, "it is before "+fromField)
	return span, inQuery(f.err)
}

// WriteCSV writes the first page and all that follow. If one cannot be read it cuts the connection, so that a ledger
// which stops short never looks whole.
func (a *API) WriteCSV(ctx context.Context, w http.ResponseWriter, span tripstore.Span, page tripstore.Ledger) {
	w.Header().Set("Content-Type", csvType+"; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="ledger.csv"`)
	out := csv.NewWriter(w)
	_ = out.Write([]string{"at", "tripId", "type", "amount", "currency", "reference", "id", "providerReference", "leg"}) // Error tells
	for {
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(WriteTimeout)) // each page gets the time of one answer
		for _, e := range page.Entries {
			_ = out.Write([]string{
				e.At.Format("2006-01-02T15:04:05.000Z"), e.TripID, string(e.Type), strconv.FormatInt(e.Amount, 10), e.Currency,
				asText(e.Reference), e.ID, asText(e.ProviderReference), asText(e.Leg),
			})
		}
		if out.Flush(); out.Error() != nil || page.Next == "" {
			return
		}
		var err error
		if page, err = a.Trips.Ledger(ctx, span, page.Next, csvBatch); err != nil {
			a.Logger.Warn("a ledger was cut short", "error", err)
			panic(http.ErrAbortHandler)
		}
	}
}

var (
	formula = regexp.MustCompile(`^[\s\p{Z}]*[-+=@'＝＋－＠]|^[\t\r\n]`)
	// value is what a spreadsheet would read as a number, a date, a time or a truth value.
	value = regexp.MustCompile(`(?i)^[\s\d.,/:()%\p{Sc}+-]*(e|am|pm|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6})?[\s\d.,/:()%\p{Sc}+-]*$`)
	// unaltered is the values that it shows again just as they were written.
	unaltered = regexp.MustCompile(`^([1-9]\d{0,10})?$`)
)

// asText puts an apostrophe before a cell that a spreadsheet would run or alter.
func asText(cell string) string {
	if formula.MatchString(cell) || value.MatchString(cell) && !unaltered.MatchString(cell) {
		return "'" + cell
	}
	return cell
}
