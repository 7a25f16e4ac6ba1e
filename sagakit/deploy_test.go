package sagakit_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
)

func (r *rig) unserved() (names []string) {
	backlogs, err := r.Backlogs(r.t.Context())
	require.NoError(r.t, err)
	for _, b := range slices.DeleteFunc(backlogs, func(b sagakit.Backlog) bool { return !b.Unserved }) {
		names = append(names, b.Name)
	}
	return names
}

func noteTaker(t *testing.T, location, name string, options ...sagakit.Option) *rig {
	r := newRig(t, openStore(t, location), sagakit.Broker{})
	sagakit.Handle(r.Engine, name, func(tx *sagakit.Tx, e totalled) error { return note(tx, e.ID, e.Sum) }, options...)
	return r
}

func TestAProcessThatRegisteredNothingStartsASagaThatAnotherRuns(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		newTallyRig(t, location).start().close()
		outsider := newRig(t, openStore(t, location), sagakit.Broker{})
		outsider.publish(opened{ID: "a"})
		outsider.close()
		newTallyRig(t, location).start().noted("a", 0)
	})
}

func TestTheWorkOfARenamedHandlerIsShownUntilItsNewNameTakesIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := noteTaker(t, location, "old name")
		r.publish(totalled{"a", 1})
		r.close()

		r = noteTaker(t, location, "new name").start()
		assert.Equal(t, []string{"old name"}, r.unserved())
		assert.Contains(t, r.log.String(), "old name")
		r.publish(totalled{"for both names", 10})
		r.deliver(totalled{"for both names", 100})
		r.close()

		r = noteTaker(t, location, "new name", sagakit.Formerly("old name")).start()
		r.publish(totalled{"b", 2})
		r.settle()
		assert.Equal(t, 113, r.number("SELECT sum(n) FROM notes"))
		assert.Empty(t, r.unserved())
	})
}

func TestMessagesAreKeptForAHandlerThatIsAwayUntilItIsRetired(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		newTallyRig(t, location).start().close()
		r := newRig(t, openStore(t, location), sagakit.Broker{}).start()
		r.publish(totalled{"kept", 1})
		r.close()
		r = newRig(t, openStore(t, location), sagakit.Broker{})
		r.Retire("note totals")
		r.start().publish(totalled{"unheard", 2})
		r.close()

		r = newTallyRig(t, location).start()
		r.settle()
		assert.Equal(t, 1, r.number("SELECT sum(n) FROM notes"))
	})
}

func TestWhatAnOlderBuildDoesNotUnderstandWaitsForANewerOne(t *testing.T) {
	opens := sagakit.StartOn(func(e opened) string { return e.ID }, func(_ *tally, c *sagakit.Context, _ opened) {
		c.SetDeadline("close", c.Now().Add(time.Hour))
	})
	adds := sagakit.On(func(e added) string { return e.ID }, func(s *tally, _ *sagakit.Context, e added) { s.Sum += e.N })
	onTime := sagakit.OnDeadline("close", closeTally)
	version := sagakit.Upgrade(1, func(_ int, old []byte) (s tally, err error) { return s, json.Unmarshal(old, &s) })
	newer := []sagakit.Rule[tally]{opens, adds, onTime, version}
	for name, older := range map[string][]sagakit.Rule[tally]{
		"a state version": {opens, adds, onTime}, "a message": {opens, onTime, version}, "a deadline": {opens, adds, version},
	} {
		t.Run(name, func(t *testing.T) {
			onEachStore(t, func(t *testing.T, location string) {
				r := runRules(t, location, newer...)
				r.deliver(opened{ID: "a"})
				if name == "a deadline" {
					r.deliver(added{"a", 5})
				} else {
					r.publish(added{"a", 5})
				}
				r.close()

				r = runRules(t, location, older...).start()
				if name == "a deadline" {
					r.ahead.Store(int64(2 * time.Hour))
				}
				assert.NotZero(t, r.failure("").RetryAt, "it is shown, and not parked")
				r.close()

				r = runRules(t, location, newer...).start()
				r.ahead.Store(int64(30 * time.Minute))
				if name != "a deadline" {
					r.settle()
				}
				r.ahead.Store(int64(5 * time.Hour))
				r.noted("a", 5)
			})
		})
	}
}

func TestABrokerMessageThatOnlyTheNewBuildHandlesIsNotLostToTheOld(t *testing.T) {
	t.Parallel()
	url := testkit.WithQuery(t, testkit.Broker(t, "nats"), "namespace", "n"+sagakit.NewID())
	location := testkit.Database(t, "postgres")
	oldBuild, _ := connect(t, location, url)
	oldBuild.start()
	newBuild, _ := connect(t, location, url)
	newBuild.addTallies()
	newBuild.start()
	otherService, _ := connect(t, testkit.Database(t, "sqlite"), url)
	otherService.start()
	for i := range 40 {
		otherService.publish(totalled{fmt.Sprint(i), 1})
		otherService.settle() // so that each travels alone
	}
	newBuild.awaitNotes(40)
}

func TestAKindThatOnlyANewerBuildHearsIsKeptWhileThatRestartsUntilItIsRetired(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		newer := []sagakit.Rule[tally]{joinsGroup, startsSum.EveryTime()}
		runRules(t, location, newer...).start().close()
		runRules(t, location, joinsGroup).start().close()
		r := runRules(t, location, joinsGroup).start()
		r.publish(added{"a", 10})
		r.close()
		r = runRules(t, location, joinsGroup)
		r.Retire("tally")
		r.start().publish(added{"a", 100}, opened{ID: "a", Group: "red"})
		r.close()

		r = runRules(t, location, newer...).start()
		r.settle()
		assert.Equal(t, tally{"red", 10}, r.tally("a").State)
	})
}

func TestAHandlerUnderItsOldAndNewNameSideBySideRunsOnce(t *testing.T) {
	t.Parallel()
	location := testkit.Database(t, "postgres")
	builds := []*rig{noteTaker(t, location, "old name").start(), noteTaker(t, location, "new name", sagakit.Formerly("old name")).start()}
	for _, r := range builds {
		r.publish(totalled{"a", 1})
	}
	builds[1].awaitNotes(2)

	builds[0].close()
	builds[1].close()
	rolledBack := noteTaker(t, location, "old name").start()
	rolledBack.publish(totalled{"a", 1})
	rolledBack.awaitNotes(3)
}

func TestAJobOfAnEarlierFormatThatLooksLikeASagaIsForgotten(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location)
		worker := sagakit.NewWorker(r.Engine, "worker", func(context.Context, sagakit.Job[int]) sagakit.Change[int] { return nil })
		require.NoError(t, r.Update(t.Context(), "flow", func(tx *sagakit.Tx) error {
			return worker.Create(tx, "job", func(job *sagakit.Job[int]) error {
				job.State = 1
				return nil
			})
		}))
		r.exec("UPDATE sagakit_records SET stage = '+running'")
		require.NoError(t, r.Update(t.Context(), "", func(tx *sagakit.Tx) error {
			forgotten, err := tx.Forget("flow")
			assert.True(t, forgotten)
			return err
		}))
		assert.Zero(t, r.number("SELECT count(*) FROM sagakit_records"))
	})
}
