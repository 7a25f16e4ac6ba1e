package format1

import (
	"cmp"
	"strings"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/trip"
)

const (
	oldMissing = "the supplier no longer knows this booking"
	oldOverdue = "the cancellation is overdue"
)

func (c *conversion) convertLeg(place int) error {
	old := c.saga.Legs[place]
	kind, _ := kinds.Find(oldKinds[place])
	name := string(kind.Name)
	leg := trip.Leg{
		ID: name, Kind: kind.Name, Code: old.Code, Suffix: trip.Suffix(name[:1]), Essential: kind.Essential,
		Details: old.Details, Reference: old.Reference, Fee: old.Fee,
	}
	if c.trip.Order == trip.Sequential {
		leg.Wave = place
	}
	if c.trip.Status == trip.Completed {
		old.Problem = "" // format 1 showed none once a trip was over
	}
	if old.Problem == oldOverdue {
		c.overdue = append(c.overdue, leg.Suffix)
	}
	leg.Want, leg.Report = old.convert()

	r, job, waiting, err := c.job(name, kind.Event(""))
	if err == nil && r != nil {
		b := c.convertBooking(&leg, job, waiting)
		if len(waiting) == 0 && leg.Standing.Released() {
			leg.Standing = b.Report().Standing // format 1 did not tell the saga of a booking that landed late
		}
		err = c.storeJob(r, leg.Suffix, &b.Exchange, booking.Steps, b)
		for _, e := range waiting {
			err = cmp.Or(err, c.storeMessage(e.record, b.Event(r.id, booking.Happening(e.what))))
		}
	}
	c.trip.Legs = append(c.trip.Legs, leg)
	return err
}

// convert returns what the saga wanted and had heard.
func (l oldLeg) convert() (exchange.Want, exchange.Report) {
	report := exchange.Report{Seq: l.Seq}
	if l.Rejected {
		report.End = exchange.EndRejected
	}
	if strings.HasPrefix(l.Problem, booking.RefusalPrefix) {
		report.Problem = l.Problem
	}
	switch l.Status {
	case "waiting":
		return exchange.WantNothing, report
	case "requested":
		return exchange.WantHeld, report
	case "booked":
		if report.Standing = exchange.StandsConfirmed; l.Problem == oldMissing {
			report.Standing = exchange.StandsLost
		}
		return exchange.WantHeld, report
	case "rejected", "cancelled":
		report.Standing = exchange.StandsReleased
	}
	return exchange.WantReleased, report
}

// convertBooking gives the job what its supplier has said, which format 1 kept only in the saga and in events.
func (c *conversion) convertBooking(leg *trip.Leg, job oldJob, waiting []oldEvent) *booking.Booking {
	b := &booking.Booking{Exchange: job.exchange(), Leg: booking.Name{Kind: leg.Kind}, Request: job.Request}
	b.Reference = leg.Reference
	rejected, fee, problem := leg.End == exchange.EndRejected, leg.Fee, leg.Problem
	for _, e := range waiting {
		b.Reference, fee = cmp.Or(b.Reference, e.Reference), max(fee, e.Fee)
		if rejected = rejected || e.what == "Rejected"; e.what == "CancelRefused" {
			problem = booking.RefusalPrefix + cmp.Or(e.Reason, "no reason was given")
		} else {
			b.Reason = cmp.Or(e.Reason, b.Reason)
		}
	}
	if fee > 0 {
		b.Fee = &trip.Fee{Amount: fee}
	}
	if b.Request != nil {
		b.Request.Kind, b.Request.Currency = leg.Kind, c.trip.Currency
	}
	if b.Want, b.Known, b.End = exchange.WantHeld, job.bookingKnown(), job.bookingEnd(rejected); job.Closed {
		b.Want = exchange.WantReleased
	}
	if job.Refused && !b.Report().Standing.Released() {
		b.Problem = cmp.Or(problem, booking.RefusalPrefix+"no reason was given")
	}
	return b
}

func (j oldJob) bookingEnd(rejected bool) exchange.End {
	switch {
	case rejected:
		return exchange.EndRejected
	case j.Disowned:
		return exchange.EndWithdrawn
	case j.Heard == "cancelled":
		return exchange.EndUndone
	}
	return exchange.NoEnd
}

func (j oldJob) bookingKnown() exchange.Known {
	switch {
	case j.Released && j.Deletes == 0 && j.Heard != "cancelled":
		return exchange.Resolved
	case j.Released && j.Heard == "cancelled" && (j.Deletes == 0 || !j.RecheckUntil.IsZero()):
		return exchange.Gone
	case j.Released && j.Heard == "cancelled":
		return exchange.Ended
	case j.Heard == "booked" && j.Missing:
		return exchange.Lost
	case j.Heard == "booked":
		return exchange.Confirmed
	case j.Refused:
		return exchange.Held
	case j.Heard == "cancelled":
		return exchange.Ending
	case j.Heard == "pending":
		return exchange.Pending
	case j.Sent && !j.Unanswered:
		return exchange.Forgotten
	case j.Sent:
		return exchange.InDoubt
	}
	return exchange.Unsent
}
