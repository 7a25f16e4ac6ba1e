package sagakit_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/sagakit"
)

func TestAHandlerThatPublishesThroughTheEngineIsToldAndBlocksNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location)
		sagakit.Handle(r.Engine, "mistaken", func(_ *sagakit.Tx, e opened) error { return r.Publish(t.Context(), "", totalled{e.ID, 1}) })
		r.start().publish(opened{ID: "a", For: time.Hour}, totalled{"b", 2})
		assert.Equal(t, "mistaken", r.failure("use the Tx").Owner)
		r.noted("b", 2)
	})
}

type (
	reopened struct{ opened }
	hushed   struct {
		ID     string
		amount int
	}
)

func (hushed) Kind() string { return "Totalled" }

func TestWhatWouldNotSurviveStorageIsRefused(t *testing.T) {
	_, err := sagakit.Define("state", sagakit.StartOn(func(e opened) string { return e.ID }, func(*hushed, *sagakit.Context, opened) {}))
	assert.ErrorContains(t, err, "amount")
	_, err = sagakit.Define("message", sagakit.StartOn(func(e hushed) string { return e.ID }, func(*tally, *sagakit.Context, hushed) {}))
	assert.ErrorContains(t, err, "amount")

	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location)
		assert.Panics(t, func() { sagakit.Handle(r.Engine, "heir", func(*sagakit.Tx, reopened) error { return nil }) })
		assert.ErrorContains(t, r.Publish(t.Context(), "", hushed{"a", 5}), "amount")
		assert.ErrorContains(t, r.Publish(t.Context(), "", reopened{}), "Kind")
	})
}

func TestACallThatCannotMeanWhatItSaysIsRefused(t *testing.T) {
	onEachStore(t, func(t *testing.T, location string) {
		r := newTallyRig(t, location).start()
		_, err := r.tallies.Find(t.Context(), sagakit.Key[tally]{Name: "colour", Of: byGroup.Of}, "red", 1)
		assert.ErrorContains(t, err, "colour")

		for range 2 {
			_, err = r.tallies.Run(t.Context(), opened{ID: "a", Group: "red"})
			require.NoError(t, err)
		}
		_, err = r.tallies.Run(t.Context(), opened{ID: "a", Group: "blue"})
		assert.ErrorIs(t, err, sagakit.ErrOtherInput)

		require.NoError(t, r.Update(t.Context(), "live", func(tx *sagakit.Tx) error { return tx.Deliver(opened{ID: "live", For: time.Hour}) }))
		r.deliver(extended{ID: "live"}) // it has no deadline left, and has not ended
		require.NoError(t, r.Update(t.Context(), "", func(tx *sagakit.Tx) error {
			forgotten, err := tx.Forget("live")
			assert.False(t, forgotten)
			return err
		}))
		assert.False(t, r.tally("live").Ended)
	})
}
