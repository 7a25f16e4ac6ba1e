// Package trip is the domain: a Trip, its Legs, its Changes and its money, with the rules about them.
// It has no clock, SQL or HTTP. Package saga decides when each rule applies.
package trip

import (
	"errors"
	"iter"
	"slices"
	"time"
)

var (
	// ErrNotFound means that there is no such trip.
	ErrNotFound = errors.New("there is no such trip")
	// ErrWrongState means that the trip's state does not allow the command.
	ErrWrongState = errors.New("not possible now")
)

// InvalidError names a field whose value cannot be accepted.
type InvalidError struct{ Field, Cause string }

func (e InvalidError) Error() string { return e.Field + ": " + e.Cause }

// defaultLength is how far ahead a trip ends if nobody says.
const defaultLength = 365 * 24 * time.Hour

// Trip is all that has been decided about one journey, with the latest word of each supplier.
type Trip struct {
	Status Status `json:"status"`
	Reason Reason `json:"reason,omitempty"`
	Rules
	EndsAt    time.Time `json:"endsAt"`
	UpdatedAt int64     `json:"updatedAt"` // Unix milliseconds, as all times here that are only ours

	// Legs only ever grows: one that is dropped, or whose change failed, stays with its fee.
	Legs []Leg `json:"legs"`
	// Changes begins with the first booking.
	Changes      []Change      `json:"changes"`
	Cancellation *Cancellation `json:"cancellation,omitzero"`
	Refunds      []Refund      `json:"refunds,omitzero"`
	Settlements  []Settlement  `json:"settlements,omitzero"`

	Waits    []Wait   `json:"waits,omitzero"`
	Accepted []string `json:"accepted,omitzero"` // concerns that a person has accepted
	// RestoredAt and Diverged are about a trip that comes from a backup; see backup.go.
	RestoredAt int64 `json:"restoredAt,omitzero"`
	Diverged   bool  `json:"diverged,omitzero"`
	Erased     bool  `json:"erased,omitzero"`
	// FormerReferences have been replaced by later ones, and still find the trip.
	FormerReferences []string `json:"formerReferences,omitzero"`
}

// Rules is what the request said about the trip as a whole.
type Rules struct {
	// ShortForm is set on a trip that was asked for by flightCode and hotelCode, and so says nothing of fees.
	ShortForm        bool     `json:"shortForm,omitzero"`
	Order            Order    `json:"order"`
	OnSupplierCancel Reaction `json:"onSupplierCancel,omitempty"`
	Currency         string   `json:"currency,omitempty"`
	NonRefundable    int64    `json:"nonRefundable,omitzero"`
	// Sandbox is set if any leg or payment has gone to the sandbox.
	Sandbox bool `json:"sandbox,omitzero"`
	// FixedEnd is set if the request gave the end. Otherwise it follows the legs.
	FixedEnd bool `json:"fixedEnd,omitzero"`
}

// New returns the trip that a plan describes, with its first booking pending.
func New(plan Plan, now time.Time) Trip {
	t := Trip{Status: Pending, Rules: plan.Rules, EndsAt: plan.EndsAt}
	t.Begin(plan.Booking(), now)
	t.FollowLegs()
	return t
}

// AtRest reports whether someone who waits for the trip has an answer: it is settled and no change is pending, or
// it cannot go on without the customer.
func (t *Trip) AtRest() bool {
	change, _ := t.Latest()
	return t.Status.Settled() && !change.Pending() || t.AwaitsCustomer()
}

// CreatedAt returns when the trip was accepted.
func (t *Trip) CreatedAt() time.Time { return FromMillis(t.Changes[0].At) }

// FromMillis reads one of the trip's own times.
func FromMillis(ms int64) time.Time { return time.UnixMilli(ms).UTC() }

// Leg returns the leg with that id, or nil.
func (t *Trip) Leg(id string) *Leg {
	for i := range t.Legs {
		if t.Legs[i].ID == id {
			return &t.Legs[i]
		}
	}
	return nil
}

