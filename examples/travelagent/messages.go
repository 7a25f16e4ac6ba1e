package main

import "github.com/tripsaga/tripsaga/sagakit"

// Trip is what a traveller asks for. Every message carries it.
type Trip struct{ ID, City string }

func (t Trip) trip() Trip { return t }

type tripMessage interface {
	sagakit.Message
	trip() Trip
}

// on runs a local transaction for each M.
func on[M tripMessage](engine *sagakit.Engine, name string, transaction func(*sagakit.Tx, Trip) error) {
	sagakit.Handle(engine, name, func(tx *sagakit.Tx, m M) error { return transaction(tx, m.trip()) })
}

// The agent's events.
type (
	TripRequested struct{ Trip }
	TripConfirmed struct{ Trip }
	TripFailed    struct{ Trip }
)

func (TripRequested) Kind() string { return "TripRequested" }
func (TripConfirmed) Kind() string { return "TripConfirmed" }
func (TripFailed) Kind() string    { return "TripFailed" }

// A supplier's commands and events. The type parameter gives each supplier kinds of its own.
type (
	Book[S supplier]      struct{ Trip }
	Cancel[S supplier]    struct{ Trip }
	Booked[S supplier]    struct{ Trip }
	Refused[S supplier]   struct{ Trip }
	Cancelled[S supplier] struct{ Trip }
)

func (Book[S]) Kind() string      { return "Book" + nameOf[S]() }
func (Cancel[S]) Kind() string    { return "Cancel" + nameOf[S]() }
func (Booked[S]) Kind() string    { return nameOf[S]() + "Booked" }
func (Refused[S]) Kind() string   { return nameOf[S]() + "Refused" }
func (Cancelled[S]) Kind() string { return nameOf[S]() + "Cancelled" }

func (m Refused[S]) Note() string { return "sold out in " + m.City }
