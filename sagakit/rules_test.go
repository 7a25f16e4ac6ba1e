package sagakit_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

// runRules runs a tally with rules of the test's own, and writes a note for each total.
func runRules(t *testing.T, location string, rules ...sagakit.Rule[tally]) *rig {
	r := newRig(t, openStore(t, location), sagakit.Broker{})
	r.tallies = sagakit.Register(r.Engine, sagakit.MustDefine("tally", rules...))
	sagakit.Handle(r.Engine, "note totals", func(tx *sagakit.Tx, e totalled) error { return note(tx, e.ID, e.Sum) })
	return r
}

var (
	joinsGroup = sagakit.StartOn(func(e opened) string { return e.ID }, func(s *tally, _ *sagakit.Context, e opened) { s.Group = e.Group })
	startsSum  = sagakit.StartOn(func(e added) string { return e.ID }, func(s *tally, _ *sagakit.Context, e added) { s.Sum += e.N })
	closes     = sagakit.OnKey(byGroup, func(e groupClosed) string { return e.Group }, func(s *tally, c *sagakit.Context, _ groupClosed) { closeTally(s, c) })
)

func TestASagaStartsOnEitherMessageAndHearsEachOnce(t *testing.T) {
	either := sagakit.MustDefine("tally", joinsGroup, startsSum)
	open, add := opened{ID: "a", Group: "red"}, added{"a", 5}
	sagatest.For(t, either).Given(open, add, open).When(add).ThenState(tally{"red", 5})
	sagatest.For(t, either).Given(add, open, add).When(opened{ID: "a", Group: "blue"}).ThenState(tally{"red", 5})
	sagatest.For(t, either).GivenStored("a", `{"state": {"Group": "blue"}}`).Given(open, add).When(add).ThenState(tally{"blue", 5})
	sagatest.For(t, sagakit.MustDefine("tally", startsSum.EveryTime())).Given(add, add).When(add).ThenState(tally{Sum: 15})
}

func TestAMessageWaitsForItsSagaAndIsShownMeanwhile(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location).start()
		r.publish(added{"a", 7})
		assert.NotZero(t, r.failure("no saga was found").RetryAt)
		r.deliver(opened{ID: "a", For: time.Hour})
		r.settle()
		assert.Equal(t, 7, r.tally("a").State.Sum)
		assert.Empty(t, r.failures())
	})
}

func TestAReplyWaitsForItsKey(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := runRules(t, location, joinsGroup, closes.WaitsForKey()).start()
		r.publish(groupClosed{"red"})
		r.failure("no saga was found")
		r.deliver(opened{ID: "a", Group: "red"})
		r.noted("a", 0)
	})
}

func TestANoticeMissesAnOlderSagaThatTakesItsKeyAfterwards(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := runRules(t, location, joinsGroup, startsSum, closes)
		r.deliver(added{"late", 1}, opened{ID: "held", Group: "red"}, groupClosed{"red"})
		r.ahead.Add(int64(time.Second))
		r.deliver(opened{ID: "late", Group: "red"})
		r.start().settle()
		assert.Equal(t, [2]bool{true, false}, [2]bool{r.tally("held").Ended, r.tally("late").Ended})
	})
}

func TestARuleAnswersAMessageThatFindsNoSaga(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := runRules(t, location, joinsGroup, closes,
			sagakit.On(func(e added) string { return e.ID }, func(*tally, *sagakit.Context, added) {}),
			sagakit.OnNoSaga[tally](func(c *sagakit.Context, e added) { c.Publish(totalled{e.ID, -e.N}) }),
			sagakit.OnNoSaga[tally](func(c *sagakit.Context, e groupClosed) { c.Publish(totalled{e.Group, -1}) })).start()
		r.deliver(opened{ID: "there"})
		r.publish(added{"nobody", 3}, added{"there", 4}, groupClosed{"red"})
		r.noted("nobody", -3)
		r.noted("red", -1)
		r.settle()
		assert.Equal(t, 2, r.number("SELECT count(*) FROM notes"))
		assert.Empty(t, r.failures())
	})
}

func TestDeadlinesNamedAtRunTimeCarryTheirMessagesThroughARestart(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		rules := []sagakit.Rule[tally]{
			sagakit.StartOn(func(e opened) string { return e.ID }, func(_ *tally, c *sagakit.Context, _ opened) {
				for n := 1; n <= 3; n++ {
					c.Schedule(fmt.Sprint("instalment ", n), c.Now().Add(time.Duration(n)*time.Hour), added{c.ID(), n * 10})
				}
				c.ClearDeadline("instalment 2")
			}),
			sagakit.OnScheduled(func(s *tally, _ *sagakit.Context, e added) { s.Sum += e.N }),
		}
		r := runRules(t, location, rules...)
		r.deliver(opened{ID: "a"})
		r.close()
		r = runRules(t, location, rules...).start()
		r.ahead.Store(int64(4 * time.Hour))
		r.settle()
		assert.Equal(t, 40, r.tally("a").State.Sum)
	})
}

func TestASagaHearsOfACommandThatFailedForGoodAlsoAfterItsEnd(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := runRules(t, location,
			sagakit.StartOn(func(e opened) string { return e.ID }, func(_ *tally, c *sagakit.Context, _ opened) {
				c.Send(extended{ID: c.ID()})
				c.End()
			}),
			sagakit.OnFailed(func(c extended) string { return c.ID }, func(s *tally, c *sagakit.Context, e sagakit.Failed[extended]) {
				s.Group = e.Reason
				c.End()
			}))
		sagakit.Handle(r.Engine, "never works", func(*sagakit.Tx, extended) error { return errors.New("out of order") }, sagakit.MaxAttempts(2))
		r.start().deliver(opened{ID: "a"})
		r.settle()
		assert.Contains(t, r.tally("a").State.Group, "out of order")
		assert.Empty(t, r.failures())
	})
}