// LegsWhere yields the legs that pass a test, in order.
func (t *Trip) LegsWhere(test func(*Leg) bool) iter.Seq[*Leg] {
	return func(yield func(*Leg) bool) {
		for i := range t.Legs {
			if leg := &t.Legs[i]; test(leg) && !yield(leg) {
				return
			}
		}
	}
}

// AnyLeg reports whether a leg passes a test.
func (t *Trip) AnyLeg(test func(*Leg) bool) bool {
	for range t.LegsWhere(test) {
		return true
	}
	return false
}

// Itinerary yields the legs that make up the trip.
func (t *Trip) Itinerary() iter.Seq[*Leg] { return t.LegsWhere(t.InItinerary) }

// InItinerary reports whether a leg is part of the trip: it came with the first booking or with a change that is
// done, and no such change has dropped it.
func (t *Trip) InItinerary(leg *Leg) bool {
	added := leg.AddedBy == 0 || t.Changes[leg.AddedBy].State == ChangeDone
	return added && !t.Dropped(leg)
}

// Dropped reports whether a change that is done has taken the leg out.
func (t *Trip) Dropped(leg *Leg) bool {
	return leg.DroppedBy > 0 && t.Changes[leg.DroppedBy].State == ChangeDone
}

// Needs reports whether the trip still has a use for the leg. Every other leg is to be released.
func (t *Trip) Needs(leg *Leg) bool {
	return t.Cancellation == nil && !t.Changes[leg.AddedBy].Failed() && !t.Dropped(leg)
}

// FollowLegs moves the end to the latest of the legs' if each has one, and otherwise to a year after they were added.
// An end that the request gave moves only for a leg that was added later and ends after it.
func (t *Trip) FollowLegs() {
	var latest, fallback time.Time
	for leg := range t.Itinerary() {
		switch {
		case t.FixedEnd && leg.AddedBy == 0:
		case leg.EndsAt.IsZero():
			fallback = FromMillis(t.Changes[leg.AddedBy].At).Add(defaultLength)
		default:
			latest = later(latest, leg.EndsAt)
		}
	}
	if t.FixedEnd {
		t.EndsAt = later(t.EndsAt, latest)
	} else {
		t.EndsAt = later(latest, fallback)
	}
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// References lists every reference that a supplier or the provider has given, each once.
func (t *Trip) References() []string {
	references := t.references()
	slices.Sort(references)
	return slices.DeleteFunc(slices.Compact(references), func(reference string) bool { return reference == "" })
}

func (t *Trip) references() []string {
	references := slices.Grow(slices.Clone(t.FormerReferences), len(t.Legs))
	for i := range t.Legs {
		references = append(references, t.Legs[i].Reference)
	}
	for _, charge := range t.Charges() {
		references = append(references, charge.Reference)
	}
	for _, refund := range t.Refunds {
		references = append(references, refund.Reference)
	}
	return references
}

// Refer puts a reference in its place, and reports whether the trip did not have it before.
func (t *Trip) Refer(place *string, reference string) (isNew bool) {
	if reference == "" || reference == *place {
		return false
	}
	isNew = !slices.Contains(t.references(), reference)
	if *place != "" && !slices.Contains(t.FormerReferences, *place) {
		t.FormerReferences = append(t.FormerReferences, *place)
	}
	*place = reference
	return isNew
}

// Uses reports whether the trip still depends on the supplier, or the payment provider, of that name.
func (t *Trip) Uses(supplier string) bool {
	if supplier == Payments {
		return t.Paid()
	}
	return t.AnyLeg(func(leg *Leg) bool { return leg.SupplierName() == supplier && (t.Needs(leg) || leg.Releasing()) })
}

// Stored is a trip as it was read.
type Stored struct {
	Trip
	// Revision grows whenever the trip is stored.
	Revision int64
}
