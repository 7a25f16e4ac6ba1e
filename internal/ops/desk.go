// Package ops is what an operator can see and do beyond one trip's commands. The console and /v1/admin both sit on it.
package ops

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/tripsaga/tripsaga/internal/callbacks"
	"github.com/tripsaga/tripsaga/internal/notify"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
)

// ErrNoSupplier means that the service has no supplier of that name.
var ErrNoSupplier = errors.New("this service has no such supplier")

// Desk answers an operator's questions.
type Desk struct {
	*callbacks.Receiver
	Suppliers []Supplier
	Webhook   *remote.Client // nil without one
	Mailer    *notify.Mailer // nil without one
	HasBroker bool

	counts countCache
}

// Supplier is one connected supplier, or the payment provider.
type Supplier struct {
	Name    string
	Sandbox bool
	Client  *remote.Client
	// Verifiers has one for each secret that its callbacks may be signed with.
	Verifiers []*webhooks.Webhook
	// Receive is set for a vendor that sends callbacks in a form of its own. It verifies one, and stores it.
	Receive func(ctx context.Context, header http.Header, body []byte) error
	Ping    func(context.Context) error
}

// Supplier returns the one of that name, or ErrNoSupplier.
func (d *Desk) Supplier(name string) (Supplier, error) {
	i := slices.IndexFunc(d.Suppliers, func(s Supplier) bool { return s.Name == name })
	if i < 0 {
		return Supplier{}, ErrNoSupplier
	}
	return d.Suppliers[i], nil
}

// Sandboxed reports whether nothing real can be booked.
func (d *Desk) Sandboxed() bool {
	return !slices.ContainsFunc(d.Suppliers, func(s Supplier) bool { return !s.Sandbox })
}

// Pause stops or resumes all calls to a supplier, or to the webhook's receiver. Deadlines run on.
func (d *Desk) Pause(ctx context.Context, name string, paused bool) error {
	s, err := d.Supplier(name)
	if name == notify.Webhook && d.Webhook != nil {
		s, err = Supplier{Client: d.Webhook}, nil
	}
	if err != nil {
		return err
	}
	if !paused {
		s.Client.Reopen()
	}
	return d.Engine.Pause(ctx, name, paused)
}

// Drop has a sandbox supplier send the notice that cancels a product.
func (d *Desk) Drop(ctx context.Context, name, code string) error {
	s, err := d.Supplier(name)
	if err != nil {
		return err
	}
	if !s.Sandbox || name == trip.Payments {
		return fmt.Errorf("%w: only a product of a sandbox supplier can be dropped", trip.ErrWrongState)
	}
	notice, err := remote.SupplierCallback{Type: "cancelled", Code: code}.Read(sagakit.NewID())
	if err != nil {
		return err
	}
	return d.FromSupplier(ctx, name, notice)
}
