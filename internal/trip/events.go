package trip

import "time"

// Events that the saga hears. Each follows a command that the trip's rules have allowed.
type (
	// Created starts the saga.
	Created struct {
		TripID string
		Plan   Plan
	}
	// CancelRequested means that the trip is no longer wanted.
	CancelRequested struct {
		TripID string
		By     Actor
		Terms  CancelTerms
	}
	// ChangeRequested follows RequestChange and Amend.
	ChangeRequested struct {
		TripID string
		Plan   ChangePlan
	}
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
	// Erased follows Erase.
	Erased struct{ TripID string }
	// Restored means that the service has been started on a backup.
	Restored struct{ TripID string }
)

func (Created) Kind() string         { return "TripCreated" }
func (CancelRequested) Kind() string { return "TripCancelRequested" }
func (ChangeRequested) Kind() string { return "TripChangeRequested" }
func (RetryRequested) Kind() string  { return "TripRetryRequested" }
func (Resolved) Kind() string        { return "TripResolved" }
func (DeadlineMoved) Kind() string   { return "TripDeadlineMoved" }
func (Erased) Kind() string          { return "TripErased" }
func (Restored) Kind() string        { return "TripRestored" }
