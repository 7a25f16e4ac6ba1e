package steps_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/postgres"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

// The new build adds a step, a message kind and a version of the data. Every second saga is refused at its last step.
func TestAnOldAndANewBuildSideBySideLoseNothing(t *testing.T) {
	const sagas = 300
	location := testkit.Database(t, "postgres")
	var held, heard, insured sync.Map
	holds := func(what string) steps.Step[basket] {
		return steps.Func(what, func(_ context.Context, id string, _ basket) error {
			held.Store(id+" "+what, true)
			if what == "insurance" {
				insured.Store(id, true)
			}
			return nil
		}).Undo(func(_ context.Context, id string, _ basket) error {
			held.Delete(id + " " + what)
			return nil
		})
	}
	pay := steps.Func("pay", func(_ context.Context, id string, _ basket) error {
		if strings.HasPrefix(id, "refused") {
			return steps.Refuse(errors.New("declined"))
		}
		return nil
	})
	oldFlow := steps.MustDefine("booking", holds("room"), pay)
	newFlow := steps.MustDefine("booking", holds("room"), holds("insurance"), pay,
		steps.Upgrade(1, func(_ int, old []byte) (b basket, err error) { return b, json.Unmarshal(old, &b) }))
	build := func() *sagakit.Engine {
		db, err := postgres.Open(t.Context(), location)
		require.NoError(t, err)
		return engineOn(t, db)
	}
	oldBuild, newBuild := build(), build()
	oldFlow.Register(oldBuild)
	stored := newFlow.Register(newBuild).Sagas
	sagakit.Call(newBuild, "only in the new build", func(_ context.Context, _ sagakit.Delivery, e seatHeld) ([]sagakit.Message, error) {
		heard.Store(e.ID, true)
		return nil, nil
	})
	require.NoError(t, errors.Join(oldBuild.Start(), newBuild.Start()))

	var load sync.WaitGroup
	for i := range sagas {
		load.Go(func() {
			id := fmt.Sprint([]string{"paid", "refused"}[i%2], i)
			assert.NoError(t, []*sagakit.Engine{oldBuild, newBuild}[i/2%2].Publish(t.Context(), id, oldFlow.Start(id, empty), seatHeld{ID: id}))
		})
	}
	load.Wait()
	testkit.Eventually(t, "every saga has ended, and nothing waits", func() bool {
		over, err := stored.List(t.Context(), sagakit.Filter{Ended: true, Limit: sagas})
		require.NoError(t, err)
		_, failures, err := newBuild.Failures(t.Context(), sagakit.Failure{}, 0)
		require.NoError(t, err)
		return len(over) == sagas && failures == 0 && len(keysOf(&heard)) == sagas
	})
	assert.Contains(t, strings.Join(keysOf(&insured), " "), "refused", "the added step has had to be undone")
	left := strings.Join(keysOf(&held), "\n")
	assert.NotContains(t, left, "refused")
	assert.Equal(t, sagas/2, strings.Count(left, "room"))
}

func keysOf(set *sync.Map) (keys []string) {
	for key := range set.Range {
		keys = append(keys, key.(string))
	}
	return keys
}

func TestAnOlderBuildLeavesAnAddedUndoToTheNewerAndKeepsASignalForIt(t *testing.T) {
	decide := func(flow *steps.Flow[basket], stored []byte, messages ...sagakit.Message) (d sagakit.Decision[steps.State[basket]], err error) {
		for d.Stored = stored; len(messages) > 0 && err == nil; messages = messages[1:] {
			d, err = flow.Saga.Decide("1", d.Stored, messages[0], sagatest.Epoch)
		}
		return d, err
	}
	older := steps.MustDefine("booking", steps.Func("check", works), approvalBy("a"))
	newer := steps.MustDefine("booking", check, approvalBy("a"), approvalBy("b"))

	begun, err := decide(newer, nil, newer.Start("1", empty), checked)
	require.NoError(t, err)
	_, err = decide(older, begun.Stored, verdict{"1", "a", false})
	assert.ErrorContains(t, err, "no undo for the step check")

	begun, err = decide(older, nil, older.Start("1", empty), checked, verdict{"1", "b", true})
	require.NoError(t, err)
	over, err := decide(newer, begun.Stored, verdict{"1", "a", true})
	require.NoError(t, err)
	assert.True(t, over.Ended)
}
