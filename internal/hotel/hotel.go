// Package hotel is what is particular to hotels. Their life cycle is the one in package booking.
package hotel

import "github.com/tripsaga/tripsaga/internal/booking"

// Kind makes hotels a kind of leg. A traveller needs a bed, so one is essential unless the request says not.
//
// Its events are HotelHeld, HotelBooked, HotelRejected, HotelCancelled and the rest of booking.Happenings, which find
// their saga by tripId; and HotelWithdrawn, which finds every saga with that hotelCode.
var Kind = booking.Kind{Name: "hotel", Essential: true}
