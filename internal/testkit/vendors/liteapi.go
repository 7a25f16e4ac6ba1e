package vendors

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
)

// LiteAPI sells any offer for 700.10 EUR, free to cancel until 2099. Words in an offer's id change that: soldout,
// dearer, board, terms, nonrefundable, late, which is past its free time, dollars, and tworooms.
type LiteAPI struct {
	host
	bookings []Object
}

// NewLiteAPI starts one.
func NewLiteAPI(t testing.TB) *LiteAPI {
	l := &LiteAPI{}
	l.start(t, "liteapi", func(r *http.Request) bool { return r.Header.Get("X-API-Key") == Key }, map[string]func(Call) Reply{
		"POST /v3.0/rates/prebook": l.prebook, "POST /v3.0/rates/book": l.book, "GET /v3.0/bookings": l.list,
		"GET /v3.0/bookings/{id}": l.get, "PUT /v3.0/bookings/{id}": l.cancel,
	})
	return l
}

// LiteError is an error in LiteAPI's form.
func LiteError(code int, description string) Reply {
	return Reply{http.StatusBadRequest, Object{"error": Object{"code": code, "description": description, "message": "unable to process request"}}}
}

func rate(offerID string) Object {
	is := func(word string) bool { return strings.Contains(offerID, word) }
	r := Object{"checkin": "2099-07-01", "checkout": "2099-07-08", "currency": "EUR", "price": json.Number("700.1")}
	step := Object{"cancelTime": "2099-06-20 22:00:00", "amount": json.Number("350.05"), "currency": "EUR", "type": "amount", "timezone": "GMT"}
	policies := Object{"refundableTag": "RFN", "cancelPolicyInfos": []Object{step}}
	switch {
	case is("dearer"):
		r["price"] = json.Number("770.11")
	case is("nonrefundable"):
		policies = Object{"refundableTag": "NRFN", "cancelPolicyInfos": []Object{}}
	case is("late"):
		step["cancelTime"] = "2020-01-01T00:00:00Z"
	}
	if is("dollars") {
		r["currency"], step["currency"] = "USD", "USD"
	}
	r["cancellationPolicies"] = policies
	return r
}

func (l *LiteAPI) prebook(call Call) Reply {
	id := At[string](parse(call.Body), "offerId")
	is := func(word string) bool { return strings.Contains(id, word) }
	if is("soldout") {
		outdated := LiteError(4040, "outdated offerId")
		return Reply{http.StatusRequestTimeout, outdated.Body}
	}
	data, rates := rate(id), []Object{{"occupancyNumber": 1}}
	if is("tworooms") {
		rates = append(rates, Object{"occupancyNumber": 2})
	}
	data["prebookId"], data["hotelId"], data["roomTypes"] = "pre-"+id, "lp1", []Object{{"rates": rates}}
	data["priceDifferencePercent"], data["boardChanged"], data["cancellationChanged"] = 0, is("board"), is("terms")
	if is("dearer") {
		data["priceDifferencePercent"] = 10
	}
	return Reply{http.StatusOK, Object{"data": data}}
}

func (l *LiteAPI) book(call Call) Reply {
	in := parse(call.Body)
	lacking := missing(in, "prebookId", "holder", "guests", "payment") + missing(At[Object](in, "holder"), "firstName", "lastName", "email", "phone")
	for _, guest := range At[[]any](in, "guests") {
		lacking += missing(guest.(Object), "occupancyNumber", "firstName", "lastName", "email")
	}
	if lacking != "" {
		return LiteError(4002, "missing "+lacking)
	}
	if reference := At[string](in, "clientReference"); reference != "" && findBy(l.bookings, "clientReference", reference) != nil {
		return LiteError(4005, "duplicate booking attempt with existing client reference")
	}
	b := rate(At[string](in, "prebookId"))
	b["bookingId"], b["status"], b["createdAt"] = fmt.Sprint("lite", len(l.bookings)+1), "CONFIRMED", stamp(0)
	b["clientReference"], b["prebookId"], b["holder"], b["hotel"] = in["clientReference"], in["prebookId"], in["holder"], Object{"hotelId": "lp1", "name": "Albergo Roma"}
	l.bookings = append(l.bookings, b)
	return Reply{http.StatusOK, Object{"data": b}}
}

func (l *LiteAPI) list(call Call) Reply {
	others := func(b Object) bool { return b["clientReference"] != call.URL.Query().Get("clientReference") }
	return Reply{http.StatusOK, Object{"data": slices.DeleteFunc(append([]Object{}, l.bookings...), others)}}
}

func (l *LiteAPI) get(call Call) Reply {
	if b := findBy(l.bookings, "bookingId", call.PathValue("id")); b != nil {
		return Reply{http.StatusOK, Object{"data": b}}
	}
	return Reply{Code: http.StatusNoContent}
}

func (l *LiteAPI) cancel(call Call) Reply {
	b := findBy(l.bookings, "bookingId", call.PathValue("id"))
	if b == nil {
		return Reply{Code: http.StatusNoContent}
	} else if b["status"] != "CONFIRMED" {
		return Reply{Code: http.StatusNotModified}
	}
	var fee json.Number
	switch offerID := b["prebookId"].(string); {
	case strings.Contains(offerID, "nonrefundable"):
		b["status"], fee, b["amountRefunded"] = "CANCELLED_WITH_CHARGES", "700.1", json.Number("0")
	case strings.Contains(offerID, "late"):
		b["status"], fee, b["amountRefunded"] = "CANCELLED_WITH_CHARGES", "350.05", json.Number("350.05")
	default:
		b["status"], fee, b["amountRefunded"] = "CANCELLED", "0", b["price"]
	}
	return Reply{http.StatusOK, Object{"data": Object{
		"bookingId": b["bookingId"], "status": b["status"], "cancellation_fee": fee, "refund_amount": b["amountRefunded"], "currency": b["currency"],
	}}}
}

// Bookings returns every booking that was made.
func (l *LiteAPI) Bookings() []Object { return l.snapshot(&l.bookings) }

// Edit changes the latest booking, as the hotel might.
func (l *LiteAPI) Edit(change func(booking Object)) {
	l.edit(func() { change(l.bookings[len(l.bookings)-1]) })
}
