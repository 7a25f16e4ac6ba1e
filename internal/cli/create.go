package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/internal/typed"
)

type createTrip struct {
	Client         `embed:""`
	File           []byte     `type:"filecontent" env:"-" placeholder:"PATH" help:"The whole request as JSON, in place of the flags below; - is standard input."`
	Leg            []legFlag  `env:"-" sep:"none" placeholder:"KIND[@SUPPLIER]:CODE" help:"A leg, such as hotel:ROMA-DBL. Repeat it for each."`
	Flight         string     `env:"-" placeholder:"CODE" help:"The flight's code, in the short form."`
	Hotel          string     `env:"-" placeholder:"CODE" help:"The hotel's code, in the short form."`
	Car            string     `env:"-" placeholder:"CODE" help:"The car's code, in the short form."`
	Order          trip.Order `env:"-" enum:"parallel,sequential" default:"parallel" help:"parallel or sequential."`
	Reference      string     `env:"-" help:"Your own name for the trip."`
	Name           string     `env:"-" help:"The customer's name."`
	Email          string     `env:"-" help:"The customer's email address."`
	Amount         int64      `env:"-" and:"payment" help:"What to charge, in minor units."`
	Currency       string     `env:"-" and:"payment" help:"Its ISO 4217 code."`
	Token          trip.Token `env:"-" and:"payment" help:"The payment token."`
	EndsAt         timeFlag   `env:"-" placeholder:"TIME" help:"When the trip is over."`
	IdempotencyKey string     `env:"-" placeholder:"KEY" help:"Makes the command safe to repeat."`
	Wait           int        `env:"-" default:"10" help:"Seconds to wait for the outcome; 0 returns once the trip is stored."`
}

type timeFlag struct{ at *time.Time }

func (f *timeFlag) UnmarshalText(text []byte) error {
	at, err := typed.Time(string(text))
	f.at = &at
	return err
}

// legFlag is a leg with nothing but its kind, its supplier and its code.
type legFlag struct{ leg api.NewLeg }

func (f *legFlag) UnmarshalText(text []byte) error {
	where, code, found := strings.Cut(string(text), ":")
	if !found {
		return errors.New("expected KIND:CODE, or KIND@SUPPLIER:CODE")
	}
	kind, supplier, _ := strings.Cut(where, "@")
	f.leg = api.NewLeg{Kind: api.KindName(kind), Supplier: supplier, Code: code}
	return nil
}

func legsOf(flags []legFlag) (legs []api.NewLeg) {
	for _, flag := range flags {
		legs = append(legs, flag.leg)
	}
	return legs
}

func (c *createTrip) Validate() error {
	described := len(c.Leg) > 0 || c.Flight+c.Hotel+c.Car+c.Reference+c.Name+c.Email+c.Currency != "" || c.EndsAt.at != nil || c.Order != trip.Parallel
	switch {
	case c.File != nil && described:
		return errors.New("--file is the whole request, so no flag may add to it")
	case c.File == nil && len(c.Leg) == 0 && (c.Flight == "" || c.Hotel == ""):
		return errors.New("give --leg for each leg, or --flight and --hotel, or --file")
	}
	return nil
}

func (c *createTrip) Run(ctx context.Context) error {
	body := api.NewTrip{
		Legs: legsOf(c.Leg), FlightCode: c.Flight, HotelCode: c.Hotel, CarCode: c.Car, Order: c.Order,
		Reference: c.Reference, Customer: trip.Contact{Name: c.Name, Email: c.Email}, EndsAt: c.EndsAt.at,
	}
	if c.Currency != "" || c.Token != "" || c.Amount != 0 {
		body.Payment = &api.NewPayment{Amount: c.Amount, Currency: c.Currency, Token: c.Token}
	}
	t, err := show(ctx, &c.Client, post("/trips", body).orFile(c.File).waiting(c.Wait).keyed(c.IdempotencyKey), printTrip)
	if err != nil || c.Wait <= 0 {
		return err
	}
	return outcome(t)
}

func outcome(t view.Trip) error {
	switch {
	case t.NeedsAttention:
		return exitError{errors.New("the trip needs attention"), exitUnsettled}
	case !t.Status.Settled():
		return exitError{fmt.Errorf("the trip is still %s", t.Status), exitUnsettled}
	case t.Reason != "":
		return exitError{fmt.Errorf("the trip is %s: %s", t.Status, t.Reason), exitFailed}
	}
	return nil
}
