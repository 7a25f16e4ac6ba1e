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

// Settled reports whether nothing is being booked or released.
func (s Status) Settled() bool { return s != Pending && s != Aborting && s != Cancelling }

// Live reports whether the trip may still take place.
func (s Status) Live() bool { return s == Pending || s == Confirmed }

// Reason is the first cause of a trip's failure.
type Reason string

// The reasons that are not about one leg.
const (
	Timeout           Reason = "timeout"
	CustomerCancelled Reason = "customer_cancelled"
	PaymentDeclined   Reason = "payment_declined"
)

// Part names a leg or the payment.
type Part string

// The parts of a trip.
const (
	FlightPart  Part = "flight"
	HotelPart   Part = "hotel"
	CarPart     Part = "car"
	PaymentPart Part = "payment"
)

// LegParts lists the legs in the order that a sequential trip books them. Everything kept per leg is in this order.
var LegParts = [...]Part{FlightPart, HotelPart, CarPart}

// Rejected is the reason when the leg's supplier would not book it.
func (p Part) Rejected() Reason { return Reason(p + "_rejected") }

// Cancelled is the reason when the leg's supplier cancelled it.
func (p Part) Cancelled() Reason { return Reason(p + "_cancelled") }

// LegStatus is where one booking stands.
type LegStatus string

// The states of a leg.
const (
	LegWaiting    LegStatus = "waiting"
	LegRequested  LegStatus = "requested"
	LegBooked     LegStatus = "booked"
	LegRejected   LegStatus = "rejected"
	LegCancelling LegStatus = "cancelling"
	LegCancelled  LegStatus = "cancelled"
)

// PaymentStatus is where the money stands.
type PaymentStatus string

// The states of a payment.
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
)

// UnderWay reports whether a capture, void or refund is outstanding.
func (s PaymentStatus) UnderWay() bool { return s == Capturing || s == Voiding || s == Refunding }

// Order is how a trip's legs are booked.
type Order string

// The two orders.
const (
	Parallel   Order = "parallel"
	Sequential Order = "sequential"
)
