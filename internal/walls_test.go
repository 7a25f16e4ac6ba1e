package internal

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/tripsaga/tripsaga/"

// graph returns, for each package of this module, what it imports directly or, with field "Deps", at all.
func graph(t *testing.T, field string) map[string][]string {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, module+"...").Output()
	require.NoError(t, err)
	imports := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "")) {
		fields := strings.Fields(line)
		imports[fields[0]] = fields[1:]
	}
	return imports
}

func TestModulesMeetOnlyThroughCommandsAndEvents(t *testing.T) {
	imports := graph(t, "Imports")
	for name, allowed := range map[string]string{
		"commands": "", "remote": "", "sandbox": "",
		"trip":     "commands ids",
		"supplier": "commands ids remote",
		"flight":   "supplier", "hotel": "supplier", "car": "supplier",
		"payment": "commands ids remote",
		"notify":  "remote trip",
		"saga":    "commands remote supplier trip flight hotel car payment",
	} {
		require.Contains(t, imports, "internal/"+name)
		for _, imported := range imports["internal/"+name] {
			if other, isModule := strings.CutPrefix(imported, "internal/"); isModule {
				assert.Contains(t, strings.Fields(allowed), other, "%s must not import %s", name, other)
			}
		}
	}
	for _, impure := range []string{"net/http", "database/sql", "sagakit/store", "os"} {
		assert.NotContains(t, imports["internal/saga"], impure)
	}
}

func TestSagakitKnowsNothingOfTripsAndEachDriverStaysInItsPackage(t *testing.T) {
	owners := map[string]string{
		"go-sqlite3": "sagakit/sqlite", "jackc/pgx": "sagakit/postgres", "nats.go": "sagakit/broker", "amqp091": "sagakit/broker",
		"sarama": "sagakit/broker", "danielgtaylor/huma": "", "testkit": "",
	}
	deps := graph(t, "Deps")
	require.Contains(t, deps["sagakit/sqlite"], "github.com/mattn/go-sqlite3")
	for name, all := range deps {
		if !strings.HasPrefix(name, "sagakit") {
			continue
		}
		assert.NotContains(t, all, "internal/ids", name)
		assert.NotContains(t, all, "internal/commands", name)
		for driver, owner := range owners {
			uses := slices.ContainsFunc(all, func(dep string) bool { return strings.Contains(dep, driver) })
			assert.Equal(t, name == owner, uses, "%s and %s", name, driver)
		}
	}
}
