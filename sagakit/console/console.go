// Package console is web pages for any engine: its sagas by state, each one's state, deadlines and history, and the
// work that has failed, with buttons to cancel, retry and discard.
//
// It has no login. Mount it behind your own.
package console

import (
	"bytes"
	"embed"
	"errors"
	"html/template"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed templates
var files embed.FS

const maxFormBytes = 64 << 10

// Config says where the console is, and how it looks.
type Config struct {
	// Prefix is the path that it is mounted under, such as "/sagas". It is not stripped from requests.
	Prefix string
	// Frame, if set, puts each page in the application's own layout, whose style sheet then styles it. It shows
	// what TakeNotice returns.
	Frame func(w http.ResponseWriter, r *http.Request, page Page)
	// FlowURL, if set, returns the application's page about a failure's flow, or "".
	FlowURL func(sagakit.Failure) string
}

// Page is the inside of one page.
type Page struct {
	Status  int
	Section string // "sagas" or "messages"
	Title   string
	Content template.HTML
}

type console struct {
	Config
	engine    *sagakit.Engine
	templates *template.Template
}

var errNoPage = errors.New("there is no such page")

// Handler serves Prefix/sagas, Prefix/messages and what is below them. Call it once everything is registered.
func Handler(engine *sagakit.Engine, config Config) http.Handler {
	c := &console{Config: config, engine: engine}
	if c.Prefix = strings.TrimSuffix(c.Prefix, "/"); c.Frame == nil {
		c.Frame = c.ownFrame
	}
	if c.FlowURL == nil {
		c.FlowURL = func(sagakit.Failure) string { return "" }
	}
	c.templates = template.Must(template.New("").Funcs(template.FuncMap{
		"url": c.url, "flowURL": c.FlowURL, "when": func(t time.Time) string { return t.UTC().Format("2 Jan 2006, 15:04:05 UTC") },
	}).ParseFS(files, "templates/*.html"))

	routes := http.NewServeMux()
	for pattern, handle := range map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /{$}": c.overview, "GET /sagas": c.overview, "GET /sagas/list": c.list, "GET /sagas/one": c.saga, "POST /sagas/cancel": c.cancel,
		"GET /messages": c.messages, "POST /messages/{action}": c.actOnMessages, "GET /sagas/style.css": serveStyle,
		"GET /": func(http.ResponseWriter, *http.Request) error { return errNoPage },
	} {
		method, path, _ := strings.Cut(pattern, " ")
		routes.HandleFunc(method+" "+c.Prefix+path, func(w http.ResponseWriter, r *http.Request) {
			if err := handle(w, r); err != nil {
				c.renderError(w, r, err)
			}
		})
	}
	return http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(routes, maxFormBytes))
}

// url takes the query as name, value, name, value, and leaves out what is empty.
func (c *console) url(path string, query ...string) string {
	values := url.Values{}
	for i := 0; i < len(query); i += 2 {
		if query[i+1] != "" {
			values.Set(query[i], query[i+1])
		}
	}
	return (&url.URL{Path: c.Prefix + path, RawQuery: values.Encode()}).String()
}

func render[T any](c *console, w http.ResponseWriter, r *http.Request, page Page, name string, data T) error {
	var html bytes.Buffer
	if err := c.templates.ExecuteTemplate(&html, name+".html", data); err != nil {
		return err
	}
	page.Content = template.HTML(html.String())
	c.Frame(w, r, page)
	return nil
}

func (c *console) renderError(w http.ResponseWriter, r *http.Request, cause error) {
	status := http.StatusInternalServerError
	switch {
	case errors.Is(cause, errNoPage), errors.Is(cause, sagakit.ErrNoSaga), errors.Is(cause, sagakit.ErrNoFailure):
		status = http.StatusNotFound
	case errors.Is(cause, sagakit.ErrWrongAction):
		status = http.StatusConflict
	case errors.Is(cause, errBadQuery):
		status = http.StatusBadRequest
	case errors.Is(cause, store.ErrUnavailable):
		status = http.StatusServiceUnavailable
	}
	if render(c, w, r, Page{Status: status, Title: http.StatusText(status)}, "error", cause.Error()) != nil {
		http.Error(w, cause.Error(), status)
	}
}

func (c *console) ownFrame(w http.ResponseWriter, r *http.Request, page Page) {
	framed := struct {
		Page
		Notice Notice
	}{page, TakeNotice(w, r)}
	h := w.Header()
	h.Set("Content-Type", "text/html; charset=utf-8")
	h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
	h.Set("Cache-Control", "no-store")
	w.WriteHeader(page.Status)
	_ = c.templates.ExecuteTemplate(w, "frame.html", framed) // the browser has gone
}

func serveStyle(w http.ResponseWriter, r *http.Request) error {
	http.ServeFileFS(w, r, files, "templates/style.css")
	return nil
}
