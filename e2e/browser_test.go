package e2e

import (
	"context"
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
)

var screenshots = flag.String("screenshots", "", "save a picture of each console page in this folder")

type browser struct {
	t   *testing.T
	ctx context.Context
}

func newBrowser(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(testkit.Patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(context.Background(), 3*testkit.Patience)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		cancel()
	})
	return browser{t, ctx}
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, actions...))
}

// follow does something that leads to another page.
func (b browser) follow(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	_, err := chromedp.RunResponse(b.ctx, actions...)
	require.NoError(b.t, err)
}

// click waits for a link or a button, and follows it.
func (b browser) click(selector string) {
	b.t.Helper()
	b.sees(selector, "")
	b.follow(chromedp.Evaluate[chromedp.Void](fmt.Sprintf("document.querySelector(%q).click()", selector)))
}

func evaluate[T any](b browser, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	require.NoError(b.t, err)
	return value
}

func (b browser) sees(selector, text string) {
	b.t.Helper()
	testkit.Eventually(b.t, selector+" shows "+text, func() bool {
		return evaluate[bool](b, fmt.Sprintf("document.querySelector(%q)?.innerText.includes(%q) ?? false", selector, text))
	})
}

func (b browser) run(script string) {
	b.t.Helper()
	b.do(chromedp.Evaluate[chromedp.Void](script))
}

// fill takes a field's name, then its value, and so on.
func (b browser) fill(pairs ...string) {
	b.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		b.run(fmt.Sprintf("document.querySelector(`main [name=%q]`).value = %q", pair[0], pair[1]))
	}
}

// submitAside sends the page's form without leaving the page, as the first click of a double click does.
func (b browser) submitAside() {
	b.t.Helper()
	b.run(`{ const form = document.querySelector("main form"), request = new XMLHttpRequest(); request.open("POST", form.action, false);
		request.setRequestHeader("X-Refresh", "1"); request.send(new URLSearchParams(new FormData(form))) }`)
}

// behindNginx starts nginx with its defaults in front of the servers, and returns a server that stands for it.
func behindNginx(t *testing.T, servers ...*server) *server {
	path, err := exec.LookPath("nginx")
	if err != nil {
		t.Skip("needs nginx on PATH")
	}
	dir := t.TempDir()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	config := "daemon off; master_process off; pid pid; events {} http { access_log off; upstream tripapi {"
	for _, s := range servers {
		config += "server " + strings.TrimPrefix(s.url(), "http://") + ";"
	}
	config += "} server { listen " + listener.Addr().String() + "; location / { proxy_pass http://tripapi; } }"
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		config += kind + "_temp_path " + kind + ";"
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "conf"), []byte(config+"}"), 0o600))
	nginx := exec.CommandContext(t.Context(), path, "-p", dir, "-c", "conf", "-e", "stderr")
	require.NoError(t, nginx.Start())
	t.Cleanup(func() { _ = nginx.Wait() }) // the context has killed it
	front := &server{t: t}
	front.base.Store(new("http://" + listener.Addr().String()))
	testkit.Eventually(t, "nginx listens", func() bool {
		_, err := front.try("GET", "/healthz", "")
		return err == nil
	})
	return front
}
