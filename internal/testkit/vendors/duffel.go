package vendors

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

// Duffel sells any offer for 580.10 EUR, of which 80.05 is kept on cancellation. Words in an offer's id change that:
// hold, expired, nonrefundable, voucher, unquoted, dollars, nocancel, passports, and family, for two adults and an infant.
type Duffel struct {
	host
	orders, quotes []Object
}

// NewDuffel starts one.
func NewDuffel(t testing.TB) *Duffel {
	d := &Duffel{}
	d.start(t, "duffel", func(r *http.Request) bool {
		return r.Header.Get("Authorization") == "Bearer "+Key && r.Header.Get("Duffel-Version") == "v2"
	}, map[string]func(Call) Reply{
		"GET /air/offers/{id}": d.getOffer, "POST /air/orders": d.create, "GET /air/orders": d.list, "GET /air/orders/{id}": d.get,
		"POST /air/payments": d.pay, "POST /air/order_cancellations": d.quote, "POST /air/order_cancellations/{id}/actions/confirm": d.confirm,
	})
	return d
}

// DuffelError is an error in Duffel's form.
func DuffelError(status int, code string) Reply {
	return Reply{status, Object{"errors": []Object{{"code": code, "title": code, "message": strings.ReplaceAll(code, "_", " "), "type": "invalid_state_error"}}}}
}

func stamp(in time.Duration) string {
	return time.Now().Add(in).UTC().Format("2006-01-02T15:04:05.000000Z")
}

func flightAt(departs, arrives string) []Object {
	return []Object{{"id": "sli_1", "segments": []Object{{
		"origin": Object{"iata_code": "LHR", "time_zone": "Europe/London"}, "departing_at": departs,
		"destination": Object{"iata_code": "FCO", "time_zone": "Europe/Rome"}, "arriving_at": arrives,
		"marketing_carrier": Object{"iata_code": "AZ"}, "marketing_carrier_flight_number": "203",
	}}}}
}

func offer(id string) Object {
	is := func(word string) bool { return strings.Contains(id, word) }
	refund := Object{"allowed": true, "penalty_amount": "80.05", "penalty_currency": "EUR"}
	if is("nonrefundable") {
		refund = Object{"allowed": false, "penalty_amount": nil, "penalty_currency": nil}
	}
	passengers := []Object{{"id": "pas_adult", "type": "adult", "age": nil}}
	if is("family") {
		passengers = []Object{{"id": "pas_infant", "type": nil, "age": 1}, passengers[0], {"id": "pas_other", "type": "adult", "age": nil}}
	}
	return Object{
		"id": id, "total_amount": "580.10", "total_currency": "EUR", "passengers": passengers, "expires_at": stamp(time.Hour),
		"slices": flightAt("2099-07-01T07:10:00", "2099-07-01T10:40:00"), "conditions": Object{"refund_before_departure": refund},
		"passenger_identity_documents_required": is("passports"), "payment_requirements": Object{"requires_instant_payment": !is("hold")},
	}
}

func (d *Duffel) getOffer(call Call) Reply {
	if id := call.PathValue("id"); !strings.Contains(id, "expired") {
		return Reply{http.StatusOK, Object{"data": offer(id)}}
	}
	return DuffelError(http.StatusUnprocessableEntity, "offer_no_longer_available")
}

func (d *Duffel) create(call Call) Reply {
	in := At[Object](parse(call.Body), "data")
	offers, passengers, payments := At[[]any](in, "selected_offers"), At[[]any](in, "passengers"), At[[]any](in, "payments")
	if len(offers) != 1 {
		return DuffelError(http.StatusUnprocessableEntity, "validation_required")
	}
	offerID := offers[0].(string)
	o := offer(offerID)
	for _, p := range passengers {
		if name := missing(p.(Object), "id", "title", "gender", "given_name", "family_name", "born_on", "email", "phone_number"); name != "" {
			return DuffelError(http.StatusUnprocessableEntity, "validation_required_"+name)
		}
	}
	hold := in["type"] == "pay_later" && strings.Contains(offerID, "hold") && len(payments) == 0
	if !hold && (in["type"] != "instant" || len(payments) != 1 || payments[0].(Object)["amount"] != o["total_amount"]) {
		return DuffelError(http.StatusUnprocessableEntity, "payment_amount_does_not_match_order_amount")
	}
	n := len(d.orders) + 1
	order := Object{
		"id": fmt.Sprint("ord_", n), "offer_id": offerID, "booking_reference": fmt.Sprint("PNR", n), "metadata": in["metadata"], "passengers": passengers,
		"total_amount": o["total_amount"], "total_currency": "EUR", "slices": o["slices"], "conditions": o["conditions"], "created_at": stamp(0),
		"available_actions": []string{"cancel"}, "airline_initiated_changes": []Object{}, "cancelled_at": nil, "cancellation": nil, "documents": []Object{},
		"payment_status": Object{"awaiting_payment": true, "payment_required_by": stamp(time.Hour), "paid_at": nil},
	}
	if strings.Contains(offerID, "nocancel") {
		order["available_actions"] = []string{}
	}
	if d.orders = append(d.orders, order); !hold {
		issueTicket(order)
	}
	return Reply{http.StatusCreated, Object{"data": order}}
}

