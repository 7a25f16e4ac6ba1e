package sagakit

import (
	"cmp"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/queue"
)

// Context is a rule's view of the world. It collects effects, which happen only if the whole step commits.
type Context struct {
	id        string
	now       time.Time
	commands  []Message
	events    []Message
	deadlines []Deadline
	ended     bool
	err       error
}

// Deadline is a named moment at which a saga wakes.
type Deadline struct {
	Name string
	At   time.Time
	// Carries and Payload are the kind and the JSON of the message that Context.Schedule has given it, if any.
	Carries, Payload string
}

// Kind implements Message, so that a deadline that has passed can be given to [Saga.Decide].
func (Deadline) Kind() string { return "Deadline" }

// ID returns the saga's id.
func (c *Context) ID() string { return c.id }

// Now returns the time of this step.
func (c *Context) Now() time.Time { return c.now }

// Send dispatches commands, in order.
func (c *Context) Send(commands ...Message) { c.commands = append(c.commands, commands...) }

// Publish announces events to whoever listens.
func (c *Context) Publish(events ...Message) { c.events = append(c.events, events...) }

// SetDeadline sets or moves a deadline, rounded up to the millisecond.
func (c *Context) SetDeadline(name string, at time.Time) { c.set(Deadline{Name: name, At: at}) }

// Schedule is SetDeadline for a name that is made at run time, such as one for each instalment. When it passes,
// the saga's OnScheduled rule for m gets m.
func (c *Context) Schedule(name string, at time.Time, m Message) {
	payload, err := encode(m)
	c.err = cmp.Or(c.err, err)
	c.set(Deadline{Name: name, At: at, Carries: m.Kind(), Payload: payload})
}

func (c *Context) set(d Deadline) {
	c.ClearDeadline(d.Name)
	d.At = fromMillis(queue.DueAt(d.At))
	place, _ := slices.BinarySearchFunc(c.deadlines, d, func(a, b Deadline) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Name, b.Name)) })
	c.deadlines = slices.Insert(c.deadlines, place, d)
}

// ClearDeadline removes a deadline, if it is set.
func (c *Context) ClearDeadline(name string) {
	c.deadlines = slices.DeleteFunc(c.deadlines, func(d Deadline) bool { return d.Name == name })
}

// HasDeadline reports whether a deadline is set and has not fired.
func (c *Context) HasDeadline(name string) bool {
	return slices.ContainsFunc(c.deadlines, func(d Deadline) bool { return d.Name == name })
}

// End finishes the saga: its deadlines are cleared and its keys released. Its last state stays readable.
func (c *Context) End() { c.ended = true }

func fromMillis(ms int64) time.Time {
	if ms == 0 {
		return time.Time{}
	}
	return time.UnixMilli(ms).UTC()
}
