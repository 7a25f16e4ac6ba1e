package console

import (
	"cmp"
	"net/url"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// added begins the names of the fields of the leg that a change adds.
const added = "add[0]."

func refundTrip(t view.Trip) tripAction {
	refund := amountField("refund", "Amount", t.Currency)
	refund.Required, refund.Hint = true, "So far "+t.Format(t.Money.Charged)+" has been charged, and "+t.Format(t.Money.Refunded)+" refunded."
	return tripAction{procedure{Title: "Refund the customer", Ask: true, Fields: []field{refund}}, "The refund was ordered.", func(s *situation) plan {
		change := api.NewChange{Refund: s.amount("refund")}
		if change.Refund == nil || *change.Refund == 0 {
			s.refuse("refund", "expected an amount above zero")
		}
		return s.amend(change)
	}}
}

// changeTrip adds a leg, drops the one that the query names, or swaps that for another.
func (c *console) changeTrip(t view.Trip, query url.Values) (tripAction, error) {
	old, adds := t.Leg(cmp.Or(query.Get("swap"), query.Get("drop"))), !query.Has("drop")
	if old.ID == "" && (query.Has("swap") || !adds) {
		return tripAction{}, errNoPage
	}
	a := tripAction{procedure: procedure{Title: "Add a leg", Ask: adds}, done: "The change was begun. It is all or nothing."}
	refund := amountField("refund", "Refund", t.Currency)
	refund.Hint = "Leave it empty for the leg's price less its fee."
	switch {
	case old.ID != "" && adds:
		a.Title, refund.Default = "Swap the leg "+old.ID, []string{"0"}
		refund.Hint = "With 0, what was paid for the old leg pays for the new. Leave it empty to refund its price less its fee."
	case old.ID != "":
		a.Title = "Drop the leg " + old.ID
	}
	if adds {
		a.Fields = append(c.legFields(t, old), paymentFields(t)...)
	}
	if old.ID != "" && t.Money.Charged > 0 {
		a.Fields = append(a.Fields, refund)
	}
	a.plan = func(s *situation) plan {
		change := api.NewChange{Refund: s.amount("refund")}
		if old.ID != "" {
			change.Drop = []string{old.ID}
		}
		if adds {
			change.Add, change.Payment = []api.NewLeg{s.newLeg()}, s.newPayment()
		}
		return s.amend(change)
	}
	return a, nil
}

func (c *console) legFields(t view.Trip, like view.Leg) []field {
	kind := field{Heading: "The new leg", Name: added + "kind", Label: "Kind", Required: true, Default: []string{string(like.Kind)}}
	for _, name := range kinds.Names() {
		kind.Options = append(kind.Options, option{name, name})
	}
	supplier := field{Name: added + "supplier", Label: "Supplier", Hint: "The default has the kind's name.", Default: []string{like.Supplier}}
	for _, s := range c.Desk.Suppliers {
		if s.Name != trip.Payments {
			supplier.Options = append(supplier.Options, option{s.Name, s.Name})
		}
	}
	price := amountField(added+"price", "The customer's price", t.Currency)
	if like.Price != nil {
		price.Default = asTyped(*like.Price, t.Currency)
	}
	const example = "Such as 2027-03-01 07:10 +01:00."
	fields := []field{
		kind, supplier, {Name: added + "code", Label: "Code", Required: true}, {Name: added + "title", Label: "Title"},
		{Name: added + "startsAt", Label: "Starts", Hint: example}, {Name: added + "endsAt", Label: "Ends", Hint: example},
	}
	if t.Currency != "" {
		fields = append(fields, price, amountField(added+"maxCost", "Our highest cost", t.Currency))
	}
	return fields
}

func paymentFields(t view.Trip) []field {
	if t.Currency == "" {
		return nil
	}
	amount := amountField("payment.amount", "Charge", t.Currency)
	amount.Heading = "Money"
	return []field{amount, {Name: "payment.token", Label: "Payment token", Hint: "Needed with a charge."}}
}

func (s *situation) newLeg() api.NewLeg {
	leg := api.NewLeg{
		Kind: api.KindName(s.Get(added + "kind")), Supplier: s.Get(added + "supplier"), Code: s.text(added+"code", maxCode), Title: s.text(added+"title", maxCode),
		StartsAt: s.time(added + "startsAt"), EndsAt: s.time(added + "endsAt"), Price: s.amount(added + "price"),
	}
	if limit := s.amount(added + "maxCost"); limit != nil {
		leg.MaxCost = &trip.Amount{Amount: *limit, Currency: s.Currency}
	}
	return leg
}

func (s *situation) newPayment() *api.ChangePayment {
	amount, token := *cmp.Or(s.amount("payment.amount"), new(int64)), s.text("payment.token", 2*maxCode)
	switch {
	case amount > 0 && token == "":
		s.refuse("payment.token", "it is needed with a charge")
	case amount == 0 && token != "":
		s.refuse("payment.amount", "it is needed with a token")
	case amount == 0:
		return nil
	}
	return &api.ChangePayment{Amount: amount, Token: trip.Token(token)}
}

func (s *situation) amend(change api.NewChange) plan {
	p, token, err := change.Plan()
	p.Key, s.err = []byte(s.ticket), cmp.Or(s.err, err)
	return plan{trip.Amend{Action: s.action, Plan: p, Token: token}, func() []string { return s.ofChanging(p) }}
}
