package vendors

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// Stripe authorizes any payment method, but for those with these words: declined, 3ds, and slowrefunds.
// Its search never shows an intent that is less than an hour old.
type Stripe struct {
	host
	intents, refunds, events []Object
	replays                  map[string]Reply
}

// NewStripe starts one.
func NewStripe(t testing.TB) *Stripe {
	s := &Stripe{replays: map[string]Reply{}}
	s.start(t, "stripe", func(r *http.Request) bool { return r.Header.Get("Authorization") == "Bearer "+Key }, map[string]func(Call) Reply{
		"POST /v1/payment_intents": s.keyed(s.create), "GET /v1/payment_intents/{id}": s.get, "GET /v1/payment_intents/search": s.search,
		"POST /v1/payment_intents/{id}/capture": s.keyed(s.move("succeeded", "requires_capture")),
		"POST /v1/payment_intents/{id}/cancel":  s.keyed(s.move("canceled", "requires_capture", "requires_action", "requires_payment_method")),
		"POST /v1/refunds":                      s.keyed(s.refund),
		"GET /v1/payment_intents":               listOf(&s.intents), "GET /v1/refunds": listOf(&s.refunds), "GET /v1/events": listOf(&s.events),
	})
	return s
}

// StripeError is an error in Stripe's form.
func StripeError(status int, code string) Reply {
	return Reply{status, Object{"error": Object{"type": "invalid_request_error", "code": code, "message": "It says pm_s3cret."}}}
}

// keyed replays the first answer to an idempotency key.
func (s *Stripe) keyed(handle func(Call, url.Values) Reply) func(Call) Reply {
	return func(call Call) Reply {
		key := call.Header.Get("Idempotency-Key")
		if _, used := s.replays[key]; used && key != "" {
			call.Answering.Set("Idempotent-Replayed", "true")
		} else {
			form, _ := url.ParseQuery(string(call.Body))
			reply := handle(call, form)
			s.replays[key] = Reply{reply.Code, clone(reply.Body)}
		}
		return s.replays[key]
	}
}

func metadataIn(form url.Values) Object {
	metadata := Object{}
	for name := range form {
		if key, ok := strings.CutPrefix(name, "metadata["); ok {
			metadata[strings.TrimSuffix(key, "]")] = form.Get(name)
		}
	}
	return metadata
}

func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

func (s *Stripe) create(_ Call, form url.Values) Reply {
	if form.Get("capture_method") != "manual" || form.Get("confirm") != "true" || form.Get("payment_method") == "" {
		return StripeError(http.StatusBadRequest, "parameter_missing")
	}
	id := fmt.Sprint("pi_", len(s.intents)+1)
	intent := Object{
		"id": id, "object": "payment_intent", "amount": number(form.Get("amount")), "currency": form.Get("currency"), "created": time.Now().Unix(),
		"status": "requires_capture", "metadata": metadataIn(form), "client_secret": id + "_secret_1", "payment_method": form.Get("payment_method"),
	}
	s.intents = append(s.intents, intent)
	switch method := form.Get("payment_method"); {
	case strings.Contains(method, "declined"):
		failure := Object{"type": "card_error", "code": "card_declined", "decline_code": "insufficient_funds"}
		intent["status"], intent["last_payment_error"] = "requires_payment_method", failure
		return Reply{http.StatusPaymentRequired, Object{"error": failure}}
	case strings.Contains(method, "3ds"):
		intent["status"], intent["next_action"] = "requires_action", Object{"type": "use_stripe_sdk"}
	}
	return Reply{http.StatusOK, intent}
}

func (s *Stripe) get(call Call) Reply {
	if intent := findBy(s.intents, "id", call.PathValue("id")); intent != nil {
		return Reply{http.StatusOK, intent}
	}
	return StripeError(http.StatusNotFound, "resource_missing")
}

