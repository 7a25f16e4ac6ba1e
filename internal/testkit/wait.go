package testkit

import (
	"testing"
	"time"
)

// Patience is far longer than anything should take. It turns a hang into a failure, and measures no speed.
const Patience = 90 * time.Second

// Eventually waits for a condition. Unlike testify's, it calls it on the test's own goroutine, so it may use require.
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	pause := time.Millisecond
	for giveUp := time.Now().Add(Patience); !condition(); pause = min(2*pause, 100*time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(pause)
	}
}
