package saga

import (
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/internal/trip"
)

// The names of a trip's deadlines.
const (
	BookingDeadline   = "booking"
	HoldDeadline      = "hold"
	AttentionDeadline = "attention"
	EndDeadline       = "end"
)

// Policy is the part of the rules that a deployment chooses.
type Policy struct {
	BookingTimeout time.Duration
	AttentionAfter time.Duration
}

// timeOut is for the booking deadline, and for a hold that expires.
func (s *TripSaga) timeOut(*step) {
	change, _ := s.Latest()
	change.Late = true
}

func (s *TripSaga) becomeOverdue(c *step) {
	for i := range s.Waits {
		wait := &s.Waits[i]
		wait.Overdue = wait.Overdue || !c.Now().Before(c.overdueAt(*wait))
	}
}

func (s *TripSaga) complete(*step) { s.Status = trip.Completed }

func (p Policy) overdueAt(wait trip.Wait) time.Time {
	return trip.FromMillis(wait.Since).Add(p.AttentionAfter)
}

// keepWaits starts the clock on whatever has just become outstanding, and forgets what no longer is.
func (s *TripSaga) keepWaits(c *step) {
	waits := s.Outstanding()
	for i, wait := range waits {
		waits[i].Since = c.Now().UnixMilli()
		if known := slices.IndexFunc(s.Waits, func(w trip.Wait) bool { return w.For == wait.For && w.Of == wait.Of }); known >= 0 {
			waits[i] = s.Waits[known]
		}
	}
	s.Waits = waits
}

// watchTheClock keeps exactly the deadlines that the state calls for, and ends the saga once there is none to keep.
// Any later event opens it again.
func (s *TripSaga) watchTheClock(c *step) {
	change, place := s.Latest()
	racing := change.State == trip.ChangeBooking && !change.Late
	if !racing {
		c.ClearDeadline(BookingDeadline)
	} else if !c.HasDeadline(BookingDeadline) {
		c.SetDeadline(BookingDeadline, c.Now().Add(c.BookingTimeout))
	}

	var expiry, end, overdue time.Time
	checked := !s.AnyLeg((*trip.Leg).Unchecked)
	if racing && checked {
		expiry = s.FirstExpiry(place)
	}
	if s.Status == trip.Confirmed && !change.Pending() && checked {
		end = s.EndsAt
	}
	for _, wait := range s.Waits {
		if at := c.overdueAt(wait); !wait.Overdue && (overdue.IsZero() || at.Before(overdue)) {
			overdue = at
		}
	}
	c.keepDeadline(HoldDeadline, expiry)
	c.keepDeadline(EndDeadline, end)
	c.keepDeadline(AttentionDeadline, overdue)

	if over := s.Status.Settled() && !s.Status.Live(); over && overdue.IsZero() {
		c.End()
	}
}

// keepDeadline sets a deadline or, for the zero time, clears it.
func (c *step) keepDeadline(name string, at time.Time) {
	if at.IsZero() {
		c.ClearDeadline(name)
	} else {
		c.SetDeadline(name, at)
	}
}