func (s *Stripe) search(call Call) Reply {
	found := []Object{}
	for _, intent := range s.intents {
		query := fmt.Sprintf("metadata['tripapi_payment']:'%s'", At[string](intent, "metadata", "tripapi_payment"))
		if query == call.URL.Query().Get("query") && intent["created"].(int64) < time.Now().Add(-time.Hour).Unix() {
			found = append(found, intent)
		}
	}
	return Reply{http.StatusOK, Object{"object": "search_result", "data": found, "has_more": false}}
}

func (s *Stripe) move(to string, from ...string) func(Call, url.Values) Reply {
	return func(call Call, _ url.Values) Reply {
		reply := s.get(call)
		if reply.Code != http.StatusOK {
			return reply
		} else if !slices.Contains(from, At[string](reply.Body, "status")) {
			return StripeError(http.StatusBadRequest, "payment_intent_unexpected_state")
		}
		if reply.Body["status"] = to; to == "succeeded" {
			reply.Body["amount_received"] = reply.Body["amount"]
		}
		return reply
	}
}

func (s *Stripe) refund(_ Call, form url.Values) Reply {
	intent, amount := findBy(s.intents, "id", form.Get("payment_intent")), number(form.Get("amount"))
	left := At[int64](intent, "amount_received")
	for _, r := range s.refunds {
		if r["payment_intent"] == intent["id"] && r["status"] != "failed" {
			left -= r["amount"].(int64)
		}
	}
	if amount > left {
		return StripeError(http.StatusBadRequest, "amount_too_large")
	}
	r := Object{
		"id": fmt.Sprint("re_", len(s.refunds)+1), "object": "refund", "amount": amount, "payment_intent": intent["id"], "status": "succeeded",
		"metadata": metadataIn(form), "created": time.Now().Unix(),
	}
	if strings.Contains(At[string](intent, "payment_method"), "slowrefunds") {
		r["status"] = "pending"
	}
	s.refunds = append(s.refunds, r)
	return Reply{http.StatusOK, r}
}

func listOf(objects *[]Object) func(Call) Reply {
	return func(call Call) Reply {
		const pageSize = 25
		query, found := call.URL.Query(), []Object{}
		for _, o := range slices.Backward(*objects) {
			if o["created"].(int64) >= number(query.Get("created[gte]")) && (!query.Has("payment_intent") || o["payment_intent"] == query.Get("payment_intent")) {
				found = append(found, o)
			}
		}
		found = found[slices.IndexFunc(found, func(o Object) bool { return o["id"] == query.Get("starting_after") })+1:]
		return Reply{http.StatusOK, Object{"object": "list", "data": found[:min(len(found), pageSize)], "has_more": len(found) > pageSize}}
	}
}

// Intents returns every PaymentIntent that was made.
func (s *Stripe) Intents() []Object { return s.snapshot(&s.intents) }

// Refunds returns every refund that was made.
func (s *Stripe) Refunds() []Object { return s.snapshot(&s.refunds) }

// ForgetKeys is what Stripe may do after a day.
func (s *Stripe) ForgetKeys() { s.edit(func() { clear(s.replays) }) }

// Set changes a field of an intent or a refund, and returns the object.
func (s *Stripe) Set(id, name string, value any) (changed Object) {
	s.edit(func() {
		o := findBy(slices.Concat(s.intents, s.refunds), "id", id)
		o[name] = value
		changed = clone(o)
	})
	return changed
}

// Announce lists an event. It returns the webhook's body, and the name and value of the header that signs it.
func (s *Stripe) Announce(secret, kind string, object Object) (body string, header []string) {
	var text []byte
	s.edit(func() {
		event := Object{
			"id": fmt.Sprint("evt_", len(s.events)+1), "object": "event", "api_version": "2020-08-27", "type": kind,
			"data": Object{"object": object}, "created": time.Now().Unix(),
		}
		if kind == "refund.failed" || kind == "charge.dispute.created" { // the only ones that are asked for
			s.events = append(s.events, event)
		} else {
			event["id"] = fmt.Sprint("evt_", time.Now().UnixNano())
		}
		text, _ = json.Marshal(event)
	})
	return string(text), []string{"Stripe-Signature", sign(secret, text)}
}
