package console

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"github.com/tripsaga/tripsaga/sagakit"
	engineconsole "github.com/tripsaga/tripsaga/sagakit/console"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/flight"
	"github.com/tripsaga/tripsaga/internal/kinds"
	"github.com/tripsaga/tripsaga/internal/sandbox"
	"github.com/tripsaga/tripsaga/internal/trip"
)

type sandboxPage struct {
	Legs          []string
	Codes, Tokens []sandbox.Behaviour
	Ticket        string
}

func (c *console) sandbox(w http.ResponseWriter, r *http.Request) error {
	if !c.Desk.Sandboxed() {
		return errNoPage
	}
	return render(c, w, r, http.StatusOK, "sandbox", "Sandbox", sandboxPage{kinds.Names(), sandbox.Codes, sandbox.Tokens, sagakit.NewID()})
}

// book takes the whole form, with its ticket, as the idempotency key.
func (c *console) book(w http.ResponseWriter, r *http.Request) error {
	if !c.Desk.Sandboxed() {
		return errNoPage
	}
	form := &answers{Values: r.PostForm}
	request := newTrip(form)
	create, err := request.Command()
	if err = cmp.Or(form.err, err); err != nil {
		return err
	}
	create.Key = []byte(review{Effects: []string{r.PostForm.Encode()}}.Digest())
	impatient := make(chan struct{})
	close(impatient)
	booked, err := c.Facade.Book(r.Context(), impatient, create)
	if err == nil {
		http.Redirect(w, r, tripPath(booked.ID), http.StatusSeeOther)
	}
	return err
}

// newTrip has a leg for each kind with a code or a behaviour. Each is free to cancel until its supplier says otherwise.
func newTrip(form *answers) api.NewTrip {
	const charge = 45000
	n := api.NewTrip{Legs: []api.NewLeg{}, Customer: trip.Contact{Name: form.Get("name"), Email: form.Get("email")}}
	for _, kind := range kinds.Names() {
		if code := strings.Trim(form.text(kind+"Behaviour", maxCode)+"-"+form.text(kind, maxCode), "-"); code != "" {
			n.Legs = append(n.Legs, api.NewLeg{Kind: api.KindName(kind), Code: code, CancellationFees: []trip.FeeStep{}})
		}
	}
	if form.Has("sequential") {
		n.Order = trip.Sequential
	}
	if token := form.Get("payment"); token != "" {
		n.Payment = &api.NewPayment{Amount: charge, Currency: "EUR", Token: trip.Token(token)}
		for i := range n.Legs {
			n.Legs[i].Price = new(charge / int64(len(n.Legs)))
		}
	}
	return n
}

// dropFlight is safe to submit twice, because the second time no trip is on the flight.
func (c *console) dropFlight(w http.ResponseWriter, r *http.Request) error {
	p := procedure{Title: "Drop the flight", Target: "The sandbox's flight supplier", Back: "/console/sandbox", Ask: true, NoNote: true}
	p.Fields = []field{{Name: "code", Label: "Flight code", Required: true}}
	p.review = func(ctx context.Context, values url.Values) (review, error) {
		code := strings.TrimSpace(values.Get("code"))
		affected, err := c.tripsOnFlight(ctx, code)
		if err == nil && affected == 0 {
			err = trip.InvalidError{Field: "code", Cause: "no trip that is pending or confirmed is booked on it"}
		}
		return review{Effects: []string{
			"The airline cancels " + brief(code) + " for everyone. Trips on it: " + count(affected) + ".",
			"Each is released and refunded or, where that would cost money, flagged.",
		}}, err
	}
	p.carryOut = func(ctx context.Context, values url.Values, _ string) (engineconsole.Notice, error) {
		code := strings.TrimSpace(values.Get("code"))
		affected, err := c.tripsOnFlight(ctx, code)
		if err != nil || affected == 0 {
			return nothing("No trip is on " + brief(code) + " any more."), err
		}
		if err = c.Desk.Drop(ctx, string(flight.Kind.Name), code); err == nil {
			c.Office.Note(ctx, "Drop the sandbox's flight "+brief(code))
		}
		return done(brief(code) + " was dropped. Trips on it: " + count(affected) + "."), err
	}
	return c.follow(w, r, p)
}

func (c *console) tripsOnFlight(ctx context.Context, code string) (affected int, err error) {
	if !trip.Storable(code) {
		return 0, nil
	}
	ids, err := c.Desk.Sagas.OnCode(ctx, flight.Kind, string(flight.Kind.Name), code)
	return len(ids), err
}
