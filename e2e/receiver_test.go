package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip/view"
)

// receiver takes every webhook.
type receiver struct {
	t     *testing.T
	flags []string
	mu    sync.Mutex
	news  []view.Announced
}

func newReceiver(t *testing.T) *receiver {
	r := &receiver{t: t}
	host := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		if body, err := io.ReadAll(request.Body); err == nil { // the server may have been killed
			r.mu.Lock()
			defer r.mu.Unlock()
			r.news = append(r.news, decode[view.Announced](t, string(body)))
		}
	}))
	t.Cleanup(host.Close)
	r.flags = []string{"--webhook-url=" + host.URL, "--webhook-secret=" + secretOf("webhook")}
	return r
}

// await returns the trip as that news showed it.
func (r *receiver) await(about view.Trip, what view.News) (shown view.Trip) {
	r.t.Helper()
	testkit.Eventually(r.t, string(what)+" arrives", func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		i := slices.IndexFunc(r.news, func(news view.Announced) bool { return news.Type == what && news.Data.ID == about.ID })
		if i >= 0 {
			shown = r.news[i].Data
		}
		return i >= 0
	})
	return shown
}
