package sagakit

import (
	"math/rand/v2"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
)

// Backoff is a wait that doubles from Min to Max, with jitter.
type Backoff struct{ Min, Max time.Duration }

// Wait returns the pause after that many failures in a row. It is never outside Min and Max.
func (b Backoff) Wait(failures int) time.Duration {
	ceiling := b.Min
	for n := 0; n < failures && ceiling < b.Max; n++ {
		ceiling += min(ceiling, b.Max-ceiling)
	}
	floor := max(b.Min, ceiling/2)
	return floor + rand.N(ceiling-floor+1)
}

// Permanent marks an error that no retry can cure. The work is parked with it at once.
func Permanent(err error) error { return fault.Permanent(err) }

// IsPermanent reports whether err was marked by Permanent.
func IsPermanent(err error) bool { return fault.IsPermanent(err) }

// RetryAfter marks an error whose work waits at least that long for its next attempt, as when the other side has asked for it.
func RetryAfter(pause time.Duration, err error) error { return fault.After(pause, err) }
