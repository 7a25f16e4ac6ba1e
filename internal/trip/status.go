package trip

// Status is where a trip stands.
type Status string

// A trip is pending until it is confirmed or aborting. Once confirmed, it is completed or cancelling in the end.
const (
	Pending    Status = "pending"
	Confirmed  Status = "confirmed"
	Completed  Status = "completed"
	Aborting   Status = "aborting"
	Aborted    Status = "aborted"
	Cancelling Status = "cancelling"
	Cancelled  Status = "cancelled"
)

// Statuses lists every status, in the order of a trip's life.
var Statuses = []Status{Pending, Confirmed, Completed, Aborting, Aborted, Cancelling, Cancelled}

// Settled reports whether the trip as a whole is neither being booked nor being released.
func (s Status) Settled() bool { return s != Pending && s != Aborting && s != Cancelling }

// Live reports whether the trip may still take place.
func (s Status) Live() bool { return s == Pending || s == Confirmed }

// Stands reports whether the trip was booked and has not been called off.
func (s Status) Stands() bool { return s == Confirmed || s == Completed }

// Reason is the first cause of the failure of a trip or a change.
type Reason string

// The reasons that are not about one leg.
const (
	Timeout           Reason = "timeout"
	CustomerCancelled Reason = "customer_cancelled"
	OperatorCancelled Reason = "operator_cancelled"
	PaymentDeclined   Reason = "payment_declined"
)

// Kind is a kind of leg, such as flight. Package kinds lists them.
type Kind string

// Rejected is the reason when a supplier would not book a leg of this kind.
func (k Kind) Rejected() Reason { return Reason(k + "_rejected") }

// Cancelled is the reason when a supplier ended or lost a leg of this kind.
func (k Kind) Cancelled() Reason { return Reason(k + "_cancelled") }

// Order is how a trip's legs are booked.
type Order string

// The two orders.
const (
	Parallel   Order = "parallel"
	Sequential Order = "sequential"
)

// Reaction is what a trip wants done when a supplier ends one of its legs.
type Reaction string

// The two reactions. The empty one is CancelIfHarmless.
const (
	CancelIfHarmless Reaction = "cancel"
	AskFirst         Reaction = "ask"
)

// Actor is who gives a command.
type Actor string

// The customer is whoever has the API key.
const (
	Customer Actor = "customer"
	Operator Actor = "operator"
)
