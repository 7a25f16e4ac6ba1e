package saga

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestTheExplorerFindsPlantedBugs edits the source, through go's -overlay, and runs the explorer on one world.
func TestTheExplorerFindsPlantedBugs(t *testing.T) {
	for name, bug := range map[string]struct{ file, right, wrong, world, found string }{
		"releaseLeg cancels nothing": {
			"tripsaga.go", "c.Send(booking.Cancel{Ref: booking.RefOf(c.ID(), leg)})", "", "one_leg", "can wait forever",
		},
		"the money is never voided": {
			"tripsaga.go", "c.Send(payment.Void{ID: charge.Suffix.On(c.ID())})", "", "one_leg", "can wait forever",
		},
		"holds are not confirmed before the capture": {
			"tripsaga.go", " && s.confirm(c, place)", "", "one_leg", "only once every leg is booked",
		},
		"a capture under way is voided": {
			"tripsaga.go", "charge.Capturing() || charge.Captured()", "charge.Captured()", "one_leg", "while its capture is unknown",
		},
		"a late report revives a released leg": {
			"hear.go", " || e.Seq <= s.Legs[place].Seq", "", "one_leg", "over a later one",
		},
		"a leg is dropped before its change is done": {
			"tripsaga.go", "if s.Needs(leg) ||", "if s.Needs(leg) && leg.DroppedBy == 0 ||", "a_change", "only to a change that is done",
		},
		"a refund does not wait for the fees": {
			"../trip/settle.go", "return !leg.Clear() && t.cancellationNeeds(leg)", "return false", "one_leg", "bears the fees",
		},
	} {
		t.Run(name, func(t *testing.T) {
			path, err := filepath.Abs(bug.file)
			require.NoError(t, err)
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, 1, strings.Count(string(source), bug.right), "the place for the bug has moved")

			dir := t.TempDir()
			mutant, overlay := filepath.Join(dir, "mutant.go"), filepath.Join(dir, "overlay.json")
			replacements, err := json.Marshal(map[string]map[string]string{"Replace": {path: mutant}})
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(mutant, []byte(strings.Replace(string(source), bug.right, bug.wrong, 1)), 0o600))
			require.NoError(t, os.WriteFile(overlay, replacements, 0o600))

			out, err := exec.Command("go", "test", "-vet=off", "-overlay", overlay, "-run", "TestEveryOrdering/"+bug.world, ".").CombinedOutput()
			assert.Error(t, err)
			assert.Contains(t, string(out), bug.found)
		})
	}
}
