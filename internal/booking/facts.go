package booking

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/tripsaga/tripsaga/internal/trip"
)

// Facts is what the supplier has said about a booking. The zero value of each means that it has not.
type Facts struct {
	Reference  string `json:"reference,omitempty"`
	Reason     string `json:"reason,omitempty"`
	trip.Terms `json:"terms,omitzero"`
	Documents  json.RawMessage `json:"documents,omitzero"`
	// Fee is what it asks for the cancellation.
	Fee *trip.Fee `json:"fee,omitzero"`
	// Warning flags the trip, while the calls go on. It lasts only for as long as each answer repeats it.
	Warning string `json:"warning,omitempty"`
}

// update lets a later value replace an earlier one.
func (f *Facts) update(newer Facts) {
	f.Reference, f.Reason = cmp.Or(newer.Reference, f.Reference), cmp.Or(newer.Reason, f.Reason)
	f.Warning = newer.Warning
	f.Update(newer.Terms)
	if newer.Documents != nil {
		f.Documents = newer.Documents
	}
	if newer.Fee != nil && replaces(*newer.Fee, f.Fee) {
		f.Fee = newer.Fee
	}
}

// Erase drops what may name a traveller.
func (f *Facts) Erase() { f.Reason, f.Documents = "", nil }

// replaces reports whether a fee is news. Answers come in any order, and a repeated cancellation often costs nothing,
// so a fee never falls, and never becomes unknown again.
func replaces(newer trip.Fee, older *trip.Fee) bool {
	switch {
	case older == nil:
		return newer.Unknown || newer.Amount > 0
	case newer.Unknown:
		return false
	case older.Unknown:
		return true
	}
	return newer.Amount > older.Amount || newer.Amount > 0 && newer.Currency != older.Currency
}

func (f *Facts) equal(other *Facts) bool {
	sameTerms := f.StartsAt.Equal(other.StartsAt) && f.EndsAt.Equal(other.EndsAt) && f.Cost == other.Cost &&
		slices.Equal(f.Fees, other.Fees) && (f.Fees == nil) == (other.Fees == nil)
	return sameTerms && f.Reference == other.Reference && f.Reason == other.Reason && f.Fee == other.Fee &&
		f.Warning == other.Warning && bytes.Equal(f.Documents, other.Documents)
}
