package console

import (
	"net/http"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/notify"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

type tripPage struct {
	view.Trip
	timeline
	Rows      []legRow
	Pay       calls
	Deadlines []ops.Moment
	States    []stateBox
	Can       offers
	// Open has the ids of the charges and refunds that a person can resolve.
	Open map[string]bool
	// Quote is nil unless the trip is paid and can be cancelled.
	Quote  *trip.Quote
	Ticket string
}

// offers is what the trip's rules would let a person do now.
type offers struct{ Retry, Accept, Extend, Change, Refund, Cancel, Erase bool }

// calls is how the calls about a leg, or about the money, are going.
type calls struct {
	LastError string // of the latest call, if that failed
	Failures  int
	NextCall  time.Time
}

type legRow struct {
	view.Leg
	calls
	Papers []string
	// FeeNow is what cancelling the leg would cost, or nil if that is not known.
	FeeNow                          *int64
	Live, InItinerary, Ended, Stuck bool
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
	p := tripPage{Trip: shown, Deadlines: schedule.Deadlines, States: stateBoxes, Ticket: sagakit.NewID()}
	p.offerActions(&decided.Trip, c.Engine.Now())
	p.drawLegs(&decided.Trip, c.Engine.Now())
	for _, call := range slices.Backward(schedule.NextCalls) {
		if part := p.callsOf(call.Name); part != nil {
			part.NextCall = call.At
		}
	}
	p.drawTimeline(history)
	return render(c, w, r, http.StatusOK, "trip", "Trip "+shown.ID, p)
}

func (p *tripPage) offerActions(t *trip.Trip, now time.Time) {
	change, _ := t.Latest()
	atRest := t.Status.Settled() && !change.Pending()
	p.Can = offers{
		Retry: !atRest || p.NeedsAttention || len(t.Waits) > 0, Accept: len(t.Acceptable("")) > 0, Extend: change.State == trip.ChangeBooking,
		Change: atRest && t.Status == trip.Confirmed, Refund: atRest && t.Refundable() > 0, Cancel: t.Status.Live(), Erase: t.CheckErase() == nil,
	}
	if quote, err := t.Quote(nil, now); err == nil && t.Money().Charged > 0 {
		p.Quote = &quote
	}
	p.Open = map[string]bool{}
	for _, charge := range t.Charges() {
		p.Open[charge.Suffix.On(p.ID)] = len(charge.Outcomes()) > 0
	}
	for _, refund := range t.Refunds {
		p.Open[refund.Suffix.On(p.ID)] = len(refund.Outcomes()) > 0
	}
}

func (p *tripPage) drawLegs(t *trip.Trip, now time.Time) {
	for _, shown := range p.Legs {
		leg := t.Leg(shown.ID)
		row := legRow{
			Leg: shown, Papers: notify.DescribeDocuments(shown.Documents),
			Live: t.Needs(leg) && !leg.Ended(), InItinerary: t.InItinerary(leg), Ended: leg.Ended() || leg.Lost(), Stuck: leg.Resolvable(),
		}
		if fee, known := leg.FeeAt(now); known {
			row.FeeNow = &fee
		}
		p.Rows = append(p.Rows, row)
	}
}

// callsOf returns the calls of the leg with that id or of the payment, or nil.
func (p *tripPage) callsOf(part string) *calls {
	if i := slices.IndexFunc(p.Rows, func(row legRow) bool { return row.ID == part }); i >= 0 {
		return &p.Rows[i].calls
	}
	if part == trip.Payments {
		return &p.Pay
	}
	return nil
}
