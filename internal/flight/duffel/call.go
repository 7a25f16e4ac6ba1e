package duffel

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/remote"
)

// reply is Duffel's answer to one call, taken out of its envelope.
type reply[T any] struct {
	remote.VendorReply
	data    T
	hasData bool
	after   string // the cursor of the next page
	// code and said are those of the first error.
	code, said string
}

type envelope[T any] struct {
	Data *T `json:"data"`
	Meta struct {
		After string `json:"after"`
	} `json:"meta,omitzero"`
	Errors []struct {
		Code    string `json:"code"`
		Message string `json:"message"`
	} `json:"errors,omitzero"`
}

func get[T any](ctx context.Context, s *Supplier, call booking.Call, path string, query url.Values) reply[T] {
	return send[T](ctx, s, call, remote.Request{Method: http.MethodGet, Path: path, Query: query})
}

// body is what can be posted.
type body interface{ isBody() }

func (newOrder) isBody()        {}
func (newPayment) isBody()      {}
func (newCancellation) isBody() {}

func post[T any](ctx context.Context, s *Supplier, call booking.Call, path string, data body) reply[T] {
	request := remote.Request{Method: http.MethodPost, Path: path}
	if data != nil {
		var err error
		if request.Body, err = json.Marshal(envelope[body]{Data: &data}); err != nil {
			return reply[T]{VendorReply: remote.VendorReply{Reply: remote.Reply{Withheld: true, Err: err}}}
		}
	}
	return send[T](ctx, s, call, request)
}

func send[T any](ctx context.Context, s *Supplier, call booking.Call, request remote.Request) reply[T] {
	request.About, request.Group = call.TripID, call.Group
	request.Sign = func(header http.Header) error {
		header.Set("Authorization", "Bearer "+s.vendor.Key())
		header.Set("Duffel-Version", "v2")
		header.Set("Accept", "application/json")
		return nil
	}
	r := reply[T]{VendorReply: s.vendor.Send(ctx, request)}
	opened := remote.Decode[envelope[T]](r.Reply)
	if r.after, r.hasData = opened.Meta.After, opened.Data != nil; r.hasData {
		r.data = *opened.Data
	}
	if len(opened.Errors) > 0 {
		first := opened.Errors[0]
		r.code, r.said = first.Code, s.vendor.Quote(cmp.Or(first.Message, first.Code))
	}
	return r
}

func (r reply[T]) ok() bool { return r.Code/100 == 2 && r.hasData }

// refused reports whether Duffel has said no to this very request, and so has done nothing.
func (r reply[T]) refused() bool {
	return r.Answers() && r.Code/100 == 4 && r.Code != http.StatusRequestTimeout && r.said != ""
}

// failure is harmless after a 503 or 504, which are the two that Duffel says may be repeated. One without
// Duffel's own error in it may come from a proxy that had passed the request on.
func (r reply[T]) failure() error {
	if mayRepeat := r.Code == http.StatusServiceUnavailable || r.Code == http.StatusGatewayTimeout; mayRepeat && r.said != "" {
		return remote.Harmless(r.Failure(r.said))
	}
	return r.Failure(r.said)
}

func (r reply[T]) result() (T, error) {
	if !r.ok() {
		return r.data, r.failure()
	}
	return r.data, nil
}
