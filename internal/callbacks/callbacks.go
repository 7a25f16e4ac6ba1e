// Package callbacks takes in what suppliers and the payment provider say unasked, each message once.
package callbacks

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"time"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/payment"
	"github.com/tripsaga/tripsaga/internal/saga"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/internal/trip/view"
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
	Trips    *tripstore.Store
	Bookings *booking.Module
	Payments *payment.Module
}

// FromSupplier stores a callback about a booking, or about a code.
func (r *Receiver) FromSupplier(ctx context.Context, supplier string, c booking.Callback) error {
	switch {
	case c.BookingID != "":
		return r.once(ctx, supplier, c.ID, c.BookingID, func(tx *sagakit.Tx) error { return r.Bookings.Hear(tx, supplier, c.BookingID, c.Answer) })
	case c.Code == "":
		return nil
	case c.Verdict == exchange.SaysRejected:
		return r.failOnCode(ctx, supplier, c)
	}
	return r.once(ctx, supplier, c.ID, "", func(tx *sagakit.Tx) error { return r.Sagas.Withdraw(tx, supplier, c.Code, c.Reason) })
}

// failOnCode takes in that a booking on a code has failed. If several are undecided it could be any, so each goes on
// looking for its own. The code is an offer, which few trips can share.
func (r *Receiver) failOnCode(ctx context.Context, supplier string, c booking.Callback) error {
	const sharers = 100
	page, err := r.Trips.List(ctx, tripstore.Filter{Search: c.Code, Limit: sharers})
	var undecided []string
	for _, t := range page.Trips {
		for _, leg := range t.Legs {
			if leg.Supplier == supplier && leg.Code == c.Code && (leg.Status == view.LegRequested || leg.Status == view.LegCancelling) {
				undecided = append(undecided, leg.BookingID)
			}
		}
	}
	if len(undecided) != 1 {
		return err
	}
	return r.once(ctx, supplier, c.ID, undecided[0], func(tx *sagakit.Tx) error { return r.Bookings.Fail(tx, supplier, undecided[0], c.Answer) })
}

// FromProvider stores a callback about a charge or a refund.
func (r *Receiver) FromProvider(ctx context.Context, c payment.Callback) error {
	if c.PaymentID == "" {
		return nil
	}
	return r.once(ctx, trip.Payments, c.ID, c.PaymentID, func(tx *sagakit.Tx) error { return r.Payments.Hear(tx, c.PaymentID, c.RefundID, c.Answer) })
}

// UnlessStranger drops the error for a callback about something that this service does not know. A vendor's account
// may serve other programs too, and a vendor sends again whatever is refused.
func UnlessStranger(err error) error {
	if errors.Is(err, booking.ErrUnknownBooking) || errors.Is(err, payment.ErrUnknownPayment) {
		return nil
	}
	return err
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
