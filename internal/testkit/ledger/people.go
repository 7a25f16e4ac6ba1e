package ledger

import (
	"fmt"
	"strings"

	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// Dice returns a number below sides. What is being decided is named, so that a caller can make it a function of a seed.
type Dice func(sides int, what string) int

func pick[T any](roll Dice, what string, choices ...T) T { return choices[roll(len(choices), what)] }

// Suppliers lists those that RandomTrip uses. The last two sell any kind of leg.
var Suppliers = []string{"flight", "hotel", "car", "north", "south"}

func randomCode(roll Dice, what string) string {
	return pick(roll, what, "FULL", "STUCK", "PEND", "PEND", "PEND", "FEE", "FEE", "FEE", "HOLD", "HOLD", "HOLD", "HOLD",
		"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P")
}

func randomLegs(roll Dice, count int) (legs string, prices int) {
	var all []string
	for i := range count {
		at := fmt.Sprint("leg ", i)
		kind, price := pick(roll, at+" kind", "flight", "hotel", "car", "extra"), roll(3000, at+" price")
		supplier := pick(roll, at+" supplier", strings.Replace(kind, "extra", "north", 1), "north", "south")
		fees := pick(roll, at+" fees", ``, `,"cancellationFees":[]`, `,"cancellationFees":[]`, `,"cancellationFees":[{"fee":1250}]`)
		all = append(all, fmt.Sprintf(`{"kind":%q,"supplier":%q,"code":%q,"price":%d%s}`, kind, supplier, randomCode(roll, at), price, fees))
		prices += price
	}
	return "[" + strings.Join(all, ",") + "]", prices
}

func randomToken(roll Dice) string {
	return pick(roll, "token", "declined", "nocapture", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j")
}

// RandomTrip returns a request to book: in the short form, or with up to seven legs.
func RandomTrip(roll Dice) string {
	legs, prices := randomLegs(roll, pick(roll, "legs", 1, 2, 2, 3, 3, 4, 7))
	body := `"legs":` + legs
	if roll(4, "short") == 0 {
		body = fmt.Sprintf(`"flightCode":%q,"hotelCode":%q`, randomCode(roll, "flight"), randomCode(roll, "hotel"))
	}
	if roll(5, "pays") > 0 {
		kept := pick(roll, "nonRefundable", 0, 0, 300)
		body += fmt.Sprintf(`,"payment":{"amount":%d,"currency":"EUR","token":%q,"nonRefundable":%d}`, 1+prices+kept, randomToken(roll), kept)
	}
	return fmt.Sprintf(`{%s,"order":%q}`, body, pick(roll, "order", "parallel", "parallel", "sequential"))
}

// RandomChange returns a request to change a trip, which its rules may well refuse.
func RandomChange(roll Dice, t view.Trip) string {
	legs, prices := randomLegs(roll, 1+roll(2, "added"))
	add := fmt.Sprintf(`"add":%s,"payment":{"amount":%d,"currency":"EUR","token":%q}`, legs, 1+prices, randomToken(roll))
	drop, refund := fmt.Sprintf(`"drop":[%q]`, pick(roll, "dropped", t.Legs...).ID), fmt.Sprintf(`"refund":%d`, 1+roll(500, "refund"))
	return "{" + pick(roll, "change", add, drop, add+","+drop, add+","+drop, refund, drop+","+refund) + "}"
}

// Action is one call below /v1/admin/trips/{id}/.
type Action struct{ Verb, Body string }

// Remedies is an operator who follows the runbook for a flagged trip, and rings a supplier where it says so.
func (l *Ledger) Remedies(roll Dice, t view.Trip) []Action {
	var actions []Action
	says := func(cause string) bool { return strings.Contains(t.Attention, cause) }
	for _, leg := range t.Legs {
		if leg.Status == view.LegCancelling && strings.HasPrefix(leg.Code, "STUCK") {
			l.Release(leg.BookingID)
			actions = append(actions, Action{"resolve", fmt.Sprintf(`{"leg":%q,"fee":0}`, leg.ID)})
		}
		if says(leg.ID+": the supplier has cancelled it") && !says("comes from a backup") {
			drop := Action{"changes", fmt.Sprintf(`{"drop":[%q],"refund":0}`, leg.ID)}
			accept := Action{"resolve", `{"outcome":"accepted","note":"they will manage"}`}
			actions = append(actions, pick(roll, leg.ID, drop, accept, Action{Verb: "cancel"}), accept)
		}
	}
	for _, tx := range t.Transactions {
		var outcome string
		switch p := l.Payment(tx.PaymentID); {
		case tx.Status == view.Voiding && l.Payment(tx.ID).Status == "captured":
			outcome = "captured"
		case tx.Status == view.Refunding && p.refunded() == p.Amount && says("the refund was answered with 409"),
			tx.Status == view.PaymentWaiting && p.refunded() == p.Amount && says("held back"):
			outcome = "refunded"
		case tx.Status == view.Captured && says("is disputed"):
			outcome = "won"
		default:
			continue
		}
		actions = append(actions, Action{"resolve", fmt.Sprintf(`{"leg":%q,"outcome":%q}`, tx.ID, outcome)})
	}
	if says("comes from a backup") {
		actions = append(actions, Action{Verb: "cancel"})
	}
	return append(actions, Action{Verb: "retry"})
}

// Proxy404 is what a proxy that has lost its route answers.
var Proxy404 = Reply{Code: 404, Body: "<html><h1>Not Found</h1></html>"}
