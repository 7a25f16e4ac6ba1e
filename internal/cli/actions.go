package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

const (
	asCustomer = "/trips"
	asOperator = "/admin/trips"
)

// TripAction is the start of a command that changes a trip.
type TripAction struct {
	OneTrip `embed:""`
	Note    string `env:"-" help:"Kept in the trip's history."`
	Wait    int    `env:"-" help:"Seconds to wait for the trip to settle. Exits 6 if it has not, or needs attention."`
}

func (c *TripAction) act(ctx context.Context, r request) (view.Trip, error) {
	t, err := show(ctx, &c.Client, r.waiting(c.Wait), func(t *table, v view.Trip) {
		if c.Wait <= 0 {
			t.row("Accepted. The trip may not show it yet; --wait waits for the outcome.")
			t.row("")
		}
		printTrip(t, v)
	})
	if err == nil && c.Wait > 0 && (!t.Status.Settled() || t.NeedsAttention) {
		return t, outcome(t)
	}
	return t, err
}

func (c *TripAction) operate(ctx context.Context, verb string, body any) error {
	_, err := c.act(ctx, post(c.path(asOperator, verb), body))
	return err
}

func (c *TripAction) remark() api.Remark { return api.Remark{Note: c.Note} }

// byCustomer reports whether nothing says that an operator is acting.
func (c *TripAction) byCustomer() bool { return c.OperatorKey == "" && c.Note == "" }

type cancelTrip struct {
	TripAction   `embed:""`
	ExpectRefund *int64 `env:"-" placeholder:"N" help:"Cancel only if the quote is at least this, in minor units."`
	Refund       *int64 `env:"-" placeholder:"N" help:"As an operator: what the customer gets, in minor units."`
}

func (c *cancelTrip) Run(ctx context.Context) error {
	expectation := api.Expectation{ExpectRefund: c.ExpectRefund}
	if c.byCustomer() && c.Refund == nil {
		_, err := c.act(ctx, post(c.path(asCustomer, "/cancel"), expectation))
		return err
	}
	return c.operate(ctx, "/cancel", api.CallOff{Expectation: expectation, Refund: c.Refund, Remark: c.remark()})
}

type changeTrip struct {
	TripAction     `embed:""`
	File           []byte     `type:"filecontent" env:"-" placeholder:"PATH" help:"The whole request as JSON, in place of the flags that describe it; - is standard input."`
	Add            []legFlag  `env:"-" sep:"none" placeholder:"KIND[@SUPPLIER]:CODE" help:"A leg to add. Repeat it for each."`
	Drop           []string   `env:"-" placeholder:"LEG" help:"The id of a leg to drop."`
	Amount         int64      `env:"-" and:"payment" help:"What to charge, in minor units."`
	Token          trip.Token `env:"-" and:"payment" help:"The payment token."`
	Currency       string     `env:"-" help:"Needed only if the trip has none yet."`
	Refund         *int64     `env:"-" placeholder:"N" help:"What the customer gets, in minor units. Alone, it is goodwill."`
	IdempotencyKey string     `env:"-" placeholder:"KEY" help:"Makes the command safe to repeat."`
}

func (c *changeTrip) Validate() error {
	if described := len(c.Add)+len(c.Drop) > 0 || c.Token != "" || c.Refund != nil || c.Note != ""; c.File != nil && described {
		return errors.New("--file is the whole request, so no flag may add to it")
	}
	return nil
}

func (c *changeTrip) Run(ctx context.Context) error {
	change := api.NewChange{Add: legsOf(c.Add), Drop: c.Drop, Refund: c.Refund}
	if c.Token != "" || c.Amount != 0 {
		change.Payment = &api.ChangePayment{Amount: c.Amount, Currency: c.Currency, Token: c.Token}
	}
	r := post(c.path(asCustomer, "/changes"), change)
	if !c.byCustomer() {
		r = post(c.path(asOperator, "/changes"), api.Amendment{NewChange: change, Remark: c.remark()})
	}
	key := cmp.Or(c.IdempotencyKey, sagakit.NewID())
	t, err := c.act(ctx, r.orFile(c.File).keyed(key))
	if _, answered := errors.AsType[exitError](err); err != nil && !answered {
		return fmt.Errorf("%w; the change may have been made, so repeat it with --idempotency-key %s", err, key)
	}
	if err != nil || c.Wait <= 0 {
		return err
	}
	switch latest := t.Changes[len(t.Changes)-1]; latest.Status {
	case view.ChangePending:
		return exitError{errors.New("the change is still pending"), exitUnsettled}
	case view.ChangeFailed:
		return exitError{fmt.Errorf("the change has failed: %s", latest.Reason), exitFailed}
	}
	return nil
}

// remarkOnTrip is a command that takes nothing but a note.
type remarkOnTrip struct {
	TripAction `embed:""`
}

func (c *remarkOnTrip) Run(ctx context.Context, command *kong.Context) error {
	paths := map[string]string{"retry": "/retry", "note": "/notes", "erase": "/erase"}
	return c.operate(ctx, paths[command.Selected().Name], c.remark())
}

type resolveTrip struct {
	TripAction `embed:""`
	Leg        string       `env:"-" help:"A leg's id, the word payment, or the id of one charge or refund."`
	Fee        *int64       `env:"-" placeholder:"N" help:"What the supplier keeps, in minor units."`
	Outcome    trip.Outcome `env:"-" help:"For money: captured, voided, refunded, kept to give up a refund, or won or lost for a dispute. accepted clears a flag that leaves nothing owed or held."`
}

func (c *resolveTrip) Validate() error {
	if c.Leg == "" && c.Outcome != trip.Accepted {
		return errors.New("--leg is needed, unless the outcome is accepted")
	}
	return nil
}

func (c *resolveTrip) Run(ctx context.Context) error {
	return c.operate(ctx, "/resolve", api.Resolution{Leg: c.Leg, Fee: c.Fee, Outcome: c.Outcome, Remark: c.remark()})
}

type moveDeadline struct {
	TripAction `embed:""`
	In         time.Duration `required:"" env:"-" placeholder:"30m" help:"How long from now."`
}

func (c *moveDeadline) Run(ctx context.Context) error {
	return c.operate(ctx, "/deadline", api.NewDeadline{At: time.Now().Add(c.In), Remark: c.remark()})
}
