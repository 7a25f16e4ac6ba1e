package supplier

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/internal/ids"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

//go:embed migrations
var migrations embed.FS

// Schema creates the table that remembers which callbacks have been received.
var Schema = store.Schema{Name: "supplier", FS: migrations, Dir: "migrations"}

var (
	// ErrUnknownBooking means that a callback names a booking that this supplier was never asked for.
	ErrUnknownBooking = errors.New("this supplier has no such booking")
	// ErrBadCallback means that a callback's fields do not make sense.
	ErrBadCallback = errors.New("the callback cannot be used")
)

// Callback is what a supplier tells us unasked: about one booking, or about everyone on a code.
type Callback struct {
	Type      string `json:"type" enum:"booked,rejected,cancelled"`
	BookingID string `json:"bookingId,omitempty"`
	Code      string `json:"code,omitempty" doc:"With type cancelled and no bookingId: ends every trip on this code."`
	Reference string `json:"reference,omitempty"`
	Reason    string `json:"reason,omitempty"`
}

func (c Callback) check() error {
	v := verdict(c.Type)
	var cause string
	switch {
	case v != booked && v != rejected && v != cancelled:
		cause = "type: expected booked, rejected or cancelled"
	case c.BookingID == "" && (v != cancelled || c.Code == ""):
		cause = "bookingId: it is required, unless the type is cancelled and a code is given"
	case !usableReference(c.Reference):
		cause = fmt.Sprintf("reference: expected at most %d bytes and no NUL", maxReference)
	case strings.ContainsRune(c.Code+c.BookingID, 0) || len(c.Code) > maxReference:
		cause = "code or bookingId: it is too long or has a NUL"
	default:
		return nil
	}
	return fmt.Errorf("%w: %s", ErrBadCallback, cause)
}

func (m *module[L]) Receive(ctx context.Context, id string, c Callback) error {
	if err := c.check(); err != nil {
		return err
	}
	tripID, ours := ids.Trip(c.BookingID, name[L]())
	if c.BookingID != "" && (!ours || tripID == "") {
		return ErrUnknownBooking
	}
	return m.engine.Update(ctx, tripID, func(tx *sagakit.Tx) error {
		added, err := tx.Exec("INSERT INTO supplier_callbacks (supplier, id, received_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
			name[L](), id, tx.Now().UnixMilli())
		if err != nil || added == 0 {
			return err
		}
		if c.BookingID == "" {
			return tx.Deliver(Withdrawn[L]{c.Code, remote.Excerpt(c.Reason)})
		}
		a := answer{verdict: verdict(c.Type), reference: c.Reference, reason: remote.Excerpt(c.Reason)}
		return m.Change(tx, tripID, func(job *sagakit.Job[booking[L]]) error {
			if job.New {
				return ErrUnknownBooking
			}
			return remote.Change(m.Pace, func(b *booking[L], t *remote.Turn) { b.hear(t, a) })(job)
		})
	})
}

// PruneCallbacks forgets the ids of callbacks received before a time, a few hundred to a commit.
func PruneCallbacks(ctx context.Context, engine *sagakit.Engine, before time.Time) (err error) {
	const batch = 500
	for pruned := int64(batch); pruned == batch && err == nil; {
		err = engine.Update(ctx, "", func(tx *sagakit.Tx) (err error) {
			pruned, err = tx.Exec(`DELETE FROM supplier_callbacks WHERE (supplier, id) IN
				(SELECT supplier, id FROM supplier_callbacks WHERE received_at < ? LIMIT ?)`, before.UnixMilli(), batch)
			return err
		})
	}
	return err
}
