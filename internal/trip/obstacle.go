package trip

import "github.com/tripsaga/tripsaga/internal/exchange"

// Obstacle returns why the change that is being booked cannot be done, or nothing.
func (t *Trip) Obstacle() Reason {
	change, place := t.Latest()
	if change.State != ChangeBooking {
		return ""
	}
	if change.Late && !t.pastThePivot(change, place) {
		return Timeout
	}
	for leg := range t.LegsWhere(func(leg *Leg) bool { return leg.AddedBy == place && leg.Ended() }) {
		return leg.Failure()
	}
	if change.Charge != nil && change.Charge.Declined() {
		return PaymentDeclined
	}
	return ""
}

// pastThePivot reports whether only a capture's outcome can decide the change, so that no deadline may.
func (t *Trip) pastThePivot(change *Change, place int) bool {
	charge := change.Charge
	if charge == nil || charge.Want == exchange.WantNothing || charge.Want == exchange.WantHeld {
		return false
	}
	allBooked := !t.AnyLeg(func(leg *Leg) bool { return leg.AddedBy == place && leg.Lost() })
	return charge.Capturing() || charge.Declined() || allBooked
}
