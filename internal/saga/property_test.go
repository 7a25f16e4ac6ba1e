package saga

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

var (
	firstSeed = flag.Uint64("seed", 1, "seed of the first random trip")
	lives     = flag.Uint64("trips", 2000, "how many random trips to run")
)

// life is one random trip, with a supplier and a provider that keep books of their own. Their events wait in a bag,
// and come out in any order, some of them twice.
type life struct {
	*rand.Rand
	now    time.Time
	stored []byte
	saga   sagakit.Instance[TripSaga]
	bag    []sagakit.Message
	story  []string

	bookings    map[string]*kept
	payments    map[string]*kept
	ids         []string // of both, in order, so that a seed replays
	ledger      map[trip.EntryType]int64
	chargebacks int64
	generous    bool // the agency has given, or lost, money beyond the rules
}

// kept is what the other side has under one id.
type kept struct {
	exchange.Report
	ref      booking.Ref
	amount   int64 // a booking's fee, or the money
	of       string
	bounced  bool
	disputes int
}

func TestMoneyAgreesToTheCentOverRandomLives(t *testing.T) {
	count := *lives
	if testkit.Race {
		count /= 10
	}
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		l := &life{
			Rand: rand.New(rand.NewPCG(seed, 0)), now: sagatest.Epoch,
			bookings: map[string]*kept{}, payments: map[string]*kept{}, ledger: map[trip.EntryType]int64{},
		}
		if err := l.live(); err != nil {
			require.NoError(t, err, "replay with -seed %d -trips 1\n%v\n%s", seed, l.story, l.stored)
		}
	}
}

func (l *life) live() (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	plan := paying(0, itinerary(l.legs(1+l.IntN(4))...))
	plan.NonRefundable, plan.Order = l.Int64N(3)*500, []trip.Order{trip.Parallel, trip.Sequential}[l.IntN(2)]
	plan.Amount = plan.NonRefundable + 1 + pricesOf(plan.Legs)
	l.deliver(trip.Created{TripID: id, Plan: plan})
	l.drain(l.IntN(40))
	for range 8 {
		l.act()
		l.drain(l.IntN(8))
	}
	l.drain(1000)
	l.audit()
	l.clearUp()
	l.audit()
	l.must(l.trip().Attention() == "", "an operator could not clear: %s", l.trip().Attention())
	return nil
}

func (l *life) must(ok bool, format string, args ...any) {
	if !ok {
		panic(fmt.Sprintf(format, args...))
	}
}

func (l *life) trip() *trip.Trip { return &l.saga.State.Trip }

func (l *life) legs(count int) (legs []trip.LegPlan) {
	for range count {
		schedule := []trip.Schedule{nil, free, free, {{Fee: l.Int64N(3000)}}, {{From: onDay(2), Fee: l.Int64N(3000)}}}[l.IntN(5)]
		legs = append(legs, leg([]trip.Kind{"flight", "hotel", "car"}[l.IntN(3)], "C", priced(l.Int64N(5000)), fees(schedule), during(20, 25)))
	}
	return legs
}

func pricesOf(legs []trip.LegPlan) (sum int64) {
	for _, leg := range legs {
		sum += *leg.Price
	}
	return sum
}

// act has a customer, an operator, a supplier, the provider or the clock do something, if the rules allow it.
func (l *life) act() {
	t, by := l.trip(), []trip.Actor{trip.Customer, trip.Operator}[l.IntN(2)]
	other := l.ids[l.IntN(len(l.ids))]
	switch roll := l.IntN(20); {
	case roll < 8:
		l.change(by)
	case roll < 10:
		l.cancel(by)
	case roll < 13 && l.bookings[other] != nil && l.bookings[other].Standing.Secured():
		l.bookings[other].amount = l.Int64N(2) * l.Int64N(2000)
		l.tellBooking(l.bookings[other], exchange.StandsReleased, exchange.EndWithdrawn)
	case roll < 16 && l.payments[other] != nil && l.payments[other].Standing == exchange.StandsConfirmed:
		if p := l.payments[other]; p.of == "" {
			p.disputes = 1
		} else {
			p.bounced = true
		}
		l.tellPayment(other, exchange.StandsConfirmed, "")
	case roll == 16:
		l.deliver(trip.RetryRequested{TripID: id})
	case roll == 17 && t.Attention() != "":
		l.resolveMoney([]trip.Outcome{trip.Won, trip.Lost}[l.IntN(2)])
	case roll > 17:
		l.wait([]time.Duration{time.Hour, 3 * day, 15 * day}[l.IntN(3)])
	}
}

