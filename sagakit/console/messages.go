package console

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/tripsaga/tripsaga/sagakit"
)

type messagesPage struct {
	Failures []sagakit.Failure
	Total    int
	Last     sagakit.Failure // of this page, if there is another
}

func (c *console) messages(w http.ResponseWriter, r *http.Request) (err error) {
	var p messagesPage
	after := sagakit.Failure{Owner: r.FormValue("owner"), ID: r.FormValue("after")}
	if p.Failures, p.Total, err = c.engine.Failures(r.Context(), after, pageSize+1); err != nil {
		return err
	}
	if len(p.Failures) > pageSize {
		p.Failures, p.Last = p.Failures[:pageSize], p.Failures[pageSize-1]
	}
	return render(c, w, r, Page{Status: http.StatusOK, Section: "messages", Title: "Failed messages"}, "messages", p)
}

func (c *console) actOnMessages(w http.ResponseWriter, r *http.Request) (err error) {
	var one func(ctx context.Context, owner, id string) error
	var all func(context.Context) (int, error)
	var did, none string
	switch r.PathValue("action") {
	case "retry":
		one, all = c.engine.Retry, c.engine.RetryAll
		did, none = "Messages made due at once", "No message could be retried."
	case "discard":
		one, all = c.engine.Discard, c.engine.DiscardParked
		did, none = "Messages discarded", "No message was parked, so none was discarded."
	default:
		return errNoPage
	}
	count := 1
	if r.FormValue("all") != "" {
		count, err = all(r.Context())
	} else {
		err = one(r.Context(), r.FormValue("owner"), r.FormValue("id"))
	}
	switch {
	case errors.Is(err, sagakit.ErrNoFailure): // as after a double click
		Redirect(w, r, c.url("/messages"), Notice{Text: "That message is no longer among the failed ones."})
	case err != nil:
		return err
	case count == 0:
		Redirect(w, r, c.url("/messages"), Notice{Text: none})
	default:
		Redirect(w, r, c.url("/messages"), Notice{fmt.Sprintf("%s: %d.", did, count), true})
	}
	return nil
}
