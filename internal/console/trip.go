package console

import (
	"net/http"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

type tripPage struct {
	view.Trip
	timeline
	Cards     []legCard
	Pay       calls
	Open      []openTransaction
	Deadlines []ops.Moment
	States    []stateBox
	// Booking is set while the trip or a change has a deadline, and Acceptable if a flag may just be accepted.
	Booking, Acceptable bool
}

// calls is how the calls about a leg, or about the money, are going.
type calls struct {
	LastError string // of the latest call, if that failed
	Failures  int
	NextCall  time.Time
}

type legCard struct {
	view.Leg
	calls
	Resolvable, NeedsFee bool
}

// openTransaction is a charge or refund that a person can resolve.
type openTransaction struct {
	view.Transaction
	Outcomes []trip.Outcome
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
	shown, err := c.Trips.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	decided, err := c.Trips.Decided(r.Context(), shown.ID)
	if err != nil {
		return err
	}
	schedule, err := c.Desk.Schedule(r.Context(), shown.ID)
	if err != nil {
		return err
	}
	history, err := c.Engine.History(r.Context(), shown.ID)
	if err != nil {
		return err
	}
	p := tripPage{Trip: shown, Deadlines: schedule.Deadlines, States: stateBoxes}
	p.offerActions(&decided.Trip)
	for _, call := range slices.Backward(schedule.NextCalls) {
		if part := p.callsOf(call.Name); part != nil {
			part.NextCall = call.At
		}
	}
	p.drawTimeline(history)
	return render(c, w, r, http.StatusOK, "trip", "Trip "+shown.ID, p)
}

// offerActions asks the trip's own rules what a person can do.
func (p *tripPage) offerActions(t *trip.Trip) {
	change, _ := t.Latest()
	p.Booking, p.Acceptable = change.State == trip.ChangeBooking, len(t.Acceptable("")) > 0
	for _, shown := range p.Legs {
		leg := t.Leg(shown.ID)
		p.Cards = append(p.Cards, legCard{Leg: shown, Resolvable: leg.Resolvable(), NeedsFee: t.RefundDependsOn(leg)})
	}
	for _, shown := range p.Transactions {
		_, suffix := trip.SplitID(shown.ID)
		open := openTransaction{Transaction: shown}
		if charge := t.Charge(suffix); charge != nil {
			open.Outcomes = charge.Outcomes()
		} else {
			open.Outcomes = t.Refund(suffix).Outcomes()
		}
		if len(open.Outcomes) > 0 {
			p.Open = append(p.Open, open)
		}
	}
}

// callsOf returns the calls of the leg with that id or of the payment, or nil.
func (p *tripPage) callsOf(part string) *calls {
	if i := slices.IndexFunc(p.Cards, func(card legCard) bool { return card.ID == part }); i >= 0 {
		return &p.Cards[i].calls
	}
	if part == trip.Payments {
		return &p.Pay
	}
	return nil
}