func (l *life) change(by trip.Actor) {
	t := l.trip()
	plan := trip.ChangePlan{Add: l.legs(l.IntN(3)), Key: fmt.Append(nil, len(t.Changes))}
	plan.Payment.Amount = pricesOf(plan.Add)
	for leg := range t.Itinerary() {
		if l.IntN(3) == 0 {
			plan.Drop = append(plan.Drop, leg.ID)
		}
	}
	if l.IntN(4) == 0 {
		plan.Refund = new(l.Int64N(4000))
	}
	if t.CheckChange(by, plan, l.now) == nil {
		l.generous = l.generous || plan.Refund != nil
		l.deliver(trip.ChangeRequested{TripID: id, Plan: plan})
	}
}

func (l *life) cancel(by trip.Actor) {
	var terms trip.CancelTerms
	if quote, err := l.trip().Quote(nil, l.now); err == nil && l.IntN(2) == 0 {
		terms.ExpectRefund = quote.Refund
	} else if by == trip.Operator && l.IntN(2) == 0 {
		terms.Refund = new(l.Int64N(4000))
	}
	if l.trip().CheckCancel(by, terms, l.now) == nil {
		l.generous = l.generous || terms.Refund != nil
		l.deliver(trip.CancelRequested{TripID: id, By: by, Terms: terms})
	}
}

func (l *life) resolveMoney(outcome trip.Outcome) {
	for _, suffix := range l.trip().Resolvable(trip.Resolution{Part: trip.Payments, Outcome: outcome}) {
		if outcome == trip.Lost { // the bank takes all that has not gone back
			l.drain(1000)
			l.generous, l.chargebacks = true, l.chargebacks+l.payments[suffix.On(id)].amount-l.refundedOn(suffix.On(id))
			l.payments[suffix.On(id)].disputes = -1
		}
		l.deliver(trip.Resolved{TripID: id, Resolution: trip.Resolution{Part: suffix.On(id), Outcome: outcome}})
	}
}

// clearUp is an operator who deals with every flag.
func (l *life) clearUp() {
	l.resolveMoney(trip.Won)
	l.deliver(trip.RetryRequested{TripID: id})
	l.drain(1000)
	l.deliver(trip.Resolved{TripID: id, Resolution: trip.Resolution{Outcome: trip.Accepted}})
}

func (l *life) wait(d time.Duration) {
	until := l.now.Add(d)
	for len(l.saga.Deadlines) > 0 && !l.saga.Deadlines[0].At.After(until) {
		if at := l.saga.Deadlines[0].At; at.After(l.now) {
			l.now = at
		}
		l.deliver(l.saga.Deadlines[0])
	}
	l.now = until
}

func (l *life) drain(limit int) {
	for ; limit > 0 && len(l.bag) > 0; limit-- {
		i := l.IntN(len(l.bag))
		event := l.bag[i]
		if l.IntN(10) > 0 {
			l.bag = slices.Delete(l.bag, i, i+1)
		}
		l.deliver(event)
	}
}

func (l *life) deliver(event sagakit.Message) {
	d, err := definition.Decide(id, l.stored, event, l.now)
	l.must(err == nil, "%v", err)
	l.stored, l.saga, l.story = d.Stored, d.Instance, append(l.story, event.Kind())
	for _, command := range d.Commands {
		l.obey(command)
	}
}

func (l *life) obey(command sagakit.Message) {
	either := func(a, b exchange.Standing) exchange.Standing { return []exchange.Standing{a, b}[l.IntN(2)] }
	switch c := command.(type) {
	case booking.Book:
		l.bookings[c.BookingID], l.ids = &kept{ref: c.Ref}, append(l.ids, c.BookingID)
		if l.IntN(15) == 0 {
			l.tellBooking(l.bookings[c.BookingID], exchange.StandsReleased, exchange.EndRejected)
		} else {
			l.tellBooking(l.bookings[c.BookingID], either(exchange.StandsHeld, exchange.StandsConfirmed), "")
		}
	case booking.Confirm:
		if b := l.bookings[c.BookingID]; b.Standing == exchange.StandsHeld {
			l.tellBooking(b, exchange.StandsConfirmed, "")
		}
	case booking.Cancel:
		if b := l.bookings[c.BookingID]; b.Standing.Secured() {
			b.amount = l.Int64N(2) * l.Int64N(3000)
			l.tellBooking(b, exchange.StandsReleased, exchange.EndUndone)
		}
	case payment.Authorize:
		l.payments[c.ID], l.ids = &kept{amount: c.Amount.Amount}, append(l.ids, c.ID)
		l.answerPayment(c.ID, exchange.StandsHeld)
	case payment.Capture:
		l.answerPayment(c.ID, exchange.StandsConfirmed)
	case payment.Void:
		l.must(l.payments[c.ID].Standing != exchange.StandsConfirmed, "captured money is voided")
		l.tellPayment(c.ID, exchange.StandsReleased, exchange.EndUndone)
	case payment.Refund:
		charge := l.payments[c.ChargeID]
		l.must(l.payments[c.ID] == nil && charge.Standing == exchange.StandsConfirmed, "a refund's id is used again, or its charge was never taken")
		l.payments[c.ID], l.ids = &kept{amount: c.Amount.Amount, of: c.ChargeID}, append(l.ids, c.ID)
		l.must(c.Amount.Amount > 0 && l.refundedOn(c.ChargeID) <= charge.amount, "a charge is refunded beyond its amount")
		l.tellPayment(c.ID, exchange.StandsConfirmed, "")
	case trip.Update:
		l.post(c.Entries)
	case trip.Confirm:
		l.post(c.Entries)
	case trip.Abort:
		l.post(c.Entries)
	case trip.Cancel:
		l.post(c.Entries)
	case trip.Complete:
		l.post(c.Entries)
	}
}

