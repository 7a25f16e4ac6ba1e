package main

import "github.com/tripsaga/tripsaga/sagakit"

type supplier interface {
	name() string
	soldOutIn() string
}

// The suppliers, each of which has nothing left in one city.
type (
	Airline struct{}
	Hotel   struct{}
	Car     struct{}
)

func (Airline) name() string { return "Airline" }
func (Hotel) name() string   { return "Hotel" }
func (Car) name() string     { return "Car" }

func (Airline) soldOutIn() string { return "Nuuk" }
func (Hotel) soldOutIn() string   { return "Venice" }
func (Car) soldOutIn() string     { return "Zermatt" }

func nameOf[S supplier]() string {
	var s S
	return s.name()
}

func book[S supplier](tx *sagakit.Tx, trip Trip) error {
	var s S
	if trip.City == s.soldOutIn() {
		return setBooking(tx, trip, "refused", Refused[S]{trip})
	}
	return setBooking(tx, trip, "booked", Booked[S]{trip})
}

func cancel[S supplier](tx *sagakit.Tx, trip Trip) error {
	return setBooking(tx, trip, "cancelled", Cancelled[S]{trip})
}

func setBooking(tx *sagakit.Tx, trip Trip, status string, event sagakit.Message) error {
	_, err := tx.Exec("INSERT INTO bookings VALUES (?, ?) ON CONFLICT DO UPDATE SET status = excluded.status", trip.ID, status)
	if err != nil {
		return err
	}
	return tx.Publish(event)
}
