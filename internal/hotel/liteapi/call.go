package liteapi

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/remote"
)

// LiteAPI's error codes. Those from 4000 to 4999 find fault with the request, but for the ones that are named here.
const (
	noAvailability = 2001
	notConfirmed   = 2010
	bookingFailed  = 2013
	incomplete     = 2014
	duplicate      = 4005
	timedOut       = 4016
	tooMany        = 4290
	notProcessed   = 5000
)

// reply is LiteAPI's answer to one call, taken out of its envelope.
type reply[T any] struct {
	remote.VendorReply
	data T
	ok   bool
	// code and said are those of the error.
	code int
	said string
}

// body is what can be sent.
type body interface{ isBody() }

func (newPrebook) isBody() {}
func (newBooking) isBody() {}

func send[T any](ctx context.Context, s *Supplier, call booking.Call, method, target string, data body) (r reply[T]) {
	path, query, _ := strings.Cut(target, "?")
	request := remote.Request{Method: method, Path: path, About: call.TripID, Group: call.Group, Sign: func(header http.Header) error {
		header.Set("X-API-Key", s.vendor.Key())
		header.Set("Accept", "application/json")
		return nil
	}}
	if request.Query, r.Err = url.ParseQuery(query); data != nil {
		request.Body, r.Err = json.Marshal(data)
	}
	if r.Withheld = r.Err != nil; r.Withheld {
		return r
	}
	r.VendorReply = s.vendor.Send(ctx, request)
	opened := remote.Decode[struct {
		Data  jsontext.Value `json:"data"`
		Error struct {
			Code        int    `json:"code"`
			Message     string `json:"message"`
			Description string `json:"description"`
		} `json:"error"`
	}](r.Reply)
	var read T
	if r.ok = r.Code == http.StatusOK && json.Unmarshal(opened.Data, &read) == nil; r.ok {
		r.data = read
	} else if e := opened.Error; e.Code != 0 {
		r.code, r.said = e.Code, s.vendor.Quote(fmt.Sprintf("%s, error %d", cmp.Or(e.Description, e.Message), e.Code))
	}
	return r
}

// refused reports whether LiteAPI has said no to this very request, and so has done nothing.
func (r reply[T]) refused() bool {
	switch r.code {
	case noAvailability, bookingFailed:
		return !r.halfDone()
	case duplicate, timedOut, tooMany:
		return false
	case notProcessed: // of its many texts, these say that the account's own card or wallet will not do
		return strings.Contains(r.said, "payment failed") || strings.Contains(r.said, "payment method")
	}
	return r.Answers() && r.code/1000 == 4
}

// halfDone reports whether LiteAPI failed at a point where the hotel may have the booking. One of the two texts that it
// gives with bookingFailed says that it could not read the hotel's answer.
func (r reply[T]) halfDone() bool {
	return r.code == notConfirmed || r.code == incomplete || r.code == bookingFailed && strings.Contains(r.said, "response is invalid")
}

func (r reply[T]) failure() error { return r.Failure(r.said) }
