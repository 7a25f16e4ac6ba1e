// Package vendors has stand-ins for Stripe, Duffel and LiteAPI, written from their documents. Each keeps state, protects
// nothing that its vendor does not, and shares no type with its adapter.
package vendors

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/testkit"
)

// Key is the credential that each stand-in wants.
const Key = "key_s3cret"

// Object is JSON as a vendor writes it.
type Object = map[string]any

// Reply is an answer. With no Code the connection is cut.
type Reply struct {
	Code int
	Body Object
}

// Call is a request, with its method and path as "POST /air/orders".
type Call struct {
	*http.Request
	Route string
	Body  []byte
	// Answering is the header of its answer.
	Answering http.Header
}

// Interceptor may answer in a stand-in's place, and before or after it acts.
type Interceptor func(call Call, act func() Reply) Reply

// Exchange is a call with what the stand-in itself answered.
type Exchange struct {
	Call
	Reply
}

// host is what the stand-ins share. Handlers run one at a time.
type host struct {
	// URL is what tripapi is given.
	URL string

	mu        sync.Mutex
	routes    *http.ServeMux
	intercept Interceptor
	log       []Exchange
	open      atomic.Int64 // connections
	authorize func(*http.Request) bool
}

func (h *host) start(t testing.TB, scheme string, authorize func(*http.Request) bool, handlers map[string]func(Call) Reply) {
	h.routes, h.authorize = http.NewServeMux(), authorize
	for pattern, handle := range handlers {
		h.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { h.serve(w, r, handle) })
	}
	server := httptest.NewUnstartedServer(h.routes)
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		h.open.Add(map[http.ConnState]int64{http.StateNew: 1, http.StateClosed: -1}[state])
	}
	server.Start()
	t.Cleanup(server.Close)
	h.URL = scheme + "+http://" + Key + "@" + strings.TrimPrefix(server.URL, "http://")
}

func (h *host) serve(w http.ResponseWriter, r *http.Request, handle func(Call) Reply) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	call := Call{r, r.Method + " " + r.URL.Path, body, w.Header()}
	act := func() Reply {
		h.mu.Lock()
		defer h.mu.Unlock()
		reply := Reply{http.StatusUnauthorized, Object{"error": Object{"code": 401, "message": "Invalid key: " + r.Header.Get("Authorization")}}}
		if h.authorize(r) {
			reply = handle(call)
		}
		reply.Body = clone(reply.Body)
		h.log = append(h.log, Exchange{call, reply})
		return reply
	}
	h.mu.Lock()
	intercept := h.intercept
	h.mu.Unlock()
	if intercept == nil {
		intercept = func(_ Call, act func() Reply) Reply { return act() }
	}
	reply := intercept(call, act)
	if reply.Code == 0 {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(reply.Code)
	_ = json.NewEncoder(w).Encode(reply.Body) // the caller has gone, or the status has no body
}

// Drain returns once all that a dead caller had sent has been served.
func (h *host) Drain(t testing.TB) {
	_, address, _ := strings.Cut(h.URL, "@")
	once := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	last, err := once.Get("http://" + address) // connections are accepted in order, so none is still waiting after this one
	require.NoError(t, err)
	require.NoError(t, last.Body.Close())
	testkit.Eventually(t, "its connections close", func() bool { return h.open.Load() == 0 })
}

// Intercept puts i in front of every call.
func (h *host) Intercept(i Interceptor) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.intercept = i
}

// Once intercepts the next call whose route begins so, and no other.
func (h *host) Once(route string, i Interceptor) {
	var once sync.Once
	h.Intercept(func(call Call, act func() Reply) Reply {
		first := false
		if strings.HasPrefix(call.Route, route) {
			once.Do(func() { first = true })
		}
		if first {
			return i(call, act)
		}
		return act()
	})
}

// Log returns the calls that have been acted on, whose route begins so.
func (h *host) Log(route string) (found []Exchange) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, e := range h.log {
		if strings.HasPrefix(e.Route, route) {
			found = append(found, e)
		}
	}
	return found
}

// Instead answers without acting.
func Instead(reply Reply) Interceptor { return func(Call, func() Reply) Reply { return reply } }

// After acts, and then answers so.
func After(reply Reply) Interceptor {
	return func(_ Call, act func() Reply) Reply {
		act()
		return reply
	}
}

func (h *host) edit(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}

// snapshot copies objects, so that a test can read them while the stand-in goes on.
func (h *host) snapshot(objects *[]Object) (copies []Object) {
	h.edit(func() {
		for _, o := range *objects {
			copies = append(copies, clone(o))
		}
	})
	return copies
}

func clone(o Object) Object {
	text, _ := json.Marshal(o)
	return parse(text)
}

func parse(text []byte) (o Object) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&o) // nil lacks every field
	return o
}

// At follows names into nested objects, and returns the zero T if there is no T there.
func At[T any](o Object, path ...string) T {
	for _, name := range path[:len(path)-1] {
		o, _ = o[name].(Object)
	}
	value, _ := o[path[len(path)-1]].(T)
	return value
}

func findBy(objects []Object, name, value string) Object {
	for _, o := range objects {
		if o[name] == value {
			return o
		}
	}
	return nil
}

// missing returns the first of the fields that is not there.
func missing(o Object, names ...string) (name string) {
	for _, n := range names {
		if o[n] == nil || o[n] == "" {
			name = cmp.Or(name, n)
		}
	}
	return name
}

// Dial returns the way to the stand-in for an adapter. network, if it is not nil, wraps the transport.
func (h *host) Dial(t testing.TB, path string, network func(http.RoundTripper) http.RoundTripper) *remote.Vendor {
	_, address, _ := strings.Cut(h.URL, "@")
	client, err := remote.NewClient(remote.Config{URL: "http://" + address + path, Timeout: testkit.Patience, Concurrency: 1, Instrument: network})
	require.NoError(t, err)
	return remote.NewVendor(client, Key, 0)
}
