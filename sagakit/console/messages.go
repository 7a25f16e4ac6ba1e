package console

import (
	"context"
	"net/http"
	"strconv"

	"github.com/tripsaga/tripsaga/sagakit"
)

type messagesPage struct {
	Failures []sagakit.Failure
	Total    int
	Last     sagakit.Failure // of this page, if there is another
	// Did and Count say what the last action came to.
	Did   string
	Count int
}

// done names each action as it is reported.
var done = map[string]string{"retry": "Trying again now", "discard": "Discarded"}

func (c *console) messages(w http.ResponseWriter, r *http.Request) (err error) {
	p := messagesPage{Did: done[r.FormValue("did")]}
	p.Count, _ = strconv.Atoi(r.FormValue("count")) // 0 for nonsense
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
	switch r.PathValue("action") {
	case "retry":
		one, all = c.engine.Retry, c.engine.RetryAll
	case "discard":
		one, all = c.engine.Discard, c.engine.DiscardParked
	default:
		return errNoPage
	}
	count := 1
	if r.FormValue("all") != "" {
		count, err = all(r.Context())
	} else {
		err = one(r.Context(), r.FormValue("owner"), r.FormValue("id"))
	}
	if err == nil {
		http.Redirect(w, r, c.url("/messages", "did", r.PathValue("action"), "count", strconv.Itoa(count)), http.StatusSeeOther)
	}
	return err
}
