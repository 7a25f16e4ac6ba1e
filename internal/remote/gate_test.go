package remote

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// traffic is callers that want a call each millisecond, each about a new booking, on a fake clock.
type traffic struct {
	gate     *Gate
	bookings int
}

// run counts, for each group, the calls that the gate lets through in a while.
func (tr *traffic) run(d time.Duration, urgent bool, answers map[string]Reply) map[string]int {
	calls := map[string]int{}
	groups := slices.Sorted(maps.Keys(answers))
	for end := time.Now().Add(d); time.Now().Before(end); time.Sleep(time.Millisecond) {
		for _, group := range slices.Clone(groups) {
			if tr.gate.Delay(group, urgent) <= 0 {
				tr.bookings++
				tr.call(group, fmt.Sprint(tr.bookings), answers[group])
				calls[group]++
				groups = append(slices.DeleteFunc(groups, func(g string) bool { return g == group }), group)
			}
		}
	}
	return calls
}

func (tr *traffic) call(group, booking string, reply Reply) {
	tr.gate.Begin(group)
	tr.gate.observe(Request{About: booking, Group: group}, reply, reply.Code == http.StatusOK, tr.gate.leave())
}

func onGate(t *testing.T, rate float64, test func(*testing.T, *traffic)) {
	synctest.Test(t, func(t *testing.T) { test(t, &traffic{gate: newGate(rate)}) })
}

var (
	ok      = Reply{Code: http.StatusOK}
	broken  = Reply{Code: http.StatusServiceUnavailable}
	refused = Reply{Code: http.StatusTooManyRequests, RetryAfter: time.Hour}
)

func TestARateLimitIsReachedAndNotPassed(t *testing.T) {
	onGate(t, 100, func(t *testing.T, tr *traffic) {
		assert.InDelta(t, 1000, tr.run(10*time.Second, true, map[string]Reply{"a": ok})["a"], 2)
	})
}

func TestAnOutageIsProbedAFewTimesASecondAndLeftAtFullSpeed(t *testing.T) {
	onGate(t, 0, func(t *testing.T, tr *traffic) {
		down := map[string]Reply{"": broken}
		assert.Less(t, tr.run(20*time.Second, false, down)[""], 1000)
		assert.InDelta(t, 240, tr.run(time.Minute, false, down)[""], 2)
		assert.Equal(t, 1000, tr.run(time.Second, true, down)[""], "first attempts")
		assert.Equal(t, "down", tr.gate.Health().State)
		assert.Greater(t, tr.run(time.Second, false, map[string]Reply{"": ok})[""], 700)
	})
}

func TestACodeThatFailsOrIsRefusedSlowsOnlyItself(t *testing.T) {
	for _, trouble := range []Reply{broken, refused} {
		onGate(t, 0, func(t *testing.T, tr *traffic) {
			tr.run(20*time.Second, true, map[string]Reply{"bad": trouble})
			calls := tr.run(10*time.Second, true, map[string]Reply{"bad": trouble, "good": ok})
			assert.Equal(t, 10_000, calls["good"])
			assert.LessOrEqual(t, calls["bad"], 41)
		})
	}
}

func TestA429HoldsAllCallsOnlyOnceAnotherHasHadOneToo(t *testing.T) {
	onGate(t, 0, func(t *testing.T, tr *traffic) {
		for range 30 {
			tr.call("a", "one trip", refused)
			tr.call("b", "one trip", refused)
		}
		assert.Equal(t, 1000, tr.run(time.Second, true, map[string]Reply{"a": ok})["a"])

		tr.call("a", "one trip", refused)
		tr.call("b", "another", refused)
		assert.Equal(t, "throttled", tr.gate.Health().State)
		assert.Empty(t, tr.run(59*time.Second, true, map[string]Reply{"c": ok}))
		assert.Greater(t, tr.run(5*time.Second, true, map[string]Reply{"c": ok})["c"], 3900)
		assert.Less(t, tr.run(10*time.Second, true, map[string]Reply{"": {Code: http.StatusTooManyRequests}})[""], 60, "with no Retry-After")
	})
}

func TestSilenceIsTroubleBeforeAnyCallHasTimedOut(t *testing.T) {
	onGate(t, 0, func(t *testing.T, tr *traffic) {
		tr.gate.leave()
		time.Sleep(silentAfter)
		assert.Equal(t, "no answer to any call for 10s", tr.gate.Health().LastProblem)
		tr.call("a", "1", ok)
		assert.Equal(t, Healthy, tr.gate.Health().State)
	})
}

func TestOnlyWhatSpeaksOfTheSupplierMakesItUnwellAndNotForEver(t *testing.T) {
	onGate(t, 0, func(t *testing.T, tr *traffic) {
		observe := func(reply Reply, understood bool) bool {
			return tr.gate.observe(Request{About: "1"}, reply, understood, tr.gate.leave())
		}
		assert.False(t, observe(Reply{Err: context.Canceled}, false), "a customer has cancelled in mid-call")
		assert.False(t, observe(Reply{Code: 404, Body: []byte("404 page not found")}, true))
		assert.False(t, observe(Reply{Code: 400, Body: []byte(`{"reason":"no such room"}`)}, true))
		assert.Equal(t, Healthy, tr.gate.Health().State)
		assert.True(t, observe(Reply{Code: 404, Body: []byte("<html>")}, true))
		assert.True(t, observe(Reply{Code: 400, Body: []byte("Client sent an HTTP request to an HTTPS server.")}, true))
		assert.Equal(t, "failing", tr.gate.Health().State)
		time.Sleep(forgiveAfter)
		assert.Equal(t, Healthy, tr.gate.Health().State)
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
