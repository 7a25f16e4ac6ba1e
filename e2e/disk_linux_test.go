package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/tripsaga/tripsaga/internal/testkit"
)

// A limit on the size of its files fills the disk for one process alone.
func TestAFullDiskGives503AndServiceResumesByItself(t *testing.T) {
	u := alone(t)
	limitFiles := func(bytes uint64) {
		require.NoError(t, unix.Prlimit(u.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	limitFiles(3 << 20)
	accepted := 0
	for ; accepted < 10_000; accepted++ {
		r, err := u.try("POST", "/v1/trips", order("F", "H", paid))
		require.NoError(t, err)
		if r.code != 201 {
			assert.Equal(t, []any{503, "1"}, []any{r.code, r.header.Get("Retry-After")})
			break
		}
	}
	limitFiles(1)
	u.expect(503, "GET", "/readyz", "")
	assert.Len(t, u.list("limit=500"), accepted)
	testkit.Eventually(t, "it says why", func() bool { return strings.Contains(u.log.String(), "the store cannot be used") })

	limitFiles(unix.RLIM_INFINITY)
	testkit.Eventually(t, "it is ready", func() bool {
		r, err := u.try("GET", "/readyz", "")
		return err == nil && r.code == 200
	})
	assert.Len(t, u.balanced(), accepted)
}

func TestAReadOnlyFolderIsNamed(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(filepath.Dir(binary), "read-only")
	require.NoError(t, os.MkdirAll(dir, 0o555))
	cmd := exec.CommandContext(t.Context(), binary, "--addr=127.0.0.1:0", "--db="+dir+"/trips.db")
	if os.Geteuid() == 0 { // root may write anywhere
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	out, err := cmd.CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(out), dir+"/trips.db: permission denied")
}
