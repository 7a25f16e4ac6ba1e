package main

import (
	"bufio"
	"context"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
)

func TestTheParticipantsRunAsSeparateProcessesOverEachBroker(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "orders")
	out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput()
	require.NoError(t, err, "%s", out)
	for _, name := range testkit.Brokers {
		t.Run(name, func(t *testing.T) {
			url := testkit.WithQuery(t, testkit.Broker(t, name), "namespace", sagakit.NewID())
			ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
			product, order := exec.CommandContext(ctx, binary, "product", url), exec.CommandContext(ctx, binary, "order", url)
			product.Dir, order.Dir = t.TempDir(), t.TempDir()
			defer func() {
				cancel()
				_ = product.Wait() // it was killed
			}()
			pipe, err := product.StdoutPipe()
			require.NoError(t, err)
			require.NoError(t, product.Start())
			require.True(t, bufio.NewScanner(pipe).Scan(), "product did not start")

			out, err := order.CombinedOutput()
			require.NoError(t, err, "%s", out)
			assert.Equal(t, "an order of 8 lamps: created\nan order of 8 lamps: failed\n", string(out))
		})
	}
}
