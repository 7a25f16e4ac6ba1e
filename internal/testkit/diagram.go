package testkit

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Diagram checks that the Mermaid diagram which follows "<!-- drawn: name -->" on a page is the given one.
// With REDRAW set, as by `make diagram`, it rewrites the page instead.
func Diagram(t *testing.T, path, name, diagram string) {
	t.Helper()
	page, err := os.ReadFile(path)
	require.NoError(t, err)
	opening := "<!-- drawn: " + name + " -->\n```mermaid\n"
	before, rest, found := strings.Cut(string(page), opening)
	require.True(t, found, "%s has no place for the diagram %s", path, name)
	drawn, after, _ := strings.Cut(rest, "```\n")
	if os.Getenv("REDRAW") != "" {
		require.NoError(t, os.WriteFile(path, []byte(before+opening+diagram+"```\n"+after), 0o644))
		return
	}
	assert.Equal(t, diagram, drawn, "run: make diagram")
}