func (l *life) post(entries []trip.Entry) {
	for _, entry := range entries {
		l.ledger[entry.Type] += entry.Amount
	}
}

func (l *life) answerPayment(paymentID string, success exchange.Standing) {
	if l.IntN(20) == 0 {
		l.tellPayment(paymentID, exchange.StandsReleased, exchange.EndRejected)
	} else {
		l.tellPayment(paymentID, success, "")
	}
}

func (l *life) tellBooking(b *kept, standing exchange.Standing, end exchange.End) {
	b.Seq, b.Standing, b.End = b.Seq+1, standing, end
	l.bag = append(l.bag, booking.Event{BookingID: b.ref.BookingID, Leg: b.ref.Leg, What: booking.Updated, Report: b.Report, Facts: booking.Facts{Fee: &trip.Fee{Amount: b.amount}}})
}

func (l *life) tellPayment(paymentID string, standing exchange.Standing, end exchange.End) {
	p := l.payments[paymentID]
	p.Seq, p.Standing, p.End = p.Seq+1, standing, end
	l.bag = append(l.bag, payment.Event{ID: paymentID, What: payment.Updated, Report: p.Report, Facts: payment.Facts{Bounced: p.bounced, Disputes: max(p.disputes, -p.disputes)}})
}

func (l *life) refundedOn(chargeID string) (sum int64) {
	for _, p := range l.payments {
		if p.of == chargeID && !p.bounced {
			sum += p.amount
		}
	}
	return sum
}

// audit compares the three sets of books once every event has been heard.
func (l *life) audit() {
	t, theirs := l.trip(), trip.Money{}
	for paymentID, p := range l.payments {
		l.must(p.Standing != exchange.StandsHeld, "%s is still reserved", paymentID)
		if p.of == "" && p.Standing == exchange.StandsConfirmed {
			theirs.Charged, theirs.Refunded = theirs.Charged+p.amount, theirs.Refunded+l.refundedOn(paymentID)
		}
	}
	for i := range t.Legs {
		leg := &t.Legs[i]
		b := l.bookings[leg.Suffix.On(id)]
		holds, needed := b != nil && b.Standing.Secured(), t.Status.Stands() && t.InItinerary(leg)
		l.must(holds == needed || needed && (t.Attention() != "" || len(t.Accepted) > 0), "the leg %s is held: %t, and needed: %t", leg.ID, holds, needed)
		if b != nil {
			theirs.Fees += b.amount
		}
	}
	shown := t.Money()
	theirs.Loss = shown.Loss
	ledger := trip.Money{
		Charged: l.ledger[trip.ChargeEntry], Refunded: l.ledger[trip.RefundEntry] - l.ledger[trip.RefundFailedEntry],
		Fees: l.ledger[trip.FeeEntry], Loss: l.ledger[trip.LossEntry],
	}
	l.must(shown == theirs && shown == ledger, "the trip has %+v, the other side %+v, and the ledger %+v", shown, theirs, ledger)
	l.must(l.ledger[trip.ChargebackEntry] == l.chargebacks, "the ledger has chargebacks of %d, and the bank %d", l.ledger[trip.ChargebackEntry], l.chargebacks)
	l.must(t.Status.Settled() || t.Attention() != "", "the trip is %s, and nobody is told", t.Status)

	if over := t.Status == trip.Aborted || t.Status == trip.Cancelled; over && t.Attention() == "" && !l.generous {
		keptBeyondFees := shown.Charged - shown.Refunded - (shown.Fees - shown.Loss)
		l.must(keptBeyondFees >= 0 && keptBeyondFees <= t.NonRefundable, "the agency keeps %d beyond the fees that the customer bore", keptBeyondFees)
	}
}
