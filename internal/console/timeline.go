package console

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

const maxTimeline = 300

type tripPage struct {
	trip.Trip
	Lanes     []lane
	Deadlines []ops.Moment
	Timeline  []timelineEntry
	Omitted   int
	States    []stateBox
}

// lane is a leg or the payment.
type lane struct {
	Part       trip.Part
	Status     string
	Leg        trip.Leg
	LastError  string // of the latest call, if that failed
	Failures   int
	NextCall   time.Time
	Resolvable bool
}

type timelineEntry struct {
	sagakit.Entry
	Column int // 0 is the trip itself, then the lanes
	Lane   trip.Part
}

type stateBox struct {
	Status trip.Status
	X, Y   int
}

var stateBoxes = []stateBox{
	{trip.Pending, 2, 2}, {trip.Confirmed, 142, 2}, {trip.Completed, 282, 2},
	{trip.Aborting, 2, 58}, {trip.Cancelling, 142, 58}, {trip.Aborted, 2, 114}, {trip.Cancelled, 142, 114},
}

func (c *console) trip(w http.ResponseWriter, r *http.Request) error {
	t, err := c.Trips.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	schedule, err := c.Desk.Schedule(r.Context(), t.ID)
	if err != nil {
		return err
	}
	history, err := c.Engine.History(r.Context(), t.ID)
	if err != nil {
		return err
	}
	p := tripPage{Trip: t, Lanes: lanesOf(t, schedule), Deadlines: schedule.Deadlines, States: stateBoxes}
	for _, entry := range history {
		p.add(entry)
	}
	p.Omitted = max(len(p.Timeline)-maxTimeline, 0)
	p.Timeline = p.Timeline[p.Omitted:]
	return render(c, w, r, http.StatusOK, "trip", "Trip "+t.ID, p)
}

func lanesOf(t trip.Trip, schedule ops.Schedule) []lane {
	var lanes []lane
	for i, leg := range t.Legs() {
		if leg.Code != "" {
			lanes = append(lanes, lane{Part: trip.LegParts[i], Status: string(leg.Status), Leg: *leg, Resolvable: leg.Status == trip.LegCancelling})
		}
	}
	if status := t.Payment.Status; status != "" {
		lanes = append(lanes, lane{Part: trip.PaymentPart, Status: string(status), Resolvable: status.UnderWay()})
	}
	for _, call := range schedule.NextCalls {
		if i := slices.IndexFunc(lanes, func(l lane) bool { return string(l.Part) == call.Name }); i >= 0 {
			lanes[i].NextCall = call.At
		}
	}
	return lanes
}

// bookkeeping is the entries that only repeat the one before.
var bookkeeping = []string{
	trip.Update{}.Kind(), trip.Create{}.Kind(), trip.RequestCancel{}.Kind(),
	trip.RetryRequested{}.Kind(), trip.Resolved{}.Kind(), trip.DeadlineMoved{}.Kind(), payment.KeepToken{}.Kind(),
}

func (p *tripPage) add(entry sagakit.Entry) {
	if slices.Contains(bookkeeping, entry.Kind) {
		return
	}
	kind := strings.ToLower(entry.Kind)
	i := slices.IndexFunc(p.Lanes, func(l lane) bool { return strings.Contains(kind, string(l.Part)) })
	if i < 0 {
		p.Timeline = append(p.Timeline, timelineEntry{Entry: entry, Lane: "trip"})
		return
	}
	l := &p.Lanes[i]
	switch entry.Type {
	case remote.AttemptEntry:
		l.LastError, l.Failures = entry.Note, l.Failures+1
	case sagakit.EventEntry:
		l.LastError, l.Failures = "", 0
	}
	p.Timeline = append(p.Timeline, timelineEntry{entry, i + 1, l.Part})
}
