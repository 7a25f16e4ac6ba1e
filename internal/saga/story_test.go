package saga

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

// The words that the specification is written in.

const (
	id             = "T1"
	bookingTimeout = 15 * time.Minute
	attentionAfter = 10 * time.Minute
	day            = 24 * time.Hour
)

var (
	policy     = Policy{BookingTimeout: bookingTimeout, AttentionAfter: attentionAfter}
	definition = Definition(policy)
	free       = trip.Schedule{}
)

func onDay(n int) time.Time { return sagatest.Epoch.Add(time.Duration(n) * day) }

func leg(kind trip.Kind, code string, options ...func(*trip.LegPlan)) trip.LegPlan {
	known, _ := kinds.Find(kind)
	plan := trip.LegPlan{Kind: kind, Supplier: string(kind), Code: code, Essential: known.Essential}
	for _, option := range options {
		option(&plan)
	}
	return plan
}

func named(id string) func(*trip.LegPlan)      { return func(l *trip.LegPlan) { l.ID = id } }
func priced(price int64) func(*trip.LegPlan)   { return func(l *trip.LegPlan) { l.Price = &price } }
func fees(s trip.Schedule) func(*trip.LegPlan) { return func(l *trip.LegPlan) { l.Fees = s } }
func costing(fee int64) func(*trip.LegPlan)    { return fees(trip.Schedule{{Fee: fee}}) }
func during(from, to int) func(*trip.LegPlan) {
	return func(l *trip.LegPlan) { l.StartsAt, l.EndsAt = onDay(from), onDay(to) }
}

func itinerary(legs ...trip.LegPlan) trip.Plan {
	return trip.Plan{Rules: trip.Rules{Order: trip.Parallel}, Legs: legs}
}

func paying(amount int64, plan trip.Plan) trip.Plan {
	plan.Amount, plan.Currency = amount, "EUR"
	return plan
}

func inSequence(plan trip.Plan) trip.Plan {
	plan.Order = trip.Sequential
	return plan
}

// plain is a trip in the short form.
func plain(more ...trip.LegPlan) trip.Plan {
	plan := itinerary(append([]trip.LegPlan{leg("flight", "AZ610"), leg("hotel", "ROMA")}, more...)...)
	plan.ShortForm, plan.FixedEnd, plan.EndsAt = true, true, onDay(30)
	return plan
}

// holiday has a fare that cannot be refunded, a hotel that is free to cancel until day 20, and a transfer.
func holiday() trip.Plan {
	plan := paying(140000, itinerary(
		leg("flight", "AZ610", priced(62000), costing(58000), during(29, 30)),
		leg("hotel", "ROMA", priced(70000), fees(trip.Schedule{{From: onDay(20), Fee: 35000}}), during(30, 37)),
		leg("extra", "VAN", priced(6000), fees(free), during(30, 31)),
	))
	plan.NonRefundable = 2000
	return plan
}

// flexible is free to cancel.
func flexible() trip.Plan {
	return paying(100000, itinerary(
		leg("flight", "AZ610", priced(50000), fees(free), during(29, 30)),
		leg("hotel", "ROMA", priced(40000), fees(free), during(30, 37)),
		leg("car", "FIAT", priced(10000), fees(free), during(30, 37)),
	))
}

// happening is an event that is made from the trip as it stands, so that a story need not know ids or count events.
type happening func(t *trip.Trip) sagakit.Message

func plainly(event sagakit.Message) happening {
	return func(*trip.Trip) sagakit.Message { return event }
}

func about(legID string, what booking.Happening, edit func(*booking.Event)) happening {
	return func(t *trip.Trip) sagakit.Message {
		l := t.Leg(legID)
		e := booking.Event{BookingID: l.Suffix.On(id), Leg: booking.NameOf(l), What: what, Report: l.Report, Notices: l.Notices}
		e.Seq, e.Problem, e.Checked = l.Seq+1, "", t.RestoredAt
		edit(&e)
		return e
	}
}

func stands(legID string, what booking.Happening, standing exchange.Standing, end exchange.End) happening {
	return about(legID, what, func(e *booking.Event) { e.Standing, e.End, e.ExpiresAt = standing, end, time.Time{} })
}

func booked(legID string) happening {
	return stands(legID, booking.Booked, exchange.StandsConfirmed, "")
}
func lost(legID string) happening { return stands(legID, booking.Missing, exchange.StandsLost, "") }
func unheardOf(legID string) happening {
	return stands(legID, booking.Updated, exchange.StandsOpen, "")
}
func rejected(legID string) happening {
	return stands(legID, booking.Rejected, exchange.StandsReleased, exchange.EndRejected)
}

