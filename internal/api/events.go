package api

import (
	"context"
	"net/http"
	"reflect"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/danielgtaylor/huma/v2/sse"

	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// keepAlive spaces the comments that stop proxies from closing a quiet stream.
const keepAlive = 15 * time.Second

type eventsInput struct {
	TripPath
	LastEventID string `header:"Last-Event-ID" doc:"The stream then begins with the trip only if it has changed since."`
}

func (a *API) mountEvents(routes huma.API, operationID, path string) {
	sse.Register(routes, huma.Operation{
		OperationID: operationID, Method: http.MethodGet, Path: path, Summary: "Follow a trip as server-sent events",
		Description: "Each event holds the whole trip. A reader that falls behind skips to the latest state.",
		Middlewares: huma.Middlewares{a.admitStream},
	}, map[string]any{"trip": view.Trip{}}, a.stream)
}

// admitStream refuses before the stream's 200 is sent.
func (a *API) admitStream(ctx huma.Context, next func(huma.Context)) {
	_, w := humago.Unwrap(ctx)
	if _, err := a.Trips.Decided(ctx.Context(), ctx.Param("id")); err != nil {
		writeError(w, a.Problem("followTrip", err))
		return
	}
	if !a.streams.TryAcquire(1) {
		writeError(w, unavailable("too many streams are open"))
		return
	}
	defer a.streams.Release(1)
	ctx.SetHeader("Cache-Control", "no-store")
	ctx.SetHeader("X-Accel-Buffering", "no") // or nginx would hold the events back
	next(ctx)
}

func (a *API) stream(ctx context.Context, in *eventsInput, send sse.Sender) {
	seen := in.LastEventID
	var sent view.Trip
	sendChanges := func() error {
		patience, done := a.patience(ctx, keepAlive)
		defer done()
		for t, err := range a.Trips.Follow(ctx, patience, in.ID) {
			id := strconv.FormatInt(t.Revision, 10)
			if t.Revision = 0; err == nil && id != seen && !reflect.DeepEqual(t, sent) { // a trip is also stored when nothing shows
				err = send(sse.Message{IDString: id, Data: t})
			}
			seen, sent = id, t
			if err != nil {
				return err
			}
		}
		return send.Comment("still here")
	}
	for sendChanges() == nil && a.Draining.Err() == nil && ctx.Err() == nil {
		continue
	}
}

func requestOf(ctx huma.Context) *http.Request {
	r, _ := humago.Unwrap(ctx)
	return r
}
