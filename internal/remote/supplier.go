package remote

import (
	"context"
	"errors"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Supplier is a booking.Supplier that speaks the protocol in docs/protocol.md.
// Whatever answer that does not name is an unknown outcome.
type Supplier struct{ *Client }

type bookBody struct {
	TripID string `json:"tripId"`
	booking.Request
}

// call sends a request whose path is below the booking's.
func (s Supplier) call(ctx context.Context, call booking.Call, request Request) (booking.Answer, error) {
	request.Path, request.About, request.Group = "/bookings/"+call.BookingID+request.Path, call.TripID, call.Group
	return Call(ctx, s.Client, request, func(reply Reply) (booking.Answer, error) { return readBooking(request.Method, reply) })
}

// unusedID is the id of no booking or payment.
const unusedID = "tripapi-check"

// Check implements booking.Supplier, as do the methods that follow. The protocol requires nothing but a code.
func (Supplier) Check(booking.Request) error { return nil }

func (s Supplier) Ping(ctx context.Context) error {
	return s.ping(ctx, Request{Method: http.MethodGet, Path: "/bookings/" + unusedID})
}

// ping asks about an id that was never used. Only the protocol's own 404 will do.
func (c *Client) ping(ctx context.Context, request Request) error {
	reply := c.send(ctx, request)
	if reply.Code != http.StatusNotFound || reply.fromSomethingElse() {
		return errors.New("expected the protocol's 404 for an id that it has never heard of, but got " + reply.Problem())
	}
	return nil
}

func (s Supplier) Book(ctx context.Context, call booking.Call, request booking.Request) (booking.Answer, error) {
	body, err := json.Marshal(bookBody{call.TripID, request})
	if err != nil {
		return booking.Answer{}, err
	}
	return s.call(ctx, call, Request{Method: http.MethodPut, Body: body})
}

func (s Supplier) Look(ctx context.Context, call booking.Call) (booking.Answer, error) {
	return s.call(ctx, call, Request{Method: http.MethodGet})
}

func (s Supplier) Confirm(ctx context.Context, call booking.Call) (booking.Answer, error) {
	return s.call(ctx, call, Request{Method: http.MethodPost, Path: "/confirm"})
}

func (s Supplier) Cancel(ctx context.Context, call booking.Call) (booking.Answer, error) {
	return s.call(ctx, call, Request{Method: http.MethodDelete})
}

var bookingVerdicts = map[string]exchange.Verdict{
	"pending": exchange.SaysPending, "held": exchange.SaysHeld, "booked": exchange.SaysConfirmed,
	"rejected": exchange.SaysRejected, "cancelled": exchange.SaysCancelled,
}

type bookingBody struct {
	Status string `json:"status"`
	BookingFacts
}

func readBooking(method string, reply Reply) (booking.Answer, error) {
	body := Decode[bookingBody](reply)
	verdict := bookingVerdicts[body.Status]
	books := method == http.MethodPut || method == http.MethodPost
	fits := method != http.MethodDelete || verdict == exchange.SaysCancelled || verdict == exchange.SaysPending
	if reply.Code == http.StatusAccepted {
		verdict, fits = exchange.SaysPending, true
	}

	a, err := body.answer(verdict)
	if errors.Is(err, errBadFee) && method == http.MethodGet { // the booking is over all the same, and nothing else would tell us
		a.Fee, err = &trip.Fee{Unknown: true}, nil
	}
	switch {
	case (reply.Code == http.StatusOK || reply.Code == http.StatusAccepted) && verdict != "" && fits && err == nil:
		a.RetryAfter = reply.RetryAfter
		return a, nil
	case reply.Code == http.StatusAccepted:
		return answer(exchange.SaysPending, "", reply), nil
	case books && (reply.Code == http.StatusBadRequest || reply.Code == http.StatusUnprocessableEntity):
		return booking.Reject(explain(reply, body.Reason)), nil
	case !books && reply.Code == http.StatusNotFound:
		return answer(exchange.SaysNotFound, "the supplier does not know this booking", reply), nil
	case method == http.MethodDelete && reply.Code == http.StatusConflict:
		return answer(exchange.SaysRefused, Excerpt(body.Reason), reply), nil
	}
	return booking.Answer{}, reply.unknown(explain(reply, body.Reason))
}

func answer(verdict exchange.Verdict, problem string, reply Reply) booking.Answer {
	return booking.Answer{Answer: exchange.Answer{Verdict: verdict, Problem: problem, RetryAfter: reply.RetryAfter}}
}

// explain adds the supplier's reason to the problem. The rest of a body, and a refusal of the credentials, may echo them.
func explain(reply Reply, reason string) string {
	if reason == "" || reply.Code == http.StatusUnauthorized || reply.Code == http.StatusForbidden {
		return reply.Problem()
	}
	return reply.Problem() + ": " + Excerpt(reason)
}

func (r Reply) unknown(cause string) error {
	if r.Withheld {
		return exchange.ErrWithheld
	}
	return exchange.Unknown{Cause: cause, RetryAfter: r.RetryAfter}
}
