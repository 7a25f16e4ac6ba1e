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
		"exchange": "", "sandbox": "",
		"trip":    "exchange",
		"booking": "exchange trip", "payment": "exchange trip",
		"flight": "booking", "hotel": "booking",
		"flight/duffel": "exchange trip booking flight remote", "hotel/liteapi": "exchange trip booking hotel remote",
		"payment/stripe": "exchange trip payment remote",
		"remote":         "exchange trip typed booking payment",
		"notify":         "remote kinds hotel trip trip/view",
		"trip/tripstore": "kinds trip trip/view typed",
		"saga":           "exchange trip kinds booking payment",
		"commands":       "trip trip/view trip/tripstore kinds booking payment",
	} {
		require.Contains(t, imports, "internal/"+name)
		for _, imported := range imports["internal/"+name] {
			if other, isModule := strings.CutPrefix(imported, "internal/"); isModule {
				assert.Contains(t, strings.Fields(allowed), other, "%s must not import %s", name, other)
			}
		}
	}
	for _, impure := range []string{"net/http", "database/sql", "os"} {
		for _, domain := range []string{"trip", "saga", "exchange", "booking", "payment"} {
			assert.NotContains(t, imports["internal/"+domain], impure, domain)
		}
	}
	assert.NotContains(t, imports["internal/trip"], "sagakit")
}

func TestSagakitKnowsNothingOfTripsAndEachDriverStaysInItsPackage(t *testing.T) {
	owners := map[string]string{
		"go-sqlite3": "sagakit/sqlite", "jackc/pgx": "sagakit/postgres", "nats.go": "sagakit/broker", "amqp091": "sagakit/broker",
		"sarama": "sagakit/broker", "danielgtaylor/huma": "", "testkit": "",
	}
	deps := graph(t, "Deps")
	require.Contains(t, deps["sagakit/sqlite"], "github.com/mattn/go-sqlite3")
	for name, all := range deps {
		if !strings.HasPrefix(name, "sagakit") || name == "sagakit/internal/example" { // only tests import that
			continue
		}
		assert.NotContains(t, all, "internal/trip", name)
		assert.NotContains(t, all, "internal/commands", name)
		for driver, owner := range owners {
			uses := slices.ContainsFunc(all, func(dep string) bool { return strings.Contains(dep, driver) })
			assert.Equal(t, name == owner, uses, "%s and %s", name, driver)
		}
	}
}
