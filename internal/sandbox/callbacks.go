package sandbox

import (
	"context"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Callback is what the sandbox's payment provider says unasked.
type Callback struct {
	Type      string `json:"type"`
	PaymentID string `json:"paymentId"`
	RefundID  string `json:"refundId,omitempty"`
}

// ID is the same each time that the callback is sent.
func (c Callback) ID() string { return c.Type + "." + c.PaymentID + "." + c.RefundID }

func (p books) callBack(what, refundID string, at time.Time) error {
	_, err := p.tx.Exec("INSERT INTO sandbox_callbacks (type, payment_id, refund_id, due) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
		what, p.id, refundID, at.UnixMilli())
	return err
}

// CallBack hands each callback that is due to send, and forgets it once that has succeeded.
func (s *Sandbox) CallBack(ctx context.Context, send func(Callback) error) error {
	const batch = 100
	var due []Callback
	err := s.db.View(ctx, func(db store.Reader) (err error) {
		rows := db.Query("SELECT type, payment_id, refund_id FROM sandbox_callbacks WHERE due <= ? ORDER BY due LIMIT ?", time.Now().UnixMilli(), batch)
		due, err = store.Collect(rows, func(row store.Row) (c Callback, err error) {
			err = row.Scan(&c.Type, &c.PaymentID, &c.RefundID)
			return c, err
		})
		return err
	})
	for _, c := range due {
		if err == nil {
			err = send(c)
		}
		if err == nil {
			err = s.db.Update(ctx, func(tx store.Tx) error {
				_, err := tx.Exec("DELETE FROM sandbox_callbacks WHERE type = ? AND payment_id = ? AND refund_id = ?", c.Type, c.PaymentID, c.RefundID)
				return err
			})
		}
	}
	return err
}
