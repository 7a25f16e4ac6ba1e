package api

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"regexp"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/commands"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Problem gives an error its status. It returns a huma.StatusError, perhaps wrapped.
func (a *API) Problem(operation string, err error) error {
	if _, ok := errors.AsType[huma.StatusError](err); ok {
		return err
	}
	if bad, ok := errors.AsType[trip.InvalidError](err); ok && bad.Field == "Idempotency-Key" {
		return invalid("header."+bad.Field, bad.Cause)
	} else if ok {
		return invalid("body."+bad.Field, bad.Cause)
	}
	switch {
	case errors.Is(err, trip.ErrNotFound), errors.Is(err, booking.ErrUnknownBooking), errors.Is(err, payment.ErrUnknownPayment),
		errors.Is(err, sagakit.ErrNoFailure), errors.Is(err, ops.ErrNoSupplier):
		return huma.Error404NotFound(err.Error())
	case errors.Is(err, trip.ErrWrongState), errors.Is(err, sagakit.ErrWrongAction):
		return huma.Error409Conflict(err.Error())
	case errors.Is(err, remote.ErrBadCallback):
		return huma.Error422UnprocessableEntity(err.Error())
	case errors.Is(err, remote.ErrUnsigned):
		return huma.Error401Unauthorized(err.Error())
	case errors.As(err, new(exchange.NoEffect)):
		return unavailable("the supplier could not be asked about it: " + err.Error())
	case errors.Is(err, commands.ErrOverloaded):
		return unavailable(err.Error() + "; repeat the request")
	case errors.Is(err, context.Canceled):
		return unavailable("the request was given up")
	case errors.Is(err, store.ErrTimeout), errors.Is(err, store.ErrConflict):
		a.Logger.Warn("a request could not be stored in time", "operation", operation, "error", err)
		return unavailable("the database is busy with this trip; repeat the request")
	case errors.Is(err, store.ErrUnavailable):
		return unavailable("the database cannot be used right now; repeat the request")
	}
	a.Logger.Error("request failed", "operation", operation, "error", err)
	return huma.Error500InternalServerError("something went wrong; the server's log says what")
}

func invalid(location, cause string) error {
	return huma.Error422UnprocessableEntity("", &huma.ErrorDetail{Location: location, Message: cause})
}

// inQuery says that the field which err may name is in the query, and not in the body.
func inQuery(err error) error {
	if bad, ok := errors.AsType[trip.InvalidError](err); ok {
		return invalid("query."+bad.Field, bad.Cause)
	}
	return err
}

func unavailable(detail string) error {
	return huma.ErrorWithHeaders(huma.Error503ServiceUnavailable(detail), http.Header{"Retry-After": {"1"}})
}

// undecodable finds the JSON pointer and the cause in an error of the decoder, of which huma passes on only the text.
var undecodable, index = regexp.MustCompile(`^json: .* within "(/[^"]*)": (.+)$`), regexp.MustCompile(`/(\d+)`)

// tidyProblem puts the first cause in the detail, and drops the values that huma echoes: one may be a payment token.
func tidyProblem(_ huma.Context, _ string, body any) (any, error) {
	p, ok := body.(*huma.ErrorModel)
	if !ok || len(p.Errors) == 0 {
		return body, nil
	}
	p.Errors = p.Errors[:min(len(p.Errors), maxProblems)]
	for _, e := range p.Errors {
		if e.Value = nil; e.Location == "body" && undecodable.MatchString(e.Message) {
			parts := undecodable.FindStringSubmatch(e.Message)
			e.Location, e.Message = "body"+strings.ReplaceAll(index.ReplaceAllString(parts[1], "[$1]"), "/", "."), parts[2]
		}
	}
	p.Detail = strings.TrimPrefix(p.Errors[0].Location+": "+p.Errors[0].Message, ": ")
	return p, nil
}

// writeProblem answers a request that does not reach huma.
func writeProblem(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = jsonFormat.Marshal(w, huma.NewError(status, detail)) // nobody is left to tell
}

func noRoute(mux *http.ServeMux) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var allowed []string
		for _, method := range []string{http.MethodGet, http.MethodPost} {
			if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); strings.HasPrefix(pattern, method) {
				allowed = append(allowed, method)
			}
		}
		if allowed == nil {
			writeProblem(w, http.StatusNotFound, "there is nothing at this path; /docs lists what there is")
			return
		}
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		writeProblem(w, http.StatusMethodNotAllowed, "this path takes "+strings.Join(allowed, " or "))
	}
}

// writeError is writeProblem for what Problem returns.
func writeError(w http.ResponseWriter, err error) {
	if headers, ok := errors.AsType[huma.HeadersError](err); ok {
		maps.Copy(w.Header(), headers.GetHeaders())
	}
	status, _ := errors.AsType[huma.StatusError](err)
	writeProblem(w, status.GetStatus(), err.Error())
}
