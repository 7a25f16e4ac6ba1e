package main

import (
	"testing"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

func holds(t *testing.T) *sagatest.Fixture[Hold] {
	hold, err := defineHold()
	if err != nil {
		t.Fatal(err)
	}
	return sagatest.For(t, hold)
}

func TestPaidSeatGetsATicket(t *testing.T) {
	holds(t).Given(SeatHeld{"hold-1", "LIS-100"}).
		When(SeatPaid{"hold-1"}).
		Then(IssueTicket{"hold-1"}).ThenNoDeadline()
}

func TestUnpaidSeatIsReleased(t *testing.T) {
	holds(t).Given(SeatHeld{"hold-1", "LIS-100"}).
		WhenTimePasses(15 * time.Minute).
		Then(ReleaseSeat{"hold-1"}).ThenEnded()
}

func TestCancelledFlightReleasesItsSeats(t *testing.T) {
	holds(t).Given(SeatHeld{"hold-1", "LIS-100"}, SeatHeld{"hold-2", "VCE-200"}, SeatHeld{"hold-3", "LIS-100"}).
		When(FlightCancelled{"LIS-100"}).
		Then(ReleaseSeat{"hold-1"}, ReleaseSeat{"hold-3"}).ThenActive(1)
}
