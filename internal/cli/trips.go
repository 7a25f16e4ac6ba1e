package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Trips is `tripapi trips`.
type Trips struct {
	Create   createTrip   `cmd:"" help:"Book a trip. Exits 5 if it is aborted, and 6 if it is still open after --wait."`
	List     listTrips    `cmd:"" help:"List or search trips, newest first."`
	Show     showTrip     `cmd:"" help:"Show a trip and its history."`
	Watch    watchTrip    `cmd:"" help:"Follow a trip until it settles. Exits 5 if it is aborted or cancelled, and 6 if it needs attention."`
	Cancel   cancelTrip   `cmd:"" help:"Cancel a trip."`
	Retry    retryTrip    `cmd:"" help:"Try now whatever is waiting or was refused."`
	Resolve  resolveTrip  `cmd:"" help:"Record what you settled with a supplier by hand."`
	Deadline moveDeadline `cmd:"" help:"Move a pending trip's booking deadline."`
}

type createTrip struct {
	Client         `embed:""`
	Flight         string     `required:"" env:"-" placeholder:"CODE" help:"The flight's code."`
	Hotel          string     `required:"" env:"-" placeholder:"CODE" help:"The hotel's code."`
	Car            string     `env:"-" placeholder:"CODE" help:"The car's code."`
	Order          trip.Order `env:"-" enum:"parallel,sequential" default:"parallel" help:"parallel or sequential."`
	Name           string     `env:"-" help:"The customer's name."`
	Email          string     `env:"-" help:"The customer's email address."`
	Amount         int64      `env:"-" and:"payment" help:"What to charge, in minor units."`
	Currency       string     `env:"-" and:"payment" help:"Its ISO 4217 code."`
	Token          string     `env:"-" and:"payment" help:"The payment token."`
	EndsAt         *time.Time `env:"-" placeholder:"RFC3339" help:"When the trip is over."`
	IdempotencyKey string     `env:"-" placeholder:"KEY" help:"Makes the command safe to repeat."`
	Wait           int        `env:"-" default:"10" help:"Seconds to wait for the outcome; 0 returns once the trip is stored."`
}

func (c *createTrip) Run(ctx context.Context) error {
	body := api.NewTrip{
		FlightCode: c.Flight, HotelCode: c.Hotel, CarCode: c.Car, Order: c.Order,
		Customer: trip.Customer{Name: c.Name, Email: c.Email}, EndsAt: c.EndsAt,
	}
	if c.Currency+c.Token != "" || c.Amount != 0 {
		body.Payment = &api.NewPayment{Amount: c.Amount, Currency: c.Currency, Token: c.Token}
	}
	r := post("/trips", body).waiting(c.Wait)
	if c.IdempotencyKey != "" {
		r.header.Set("Idempotency-Key", c.IdempotencyKey)
	}
	t, err := show(ctx, &c.Client, r, printTrip)
	if err != nil || c.Wait <= 0 {
		return err
	}
	return outcome(t)
}

