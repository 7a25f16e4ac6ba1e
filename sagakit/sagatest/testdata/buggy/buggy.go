// Package buggy is a saga that ships twice when it hears twice that it is paid.
package buggy

import (
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

type Card struct{ Last4 string }

type Placed struct {
	ID   string
	At   time.Time
	Card *Card
	Tags []string
}

type (
	Charge       struct{ ID string }
	Paid[By any] struct{ ID string }
	Ship         struct{ ID string }
)

func (Placed) Kind() string   { return "Placed" }
func (Charge) Kind() string   { return "Charge" }
func (Paid[By]) Kind() string { return "Paid" }
func (Ship) Kind() string     { return "Ship" }

var Definition = sagakit.MustDefine("order",
	sagakit.StartOn(func(e Placed) string { return e.ID }, func(_ *int, c *sagakit.Context, _ Placed) {
		c.Send(Charge{c.ID()})
		c.SetDeadline("give up", c.Now().Add(time.Hour))
	}),
	sagakit.On(func(e Paid[Card]) string { return e.ID }, func(_ *int, c *sagakit.Context, _ Paid[Card]) { c.Send(Ship{c.ID()}) }),
	sagakit.OnDeadline("give up", func(_ *int, c *sagakit.Context) { c.End() }),
)

var Model = sagatest.Model[int]{
	Start: Placed{"1", sagatest.Epoch, &Card{"4242"}, []string{`say "hi"`}},
	Replies: []sagatest.Reply{
		sagatest.Answers(func(c Charge) []sagakit.Message { return []sagakit.Message{Paid[Card](c)} }),
		sagatest.Answers(func(Ship) []sagakit.Message { return nil }),
	},
	Invariants: []sagatest.Invariant[int]{{Name: "ships once", Holds: func(s sagatest.Step[int]) bool { return sagatest.Count[Ship](s.Sent) < 2 }}},
}
