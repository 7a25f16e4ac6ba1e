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

// witness is a trip or a message that has had trouble. For the brake on all calls it has its group too.
type witness struct{ about, group string }

// testimony is who has had one sort of trouble since the last success.
type testimony struct {
	first        witness
	corroborated bool
}

func (t *testimony) add(w witness) (corroborated bool) {
	if t.first == (witness{}) {
		t.first = w
	}
	independent := w.about != t.first.about && (w.group == "" || w.group != t.first.group)
	t.corroborated = t.corroborated || independent
	return t.corroborated
}

// delay returns how long until the next call. One that may show an outage to be none does not wait for that.
func (b *brake) delay(now time.Time, testsOutage bool) time.Duration {
	gap := b.throttle
	if b.down() && b.failing.corroborated && !testsOutage {
		gap = max(gap, min(now.Sub(b.downSince)/outageDivisor, maxGap))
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

func (b *brake) fail(w witness, now time.Time) {
	b.failing.add(w)
	if b.failures++; b.failures == outageAfter {
		b.downSince = now
	}
}

// refuse takes in a 429 to a call that began at that time.
func (b *brake) refuse(w witness, retryAfter time.Duration, began, now time.Time) {
	if !b.refusing.add(w) {
		return
	}
	if until := now.Add(min(retryAfter, maxHold)); until.After(b.holdUntil) {
		b.holdUntil = until
	}
	if !began.Before(b.slowedAt) { // calls that were already out say nothing about the new pace
		b.throttle, b.slowedAt = min(max(2*b.throttle, minThrottle), maxGap), now
	}
}
