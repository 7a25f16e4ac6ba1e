package remote

import "time"

const (
	// outageAfter is how many failures in a row make an outage.
	outageAfter = 20
	// In an outage, the gap between calls is its length so far divided by outageDivisor.
	outageDivisor = 50
	// maxGap keeps probing often enough to notice at once when the other side is back.
	maxGap      = 250 * time.Millisecond
	minThrottle = time.Millisecond
	// maxHold bounds how long a 429 stops the calls about other bookings.
	maxHold = time.Minute
)

// brake slows a set of calls after 429s, and in an outage. Trouble that only one witness has had is taken for that
// witness's own, and slows nobody: the next call from another is the probe.
type brake struct {
	last time.Time // when the latest call began

	failures  int // in a row
	downSince time.Time
	failing   testimony

	refusing  testimony
	throttle  time.Duration // doubles on a 429 and shrinks with each success
	slowedAt  time.Time
	holdUntil time.Time // from a 429's Retry-After
}

// testimony is who has had one sort of trouble since the last success.
type testimony struct {
	first        string
	corroborated bool
}

func (t *testimony) add(witness string) (corroborated bool) {
	if t.first == "" {
		t.first = witness
	}
	t.corroborated = t.corroborated || witness != t.first
	return t.corroborated
}

// delay returns how long until the next call, keeping the gap of an outage to outageGap at most.
func (b *brake) delay(now time.Time, outageGap time.Duration) time.Duration {
	gap := b.throttle
	if b.down() && b.failing.corroborated {
		gap = max(gap, min(now.Sub(b.downSince)/outageDivisor, outageGap))
	}
	return max(b.last.Add(gap).Sub(now), b.holdUntil.Sub(now))
}

func (b *brake) down() bool { return b.failures >= outageAfter }

func (b *brake) throttled(now time.Time) bool {
	return b.throttle >= minThrottle || now.Before(b.holdUntil)
}

func (b *brake) succeed() {
	b.failures, b.failing, b.refusing = 0, testimony{}, testimony{}
	if b.throttle -= b.throttle / 8; b.throttle < minThrottle/8 {
		b.throttle = 0
	}
}

func (b *brake) fail(witness string, now time.Time) {
	b.failing.add(witness)
	if b.failures++; b.failures == outageAfter {
		b.downSince = now
	}
}

// refuse takes in a 429 to a call that began at that time.
func (b *brake) refuse(witness string, retryAfter time.Duration, began, now time.Time) {
	if !b.refusing.add(witness) {
		return
	}
	if until := now.Add(min(retryAfter, maxHold)); until.After(b.holdUntil) {
		b.holdUntil = until
	}
	if !began.Before(b.slowedAt) { // calls that were already out say nothing about the new pace
		b.throttle, b.slowedAt = min(max(2*b.throttle, minThrottle), maxGap), now
	}
}