func held(legID string, until time.Duration) happening {
	return about(legID, booking.Held, func(e *booking.Event) { e.Standing, e.ExpiresAt = exchange.StandsHeld, sagatest.Epoch.Add(until) })
}

func refuses(legID string) happening {
	return about(legID, booking.CancelRefused, func(e *booking.Event) { e.Problem = booking.RefusalPrefix + "no" })
}

func ends(legID string, end exchange.End, fee trip.Fee) happening {
	return about(legID, booking.Cancelled, func(e *booking.Event) { e.Standing, e.End, e.Fee = exchange.StandsReleased, end, &fee })
}

// released answers our cancellation, and endedBySupplier comes unasked.
func released(legID string, fee int64) happening {
	return ends(legID, exchange.EndUndone, trip.Fee{Amount: fee})
}

func endedBySupplier(legID string, fee int64) happening {
	return ends(legID, exchange.EndWithdrawn, trip.Fee{Amount: fee})
}

// aboutCharge is about the newest charge.
func aboutCharge(what payment.Happening, edit func(*payment.Event)) happening {
	return func(t *trip.Trip) sagakit.Message {
		var e payment.Event
		for _, charge := range t.Charges() {
			e = payment.Event{ID: charge.Suffix.On(id), What: what, Report: charge.Report, Facts: payment.Facts{Disputes: charge.Disputes}}
		}
		e.Seq, e.Problem = e.Seq+1, ""
		edit(&e)
		return e
	}
}

func chargeStands(what payment.Happening, standing exchange.Standing, end exchange.End) happening {
	return aboutCharge(what, func(e *payment.Event) { e.Standing, e.End = standing, end })
}

var (
	authorized    = chargeStands(payment.Authorized, exchange.StandsHeld, "")
	declined      = chargeStands(payment.Declined, exchange.StandsReleased, exchange.EndRejected)
	captured      = chargeStands(payment.Captured, exchange.StandsConfirmed, "")
	captureDenied = chargeStands(payment.CaptureDeclined, exchange.StandsHeld, exchange.EndDenied)
	voided        = chargeStands(payment.Voided, exchange.StandsReleased, exchange.EndUndone)
	expired       = chargeStands(payment.Voided, exchange.StandsReleased, exchange.EndWithdrawn)
	disputed      = aboutCharge(payment.Disputed, func(e *payment.Event) { e.Disputes++ })

	customerCancels = cancels(trip.Customer, trip.CancelTerms{})
	operatorCancels = cancels(trip.Operator, trip.CancelTerms{})
	retries         = plainly(trip.RetryRequested{TripID: id})
	restored        = plainly(trip.Restored{TripID: id})
)

func aboutRefund(place int, what payment.Happening, bounced bool) happening {
	return func(t *trip.Trip) sagakit.Message {
		r := t.Refunds[place]
		report := exchange.Report{Seq: r.Seq + 1, Standing: exchange.StandsConfirmed}
		return payment.Event{ID: r.Suffix.On(id), What: what, Report: report, Facts: payment.Facts{Bounced: bounced}}
	}
}

func refunded(place int) happening { return aboutRefund(place, payment.Refunded, false) }
func bounced(place int) happening  { return aboutRefund(place, payment.RefundFailed, true) }

func cancels(by trip.Actor, terms trip.CancelTerms) happening {
	return plainly(trip.CancelRequested{TripID: id, By: by, Terms: terms})
}

func changes(plan trip.ChangePlan) happening {
	return func(t *trip.Trip) sagakit.Message {
		plan.Key = fmt.Append(nil, len(t.Changes))
		return trip.ChangeRequested{TripID: id, Plan: plan}
	}
}

func drops(ids ...string) happening   { return changes(trip.ChangePlan{Drop: ids}) }
func goodwill(amount int64) happening { return changes(trip.ChangePlan{Refund: &amount}) }

// swap replaces the hotel with a dearer one.
func swap() trip.ChangePlan {
	return trip.ChangePlan{
		Add: []trip.LegPlan{leg("hotel", "SUITE", priced(90000), fees(free), during(30, 40))}, Drop: []string{"hotel"},
		Payment: trip.Amount{Amount: 90000},
	}
}

func resolves(part string, outcome trip.Outcome) happening {
	return plainly(trip.Resolved{TripID: id, Resolution: trip.Resolution{Part: part, Outcome: outcome}})
}

