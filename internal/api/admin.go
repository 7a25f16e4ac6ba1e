package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tripsaga/tripsaga/internal/trip"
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
	Outcome trip.PaymentStatus `json:"outcome,omitempty" enum:"captured,voided,refunded,kept" doc:"Where the money is; only for the payment. kept gives up a refund."`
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

func (a *API) mountActions(routes huma.API) {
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
}
