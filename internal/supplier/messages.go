// Package supplier is the booking life cycle that flight, hotel and car share. Its messages and its module take
// the leg as a type parameter, so each leg has types and stored names of its own, and the logic exists once.
package supplier

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/tripsaga/tripsaga/internal/remote"
)

// Leg is the marker type of flight, hotel or car.
type Leg interface {
	// Name is the leg's name in URLs and in the store: "flight".
	Name() string
	// Title is its name in message kinds: "Flight".
	Title() string
}

func name[L Leg]() string {
	var leg L
	return leg.Name()
}

func title[L Leg]() string {
	var leg L
	return leg.Title()
}

// Request is what a supplier is asked to book.
type Request struct {
	Code     string          `json:"code"`
	Customer Customer        `json:"customer,omitzero"`
	Details  json.RawMessage `json:"details,omitzero"`
}

// Customer is who a booking is for.
type Customer struct {
	Name  string `json:"name,omitempty"`
	Email string `json:"email,omitempty"`
}

// Commands. Each sets what is wanted; the calls follow.
type (
	// Book asks for a booking, which is read back from time to time until the trip ends.
	Book[L Leg] struct {
		TripID  string
		Request Request
		Until   time.Time
	}
	// Cancel releases whatever may be held. It is final, even if Book comes later.
	Cancel[L Leg] struct{ TripID string }
	// Retry makes now the call that is waiting, or the DELETE that was refused.
	Retry[L Leg] struct{ TripID string }
	// Resolve takes a person's word that the booking is released.
	Resolve[L Leg] struct {
		TripID string
		Fee    int64
	}
)

func (Book[L]) Kind() string    { return "Book" + title[L]() }
func (Cancel[L]) Kind() string  { return "Cancel" + title[L]() }
func (Retry[L]) Kind() string   { return "Retry" + title[L]() }
func (Resolve[L]) Kind() string { return "Resolve" + title[L]() }

// Events.
type (
	// Booked means that the supplier holds the booking.
	Booked[L Leg] struct {
		remote.Ref
		Reference string `json:"reference,omitempty"`
	}
	// Rejected means that the supplier will not book. InDoubt means that it still has to be cancelled.
	Rejected[L Leg] struct {
		remote.Ref
		Reason  string `json:"reason,omitempty"`
		InDoubt bool   `json:"inDoubt,omitempty"`
	}
	// Cancelled means that the supplier holds nothing, whichever side ended the booking.
	Cancelled[L Leg] struct {
		remote.Ref
		Fee    int64  `json:"fee,omitempty"`
		Reason string `json:"reason,omitempty"`
	}
	// CancelRefused means that only a person can release the booking.
	CancelRefused[L Leg] struct {
		remote.Ref
		Reason string `json:"reason,omitempty"`
	}
	// Missing means that the supplier no longer knows a booking that it made.
	Missing[L Leg] struct{ remote.Ref }
	// Withdrawn means that the supplier cancelled a product for everyone on it.
	Withdrawn[L Leg] struct {
		Code   string `json:"code"`
		Reason string `json:"reason,omitempty"`
	}
	// callFailed is only ever a history entry.
	callFailed[L Leg] struct{ problem string }
)

func (Booked[L]) Kind() string        { return title[L]() + "Booked" }
func (Rejected[L]) Kind() string      { return title[L]() + "Rejected" }
func (Cancelled[L]) Kind() string     { return title[L]() + "Cancelled" }
func (CancelRefused[L]) Kind() string { return title[L]() + "CancelRefused" }
func (Missing[L]) Kind() string       { return title[L]() + "Missing" }
func (Withdrawn[L]) Kind() string     { return title[L]() + "Withdrawn" }
func (callFailed[L]) Kind() string    { return title[L]() + "CallFailed" }

func (e Booked[L]) Note() string        { return e.Reference }
func (e Rejected[L]) Note() string      { return e.Reason }
func (e CancelRefused[L]) Note() string { return e.Reason }
func (e callFailed[L]) Note() string    { return e.problem }

func (e Cancelled[L]) Note() string {
	if e.Fee == 0 {
		return e.Reason
	}
	return fmt.Sprintf("fee %d", e.Fee)
}

func (e Withdrawn[L]) Note() string {
	if e.Reason == "" {
		return e.Code
	}
	return e.Code + ": " + e.Reason
}