func issueTicket(order Object) {
	order["payment_status"] = Object{"awaiting_payment": false, "payment_required_by": nil, "paid_at": stamp(0)}
	order["documents"] = append(order["documents"].([]Object), Object{"type": "electronic_ticket", "unique_identifier": "0552106312810"})
}

// list takes no notice of offer_id: Duffel's SDK does not know that filter.
func (d *Duffel) list(call Call) Reply {
	const pageSize = 25
	orders := slices.Clone(d.orders)
	slices.Reverse(orders)
	orders = orders[slices.IndexFunc(orders, func(o Object) bool { return o["id"] == call.URL.Query().Get("after") })+1:]
	meta := Object{"after": nil, "limit": pageSize}
	if len(orders) > pageSize {
		orders, meta["after"] = orders[:pageSize], orders[pageSize-1]["id"]
	}
	return Reply{http.StatusOK, Object{"data": append([]Object{}, orders...), "meta": meta}}
}

func (d *Duffel) get(call Call) Reply {
	if order := findBy(d.orders, "id", call.PathValue("id")); order != nil {
		return Reply{http.StatusOK, Object{"data": order}}
	}
	return DuffelError(http.StatusNotFound, "not_found")
}

// pay takes a second payment too, and issues a second ticket for it.
func (d *Duffel) pay(call Call) Reply {
	in := At[Object](parse(call.Body), "data")
	order := findBy(d.orders, "id", At[string](in, "order_id"))
	switch {
	case order == nil || order["cancelled_at"] != nil:
		return DuffelError(http.StatusUnprocessableEntity, "already_cancelled")
	case At[string](in, "payment", "amount") != order["total_amount"]:
		return DuffelError(http.StatusUnprocessableEntity, "price_changed")
	}
	issueTicket(order)
	return Reply{http.StatusCreated, Object{"data": Object{"id": "pay_1", "amount": order["total_amount"], "currency": "EUR", "type": "balance", "created_at": stamp(0)}}}
}

func (d *Duffel) quote(call Call) Reply {
	order := findBy(d.orders, "id", At[string](parse(call.Body), "data", "order_id"))
	if order == nil || order["cancelled_at"] != nil {
		return DuffelError(http.StatusUnprocessableEntity, "already_cancelled")
	}
	q := Object{"id": fmt.Sprint("ore_", len(d.quotes)), "order_id": order["id"], "confirmed_at": nil, "refund_amount": "500.05", "refund_currency": "EUR", "refund_to": "balance"}
	switch is := func(word string) bool { return strings.Contains(order["offer_id"].(string), word) }; {
	case At[bool](order, "payment_status", "awaiting_payment"):
		q["refund_amount"], q["refund_to"] = "0.00", "awaiting_payment"
	case is("nonrefundable"):
		q["refund_amount"] = "0.00"
	case is("voucher"):
		q["refund_to"] = "voucher"
	case is("unquoted"):
		q["refund_amount"], q["refund_currency"] = nil, nil
	case is("dollars"):
		q["refund_currency"] = "USD"
	}
	d.quotes = append(d.quotes, q)
	return Reply{http.StatusCreated, Object{"data": q}}
}

func (d *Duffel) confirm(call Call) Reply {
	q := findBy(d.quotes, "id", call.PathValue("id"))
	order := findBy(d.orders, "id", At[string](q, "order_id"))
	if order == nil || order["cancelled_at"] != nil {
		return DuffelError(http.StatusUnprocessableEntity, "already_cancelled")
	}
	q["confirmed_at"], order["cancelled_at"], order["cancellation"] = stamp(0), stamp(0), q
	return Reply{http.StatusOK, Object{"data": q}}
}

// Orders returns every order that was made.
func (d *Duffel) Orders() []Object { return d.snapshot(&d.orders) }

// Edit changes the latest order, as the airline might.
func (d *Duffel) Edit(change func(order Object)) {
	d.edit(func() { change(d.orders[len(d.orders)-1]) })
}

// Reschedule moves the latest order's flight or, with no times, takes it away.
func (d *Duffel) Reschedule(departs, arrives string) {
	d.Edit(func(order Object) {
		change := Object{"id": "aic_1", "created_at": stamp(0), "action_taken": nil, "removed": order["slices"], "added": []Object{}}
		if departs != "" {
			change["added"] = flightAt(departs, arrives)
		}
		order["slices"], order["airline_initiated_changes"] = change["added"], append(order["airline_initiated_changes"].([]Object), change)
	})
}

// DuffelEvent returns a webhook's body, and the name and value of the header that signs it.
func DuffelEvent(secret, id, kind string, object Object) (body string, header []string) {
	text, _ := json.Marshal(Object{"id": id, "type": kind, "data": Object{"object": object}})
	return string(text), []string{"X-Duffel-Signature", sign(secret, text)}
}

// sign is the scheme that Duffel and Stripe share.
func sign(secret string, body []byte) string {
	now, mac := time.Now().Unix(), hmac.New(sha256.New, []byte(secret))
	fmt.Fprintf(mac, "%d.%s", now, body)
	return fmt.Sprintf("t=%d,v1=%x", now, mac.Sum(nil))
}
