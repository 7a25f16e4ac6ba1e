package sandbox

import (
	"database/sql"
	"errors"
	"net/http"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

type payment struct {
	status, refundID string
	amount, refunded int64
}

func ok(status string) answer { return answer{code: http.StatusOK, Status: status} }

func (p *payment) refuse() answer {
	if p.status == "" {
		return notFound
	}
	return answer{code: http.StatusConflict, Status: "refused", Reason: "the payment is " + p.status}
}

func (p *payment) authorize(in request) answer {
	if in.Amount <= 0 {
		return answer{code: http.StatusUnprocessableEntity, Reason: "the amount must be above zero"}
	}
	if p.status == "" {
		p.status, p.amount = "authorized", in.Amount
		if in.Token == "declined" {
			p.status = "declined"
		}
	}
	if p.status == "declined" || p.status == "voided" {
		return ok("declined")
	}
	return ok("authorized")
}

func (p *payment) capture(request) answer {
	if p.status != "authorized" && p.status != "captured" {
		return p.refuse()
	}
	p.status = "captured"
	return ok(p.status)
}

func (p *payment) void(request) answer {
	if p.status == "" || p.status == "captured" {
		return p.refuse()
	}
	p.status = "voided"
	return ok(p.status)
}

func (p *payment) refund(in request) answer {
	switch {
	case p.status != "captured":
		return p.refuse()
	case p.refundID == in.refundID:
	case p.refundID != "" || in.Amount <= 0 || in.Amount > p.amount:
		return answer{code: http.StatusUnprocessableEntity, Reason: "a payment has one refund, of at most its amount"}
	default:
		p.refundID, p.refunded = in.refundID, in.Amount
	}
	return ok("refunded")
}

func onPayment(act func(*payment, request) answer) func(store.Tx, request) (answer, error) {
	return func(tx store.Tx, in request) (answer, error) {
		var p payment
		err := tx.QueryRow("SELECT status, amount, refund_id, refunded FROM sandbox_payments WHERE id = ?", in.id).
			Scan(&p.status, &p.amount, &p.refundID, &p.refunded)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return answer{}, err
		}
		before := p
		a := act(&p, in)
		if p == before {
			return a, nil
		}
		_, err = tx.Exec(`INSERT INTO sandbox_payments (id, status, amount, refund_id, refunded) VALUES (?, ?, ?, ?, ?)
			ON CONFLICT (id) DO UPDATE SET status = excluded.status, refund_id = excluded.refund_id, refunded = excluded.refunded`,
			in.id, p.status, p.amount, p.refundID, p.refunded)
		return a, err
	}
}
