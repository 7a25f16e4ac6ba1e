package trip

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestALateLocalCommitDoesNotHideWhatAnotherReplicaDid(t *testing.T) {
	var ws watchers
	ws.add("T1")
	ws.signal("T1", func(w *watch) { w.seen, w.polled = Trip{Status: Confirmed}, 4 })
	assert.False(t, ws.isNews("T1", 4))
	ws.tell("T1", func(seen *Trip) { seen.Status = Pending })
	assert.True(t, ws.isNews("T1", 4))
}
