package duffel

import (
	"cmp"
	"fmt"
	"slices"
	"time"
	_ "time/tzdata" // Duffel gives local times, and not every host has the zones

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// order has its times as text, so that one odd value cannot hide that the order exists.
type order struct {
	ID string `json:"id"`
	total
	Reference     string   `json:"booking_reference"`
	Metadata      metadata `json:"metadata"`
	Slices        []slice  `json:"slices"`
	Actions       []string `json:"available_actions"`
	PaymentStatus struct {
		Awaiting   bool   `json:"awaiting_payment"`
		RequiredBy string `json:"payment_required_by"`
		PaidAt     string `json:"paid_at"`
	} `json:"payment_status"`
	Conditions struct {
		Refund *struct {
			Allowed  bool   `json:"allowed"`
			Penalty  string `json:"penalty_amount"`
			Currency string `json:"penalty_currency"`
		} `json:"refund_before_departure"`
	} `json:"conditions"`
	Documents []struct {
		Type   string `json:"type"`
		Number string `json:"unique_identifier"`
	} `json:"documents"`
	Changes []struct {
		CreatedAt string  `json:"created_at"`
		Action    string  `json:"action_taken"`
		Added     []slice `json:"added"`
		Removed   []slice `json:"removed"`
	} `json:"airline_initiated_changes"`
	CancelledAt  string        `json:"cancelled_at"`
	Cancellation *cancellation `json:"cancellation"`
}

type slice struct {
	Segments []segment `json:"segments"`
}

type segment struct {
	Origin      airport `json:"origin"`
	Destination airport `json:"destination"`
	DepartingAt string  `json:"departing_at"`
	ArrivingAt  string  `json:"arriving_at"`
	Carrier     struct {
		Code string `json:"iata_code"`
	} `json:"marketing_carrier"`
	Number string `json:"marketing_carrier_flight_number"`
}

type airport struct {
	Code string `json:"iata_code"`
	Zone string `json:"time_zone"`
}

// instant returns zero for a time that cannot be placed.
func (a airport) instant(local string) time.Time {
	zone, err := time.LoadLocation(a.Zone)
	if err != nil || a.Zone == "" {
		return time.Time{}
	}
	at, _ := time.ParseInLocation("2006-01-02T15:04:05", local, zone)
	return at.UTC()
}

type newCancellation struct {
	OrderID string `json:"order_id"`
}

type cancellation struct {
	ID          string `json:"id"`
	ConfirmedAt string `json:"confirmed_at"`
	Refund      string `json:"refund_amount"`
	Currency    string `json:"refund_currency"`
	RefundTo    string `json:"refund_to"`
}

func (o *order) unpaid() bool {
	status := o.PaymentStatus
	return status.Awaiting || o.Metadata.Type == payLater && status.PaidAt == "" && len(o.Documents) == 0
}

func (o *order) cancellable() bool { return slices.Contains(o.Actions, "cancel") }

func (o *order) answer() booking.Answer {
	a := booking.Answer{VendorID: o.ID, Changes: len(o.Changes), FeesCurrency: o.Currency}
	a.Reference, a.Documents = remote.Excerpt(cmp.Or(o.Reference, o.ID)), o.papers()
	a.StartsAt, a.EndsAt = o.span()
	if cost, err := o.read(); err == nil {
		a.Cost, a.Fees = cost, o.schedule(cost)
	}
	switch {
	case o.CancelledAt != "" || o.Cancellation != nil && o.Cancellation.ConfirmedAt != "":
		a.Verdict, a.Fee = exchange.SaysCancelled, o.fee(o.Cancellation)
	case o.PaymentStatus.Awaiting:
		expiry, _ := time.Parse(time.RFC3339, o.PaymentStatus.RequiredBy) // zero leaves it to the trip's deadline
		a.Verdict, a.ExpiresAt = exchange.SaysHeld, expiry.UTC()
	case o.unpaid():
		a.Verdict, a.Reason = exchange.SaysCancelled, "the hold has lapsed"
	default:
		a.Verdict = exchange.SaysConfirmed
		a.Reason, a.Warning = o.describeChanges()
	}
	return a
}

func (o *order) segments() (all []segment) {
	for _, s := range o.Slices {
		all = append(all, s.Segments...)
	}
	return all
}

func (o *order) span() (start, end time.Time) {
	if all := o.segments(); len(all) > 0 {
		first, last := all[0], all[len(all)-1]
		return first.Origin.instant(first.DepartingAt), last.Destination.instant(last.ArrivingAt)
	}
	return start, end
}

// schedule is nil if the airline has not said, or names a penalty in another currency.
func (o *order) schedule(cost trip.Amount) trip.Schedule {
	terms := o.Conditions.Refund
	if terms == nil {
		return nil
	} else if !terms.Allowed {
		return trip.Schedule{{Fee: cost.Amount}}
	}
	switch penalty, err := trip.ReadAmount(terms.Penalty, terms.Currency); {
	case err == nil && penalty.Amount == 0:
		return trip.Schedule{}
	case err == nil && penalty.Currency == cost.Currency:
		return trip.Schedule{{Fee: min(penalty.Amount, cost.Amount)}}
	}
	return nil
}

// fee is what was paid and does not come back. A voucher or a credit is no money, so what that cost is for a person to say.
func (o *order) fee(c *cancellation) *trip.Fee {
	unknown := &trip.Fee{Unknown: true}
	if c == nil && o.unpaid() || c != nil && c.RefundTo == "awaiting_payment" {
		return &trip.Fee{}
	} else if c == nil || !slices.Contains([]string{"balance", "arc_bsp_cash", "card"}, c.RefundTo) {
		return unknown
	}
	paid, paidErr := o.read()
	back, backErr := trip.ReadAmount(c.Refund, c.Currency)
	if paidErr != nil || backErr != nil || back.Currency != paid.Currency {
		return unknown
	}
	return &trip.Fee{Amount: max(paid.Amount-back.Amount, 0), Currency: paid.Currency}
}

// describeChanges warns of a flight that the airline has taken away with nothing in its place. The order then still
// stands, perhaps with its other flights, so it is for a person to cancel it.
func (o *order) describeChanges() (reason, warning string) {
	for _, change := range o.Changes {
		reason = "the airline has changed the schedule"
		if len(change.Added) < len(change.Removed) && change.Action == "" {
			warning = remote.Excerpt(fmt.Sprintf("the airline has taken a flight out of the order %s, at %s", o.ID, change.CreatedAt))
		}
	}
	return reason, warning
}

// papers is a leg's documents. Times are local, as on a ticket.
type papers struct {
	OrderID string      `json:"orderId"`
	Tickets []ticket    `json:"tickets"`
	Flights []oneFlight `json:"flights"`
}

type ticket struct {
	Type   string `json:"type"`
	Number string `json:"number"`
}

type oneFlight struct {
	Number  string `json:"number"`
	From    string `json:"from"`
	To      string `json:"to"`
	Departs string `json:"departs"`
	Arrives string `json:"arrives"`
}

func (o *order) papers() []byte {
	p := papers{OrderID: o.ID}
	for _, document := range o.Documents {
		p.Tickets = append(p.Tickets, ticket{document.Type, document.Number})
	}
	for _, s := range o.segments() {
		p.Flights = append(p.Flights, oneFlight{s.Carrier.Code + s.Number, s.Origin.Code, s.Destination.Code, s.DepartingAt, s.ArrivingAt})
	}
	text, _ := json.Marshal(p) // all of it was read from JSON
	return text
}
