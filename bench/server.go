package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// server is an engine under test.
type server struct {
	url, db string
	cmd     *exec.Cmd
	ready   time.Duration // from exec to its first answer
	stopped func()
	log     logWatcher
}

// logWatcher passes a server's log on, and counts the lines that tell of a lapsed lease.
type logWatcher struct{ lapses atomic.Int64 }

func (w *logWatcher) Write(text []byte) (int, error) {
	w.lapses.Add(int64(bytes.Count(text, []byte("the lease could not be renewed"))))
	return os.Stderr.Write(text)
}

func (s *server) lapses() int64 { return s.log.lapses.Load() }

var (
	running = map[*server]bool{}
	built   = map[string]string{}
)

func binary(name string) string {
	if built[name] == "" {
		built[name] = must(filepath.Abs(filepath.Join(dir, name)))
		build := exec.Command("go", "build", "-o", built[name], "./peers/"+name)
		if name == "tripapi" {
			build = exec.Command("go", "build", "-C", "..", "-o", built[name], "./cmd/tripapi")
		}
		build.Stderr = os.Stderr
		check(build.Run())
	}
	return built[name]
}

func freeAddr() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

func launch(cmd *exec.Cmd, addr, health string) *server {
	s := &server{url: "http://" + addr, cmd: cmd, stopped: func() {}}
	cmd.Stderr = &s.log
	began := time.Now()
	check(cmd.Start())
	running[s] = true
	until("the server is ready", func() bool {
		resp, err := client.Get(s.url + health)
		return err == nil && resp.Body.Close() == nil && resp.StatusCode == http.StatusOK
	})
	s.ready = time.Since(began)
	return s
}

// tripapi starts with default settings but for its addresses and these flags.
func tripapi(db string, flags ...string) *server { return tripapiAt(binary("tripapi"), db, flags...) }

func tripapiAt(path, db string, flags ...string) *server {
	addr := freeAddr()
	args := []string{"serve", "--addr", addr, "--db", db}
	for _, name := range []string{"flight", "hotel", "car", "payment"} {
		args = append(args, "--"+name+"-url", suppliers.url+"/"+name)
	}
	s := launch(exec.Command(path, append(args, flags...)...), addr, "/readyz")
	s.db = db
	return s
}

func peer(name, db string, flags ...string) *server {
	addr := freeAddr()
	cmd := exec.Command(binary(name), append(flags, "-addr", addr, "-supplier", suppliers.url, "-db", db)...)
	cmd.Env = append(os.Environ(), "GOGC=400")
	return launch(cmd, addr, "/healthz")
}

func (s *server) stop() {
	_ = s.cmd.Process.Signal(syscall.SIGTERM) // it may have died
	_ = s.cmd.Wait()                          // the peers end by the signal
	s.stopped()
	delete(running, s)
}

func stopAll() {
	for s := range running {
		s.stop()
	}
}

// emptyFile returns a database path that nothing is at.
func emptyFile(name string) string {
	path := filepath.Join(dir, name+".db")
	for _, old := range must(filepath.Glob(path + "*")) {
		check(os.Remove(old))
	}
	return path
}

func until(what string, condition func() bool) {
	for giveUp, pause := time.Now().Add(30*time.Minute), time.Millisecond; !condition(); pause = min(pause+time.Millisecond, 200*time.Millisecond) {
		if time.Now().After(giveUp) {
			panic("gave up waiting until " + what)
		}
		time.Sleep(pause)
	}
}

func (s *server) call(method, path, body string, headers ...string) string {
	req := must(http.NewRequest(method, s.url+path, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	resp := must(client.Do(req))
	defer resp.Body.Close()
	text := string(must(io.ReadAll(resp.Body)))
	if resp.StatusCode >= 300 {
		panic(fmt.Sprintf("%s %s: %s: %.300s", method, path, resp.Status, text))
	}
	return text
}

// metric adds up the samples whose name and labels begin with a match of pattern.
func (s *server) metric(pattern string) (sum float64) {
	for _, sample := range regexp.MustCompile(`(?m)^`+pattern+`\S* (\S+)$`).FindAllStringSubmatch(s.call("GET", "/metrics", ""), -1) {
		sum += must(strconv.ParseFloat(sample[1], 64))
	}
	return sum
}

// megabytes reads a line of /proc/PID/status: VmRSS is resident now, and VmHWM at its peak.
func (s *server) megabytes(field string) float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid)))
	return must(strconv.ParseFloat(string(regexp.MustCompile(field + `:\s+(\d+)`).FindSubmatch(status)[1]), 64)) / 1024
}

func (s *server) cpuTime() (total time.Duration) {
	for _, thread := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", s.cmd.Process.Pid))) {
		total += time.Duration(must(strconv.ParseInt(string(bytes.Fields(must(os.ReadFile(thread)))[0]), 10, 64)))
	}
	return total
}

func fileSize(path string) float64 { return float64(must(os.Stat(path)).Size()) }
