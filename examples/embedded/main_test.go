package main

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/testkit"
)

func TestTheStory(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "run", ".", testkit.Database(t, "postgres")).CombinedOutput()
	assert.NoError(t, err)
	assert.Equal(t, `good@example.com signs up
  workspace created for good@example.com
  the account is active
declined@example.com signs up
  workspace created for declined@example.com
  workspace deleted for declined@example.com
  the account is refused: the card was declined
`, string(out))
}