func notice(kind trip.Kind, supplier, code string, at time.Time) happening {
	return plainly(booking.Notice{Of: kind, Supplier: supplier, Code: code, At: at.UnixMilli()})
}

// story is sagatest's fixture with these words.
type story struct {
	*sagatest.Fixture[TripSaga]
	t   *testing.T
	now time.Time
}

func newStory(t *testing.T) *story { return &story{sagatest.For(t, definition), t, sagatest.Epoch} }

func whenCreated(t *testing.T, plan trip.Plan) *story {
	t.Helper()
	s := newStory(t)
	require.NoError(t, plan.Check(s.now))
	s.When(trip.Created{TripID: id, Plan: plan})
	return s
}

func given(t *testing.T, plan trip.Plan, past ...happening) *story {
	t.Helper()
	return whenCreated(t, plan).and(past...)
}

// givenConfirmed books every leg, and takes the money.
func givenConfirmed(t *testing.T, plan trip.Plan, past ...happening) *story {
	t.Helper()
	s := given(t, plan).allGoesWell()
	require.Equal(t, trip.Confirmed, s.trip().Status)
	return s.and(past...)
}

// allGoesWell finishes the change that is being booked.
func (s *story) allGoesWell() *story {
	s.t.Helper()
	change, place := s.trip().Latest()
	if change.Charge != nil {
		s.and(authorized)
	}
	for wave := s.trip().NextWave(place, (*trip.Leg).Booked); len(wave) > 0; wave = s.trip().NextWave(place, (*trip.Leg).Booked) {
		s.and(booked(wave[0].ID))
	}
	if change.Charge != nil {
		s.and(captured)
	}
	return s
}

func (s *story) trip() (state *trip.Trip) {
	s.ThenStateMatches(func(saga TripSaga) bool {
		state = &saga.Trip
		return true
	})
	return state
}

func (s *story) shown() view.Trip { return view.Of(id, trip.Stored{Trip: *s.trip()}, trip.Papers{}) }

func (s *story) and(past ...happening) *story {
	s.t.Helper()
	for _, h := range past {
		s.Given(h(s.trip()))
	}
	return s
}

func (s *story) after(d time.Duration) *story {
	s.t.Helper()
	s.trip()
	s.GivenTimePasses(d)
	s.now = s.now.Add(d)
	return s
}

func (s *story) when(h happening) *story {
	s.t.Helper()
	s.When(h(s.trip()))
	return s
}

func (s *story) whenTimePasses(d time.Duration) *story {
	s.t.Helper()
	s.trip()
	s.WhenTimePasses(d)
	s.now = s.now.Add(d)
	return s
}

// then expects exactly these commands, each as the history writes it or by its kind alone.
func (s *story) then(commands ...string) *story {
	s.t.Helper()
	var want []sagakit.Message
	for _, line := range commands {
		want = append(want, sagatest.Like(func(m sagakit.Message) bool {
			noter, noted := m.(sagakit.Noter)
			return line == m.Kind() || noted && line == m.Kind()+" "+noter.Note()
		}))
	}
	s.ThenCommands(want...)
	return s
}

// thenTripIs takes the status, and the reason if there is one.
func (s *story) thenTripIs(want string) *story {
	s.t.Helper()
	t := s.trip()
	assert.Equal(s.t, want, strings.TrimSpace(fmt.Sprint(t.Status, " ", t.Reason)))
	return s
}

func (s *story) thenLegsAre(want ...view.LegStatus) *story {
	s.t.Helper()
	var got []view.LegStatus
	for _, l := range s.shown().Legs {
		got = append(got, l.Status)
	}
	assert.Equal(s.t, want, got)
	return s
}

func (s *story) thenChangeIs(want string) *story {
	s.t.Helper()
	all := s.shown().Changes
	assert.Equal(s.t, want, strings.TrimSpace(fmt.Sprint(all[len(all)-1].Status, " ", all[len(all)-1].Reason)))
	return s
}

func (s *story) thenAttentionIs(want string) *story {
	s.t.Helper()
	assert.Equal(s.t, want, s.trip().Attention())
	return s
}

func (s *story) thenMoneyIs(want trip.Money) *story {
	s.t.Helper()
	assert.Equal(s.t, want, s.trip().Money())
	return s
}

func (s *story) thenQuoteIs(refund int64, legs ...string) trip.Quote {
	s.t.Helper()
	quote, err := s.trip().Quote(legs, s.now)
	require.NoError(s.t, err)
	require.True(s.t, quote.Known)
	assert.Equal(s.t, refund, *quote.Refund)
	return quote
}
