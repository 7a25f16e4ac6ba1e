package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// Remark is an operator's note for the history.
type Remark struct {
	Note string `json:"note,omitempty" maxLength:"2000" doc:"Kept in the trip's history."`
}

type remarkInput struct {
	TripInput
	Body *Remark
}

func (in *remarkInput) action() trip.Action {
	if in.Body == nil {
		return trip.Action{TripID: in.ID}
	}
	return trip.Action{TripID: in.ID, Remark: in.Body.Note}
}

// Resolution says what a person settled with a supplier.
type Resolution struct {
	Leg     trip.Part          `json:"leg" enum:"flight,hotel,car,payment"`
	Fee     int64              `json:"fee,omitzero" minimum:"0" maximum:"9007199254740991" doc:"What the supplier keeps, in minor units."`
	Outcome trip.PaymentStatus `json:"outcome,omitempty" enum:"captured,voided,refunded" doc:"Where the money is; only for the payment."`
	Remark
}

type resolveInput struct {
	TripInput
	Body Resolution
}

// NewDeadline moves a pending trip's booking deadline.
type NewDeadline struct {
	At time.Time `json:"at"`
	Remark
}

type deadlineInput struct {
	TripInput
	Body NewDeadline
}

// FailedWork is a message, deadline or supplier job whose last attempt failed.
type FailedWork struct {
	Owner    string    `json:"owner" doc:"The saga, handler or worker."`
	ID       string    `json:"id"`
	Flow     string    `json:"tripId" doc:"The trip, if the work is about one."`
	Kind     string    `json:"kind,omitempty"`
	Error    string    `json:"error"`
	Attempts int       `json:"attempts"`
	RetryAt  time.Time `json:"retryAt,omitzero" doc:"Absent once it is parked."`
}

// FailedPage is part of the list of failed work.
type FailedPage struct {
	Messages []FailedWork `json:"messages" nullable:"false"`
	Total    int          `json:"total"`
}

type failedInput struct {
	AfterID    string `query:"afterId" doc:"With afterOwner, the last entry of the page before."`
	AfterOwner string `query:"afterOwner"`
	Limit      int    `query:"limit" minimum:"1" maximum:"500" default:"50"`
}

type failedOutput struct{ Body FailedPage }

func action(id, path, summary string) huma.Operation {
	return huma.Operation{OperationID: id, Method: http.MethodPost, Path: path, DefaultStatus: http.StatusAccepted, Summary: summary}
}

func (a *API) mountAdmin(routes huma.API) {
	handle(a, routes, action("retryTrip", "/trips/{id}/retry", "Try now whatever is waiting or was refused"),
		func(ctx context.Context, in *remarkInput) (*tripOutput, error) {
			return a.execute(ctx, &in.TripInput, trip.Retry{Action: in.action()})
		})
	handle(a, routes, action("callOffTrip", "/trips/{id}/cancel", "Cancel a trip for its customer"),
		func(ctx context.Context, in *remarkInput) (*tripOutput, error) {
			return a.execute(ctx, &in.TripInput, trip.CallOff{Action: in.action()})
		})
	handle(a, routes, action("resolveTrip", "/trips/{id}/resolve", "Record what a person settled with a supplier"),
		func(ctx context.Context, in *resolveInput) (*tripOutput, error) {
			return a.execute(ctx, &in.TripInput, trip.Resolve{
				Action:     trip.Action{TripID: in.ID, Remark: in.Body.Note},
				Resolution: trip.Resolution{Part: in.Body.Leg, Fee: in.Body.Fee, Outcome: in.Body.Outcome},
			})
		})
	handle(a, routes, action("moveTripDeadline", "/trips/{id}/deadline", "Move a pending trip's booking deadline"),
		func(ctx context.Context, in *deadlineInput) (*tripOutput, error) {
			return a.execute(ctx, &in.TripInput, trip.MoveDeadline{Action: trip.Action{TripID: in.ID, Remark: in.Body.Note}, To: in.Body.At})
		})
	handle(a, routes, huma.Operation{
		OperationID: "listFailedMessages", Method: http.MethodGet, Path: "/messages", Summary: "List messages that failed or found no saga",
	}, a.failed)
}

func (a *API) failed(ctx context.Context, in *failedInput) (*failedOutput, error) {
	failures, total, err := a.Engine.Failures(ctx, sagakit.Failure{Owner: in.AfterOwner, ID: in.AfterID}, in.Limit)
	out := &failedOutput{FailedPage{Total: total}}
	for _, failure := range failures {
		out.Body.Messages = append(out.Body.Messages, FailedWork(failure))
	}
	return out, err
}
