package cli

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/people"
	"github.com/tripsaga/tripsaga/internal/service"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// Status is `tripapi status`.
type Status struct {
	Client `embed:""`
}

func (c *Status) Run(ctx context.Context) error {
	_, err := show(ctx, &c.Client, get("/admin/overview"), func(t *table, o ops.Overview) {
		for _, problem := range o.Problems {
			t.row(problem.Text)
		}
		for _, status := range trip.Statuses {
			t.row(string(status), strconv.Itoa(o.Counts.ByStatus[status]))
		}
		t.row("need attention", strconv.Itoa(o.Counts.Flagged))
		t.row("failed messages", strconv.Itoa(o.FailedMessages))
		t.row("")
		t.row("SUPPLIER", "HEALTH", "BACKLOG", "IN FLIGHT", "LAST PROBLEM")
		for _, s := range o.Suppliers {
			if s.Paused {
				s.State = "paused"
			}
			t.row(s.Name, s.State, strconv.Itoa(s.Backlog), strconv.Itoa(s.InFlight), dash(s.LastProblem))
		}
		if len(o.Attention.Trips) > 0 {
			t.row("")
			printTrips(t, o.Attention)
		}
	})
	return err
}

// Audit is `tripapi audit`.
type Audit struct {
	Client `embed:""`
	Cursor string `env:"-" help:"Where the page before ended."`
}

func (c *Audit) Run(ctx context.Context) error {
	_, err := show(ctx, &c.Client, get("/admin/audit"+queryOf("cursor", c.Cursor)), func(t *table, page people.Trail) {
		t.row("AT (UTC)", "OPERATOR", "ACTION")
		for _, deed := range page.Entries {
			t.row(stamp(deed.At), deed.Actor, deed.Action)
		}
		printNext(t, page.Next)
	})
	return err
}

// Messages is `tripapi messages`.
type Messages struct {
	List    listMessages  `cmd:"" help:"List messages that failed or found no saga."`
	Retry   actOnMessages `cmd:"" help:"Try one or all of them again."`
	Discard actOnMessages `cmd:"" help:"Delete one or all of them."`
}

type listMessages struct {
	Client `embed:""`
	Cursor string `env:"-" help:"Where the page before ended."`
}

func (c *listMessages) Run(ctx context.Context) error {
	_, err := show(ctx, &c.Client, get("/admin/messages"+queryOf("cursor", c.Cursor)), func(t *table, page ops.Messages) {
		t.row("OWNER", "ID", "KIND", "ATTEMPTS", "NEXT TRY (UTC)", "ERROR")
		for _, m := range page.Messages {
			next := "parked"
			if !m.RetryAt.IsZero() {
				next = stamp(m.RetryAt)
			}
			firstLine, _, _ := strings.Cut(m.Error, "\n")
			t.row(m.Owner, m.ID, dash(m.Kind), strconv.Itoa(m.Attempts), next, firstLine)
		}
		printNext(t, page.Next)
	})
	return err
}

type actOnMessages struct {
	Client `embed:""`
	Owner  string `arg:"" optional:"" help:"The message's owner."`
	ID     string `arg:"" optional:"" help:"Its id."`
	All    bool   `env:"-" help:"Retry every failed message, or discard every parked one."`
}

func (c *actOnMessages) Validate() error {
	if c.All != (c.Owner == "") || c.All != (c.ID == "") {
		return errors.New("give either an owner and an id, or --all")
	}
	return nil
}

func (c *actOnMessages) Run(ctx context.Context, command *kong.Context) error {
	path := "/admin/messages/"
	if !c.All {
		path += url.PathEscape(c.Owner) + "/" + url.PathEscape(c.ID) + "/"
	}
	_, err := show(ctx, &c.Client, post(path+command.Selected().Name, nil), func(t *table, affected api.Affected) {
		t.row(fmt.Sprintf("messages: %d", affected.Count))
	})
	return err
}

// Suppliers is `tripapi suppliers`.
type Suppliers struct {
	Check  checkSuppliers `cmd:"" help:"Try each supplier's address and credentials, without booking: those in these flags or, with none, the server's. Exits 1 if one fails."`
	Pause  OneSupplier    `cmd:"" help:"Stop calling a supplier. Deadlines run on."`
	Resume OneSupplier    `cmd:"" help:"Call it again."`
	Drop   dropProduct    `cmd:"" help:"Have a sandbox supplier cancel a product for everyone on it."`
}

type checkSuppliers struct {
	Client            `embed:""`
	service.Suppliers `embed:""`
}

func (c *checkSuppliers) Run(ctx context.Context) (err error) {
	var checks ops.Checks
	if c.Given() {
		checks, err = c.Check(ctx)
	} else {
		checks, err = fetch[ops.Checks](ctx, &c.Client, get("/admin/suppliers/check"))
	}
	if err != nil {
		return err
	}
	err = output(&c.Client, checks, func(t *table, checks ops.Checks) {
		for _, s := range checks.Suppliers {
			t.row(s.Name, s.Describe())
		}
	})
	if slices.ContainsFunc(checks.Suppliers, func(s ops.Checked) bool { return !s.OK }) {
		return errors.New("not every supplier can be used")
	}
	return err
}

// OneSupplier is a command about one supplier.
type OneSupplier struct {
	Client   `embed:""`
	Supplier string `arg:"" help:"The supplier's name, payment, or webhook."`
}

func (c *OneSupplier) Run(ctx context.Context, command *kong.Context) error {
	return c.act(ctx, command.Selected().Name, nil)
}

// supplierAction is what the server has accepted.
type supplierAction struct {
	Supplier string `json:"supplier"`
	Action   string `json:"action"`
}

func (c *OneSupplier) act(ctx context.Context, verb string, body any) error {
	if _, err := c.send(ctx, post("/admin/suppliers/"+url.PathEscape(c.Supplier)+"/"+verb, body)); err != nil {
		return err
	}
	return output(&c.Client, supplierAction{c.Supplier, verb}, func(t *table, a supplierAction) { t.row("accepted: " + a.Action + " " + a.Supplier) })
}

type dropProduct struct {
	OneSupplier `embed:""`
	Code        string `arg:"" help:"The product's code."`
}

func (c *dropProduct) Run(ctx context.Context) error {
	return c.act(ctx, "drop", api.Product{Code: c.Code})
}
