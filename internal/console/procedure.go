package console

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"

	"github.com/tripsaga/tripsaga/internal/people"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	engineconsole "github.com/tripsaga/tripsaga/sagakit/console"
)

// procedure is an action that moves money or cannot be undone. It has a form, then a review that says what will happen
// to whom, and only then is it carried out.
type procedure struct {
	// Title is also the button that confirms it. Target names what it is done to, and Back is that thing's page.
	Title, Target, Back string
	Fields              []field
	// Ask is set if it begins with its form, and not with the review of its defaults.
	Ask               bool
	NeedsNote, NoNote bool

	// review returns what would happen. It changes nothing.
	review func(context.Context, url.Values) (review, error)
	// carryOut records the ticket with what it does, so that it is done once however often the review is submitted.
	carryOut func(ctx context.Context, values url.Values, ticket string) (engineconsole.Notice, error)
}

// review is what an operator agrees to.
type review struct {
	Effects []string
	// Subjects is for an action on many things: which they were when it was reviewed.
	Subjects string
}

// Digest tells whether a review still holds when it is confirmed.
func (r review) Digest() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", r.Effects)))
}

var errOutdated = errors.New("something has changed since this was shown, so nothing was done; this is what would happen now")

type procedurePage struct {
	procedure
	review
	Action, Ticket, Note string
	Values               url.Values
	Problem              string
}

var ticketForm = regexp.MustCompile(`^\w{22}$`)

func (c *console) follow(w http.ResponseWriter, r *http.Request, p procedure) error {
	page := procedurePage{procedure: p, Action: r.URL.RequestURI(), Values: url.Values{}, Note: r.PostForm.Get("note")}
	for _, f := range p.Fields {
		if page.Values[f.Name] = f.Default; r.Method == http.MethodPost {
			page.Values[f.Name] = r.PostForm[f.Name]
		}
	}
	switch ticket := r.PostForm.Get("ticket"); {
	case r.Method != http.MethodPost && p.Ask, r.PostForm.Has("edit"):
		return render(c, w, r, http.StatusOK, "form", p.Title, page)
	case !ticketForm.MatchString(ticket):
		return c.showReview(w, r, http.StatusOK, page)
	default:
		notice, err := p.carryOut(r.Context(), r.PostForm, ticket)
		if errors.Is(err, people.ErrDoneAlready) {
			notice, err = done("That had been done already, and was not done again."), nil
		}
		if err == nil {
			return c.finish(w, r, p.Back, notice)
		} else if page.Problem = p.explain(err); page.Problem == "" {
			return err
		}
		return c.showReview(w, r, http.StatusConflict, page)
	}
}

// showReview goes back to the form if what it says will not do.
func (c *console) showReview(w http.ResponseWriter, r *http.Request, status int, page procedurePage) (err error) {
	if page.review, err = page.procedure.review(r.Context(), page.Values); err == nil {
		page.Ticket = sagakit.NewID()
		return render(c, w, r, status, "review", page.Title, page)
	}
	if page.Problem = page.explain(err); page.Problem == "" {
		return err
	}
	return render(c, w, r, http.StatusUnprocessableEntity, "form", page.Title, page)
}

// explain puts a refusal in the form's own words. It returns "" for any other error.
func (p procedure) explain(err error) string {
	bad, invalid := errors.AsType[trip.InvalidError](err)
	if i := slices.IndexFunc(p.Fields, func(f field) bool { return f.Name == bad.Field }); invalid && i >= 0 {
		return p.Fields[i].Label + ": " + bad.Cause + "."
	}
	if invalid || errors.Is(err, trip.ErrWrongState) || errors.Is(err, errOutdated) {
		return sentence(err.Error())
	}
	return ""
}
