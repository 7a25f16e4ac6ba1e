package booking

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Ref opens every command.
type Ref struct {
	BookingID string
	Supplier  string
	Leg       Name
}

// RefOf returns the Ref of a trip's leg.
func RefOf(tripID string, leg *trip.Leg) Ref {
	return Ref{BookingID: leg.Suffix.On(tripID), Supplier: leg.SupplierName(), Leg: NameOf(leg)}
}

// Commands. Each says what is wanted, and the calls follow. Each is named after its leg's kind, as BookFlight is.
type (
	// Book asks for a hold or a booking, which is read back from time to time until the trip ends.
	Book struct {
		Ref
		Request Request
		Until   time.Time
	}
	// Confirm turns a hold into a booking.
	Confirm struct{ Ref }
	// Cancel releases whatever may be held. It is final.
	Cancel struct{ Ref }
	// Withdraw passes on a notice about the leg's code, as if the supplier had cancelled this booking.
	Withdraw struct {
		Ref
		Reason string
	}
	// Watch moves the end of the reading back.
	Watch struct {
		Ref
		Until time.Time
	}
	// Check asks the supplier where the booking stands, after a restore from a backup.
	Check struct {
		Ref
		RestoredAt int64
		Code       string
	}
	// Retry makes now the call that is waiting or was refused.
	Retry struct{ Ref }
	// Erase drops the booking's documents and its supplier's words, now and from now on.
	Erase struct{ Ref }
	// Resolve takes a person's word that the booking is released, and for its fee.
	Resolve struct {
		Ref
		Fee int64
		// FeeInDoubt is set if the fee is asked for although the supplier has already released the booking.
		FeeInDoubt bool
	}
)

func (c Book) Kind() string     { return "Book" + title(c.Leg.Kind) }
func (c Confirm) Kind() string  { return "Confirm" + title(c.Leg.Kind) }
func (c Cancel) Kind() string   { return "Cancel" + title(c.Leg.Kind) }
func (c Withdraw) Kind() string { return "Withdraw" + title(c.Leg.Kind) }
func (c Watch) Kind() string    { return "Watch" + title(c.Leg.Kind) }
func (c Check) Kind() string    { return "Check" + title(c.Leg.Kind) }
func (c Retry) Kind() string    { return "Retry" + title(c.Leg.Kind) }
func (c Erase) Kind() string    { return "Erase" + title(c.Leg.Kind) }
func (c Resolve) Kind() string  { return "Resolve" + title(c.Leg.Kind) }

func (r Ref) Note() string { return r.Leg.noted("") }

// Happening is the second half of an event's name.
type Happening string

// What can happen to a booking.
const (
	Held     Happening = "Held"
	Booked   Happening = "Booked"
	Rejected Happening = "Rejected"
	// Cancelled means that the supplier holds nothing, whichever side ended the booking.
	Cancelled Happening = "Cancelled"
	// CancelRefused means that only a person can release the booking.
	CancelRefused Happening = "CancelRefused"
	// Stuck means that only a person can say whether it was booked.
	Stuck Happening = "Stuck"
	// Missing means that the supplier no longer knows a booking that it made.
	Missing Happening = "Missing"
	// Changed is the supplier's own notice, such as of a new time.
	Changed Happening = "Changed"
	// Updated is any other difference.
	Updated Happening = "Updated"

	// Withdrawn is the name of a Notice, and of no Event.
	Withdrawn Happening = "Withdrawn"
)

// Happenings lists the names of Events.
var Happenings = []Happening{Held, Booked, Rejected, Cancelled, CancelRefused, Stuck, Missing, Changed, Updated}

// Event is FlightBooked, HotelCancelled and the like. Whatever its name, it tells all that is known of the booking.
type Event struct {
	BookingID string    `json:"bookingId"`
	Leg       Name      `json:"leg"`
	What      Happening `json:"what"`
	exchange.Report
	Facts
	Notices int `json:"notices,omitzero"`
}

// Notice is FlightWithdrawn and the like: a supplier has cancelled a product for everyone on it.
type Notice struct {
	Of       trip.Kind `json:"of"`
	Supplier string    `json:"supplier"`
	Code     string    `json:"code"`
	Reason   string    `json:"reason,omitempty"`
	At       int64     `json:"at"` // when it first arrived, in Unix milliseconds
}

// These two are only ever history entries.
type (
	callFailed struct {
		leg     Name
		problem string
	}
	answerUnread callFailed
)

func (e Event) Kind() string        { return Kind{Name: e.Leg.Kind}.Event(e.What) }
func (e Notice) Kind() string       { return Kind{Name: e.Of}.Event(Withdrawn) }
func (e callFailed) Kind() string   { return title(e.leg.Kind) + "CallFailed" }
func (e answerUnread) Kind() string { return title(e.leg.Kind) + "AnswerPartlyRead" }

func (e callFailed) Note() string   { return e.leg.noted(e.problem) }
func (e answerUnread) Note() string { return e.leg.noted(e.problem) }
func (e Notice) Note() string       { return strings.TrimSuffix(e.Code+": "+e.Reason, ": ") }
func (e Event) Note() string        { return e.Leg.noted(e.detail()) }

func (e Event) detail() string {
	switch e.What {
	case Held, Booked:
		return e.Reference
	case Rejected, Changed:
		return e.Reason
	case CancelRefused, Stuck:
		return cmp.Or(strings.TrimPrefix(e.Problem, RefusalPrefix), e.Warning)
	case Cancelled:
		return e.describeFee()
	}
	return ""
}

// RefusalPrefix begins the problem of a cancellation that the supplier would not make.
const RefusalPrefix = "the cancellation was refused: "

func (e Event) describeFee() string {
	switch {
	case e.Fee != nil && e.Fee.Unknown:
		return "fee unknown"
	case e.Fee != nil && e.Fee.Amount > 0:
		return strings.TrimSpace(fmt.Sprintf("fee %d %s", e.Fee.Amount, e.Fee.Currency))
	case e.End == exchange.EndWithdrawn:
		return e.Reason
	}
	return ""
}
