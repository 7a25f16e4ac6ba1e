// Package console is the operator's web pages. They are rendered on the server and load nothing from elsewhere.
package console

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"html/template"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/trip"
)

//go:embed templates static
var files embed.FS

const maxFormBytes = 64 << 10

type console struct {
	*api.API
	pages map[string]*template.Template
}

// page is what the layout needs around a page's own data.
type page[T any] struct {
	Title, Section string
	Notice         string
	Sandbox        bool
	HasLogin       bool
	Data           T
}

// Mount adds the console to mux.
func Mount(mux *http.ServeMux, a *api.API) {
	c := &console{API: a, pages: map[string]*template.Template{}}
	for _, name := range []string{"overview", "trips", "trip", "engine", "sandbox", "login", "error"} {
		c.pages[name] = template.Must(template.New("layout.html").Funcs(templateFuncs).
			ParseFS(files, "templates/layout.html", "templates/"+name+".html"))
	}
	routes := http.NewServeMux()
	open := func(pattern string, handle func(http.ResponseWriter, *http.Request) error) {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := handle(w, r); err != nil {
				c.renderError(w, r, err)
			}
		})
	}
	private := func(pattern string, handle func(http.ResponseWriter, *http.Request) error) {
		open(pattern, c.loggedIn(handle))
	}

	routes.Handle("GET /console/static/", http.StripPrefix("/console", http.FileServerFS(files)))
	open("GET /console/login", c.loginPage)
	open("POST /console/login", c.login)
	open("POST /console/logout", c.logout)
	private("GET /console", c.overview)
	private("GET /console/{$}", c.overview)
	private("GET /console/trips", c.trips)
	private("GET /console/trips/{id}", c.trip)
	private("POST /console/trips/{id}/{action}", c.actOnTrip)
	enginePages := c.enginePages()
	for _, pattern := range []string{"/console/sagas", "/console/sagas/", "/console/messages", "/console/messages/"} {
		private(pattern, enginePages)
	}
	private("POST /console/suppliers/{supplier}/{action}", c.actOnSupplier)
	private("GET /console/sandbox", c.sandbox)
	private("POST /console/sandbox", c.book)
	private("/", func(http.ResponseWriter, *http.Request) error { return errNoPage })

	handler := http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(withSafeHeaders(routes), maxFormBytes))
	mux.Handle("/console", handler)
	mux.Handle("/console/", handler)
	home := "/console"
	if !a.Keys.OperatorsAllowed() {
		home = "/docs"
	}
	mux.Handle("GET /{$}", http.RedirectHandler(home, http.StatusSeeOther))
}

var errNoPage = huma.Error404NotFound("there is no such page")

func withSafeHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-store")
		if r.Method == http.MethodPost && r.ParseForm() != nil {
			http.Error(w, "the form is too large or cannot be read", http.StatusBadRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// notices are the only texts that a redirect can put on a page.
var notices = map[string]string{
	"cancel": "The cancellation is under way.", "retry": "Trying again now.", "resolve": "Recorded as resolved.",
	"deadline": "The deadline has been moved.", "pause": "Calls to the supplier are paused.",
	"resume": "Calls to the supplier have resumed.", "drop": "Every trip on that flight is being told.",
}

func done(w http.ResponseWriter, r *http.Request, path, action string) error {
	http.Redirect(w, r, path+"?done="+action, http.StatusSeeOther)
	return nil
}

func render[T any](c *console, w http.ResponseWriter, r *http.Request, status int, name, title string, data T) error {
	return renderPage(c, w, r, status, name, page[T]{Title: title, Section: name, Data: data})
}

func renderPage[T any](c *console, w http.ResponseWriter, r *http.Request, status int, name string, p page[T]) error {
	p.Notice, p.Sandbox, p.HasLogin = notices[r.URL.Query().Get("done")], c.Desk.Sandboxed(), c.Keys.Operator != ""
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
		data.Back += "/trips/" + id
	}
	if err := render(c, w, r, status, "error", http.StatusText(status), data); err != nil {
		http.Error(w, data.Cause, status)
	}
}
