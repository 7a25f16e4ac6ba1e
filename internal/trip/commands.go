package trip

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// Commands from the customer.
type (
	// Create stores a new trip and starts its saga.
	Create struct {
		TripID string
		Plan   Plan
		// Key, if set, is the idempotency key; Fingerprint tells apart the requests that use it.
		Key, Fingerprint []byte
		Token            Token
	}
	// RequestCancel calls the trip off.
	RequestCancel struct {
		TripID       string
		ExpectRefund *int64
	}
	// RequestChange begins a change.
	RequestChange struct {
		TripID string
		Plan   ChangePlan
		Token  Token
	}
)

// Token is the customer's means of payment. It goes straight to the payment's job, and is in no stored message and no saga.
type Token string

// Action is the part common to an operator's commands.
type Action struct{ TripID, By, Remark string }

// Commands from an operator.
type (
	// CallOff cancels the trip on the customer's behalf.
	CallOff struct {
		Action
		CancelTerms
	}
	// Amend begins a change on the customer's behalf.
	Amend struct {
		Action
		Plan  ChangePlan
		Token Token
	}
	// Retry tries now whatever is waiting, was refused or has bounced.
	Retry struct{ Action }
	// Resolve records what a person settled by hand.
	Resolve struct {
		Action
		Resolution
	}
	// Annotate only leaves its remark in the history.
	Annotate struct{ Action }
	// Erase removes the people from a trip that has ended, and keeps its amounts.
	Erase struct{ Action }
	// MoveDeadline gives a pending trip or change another deadline.
	MoveDeadline struct {
		Action
		To time.Time
	}
)

// Progress is what one step of the saga did.
type Progress struct {
	TripID    string
	Trip      Trip
	Attention string
	// Moved is set if the status or the attention changed.
	Moved bool
	// References are the ones that the trip did not have before.
	References []string
	Documents  Documents
	Entries    []Entry
}

// Documents is what a supplier has issued for the leg at a place.
type Documents struct {
	Place int
	JSON  json.RawMessage
}

// Commands from the saga. Each step sends one of the first five, whose name says where the trip has got to.
// The other three only announce, and carry the same progress.
type (
	Update   Progress
	Confirm  Progress
	Abort    Progress
	Cancel   Progress
	Complete Progress

	Flag               Progress
	AnnounceChange     Progress
	AnnounceDisruption Progress
)

func (Create) Kind() string             { return "CreateTrip" }
func (RequestCancel) Kind() string      { return "RequestTripCancel" }
func (RequestChange) Kind() string      { return "RequestTripChange" }
func (CallOff) Kind() string            { return "CallOffTrip" }
func (Amend) Kind() string              { return "AmendTrip" }
func (Retry) Kind() string              { return "RetryTrip" }
func (Resolve) Kind() string            { return "ResolveTrip" }
func (MoveDeadline) Kind() string       { return "MoveTripDeadline" }
func (Annotate) Kind() string           { return "AnnotateTrip" }
func (Erase) Kind() string              { return "EraseTrip" }
func (Update) Kind() string             { return "UpdateTrip" }
func (Confirm) Kind() string            { return "ConfirmTrip" }
func (Abort) Kind() string              { return "AbortTrip" }
func (Cancel) Kind() string             { return "CancelTrip" }
func (Complete) Kind() string           { return "CompleteTrip" }
func (Flag) Kind() string               { return "FlagTrip" }
func (AnnounceChange) Kind() string     { return "AnnounceTripChange" }
func (AnnounceDisruption) Kind() string { return "AnnounceTripDisruption" }

// Actor names the operator in the history.
func (a Action) Actor() string { return a.By }

func (a Action) Note() string        { return a.Remark }
func (c Amend) Note() string         { return c.noted(c.Plan.describe()) }
func (c RequestChange) Note() string { return c.Plan.describe() }
func (c MoveDeadline) Note() string  { return c.noted("to " + c.To.UTC().Format(time.RFC3339)) }
func (c Abort) Note() string         { return string(c.Trip.Reason) }
func (c Cancel) Note() string        { return string(c.Trip.Reason) }
func (c Flag) Note() string          { return c.Attention }

func (c RequestCancel) Note() string { return CancelTerms{ExpectRefund: c.ExpectRefund}.describe() }
func (c CallOff) Note() string       { return c.noted(c.describe()) }

func (c Resolve) Note() string {
	switch {
	case c.Outcome != "":
		return c.noted(strings.TrimSpace(c.Part + " " + string(c.Outcome)))
	case c.Fee == nil:
		return c.noted(c.Part + " released")
	}
	return c.noted(fmt.Sprintf("%s released, fee %d", c.Part, *c.Fee))
}

func (c Update) Note() string {
	if c.Trip.Reason == "" {
		return ""
	}
	return string(c.Trip.Status) + ": " + string(c.Trip.Reason)
}

func (a Action) noted(what string) string {
	if a.Remark == "" || what == "" {
		return what + a.Remark
	}
	return what + ": " + a.Remark
}

func (t CancelTerms) describe() string {
	switch {
	case t.Refund != nil:
		return fmt.Sprintf("refund %d", *t.Refund)
	case t.ExpectRefund != nil:
		return fmt.Sprintf("expects a refund of %d", *t.ExpectRefund)
	}
	return ""
}

func (p ChangePlan) describe() string {
	var parts []string
	for _, leg := range p.Add {
		parts = append(parts, "add "+string(leg.Kind))
	}
	for _, id := range p.Drop {
		parts = append(parts, "drop "+id)
	}
	if p.Payment.Amount > 0 {
		parts = append(parts, fmt.Sprintf("charge %d", p.Payment.Amount))
	}
	if p.Refund != nil {
		parts = append(parts, fmt.Sprintf("refund %d", *p.Refund))
	}
	return strings.Join(parts, ", ")
}
