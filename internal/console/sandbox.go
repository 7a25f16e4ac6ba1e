package console

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/sandbox"
	"github.com/tripsaga/tripsaga/internal/trip"
)

const maxCode = 100

type sandboxPage struct {
	Legs          []string
	Codes, Tokens []sandbox.Behaviour
}

func (c *console) sandbox(w http.ResponseWriter, r *http.Request) error {
	if !c.Desk.Sandboxed() {
		return errNoPage
	}
	return render(c, w, r, http.StatusOK, "sandbox", "Sandbox", sandboxPage{kinds.Names(), sandbox.Codes, sandbox.Tokens})
}

func (c *console) book(w http.ResponseWriter, r *http.Request) error {
	if !c.Desk.Sandboxed() {
		return errNoPage
	}
	request, err := newTrip(r.PostForm)
	if err != nil {
		return err
	}
	create, err := request.Command()
	if err == nil {
		err = c.Facade.Execute(r.Context(), create.TripID, create)
	}
	if err == nil {
		http.Redirect(w, r, "/console/trips/"+create.TripID, http.StatusSeeOther)
	}
	return err
}

// newTrip has a leg for each kind with a code or a behaviour. Each is free to cancel until its supplier says otherwise.
func newTrip(form url.Values) (n api.NewTrip, err error) {
	n.Legs = []api.NewLeg{}
	for _, kind := range kinds.Names() {
		prefix, prefixErr := text(form, kind+"Behaviour", 20)
		code, codeErr := text(form, kind, maxCode)
		if err := cmp.Or(codeErr, prefixErr); err != nil {
			return n, err
		}
		if prefix != "" {
			code = strings.TrimSuffix(prefix+"-"+code, "-")
		}
		if code != "" {
			n.Legs = append(n.Legs, api.NewLeg{Kind: api.KindName(kind), Code: code, CancellationFees: []trip.FeeStep{}})
		}
	}
	if form.Has("sequential") {
		n.Order = trip.Sequential
	}
	if token := form.Get("payment"); token != "" {
		n.Payment = &api.NewPayment{Amount: 45000, Currency: "EUR", Token: trip.Token(token)}
	}
	n.Customer.Email, err = text(form, "email", 254)
	return n, err
}
