package main

import (
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
)

type (
	SeatHeld        struct{ HoldID, Flight string }
	SeatPaid        struct{ HoldID string }
	FlightCancelled struct{ Flight string }
	IssueTicket     struct{ HoldID string }
	ReleaseSeat     struct{ HoldID string }
)

func (SeatHeld) Kind() string        { return "SeatHeld" }
func (SeatPaid) Kind() string        { return "SeatPaid" }
func (FlightCancelled) Kind() string { return "FlightCancelled" }
func (IssueTicket) Kind() string     { return "IssueTicket" }
func (ReleaseSeat) Kind() string     { return "ReleaseSeat" }

// Hold is a seat that waits to be paid for.
type Hold struct{ Flight string }

func defineHold() (*sagakit.Saga[Hold], error) {
	byFlight := sagakit.Key[Hold]{Name: "flight", Of: func(h *Hold) string { return h.Flight }}
	release := func(_ *Hold, c *sagakit.Context) {
		c.Send(ReleaseSeat{c.ID()})
		c.End()
	}
	return sagakit.Define("hold",
		sagakit.StartOn(func(m SeatHeld) string { return m.HoldID }, func(h *Hold, c *sagakit.Context, m SeatHeld) {
			h.Flight = m.Flight
			c.SetDeadline("payment", c.Now().Add(15*time.Minute))
		}),
		sagakit.On(func(m SeatPaid) string { return m.HoldID }, func(_ *Hold, c *sagakit.Context, _ SeatPaid) {
			c.Send(IssueTicket{c.ID()})
			c.End()
		}),
		sagakit.OnDeadline("payment", release),
		sagakit.OnKey(byFlight, func(m FlightCancelled) string { return m.Flight },
			func(h *Hold, c *sagakit.Context, _ FlightCancelled) { release(h, c) }),
	)
}
