package console

import (
	"fmt"
	"html/template"
	"net/http"
	"net/url"
	"strings"

	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/sagakit"
	engineconsole "github.com/tripsaga/tripsaga/sagakit/console"
)

// enginePages serves sagakit's own pages, of sagas and failed messages, in this console's layout.
func (c *console) enginePages() handler {
	pages := engineconsole.Handler(c.Desk.Engine, engineconsole.Config{Prefix: "/console", Frame: c.frame, FlowURL: tripURL})
	return func(w http.ResponseWriter, r *http.Request) error {
		if pages.ServeHTTP(w, r); r.Method == http.MethodPost && w.Header().Get("Location") != "" {
			c.Office.Note(r.Context(), strings.TrimSpace(fmt.Sprintf("POST %s %s %s", r.URL.EscapedPath(), url.QueryEscape(r.FormValue("owner")), url.QueryEscape(r.FormValue("id")))))
		}
		return nil
	}
}

func (c *console) frame(w http.ResponseWriter, r *http.Request, inside engineconsole.Page) {
	p := page[template.HTML]{Title: inside.Title, Section: inside.Section, Data: inside.Content}
	if err := renderPage(c, w, r, inside.Status, "engine", p); err != nil {
		c.renderError(w, r, err)
	}
}

func tripURL(failure sagakit.Failure) string {
	if !ops.Message(failure).AboutTrip() {
		return ""
	}
	return tripPath(failure.Flow)
}
