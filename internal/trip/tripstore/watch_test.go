package tripstore

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/trip"
)

func TestALateLocalCommitDoesNotHideWhatAnotherReplicaDid(t *testing.T) {
	var s Store
	defer s.Watch("T1").Close()
	s.watchers.signal("T1", func(w *Watch) { w.polled = 4 })
	assert.False(t, s.watchers.isNews("T1", 4))
	s.watchers.tell("T1", &trip.Trip{Status: trip.Pending})
	assert.True(t, s.watchers.isNews("T1", 4))
}
