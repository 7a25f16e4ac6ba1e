// Package callbacks takes in what suppliers and the payment provider say unasked, each message once.
package callbacks

import (
	"context"
	"embed"
	"time"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/saga"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations
var migrations embed.FS

// Schema creates the table that remembers which callbacks have been received.
var Schema = store.Schema{Name: "supplier", FS: migrations, Dir: "migrations"}

// Receiver stores callbacks. One whose id its sender has used before changes nothing.
type Receiver struct {
	Engine   *sagakit.Engine
	Sagas    *saga.SagaManager
	Bookings *booking.Module
	Payments *payment.Module
}

// FromSupplier stores a callback about a booking, or a notice about a code.
func (r *Receiver) FromSupplier(ctx context.Context, supplier, id string, c remote.SupplierCallback) error {
	a, err := c.Answer()
	if err != nil {
		return err
	}
	return r.once(ctx, supplier, id, c.BookingID, func(tx *sagakit.Tx) error {
		if c.BookingID == "" {
			return r.Sagas.Withdraw(tx, supplier, c.Code, a.Reason)
		}
		return r.Bookings.Hear(tx, supplier, c.BookingID, a)
	})
}

// FromProvider stores a callback about a charge or a refund.
func (r *Receiver) FromProvider(ctx context.Context, id string, c remote.PaymentCallback) error {
	a, refundID, err := c.Answer()
	if err != nil {
		return err
	}
	return r.once(ctx, trip.Payments, id, c.PaymentID, func(tx *sagakit.Tx) error { return r.Payments.Hear(tx, c.PaymentID, refundID, a) })
}

// once runs hear under the trip that about belongs to.
func (r *Receiver) once(ctx context.Context, sender, id, about string, hear func(*sagakit.Tx) error) error {
	tripID, _ := trip.SplitID(about)
	return r.Engine.Update(ctx, tripID, func(tx *sagakit.Tx) error {
		added, err := tx.Exec("INSERT INTO supplier_callbacks (supplier, id, received_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
			sender, id, tx.Now().UnixMilli())
		if err != nil || added == 0 {
			return err
		}
		return hear(tx)
	})
}

// Prune forgets the ids of callbacks received before a time, a few hundred to a commit.
func (r *Receiver) Prune(ctx context.Context, before time.Time) (err error) {
	const batch = 500
	for pruned := int64(batch); pruned == batch && err == nil; {
		err = r.Engine.Update(ctx, "", func(tx *sagakit.Tx) (err error) {
			pruned, err = tx.Exec(`DELETE FROM supplier_callbacks WHERE (supplier, id) IN
				(SELECT supplier, id FROM supplier_callbacks WHERE received_at < ? LIMIT ?)`, before.UnixMilli(), batch)
			return err
		})
	}
	return err
}
