// Package hotel books hotel rooms. Its life cycle is the one in package supplier.
package hotel

import "github.com/tripsaga/tripsaga/internal/supplier"

// Leg gives the hotel's messages their types and their stored names, such as BookHotel and HotelBooked.
type Leg struct{}

func (Leg) Name() string  { return "hotel" }
func (Leg) Title() string { return "Hotel" }

// Commands.
type (
	Book    = supplier.Book[Leg]
	Cancel  = supplier.Cancel[Leg]
	Retry   = supplier.Retry[Leg]
	Resolve = supplier.Resolve[Leg]
)

// Events.
type (
	Booked        = supplier.Booked[Leg]
	Rejected      = supplier.Rejected[Leg]
	Cancelled     = supplier.Cancelled[Leg]
	CancelRefused = supplier.CancelRefused[Leg]
	Missing       = supplier.Missing[Leg]
	Withdrawn     = supplier.Withdrawn[Leg]
)

// Register starts the module.
var Register = supplier.Register[Leg]
