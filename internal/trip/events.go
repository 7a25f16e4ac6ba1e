package trip

import "time"

// Events that the saga hears.
type (
	// Created starts the saga.
	Created struct {
		TripID string
		Plan   Plan
	}
	// CancelRequested means that the customer no longer wants the trip.
	CancelRequested struct{ TripID string }
	// RetryRequested follows Retry.
	RetryRequested struct{ TripID string }
	// Resolved follows Resolve.
	Resolved struct {
		TripID string
		Resolution
	}
	// DeadlineMoved follows MoveDeadline.
	DeadlineMoved struct {
		TripID string
		To     time.Time
	}
)

// Announced is news for the customer. Its JSON form is the body of the webhook.
type Announced struct {
	Type      News      `json:"type" enum:"trip.confirmed,trip.aborted,trip.cancelled,trip.needs_attention"`
	Timestamp time.Time `json:"timestamp"`
	Data      Trip      `json:"data"`
}

// News is what an announcement is about.
type News string

// What the customer is told.
const (
	ConfirmedNews News = "trip.confirmed"
	AbortedNews   News = "trip.aborted"
	CancelledNews News = "trip.cancelled"
	AttentionNews News = "trip.needs_attention"
)

func (Created) Kind() string         { return "TripCreated" }
func (CancelRequested) Kind() string { return "TripCancelRequested" }
func (RetryRequested) Kind() string  { return "TripRetryRequested" }
func (Resolved) Kind() string        { return "TripResolved" }
func (DeadlineMoved) Kind() string   { return "TripDeadlineMoved" }
func (Announced) Kind() string       { return "TripAnnounced" }

func (e Announced) Note() string { return string(e.Type) }
