// Package flight books flights. Its life cycle is the one in package supplier.
package flight

import "github.com/tripsaga/tripsaga/internal/supplier"

// Leg gives the flight's messages their types and their stored names, such as BookFlight and FlightBooked.
type Leg struct{}

func (Leg) Name() string  { return "flight" }
func (Leg) Title() string { return "Flight" }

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
