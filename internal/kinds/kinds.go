// Package kinds lists the kinds of leg.
package kinds

import (
	"slices"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/hotel"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Car has a name here because the short form of a trip has a place for it.
var Car = booking.Kind{Name: "car"}

// All is the one place to add a kind. The API, the saga's listeners, search, the sandbox and the console follow it.
var All = []booking.Kind{flight.Kind, hotel.Kind, Car, {Name: "extra"}}

// Find returns the kind of that name.
func Find(name trip.Kind) (booking.Kind, bool) {
	i := slices.IndexFunc(All, func(kind booking.Kind) bool { return kind.Name == name })
	if i < 0 {
		return booking.Kind{}, false
	}
	return All[i], true
}

// Names lists them as text.
func Names() (names []string) {
	for _, kind := range All {
		names = append(names, string(kind.Name))
	}
	return names
}
