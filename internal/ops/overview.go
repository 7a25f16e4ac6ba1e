package ops

import (
	"context"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

const (
	flaggedShown = 10
	chartTrips   = 2000
	chartPeriods = 36
)

// Overview is the state of the whole service.
type Overview struct {
	Problems       []Problem        `json:"problems" nullable:"false" doc:"What is wrong with a supplier, the webhook, mail or the broker."`
	Attention      view.Page        `json:"attention" doc:"The newest trips that need a person."`
	Counts         tripstore.Counts `json:"counts"`
	Suppliers      []SupplierStatus `json:"suppliers"`
	FailedMessages int              `json:"failedMessages"`
	Recent         []Period         `json:"recent" nullable:"false" doc:"The latest 2,000 trips by when they were created, oldest first."`
}

// SupplierStatus is one supplier's health, as this replica sees it, and its backlog.
type SupplierStatus struct {
	Name    string `json:"name"`
	Sandbox bool   `json:"sandbox"`
	Paused  bool   `json:"paused"`
	remote.Health
	Backlog    int     `json:"backlog" doc:"Calls that are in flight, due, or waiting to be repeated. It stops at 10,000."`
	InFlight   int     `json:"inFlight"`
	LagSeconds float64 `json:"lagSeconds" doc:"How long the oldest call has been due."`
}

// Period is the outcomes of the trips created in one stretch of time.
type Period struct {
	From      time.Time `json:"from"`
	Confirmed int       `json:"confirmed" doc:"Confirmed or completed."`
	Failed    int       `json:"failed" doc:"Aborted or cancelled."`
	Open      int       `json:"open"`
	// MedianSeconds is the time from creation until a trip first settled; 0 if none has.
	MedianSeconds float64 `json:"medianSecondsToSettle"`
}

// Overview gathers it.
func (d *Desk) Overview(ctx context.Context) (o Overview, err error) {
	if o.Counts, err = d.Counts(ctx); err != nil {
		return o, err
	}
	if o.Attention, err = d.Trips.List(ctx, tripstore.Filter{NeedsAttention: new(true), Limit: flaggedShown}); err != nil {
		return o, err
	}
	if _, o.FailedMessages, err = d.Engine.Failures(ctx, sagakit.Failure{}, 0); err != nil {
		return o, err
	}
	queues, err := d.queues(ctx)
	if err != nil {
		return o, err
	}
	for _, s := range d.Suppliers {
		b := queues[s.Name]
		o.Suppliers = append(o.Suppliers, SupplierStatus{s.Name, s.Sandbox, b.Paused, s.Client.Health(), b.waiting, b.InFlight, b.Lag.Seconds()})
	}
	o.Problems = d.problems(queues)
	samples, err := d.Trips.Latest(ctx, chartTrips)
	o.Recent = periods(samples)
	return o, err
}

// periods sorts samples into stretches of a round length, so that the chart holds still as trips come in.
func periods(samples []tripstore.Sample) []Period {
	if len(samples) == 0 {
		return nil
	}
	byTime := func(a, b tripstore.Sample) int { return a.CreatedAt.Compare(b.CreatedAt) }
	first, last := slices.MinFunc(samples, byTime).CreatedAt, slices.MaxFunc(samples, byTime).CreatedAt
	length := time.Second
	for last.Truncate(length).Sub(first.Truncate(length)) >= chartPeriods*length {
		length *= 2
	}
	start := last.Truncate(length).Add(-(chartPeriods - 1) * length)
	all, took := make([]Period, chartPeriods), make([][]time.Duration, chartPeriods)
	for _, s := range samples {
		i := s.CreatedAt.Sub(start) / length
		switch {
		case !s.Status.Settled():
			all[i].Open++
		case s.Status == trip.Confirmed || s.Status == trip.Completed:
			all[i].Confirmed++
		default:
			all[i].Failed++
		}
		if s.Settled {
			took[i] = append(took[i], s.Took)
		}
	}
	for i := range all {
		all[i].From = start.Add(time.Duration(i) * length)
		if slices.Sort(took[i]); len(took[i]) > 0 {
			all[i].MedianSeconds = max(took[i][len(took[i])/2], time.Millisecond).Seconds()
		}
	}
	return all
}
