// Package console is the operator's web pages. They are rendered on the server and load nothing from elsewhere.
//
// A page that refreshes itself holds no input, and each action has pages of its own: a form, and then a review (procedure.go).
package console

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"html/template"
	"net/http"
	"net/url"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/people"
	"github.com/tripsaga/tripsaga/internal/trip"
	engineconsole "github.com/tripsaga/tripsaga/sagakit/console"
)

//go:embed templates static
var files embed.FS

// maxFormBytes has room for the trips of one action on a whole list.
const maxFormBytes = 512 << 10

type console struct {
	*api.API
	pages map[string]*template.Template
}

// page is what the layout needs around a page's own data.
type page[T any] struct {
	Title, Section string
	Notice         engineconsole.Notice
	Sandbox        bool
	// Operator is empty if there is no login.
	Operator string
	Data     T
}

type handler func(http.ResponseWriter, *http.Request) error

// Mount adds the console to mux.
func Mount(mux *http.ServeMux, a *api.API) {
	c := &console{API: a, pages: map[string]*template.Template{}}
	for _, name := range []string{"overview", "trips", "trip", "form", "review", "ledger", "audit", "engine", "sandbox", "login", "resume", "error"} {
		c.pages[name] = template.Must(template.New("layout.html").Funcs(templateFuncs).ParseFS(files, "templates/layout.html", "templates/"+name+".html"))
	}
	guarded := http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(withSafeHeaders(c.routes()), maxFormBytes))
	mux.Handle("/console", guarded)
	mux.Handle("/console/", guarded)
	home := "/console"
	if !a.Office.OperatorsAllowed() {
		home = "/docs"
	}
	mux.Handle("GET /{$}", http.RedirectHandler(home, http.StatusSeeOther))
}

func (c *console) routes() http.Handler {
	routes := http.NewServeMux()
	open := func(pattern string, handle handler) {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := handle(w, r); err != nil {
				c.renderError(w, r, err)
			}
		})
	}
	routes.Handle("GET /console/static/", http.StripPrefix("/console", http.FileServerFS(files)))
	open("GET /console/login", c.loginPage)
	open("POST /console/login", c.login)
	open("POST /console/logout", c.logout)

	enginePages := c.enginePages()
	for pattern, handle := range map[string]handler{
		"GET /console": c.overview, "GET /console/{$}": c.overview,
		"GET /console/trips": c.trips, "GET /console/trips/{id}": c.trip,
		"POST /console/trips/{id}/note": c.leaveNote, "/console/trips/{id}/{action}": c.actOnTrip, "/console/all/{action}": c.actOnAll,
		"GET /console/ledger": c.ledger, "GET /console/ledger.csv": c.ledgerFile, "GET /console/audit": c.audit,
		"POST /console/suppliers/{supplier}/{action}": c.pauseOrResume,
		"GET /console/sandbox":                        c.sandbox, "POST /console/sandbox": c.book, "/console/sandbox/drop": c.dropFlight,
		"/console/sagas": enginePages, "/console/sagas/": enginePages, "/console/messages": enginePages, "/console/messages/": enginePages,
		"/": func(http.ResponseWriter, *http.Request) error { return errNoPage },
	} {
		open(pattern, c.loggedIn(handle))
	}
	return routes
}

var errNoPage = huma.Error404NotFound("there is no such page")

func withSafeHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		if r.ParseForm() != nil {
			http.Error(w, "the form is too large or cannot be read", http.StatusBadRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// isRefresh reports whether a page is fetching itself again.
func isRefresh(r *http.Request) bool { return r.Header.Get("X-Refresh") != "" }

// finish says what was done, and when: the page goes on changing under the notice.
func (c *console) finish(w http.ResponseWriter, r *http.Request, to string, n engineconsole.Notice) error {
	n.Text = clock(c.Engine.Now()) + " UTC: " + n.Text
	engineconsole.Redirect(w, r, to, n)
	return nil
}

func done(text string) engineconsole.Notice    { return engineconsole.Notice{Text: text, Done: true} }
func nothing(text string) engineconsole.Notice { return engineconsole.Notice{Text: text} }

func tripPath(id string) string { return "/console/trips/" + url.PathEscape(id) }

func render[T any](c *console, w http.ResponseWriter, r *http.Request, status int, name, title string, data T) error {
	return renderPage(c, w, r, status, name, page[T]{Title: title, Section: name, Data: data})
}

func renderPage[T any](c *console, w http.ResponseWriter, r *http.Request, status int, name string, p page[T]) error {
	if p.Sandbox = c.Desk.Sandboxed(); c.Office.HasOperators() {
		p.Operator = people.Actor(r.Context())
	}
	if !isRefresh(r) {
		p.Notice = engineconsole.TakeNotice(w, r)
	}
	var html bytes.Buffer
	if err := c.pages[name].Execute(&html, p); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // the browser has gone
	return nil
}

type errorPage struct{ Cause, Back string }

func (c *console) renderError(w http.ResponseWriter, r *http.Request, err error) {
	problem, _ := errors.AsType[huma.StatusError](c.Problem("console", err))
	status, data := problem.GetStatus(), errorPage{cmp.Or(problem.Error(), err.Error()), "/console"}
	if id := r.PathValue("id"); id != "" && !errors.Is(err, trip.ErrNotFound) {
		data.Back = tripPath(id)
	}
	if err := render(c, w, r, status, "error", http.StatusText(status), data); err != nil {
		http.Error(w, data.Cause, status)
	}
}