func outcome(t trip.Trip) error {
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

type listTrips struct {
	Client         `embed:""`
	Search         string `arg:"" optional:"" help:"A whole trip id, booking id, supplier reference, code or email."`
	Status         string `env:"-" help:"Only trips with this status."`
	Flight         string `env:"-" placeholder:"CODE" help:"Only trips on this flight."`
	Hotel          string `env:"-" placeholder:"CODE" help:"Only trips in this hotel."`
	NeedsAttention bool   `env:"-" help:"Only trips that need a person."`
	Limit          int    `env:"-" default:"50" help:"Trips on a page, up to 500."`
	Cursor         string `env:"-" help:"Where the page before ended."`
}

func (c *listTrips) Run(ctx context.Context) error {
	attention := ""
	if c.NeedsAttention {
		attention = "true"
	}
	query := queryOf("q", c.Search, "status", c.Status, "flightCode", c.Flight, "hotelCode", c.Hotel,
		"needsAttention", attention, "limit", strconv.Itoa(c.Limit), "cursor", c.Cursor)
	_, err := show(ctx, &c.Client, get(c.trips()+query), func(t *table, page trip.Page) {
		printTrips(t, page)
		printNext(t, page.Next)
	})
	return err
}

// OneTrip is the start of a command about one trip.
type OneTrip struct {
	Client `embed:""`
	ID     string `arg:"" help:"The trip's id."`
}

func (c *OneTrip) path(base, rest string) string { return base + "/" + url.PathEscape(c.ID) + rest }

type showTrip struct {
	OneTrip `embed:""`
}

type tripWithHistory struct {
	trip.Trip
	History []api.HistoryEntry `json:"history"`
}

func (c *showTrip) Run(ctx context.Context) error {
	found, err := fetch[trip.Trip](ctx, &c.Client, get(c.path(c.trips(), "")))
	if err != nil {
		return err
	}
	history, err := fetch[api.History](ctx, &c.Client, get(c.path(c.trips(), "/history")))
	if err != nil {
		return err
	}
	return output(&c.Client, tripWithHistory{found, history.Entries}, func(t *table, v tripWithHistory) {
		printTrip(t, v.Trip)
		t.row("")
		for _, entry := range v.History {
			t.row(stamp(entry.At), string(entry.Type), entry.Kind, entry.Note)
		}
	})
}

type watchTrip struct {
	OneTrip `embed:""`
}

func (c *watchTrip) Run(ctx context.Context) error {
	stream, err := c.open(ctx, get(c.path(c.trips(), "/events")))
	if err != nil {
		return err
	}
	defer stream.Close()
	lines := bufio.NewScanner(stream)
	for lines.Scan() {
		data, isData := strings.CutPrefix(lines.Text(), "data: ")
		if !isData {
			continue
		}
		var t trip.Trip
		if err := json.Unmarshal([]byte(data), &t); err != nil {
			return err
		}
		if err := output(&c.Client, t, printChange); err != nil {
			return err
		}
		if t.Status.Settled() || t.NeedsAttention {
			return outcome(t)
		}
	}
	return cmp.Or(lines.Err(), errors.New("the server closed the stream before the trip settled"))
}

func printChange(t *table, v trip.Trip) {
	cells := []string{stamp(v.UpdatedAt), fmt.Sprintf("%-10s", v.Status)}
	for i, leg := range v.Legs() {
		if leg.Code != "" {
			cells = append(cells, fmt.Sprintf("%s %-10s", trip.LegParts[i], leg.Status))
		}
	}
	if v.Payment.Amount > 0 {
		cells = append(cells, "payment "+string(v.Payment.Status))
	}
	t.row(append(cells, v.Attention)...)
}

// TripAction is the start of a command that changes a trip.
type TripAction struct {
	OneTrip `embed:""`
	Note    string `env:"-" help:"Kept in the trip's history."`
	Wait    int    `env:"-" help:"Seconds to wait for the trip to settle. Exits 6 if it has not, or needs attention."`
}

func (c *TripAction) act(ctx context.Context, base, verb string, body any) error {
	t, err := show(ctx, &c.Client, post(c.path(base, verb), body).waiting(c.Wait), func(t *table, v trip.Trip) {
		if c.Wait <= 0 {
			t.row("Accepted. The trip may not show it yet; --wait waits for the outcome.")
			t.row("")
		}
		printTrip(t, v)
	})
	if err == nil && c.Wait > 0 && (!t.Status.Settled() || t.NeedsAttention) {
		return outcome(t)
	}
	return err
}

type cancelTrip struct {
	TripAction `embed:""`
}

func (c *cancelTrip) Run(ctx context.Context) error {
	if c.OperatorKey == "" && c.Note == "" {
		return c.act(ctx, "/trips", "/cancel", nil)
	}
	return c.act(ctx, "/admin/trips", "/cancel", api.Remark{Note: c.Note})
}

type retryTrip struct {
	TripAction `embed:""`
}

func (c *retryTrip) Run(ctx context.Context) error {
	return c.act(ctx, "/admin/trips", "/retry", api.Remark{Note: c.Note})
}

type resolveTrip struct {
	TripAction `embed:""`
	Leg        trip.Part          `required:"" env:"-" enum:"flight,hotel,car,payment" help:"flight, hotel, car or payment."`
	Fee        int64              `env:"-" help:"What the supplier keeps, in minor units."`
	Outcome    trip.PaymentStatus `env:"-" help:"For the payment: captured, voided, refunded, or kept to give up a refund."`
}

func (c *resolveTrip) Run(ctx context.Context) error {
	return c.act(ctx, "/admin/trips", "/resolve", api.Resolution{Leg: c.Leg, Fee: c.Fee, Outcome: c.Outcome, Remark: api.Remark{Note: c.Note}})
}

type moveDeadline struct {
	TripAction `embed:""`
	In         time.Duration `required:"" env:"-" placeholder:"30m" help:"How long from now."`
}

func (c *moveDeadline) Run(ctx context.Context) error {
	return c.act(ctx, "/admin/trips", "/deadline", api.NewDeadline{At: time.Now().Add(c.In), Remark: api.Remark{Note: c.Note}})
}
