package remote

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// callsIn has 256 callers go through the gate for a while on a fake clock, and counts their calls.
func callsIn(d time.Duration, g *gate, answer func() Reply) int {
	ctx, cancel := context.WithTimeout(context.Background(), d)
	defer cancel()
	var calls atomic.Int64
	var callers sync.WaitGroup
	for range 256 {
		callers.Go(func() {
			for g.enter(ctx) == nil {
				began := time.Now()
				calls.Add(1)
				time.Sleep(50 * time.Millisecond)
				g.observe(answer(), began)
			}
		})
	}
	callers.Wait()
	return int(calls.Load())
}

func always(code int) func() Reply { return func() Reply { return Reply{Code: code} } }

func TestARateLimitIsReachedAndNotPassed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		assert.InDelta(t, 1000, callsIn(10*time.Second, newGate(100), always(200)), 2)
	})
}

func TestAnOutageIsProbedAFewTimesASecondAndLeftAtFullSpeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(0)
		assert.Less(t, callsIn(20*time.Second, g, always(503)), 1000)
		assert.InDelta(t, 240, callsIn(time.Minute, g, always(503)), 2)
		assert.Equal(t, "down", g.health().State)
		assert.Greater(t, callsIn(time.Second, g, always(200)), 3000)
	})
}

func TestA429SlowsEveryCallAndItsRetryAfterHoldsThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(0)
		assert.Less(t, callsIn(10*time.Second, g, always(429)), 450)
		g.observe(Reply{Code: 429, RetryAfter: time.Hour}, time.Now())
		assert.Zero(t, callsIn(59*time.Second, g, always(200)))
		assert.Greater(t, callsIn(5*time.Second, g, always(200)), 5000)
	})
}

func FuzzRetryAfter(f *testing.F) {
	for _, header := range []string{"3", "-3", "99999999999999999999", "soon", time.Unix(1<<33, 0).UTC().Format(http.TimeFormat)} {
		f.Add(header)
	}
	f.Fuzz(func(t *testing.T, header string) {
		wait := retryAfter(header)
		require.True(t, wait >= 0 && wait <= time.Hour)
	})
}
