package format1

import (
	"cmp"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// oldRefund is the suffix of the one refund that a trip could have.
const oldRefund trip.Suffix = "r"

// oldCharges says what the saga wanted and had heard, by the payment's status.
var oldCharges = map[string]struct {
	want     exchange.Want
	standing exchange.Standing
}{
	"authorizing": {exchange.WantHeld, exchange.StandsOpen},
	"authorized":  {exchange.WantHeld, exchange.StandsHeld},
	"capturing":   {exchange.WantConfirmed, exchange.StandsHeld},
	"captured":    {exchange.WantConfirmed, exchange.StandsConfirmed},
	"refunding":   {exchange.WantConfirmed, exchange.StandsConfirmed},
	"refunded":    {exchange.WantConfirmed, exchange.StandsConfirmed},
	"voiding":     {exchange.WantReleased, exchange.StandsOpen},
	"voided":      {exchange.WantReleased, exchange.StandsReleased},
	"declined":    {exchange.WantReleased, exchange.StandsReleased},
}

func (c *conversion) convertPayment() error {
	old := c.saga.Payment
	r, job, waiting, err := c.job(trip.Payments, "Payment")
	if err != nil || r == nil {
		return err
	}
	state := oldCharges[old.Status]
	charge := &trip.Charge{Suffix: trip.FirstCharge, Amount: old.Amount, Want: state.want, Report: exchange.Report{Seq: old.Seq, Standing: state.standing}}
	if c.trip.Changes[0].Charge = charge; old.Declined {
		charge.End = exchange.EndRejected
	}
	if c.saga.Overdue {
		c.overdue = append(c.overdue, trip.FirstCharge, oldRefund)
	}
	// last is the provider's, or a person's, latest word.
	last := oldEvent{Problem: old.Problem}
	if len(waiting) > 0 {
		last = waiting[len(waiting)-1]
	}

	chargeJob := &payment.Transaction{Exchange: job.exchange(), Amount: trip.Amount{Amount: old.Amount, Currency: old.Currency}, Token: job.Token}
	heardOf, heardID := chargeJob, trip.FirstCharge.On(c.old.id)
	if old.Status == "refunding" || old.Status == "refunded" || old.Kept {
		heardOf, heardID = c.convertRefund(job, last), oldRefund.On(c.old.id)
		err = c.storeJob(&record{owner: trip.Payments, due: r.due}, oldRefund, &heardOf.Exchange, payment.RefundSteps, heardOf)
		chargeJob.Want, chargeJob.Known, r.due = exchange.WantConfirmed, exchange.Confirmed, 0
	} else {
		charge.Problem = old.Problem
		convertCharge(chargeJob, job, charge, last)
	}
	err = cmp.Or(err, c.storeJob(r, trip.FirstCharge, &chargeJob.Exchange, payment.ChargeSteps, chargeJob))
	for _, e := range waiting {
		err = cmp.Or(err, c.storeMessage(e.record, heardOf.Event(heardID, payment.Happening("Payment"+e.what))))
	}
	return err
}

func convertCharge(t *payment.Transaction, job oldJob, heard *trip.Charge, last oldEvent) {
	t.Want, t.Problem = exchange.WantReleased, last.Problem
	if heard.End == exchange.EndRejected || last.what == "Declined" {
		t.End = exchange.EndRejected
	}
	switch {
	case job.Released:
		t.Known, t.Problem = exchange.Gone, ""
	case job.Task == "authorize":
		t.Want, t.Known = exchange.WantHeld, job.authorizationKnown()
	case job.Task == "capture":
		t.Want, t.Known = exchange.WantConfirmed, exchange.Held
	case job.Task == "void":
		t.Known = job.authorizationKnown()
	case last.what == "Declined":
		t.Known = exchange.Ending
	case last.what == "CaptureDeclined":
		t.Known, t.End = exchange.Held, exchange.EndDenied
	case last.what == "Refunded":
		t.Known, t.End, t.Returned = exchange.Confirmed, exchange.EndWithdrawn, true
	case last.what == "Captured" || heard.Captured():
		t.Want, t.Known = exchange.WantConfirmed, exchange.Confirmed
	default:
		t.Want, t.Known = exchange.WantHeld, exchange.Held
	}
}

func (j oldJob) authorizationKnown() exchange.Known {
	switch {
	case !j.Sent:
		return exchange.Unsent
	case j.Unanswered:
		return exchange.InDoubt
	}
	return exchange.Held
}

// convertRefund adds the refund to the trip, and returns its job.
func (c *conversion) convertRefund(job oldJob, last oldEvent) *payment.Transaction {
	old := c.saga.Payment
	refund := trip.Refund{Suffix: oldRefund, Charge: trip.FirstCharge, Amount: cmp.Or(old.Refunded, job.Refund), Seq: old.Seq, State: trip.RefundGivenUp}
	switch old.Status {
	case "refunding":
		refund.State, refund.Problem = trip.RefundSent, old.Problem
	case "refunded":
		refund.State = trip.RefundMade
	}
	c.trip.Refunds = []trip.Refund{refund}

	t := &payment.Transaction{Amount: trip.Amount{Amount: refund.Amount, Currency: old.Currency}, Refunds: trip.FirstCharge.On(c.old.id)}
	t.Seq, t.Tries, t.Want = job.Seq, job.Tries, exchange.WantHeld
	switch {
	case job.Task == "refund":
		t.Known, t.Problem = exchange.InDoubt, last.Problem
	case refund.State == trip.RefundMade || last.what == "Refunded":
		t.Known = exchange.Confirmed
	default:
		t.Want, t.Known = exchange.WantReleased, exchange.Resolved
	}
	return t
}
