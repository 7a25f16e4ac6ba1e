package format1

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/saga"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// conversion is the work on one trip.
type conversion struct {
	old  *oldTrip
	now  time.Time
	saga oldSaga

	trip             trip.Trip
	overdue          []trip.Suffix
	rewritten, added []*record
}

var firstChanges = map[trip.Status]trip.ChangeState{
	trip.Pending: trip.ChangeBooking, trip.Aborting: trip.ChangeUndoing, trip.Aborted: trip.ChangeFailed,
}

func (c *conversion) run() error {
	stored := c.old.records[saga.Name]
	if stored == nil {
		return errors.New("it has no saga")
	}
	var old envelope[oldSaga]
	if err := json.Unmarshal([]byte(stored.body), &old); err != nil {
		return err
	}
	c.saga = old.State
	c.begin()
	for place := range c.saga.Legs {
		if err := c.convertLeg(place); err != nil {
			return err
		}
	}
	if err := c.convertPayment(); err != nil {
		return err
	}
	c.convertCancellation()
	if err := c.convertOtherMessages(); err != nil {
		return err
	}

	converted := envelope[saga.TripSaga]{Deadlines: old.Deadlines, Keys: old.Keys, Ended: old.Ended}
	if c.startWaits() && !slices.ContainsFunc(old.Deadlines, func(d deadline) bool { return d.Name == saga.AttentionDeadline }) {
		// When it fires, the saga works out the true time.
		converted.Deadlines, converted.Ended = append([]deadline{{saga.AttentionDeadline, c.old.updatedAt}}, old.Deadlines...), false
		stored.due = c.old.updatedAt
	}
	converted.State.Trip = c.trip
	c.rewritten = append(c.rewritten, stored)
	return stored.setBody(converted)
}

func (c *conversion) begin() {
	first := trip.Change{State: cmp.Or(firstChanges[c.saga.Status], trip.ChangeDone), At: c.old.createdAt, Late: c.saga.Late}
	if first.State == trip.ChangeBooking {
		first.Party.Customer = c.old.customer
	} else if first.Failed() {
		first.Reason = c.saga.Reason
	}
	c.trip = trip.Trip{
		Status: c.saga.Status, Reason: c.saga.Reason,
		Rules:  trip.Rules{ShortForm: true, Order: c.old.order, Currency: c.saga.Payment.Currency, FixedEnd: true},
		EndsAt: time.UnixMicro(c.old.endsAt).UTC(), UpdatedAt: c.old.updatedAt, Changes: []trip.Change{first},
	}
}

func (c *conversion) papers() trip.Papers {
	return trip.Papers{Party: trip.Party{Customer: c.old.customer}}
}

// convertCancellation marks the refund as decided if format 1 had decided it. Otherwise the saga's next step does.
func (c *conversion) convertCancellation() {
	t := &c.trip
	if t.Status == trip.Pending || t.Status.Stands() {
		return
	}
	t.Cancellation = &trip.Cancellation{RefundDecided: t.Status.Settled() || len(t.Refunds) > 0}
	if !t.Cancellation.RefundDecided {
		return
	}
	var settlement trip.Settlement
	for _, leg := range t.Legs {
		settlement.Legs = append(settlement.Legs, leg.ID)
	}
	if charge := t.Changes[0].Charge; charge != nil && charge.Captured() {
		charge.RefundDecided, settlement.Cover = true, charge.Amount
		for _, refund := range t.Refunds {
			settlement.Cover -= refund.Amount
		}
	}
	t.Settlements = []trip.Settlement{settlement}
}

// startWaits reports whether any of them is still to become overdue.
func (c *conversion) startWaits() (running bool) {
	c.trip.Waits = c.trip.Outstanding()
	for i := range c.trip.Waits {
		wait := &c.trip.Waits[i]
		wait.Since, wait.Overdue = c.old.updatedAt, slices.Contains(c.overdue, wait.Of)
		running = running || !wait.Overdue
	}
	return running
}

// storeJob gives a job its own id, and makes it due if it was waiting for a command that it no longer needs.
func (c *conversion) storeJob(r *record, suffix trip.Suffix, x *exchange.Exchange, table exchange.Table, state any) error {
	r.id, r.flow = suffix.On(c.old.id), c.old.id
	if step := table.Next(x); r.due == 0 && x.Problem == "" && (step == exchange.Undo || step == exchange.Forget) {
		r.due = c.now.UnixMilli()
	}
	if r.seq == 0 {
		c.added = append(c.added, r)
	} else {
		c.rewritten = append(c.rewritten, r)
	}
	return r.setBody(state)
}

// job reads the trip's job at a supplier, and the events about it that the saga has not heard, oldest first.
func (c *conversion) job(owner, title string) (r *record, job oldJob, waiting []oldEvent, err error) {
	if r = c.old.records[owner]; r == nil {
		return nil, job, nil, nil
	}
	if err := json.Unmarshal([]byte(r.body), &job); err != nil {
		return nil, job, nil, err
	}
	waiting, err = c.waitingEvents(title)
	return r, job, waiting, err
}

func (j oldJob) exchange() exchange.Exchange {
	return exchange.Exchange{Seq: j.Seq, Tries: j.Tries, Unanswered: j.Unanswered, RecheckUntil: j.RecheckUntil, WatchUntil: j.Until}
}
