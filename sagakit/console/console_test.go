package console_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/console"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

type approved struct{ ID string }

func (approved) Kind() string { return "Approved" }

const hostile = `<b>/?&#é`

func TestAnOperatorFindsASagaCancelsItAndRetriesWhatFailed(t *testing.T) {
	db, err := sqlite.Open(t.Context(), testkit.Database(t, "sqlite"))
	require.NoError(t, err)
	engine := sagakit.New(db, sagakit.Config{Logger: slog.New(slog.DiscardHandler)})
	t.Cleanup(func() { assert.NoError(t, errors.Join(engine.Stop(context.Background()), db.Close())) })
	flow := steps.MustDefine("expense", steps.Await("approval", steps.Succeeded[string](func(e approved) string { return e.ID }, nil)).Timeout(time.Hour))
	flow.Register(engine)
	var repaired atomic.Bool
	flow.OnEnd(engine, "archive", func(*sagakit.Tx, steps.Ended[string]) error {
		if repaired.Load() {
			return nil
		}
		return sagakit.Permanent(errors.New("the archive is full"))
	})
	require.NoError(t, engine.Start())
	require.NoError(t, engine.Publish(t.Context(), "", flow.Start(hostile, "a taxi")))
	server := httptest.NewServer(console.Handler(engine, console.Config{Prefix: "/ops"}))
	defer server.Close()

	read := func(resp *http.Response, err error) string {
		require.NoError(t, err)
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		require.NoError(t, err)
		assert.NotContains(t, string(body), hostile)
		return resp.Status + string(body)
	}
	sees := func(path string, texts ...string) {
		for _, text := range texts {
			testkit.Eventually(t, path+" shows "+text, func() bool { return strings.Contains(read(http.Get(server.URL+"/ops"+path)), text) })
		}
	}
	saga := url.Values{"saga": {"expense"}, "id": {hostile}, "reason": {"sent twice"}}
	sees("/", "state=approval")
	sees("/sagas/list?saga=expense&state=approval", "&lt;b&gt;", `aria-current="step"`)
	sees("/sagas/list?saga=expense&idle=1h", "No saga matches")
	sees("/sagas/list?saga=expense&idle=soon", "400 Bad Request")
	sees("/sagas/one?saga=expense&id=nobody", "404 Not Found")
	sees("/sagas/one?"+saga.Encode(), "a taxi", "expense.start", "The deadline <b>approval</b>")

	forged, err := http.NewRequest("POST", server.URL+"/ops/sagas/cancel?"+saga.Encode(), nil)
	require.NoError(t, err)
	forged.Header.Set("Sec-Fetch-Site", "cross-site")
	assert.Contains(t, read(http.DefaultClient.Do(forged)), "403 Forbidden")
	assert.Contains(t, read(http.PostForm(server.URL+"/ops/sagas/cancel", saga)), "It ended on")
	assert.Contains(t, read(http.PostForm(server.URL+"/ops/sagas/cancel", saga)), "409 Conflict")

	sees("/messages", "the archive is full")
	repaired.Store(true)
	jar, err := cookiejar.New(nil)
	require.NoError(t, err)
	browser := http.Client{Jar: jar}
	assert.Contains(t, read(browser.PostForm(server.URL+"/ops/messages/retry", url.Values{"all": {"1"}})), "Messages made due at once: 1.")
	assert.NotContains(t, read(browser.Get(server.URL+"/ops/messages")), "made due")
	sees("/messages", "No message has failed")
}
