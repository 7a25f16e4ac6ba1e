// Package flight is what is particular to flights. Their life cycle is the one in package booking.
package flight

import "github.com/tripsaga/tripsaga/internal/booking"

// Kind makes flights a kind of leg. Without its flight a trip is pointless, so one is essential unless the request says not.
//
// Its events are FlightHeld, FlightBooked, FlightRejected, FlightCancelled and the rest of booking.Happenings, which find
// their saga by tripId; and FlightWithdrawn, which finds every saga with that flightCode.
var Kind = booking.Kind{Name: "flight", Essential: true}
