// Package car books hire cars. Its life cycle is the one in package supplier.
package car

import "github.com/tripsaga/tripsaga/internal/supplier"

// Leg gives the car's messages their types and their stored names, such as BookCar and CarBooked.
type Leg struct{}

func (Leg) Name() string  { return "car" }
func (Leg) Title() string { return "Car" }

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
