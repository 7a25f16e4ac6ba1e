package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const library = "github.com/tripsaga/tripsaga"

// unwanted matches the packages that a user of SQLite alone should not have to build.
var unwanted = regexp.MustCompile(`(?m)^.*(pgx|nats|amqp|sarama|kafka|huma).*$`)

func TestTutorialWorksInAModuleOfItsOwn(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a module")
	}
	dir := newModule(t)

	runs := []string{goIn(t, dir, "run", "."), goIn(t, dir, "run", ".")}
	if want := tutorialBlocks(t, "text"); !slices.Equal(runs, want) {
		t.Errorf("two runs printed %q, but the tutorial shows %q", runs, want)
	}
	if report := goIn(t, dir, "test", "."); !strings.HasPrefix(report, "ok") {
		t.Errorf("the tests did not run: %s", report)
	}
	if found := unwanted.FindAllString(goIn(t, dir, "list", "-deps", "-test", "."), -1); found != nil {
		t.Errorf("the tutorial builds %v", found)
	}
}

// newModule starts from the checkout's requirements and sums, since go mod tidy would need the network.
func newModule(t *testing.T) (dir string) {
	t.Helper()
	root, err := filepath.Abs(checkout)
	if err != nil {
		t.Fatal(err)
	}
	dir = t.TempDir()
	for _, path := range append([]string{checkout + "/go.mod", checkout + "/go.sum"}, tutorialFiles...) {
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(path)), []byte(readFile(t, path)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	goIn(t, dir, "mod", "edit", "-module", "example.com/trips", "-require", library+"@v0.0.0", "-replace", library+"="+root)
	return dir
}

func goIn(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), "GOFLAGS=-mod=mod -buildvcs=false", "GOPROXY=off", "GOWORK=off")
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}
