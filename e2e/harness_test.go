// Package e2e tests the real binary from outside.
package e2e

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "tripapi-e2e")
	if err == nil {
		err = os.Chmod(dir, 0o755) // one test runs it as another user
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "tripapi")
	if out, err := exec.Command("go", "build", fmt.Sprintf("-race=%t", testkit.Race), "-o", binary, "../cmd/tripapi").CombinedOutput(); err != nil {
		panic(string(out))
	}
	m.Run()
}

// server is tripapi as a process that can be killed and started again.
type server struct {
	t    *testing.T
	args []string
	env  []string
	db   string
	key  string // borne by each request that has none of its own
	// suppliers is nil on the sandbox.
	suppliers *ledger.Ledger

	base   atomic.Pointer[string]
	log    testkit.Output
	cmd    *exec.Cmd
	exited chan struct{}
}

var (
	quickly   = []string{"--retry-min=5ms", "--retry-max=40ms", "--recheck-for=300ms"}
	listening = regexp.MustCompile(`listening on (http://\S+)`)
)

func secretOf(supplier string) string { return "whsec_" + strings.Repeat(supplier[:2], 16) }

// newServer prepares one on the sandbox. A flag that cannot be repeated takes its last value.
func newServer(t *testing.T, db string, flags ...string) *server {
	s := &server{t: t, db: db, args: slices.Concat([]string{"serve", "--addr=127.0.0.1:0", "--db=" + db}, quickly, flags)}
	t.Cleanup(func() {
		s.kill()
		log := s.log.String()
		assert.NotContains(t, log, "DATA RACE")
		assert.NotContains(t, log, "panic")
		assert.NotContains(t, log, "s3cret", "a credential was logged")
		if t.Failed() {
			t.Logf("the server wrote:\n%.6000s", log)
		}
	})
	return s
}

// against points it at suppliers that keep a ledger.
func (s *server) against(suppliers *ledger.Ledger) *server {
	host := httptest.NewServer(suppliers)
	s.t.Cleanup(func() {
		s.kill()
		host.Close()
	})
	var flags []string
	for _, name := range []string{"flight", "hotel", "car"} {
		flags = append(flags, "--"+name+"-url="+host.URL+"/"+name, "--"+name+"-secret="+secretOf(name))
	}
	for _, name := range []string{"extra", "north", "south"} {
		flags = append(flags, "--supplier="+name+"="+host.URL+"/"+name, "--supplier-secret="+name+"="+secretOf(name))
	}
	s.suppliers, s.args = suppliers, slices.Insert(s.args, 1, append(flags, "--payment-url="+host.URL+"/payment", "--payment-secret="+secretOf("payment"))...)
	return s
}

func onSandbox(t *testing.T, flags ...string) *server {
	return newServer(t, testkit.Database(t, "sqlite"), flags...).start()
}

func onLedger(t *testing.T, flags ...string) *server {
	return newServer(t, testkit.Database(t, "sqlite"), flags...).against(ledger.New()).start()
}

func (s *server) launch() (greeting *testkit.Output) {
	greeting, s.exited = &testkit.Output{}, make(chan struct{})
	s.cmd = exec.Command(binary, s.args...)
	s.cmd.Env, s.cmd.Stdout, s.cmd.Stderr = append(os.Environ(), s.env...), greeting, &s.log
	require.NoError(s.t, s.cmd.Start())
	go func(cmd *exec.Cmd, exited chan struct{}) {
		_ = cmd.Wait() // stop reads the exit code
		close(exited)
	}(s.cmd, s.exited)
	return greeting
}

func (s *server) awaitGreeting(greeting *testkit.Output) *server {
	s.t.Helper()
	testkit.Eventually(s.t, "the server listens", func() bool {
		select {
		case <-s.exited:
			require.FailNow(s.t, "the server did not start")
		default:
		}
		return listening.MatchString(greeting.String())
	})
	s.base.Store(&listening.FindStringSubmatch(greeting.String())[1])
	return s
}

func (s *server) start() *server {
	s.t.Helper()
	return s.awaitGreeting(s.launch())
}

func (s *server) url() string { return *s.base.Load() }

func (s *server) kill() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill() // it may have exited
		<-s.exited
	}
}

func (s *server) crash() {
	s.t.Helper()
	s.kill()
	s.start()
}

func (s *server) stop() {
	s.t.Helper()
	require.NoError(s.t, s.cmd.Process.Signal(syscall.SIGTERM))
	<-s.exited
	assert.Zero(s.t, s.cmd.ProcessState.ExitCode())
	assert.NotContains(s.t, s.log.String(), "stopping without waiting")
}

// run runs a command that ends by itself.
func run(t *testing.T, args ...string) (out string, exitCode int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir = t.TempDir()
	text, _ := cmd.CombinedOutput()
	require.NoError(t, ctx.Err(), "%s", text)
	return string(text), cmd.ProcessState.ExitCode()
}

func refusesToStart(t *testing.T, because string, flags ...string) {
	t.Helper()
	out, code := run(t, append([]string{"serve", "--addr=127.0.0.1:0"}, flags...)...)
	assert.NotZero(t, code)
	assert.Contains(t, out, because)
}
