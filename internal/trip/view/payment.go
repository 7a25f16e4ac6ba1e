package view

import (
	"encoding/json"
	"slices"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Payment is one charge, in minor units.
type Payment struct {
	Amount        int64           `json:"amount"`
	Currency      string          `json:"currency"`
	Status        PaymentStatus   `json:"status" enum:"waiting,authorizing,authorized,declined,capturing,captured,voiding,voided,refunding,refunded"`
	Refunded      int64           `json:"refunded"`
	NonRefundable int64           `json:"nonRefundable,omitzero"`
	Reference     string          `json:"reference,omitempty" doc:"The provider's own."`
	DeclineCode   string          `json:"declineCode,omitempty"`
	Action        json.RawMessage `json:"action,omitzero" doc:"What the customer has to do now, such as 3-D Secure, as the provider put it."`
	Dispute       trip.Dispute    `json:"dispute,omitempty" enum:"open,won,lost"`
	Chargeback    int64           `json:"chargeback,omitzero" doc:"What a lost dispute took back."`
}

// Transaction is one charge or refund.
type Transaction struct {
	ID         string        `json:"id" doc:"The paymentId or refundId that the provider knows it by."`
	Type       string        `json:"type" enum:"charge,refund"`
	Amount     int64         `json:"amount"`
	Status     PaymentStatus `json:"status" doc:"A charge has a payment's statuses up to captured. A refund is waiting, refunding, refunded, failed or kept."`
	Reference  string        `json:"reference,omitempty" doc:"The provider's own."`
	PaymentID  string        `json:"paymentId,omitempty" doc:"The charge that a refund goes back to."`
	Chargeback int64         `json:"chargeback,omitzero"`
	Owed       bool          `json:"owed,omitzero" doc:"Set on a refund that the customer is still to get."`
}

// PaymentStatus is where money stands.
type PaymentStatus string

// The states of a charge, and the two that only a refund has.
const (
	PaymentWaiting PaymentStatus = "waiting"
	Authorizing    PaymentStatus = "authorizing"
	Authorized     PaymentStatus = "authorized"
	Declined       PaymentStatus = "declined"
	Capturing      PaymentStatus = "capturing"
	Captured       PaymentStatus = "captured"
	Voiding        PaymentStatus = "voiding"
	Voided         PaymentStatus = "voided"
	Refunding      PaymentStatus = "refunding"
	Refunded       PaymentStatus = "refunded"

	RefundFailed PaymentStatus = "failed"
	RefundKept   PaymentStatus = "kept"
)

var refundStatuses = map[trip.RefundState]PaymentStatus{
	trip.RefundWaiting: PaymentWaiting, trip.RefundSent: Refunding, trip.RefundMade: Refunded,
	trip.RefundBounced: RefundFailed, trip.RefundReplaced: RefundFailed, trip.RefundGivenUp: RefundKept,
}

// chargeStatus sums up what is wanted and what is known of a charge, up to its capture.
func chargeStatus(charge *trip.Charge) PaymentStatus {
	switch {
	case charge.Captured():
		return Captured
	case charge.Standing.Released() && charge.End == exchange.EndRejected:
		return Declined
	case charge.Standing.Released():
		return Voided
	case charge.Want == exchange.WantReleased:
		return Voiding
	case charge.Want == exchange.WantConfirmed:
		return Capturing
	case charge.Standing == exchange.StandsHeld:
		return Authorized
	case charge.Want == exchange.WantHeld:
		return Authorizing
	}
	return PaymentWaiting
}

// paymentOf adds the charge's refunds. On a trip that stands, a charge that has gone back only in part is still captured.
func paymentOf(t *trip.Trip, charge *trip.Charge) Payment {
	p := Payment{
		Amount: charge.Amount, Currency: t.Currency, Status: chargeStatus(charge),
		Reference: charge.Reference, DeclineCode: charge.DeclineCode, Dispute: charge.Dispute,
		Refunded: t.RefundedOn(charge), Chargeback: charge.Chargeback,
	}
	if p.Status == Authorizing {
		p.Action = charge.Action
	}
	if slices.ContainsFunc(t.Refunds, func(r trip.Refund) bool { return r.Charge == charge.Suffix && r.Owed() }) {
		p.Status = Refunding
	} else if p.Refunded == p.Amount || p.Refunded > 0 && !t.Status.Stands() {
		p.Status = Refunded
	}
	return p
}

func transactions(tripID string, t *trip.Trip) []Transaction {
	all := []Transaction{}
	for _, charge := range t.Charges() {
		all = append(all, Transaction{charge.Suffix.On(tripID), "charge", charge.Amount, chargeStatus(charge), charge.Reference, "", charge.Chargeback, false})
	}
	for _, refund := range t.Refunds {
		all = append(all, Transaction{refund.Suffix.On(tripID), "refund", refund.Amount, refundStatuses[refund.State], refund.Reference, refund.Charge.On(tripID), 0, refund.Owed()})
	}
	return all
}
