package trip

import (
	"encoding/json"
	"fmt"
	"time"
)

// Plan is what the customer asked for.
type Plan struct {
	Legs     [len(LegParts)]LegPlan
	Order    Order
	Customer Customer
	Amount   int64 // 0 for a trip without payment
	Currency string
	EndsAt   time.Time
}

// LegPlan is one product to book. An empty code leaves the leg out.
type LegPlan struct {
	Code    string
	Details json.RawMessage `json:",omitzero"`
}

// Resolution is what an operator settled with a supplier by hand.
type Resolution struct {
	Part    Part
	Fee     int64
	Outcome PaymentStatus
}

// Commands from the customer.
type (
	// Create stores a new trip and starts its saga.
	Create struct {
		TripID string
		Plan   Plan
		// Key, if set, is the idempotency key; Fingerprint tells apart the requests that use it.
		Key, Fingerprint []byte
	}
	// RequestCancel calls the trip off.
	RequestCancel struct{ TripID string }
)

// Action is the part common to an operator's commands.
type Action struct{ TripID, Remark string }

// Commands from an operator.
type (
	// CallOff cancels the trip on the customer's behalf.
	CallOff struct{ Action }
	// Retry tries now whatever is waiting or was refused.
	Retry struct{ Action }
	// Resolve records what a person settled with a supplier.
	Resolve struct {
		Action
		Resolution
	}
	// MoveDeadline gives a pending trip another booking deadline.
	MoveDeadline struct {
		Action
		To time.Time
	}
)

// Commands from the saga. Each carries the whole progress; its name says what the customer is told.
type (
	Update   Progress
	Confirm  Progress
	Abort    Progress
	Cancel   Progress
	Complete Progress
	Flag     Progress
)

func (Create) Kind() string        { return "CreateTrip" }
func (RequestCancel) Kind() string { return "RequestTripCancel" }
func (CallOff) Kind() string       { return "CallOffTrip" }
func (Retry) Kind() string         { return "RetryTrip" }
func (Resolve) Kind() string       { return "ResolveTrip" }
func (MoveDeadline) Kind() string  { return "MoveTripDeadline" }
func (Update) Kind() string        { return "UpdateTrip" }
func (Confirm) Kind() string       { return "ConfirmTrip" }
func (Abort) Kind() string         { return "AbortTrip" }
func (Cancel) Kind() string        { return "CancelTrip" }
func (Complete) Kind() string      { return "CompleteTrip" }
func (Flag) Kind() string          { return "FlagTrip" }

func (Action) ByOperator() {}

func (a Action) Note() string { return a.Remark }

func (c Resolve) Note() string {
	if c.Part == PaymentPart {
		return c.noted(fmt.Sprintf("payment %s", c.Outcome))
	}
	return c.noted(fmt.Sprintf("%s released, fee %d", c.Part, c.Fee))
}

func (c MoveDeadline) Note() string { return c.noted("to " + c.To.UTC().Format(time.RFC3339)) }

func (a Action) noted(what string) string {
	if a.Remark == "" {
		return what
	}
	return what + ": " + a.Remark
}

func (c Update) Note() string {
	if c.Reason == "" {
		return ""
	}
	return string(c.Status) + ": " + string(c.Reason)
}

func (c Abort) Note() string  { return string(c.Reason) }
func (c Cancel) Note() string { return string(c.Reason) }
func (c Flag) Note() string   { return c.Attention }
