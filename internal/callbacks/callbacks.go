// Package callbacks takes in what suppliers and the payment provider say unasked, each message once.
package callbacks

import (
	"cmp"
	"context"
	"embed"
	"errors"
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

var errRepeat = errors.New("this callback has been received before")

var remember = &store.Statement{
	One: "INSERT INTO supplier_callbacks (id, supplier, received_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
	Many: `INSERT INTO supplier_callbacks (id, supplier, received_at) SELECT * FROM unnest($1::text[], $2::text[], $3::int8[])
		ON CONFLICT DO NOTHING RETURNING id`,
	Missed: errRepeat,
}

// once runs hear under the trip that about belongs to. A repeat is answered as the first was, also if hear now refuses it.
func (r *Receiver) once(ctx context.Context, sender, id, about string, hear func(*sagakit.Tx) error) error {
	tripID, _ := trip.SplitID(about)
	err := r.Engine.Update(ctx, tripID, func(tx *sagakit.Tx) error {
		if err := hear(tx); err != nil {
			return cmp.Or(checkRepeat(tx, sender, id), err)
		}
		return tx.WriteAll(remember.With(id, id, sender, tx.Now().UnixMilli()))
	})
	if errors.Is(err, errRepeat) {
		return nil
	}
	return err
}

func checkRepeat(tx *sagakit.Tx, sender, id string) error {
	return tx.View(func(db store.Reader) error {
		seen, err := store.Value[bool](db.QueryRow("SELECT EXISTS (SELECT 1 FROM supplier_callbacks WHERE supplier = ? AND id = ?)", sender, id))
		if seen {
			return errRepeat
		}
		return err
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
