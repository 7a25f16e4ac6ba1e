package sandbox

import (
	"database/sql"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Tokens lists the payment tokens that do not just succeed.
var Tokens = []Behaviour{
	{"declined", "is declined"},
	{"3ds", "asks for 3-D Secure, which passes after 2 s"},
	{"pending", "is pending for 2 s, and so is each refund at first"},
	{"expires", "is authorized, and expires before its capture"},
	{"refund_fails", "has its first refund fail 2 s after it was made"},
	{"disputed", "is disputed 2 s after its capture"},
}

// payment behaves as its token says. The token itself is not kept.
type payment struct {
	id, status, behaviour string
	amount, askedAt       int64
}

// books is one call's view of a payment: it may send callbacks, and reads the refunds.
type books struct {
	*payment
	tx store.Tx
}

func ok(status string) answer { return answer{code: http.StatusOK, Status: status} }

var stillPending = answer{code: http.StatusAccepted, Status: "pending"}

func (p *payment) refuse() answer {
	if p.status == "" {
		return notFound
	}
	return answer{code: http.StatusConflict, Status: "refused", Reason: "the payment is " + p.status}
}

func (p books) authorize(in request) (answer, error) {
	if in.Amount <= 0 {
		return answer{code: http.StatusUnprocessableEntity, Reason: "the amount must be above zero"}, nil
	}
	if p.status == "" {
		p.status, p.amount, p.askedAt = "pending", in.Amount, in.now.UnixMilli()
		if slices.ContainsFunc(Tokens, func(b Behaviour) bool { return b.Name == in.Token }) {
			p.behaviour = in.Token
		}
	}
	waiting := p.status == "pending" && in.now.Sub(time.UnixMilli(p.askedAt)) < slowDelay
	switch {
	case p.behaviour == "declined" || p.status == "declined" || p.status == "voided":
		p.status = "declined"
		return answer{code: http.StatusOK, Status: "declined", DeclineCode: "do_not_honor"}, nil
	case waiting && p.behaviour == "3ds":
		return answer{code: http.StatusOK, Status: "requires_action", Action: &action{"redirect", "https://bank.example/3ds/" + p.id}}, nil
	case waiting && p.behaviour == "pending":
		return stillPending, nil
	case p.status == "pending":
		p.status = "authorized"
	}
	a := answer{code: http.StatusOK, Status: "authorized", Reference: reference(p.id)}
	if p.behaviour == "expires" {
		return a, p.callBack("expired", "", in.now)
	}
	return a, nil
}

func (p books) capture(in request) (answer, error) {
	switch {
	case p.behaviour == "expires":
		return ok("declined"), nil
	case p.status == "captured":
		return ok(p.status), nil
	case p.status != "authorized":
		return p.refuse(), nil
	}
	if p.status = "captured"; p.behaviour == "disputed" {
		return ok(p.status), p.callBack("disputed", "", in.now.Add(slowDelay))
	}
	return ok(p.status), nil
}

func (p books) void(request) (answer, error) {
	if p.status == "" || p.status == "captured" {
		return p.refuse(), nil
	}
	p.status = "voided"
	return ok(p.status), nil
}

func (p books) refund(in request) (answer, error) {
	made := answer{code: http.StatusOK, Status: "refunded", Reference: reference(in.refundID)}
	var count, repeats, refunded int64
	err := p.tx.QueryRow(`SELECT count(*), count(CASE WHEN id = ? THEN 1 END), CAST(coalesce(sum(CASE status WHEN 'refunded' THEN amount END), 0) AS BIGINT)
		FROM sandbox_refunds WHERE payment_id = ?`, in.refundID, p.id).Scan(&count, &repeats, &refunded)
	switch {
	case err != nil || repeats > 0:
		return made, err
	case p.status != "captured":
		return p.refuse(), nil
	case in.Amount <= 0 || in.Amount > p.amount-refunded:
		return answer{code: http.StatusUnprocessableEntity, Reason: "the refunds of a payment add up to at most its amount"}, nil
	}
	status := "refunded"
	if p.behaviour == "refund_fails" && count == 0 {
		status, err = "failed", p.callBack("refund_failed", in.refundID, in.now.Add(slowDelay))
	}
	if err == nil {
		_, err = p.tx.Exec("INSERT INTO sandbox_refunds (payment_id, id, amount, status) VALUES (?, ?, ?, ?)", p.id, in.refundID, in.Amount, status)
	}
	if p.behaviour == "pending" {
		return stillPending, err
	}
	return made, err
}

func onPayment(act func(books, request) (answer, error)) func(store.Tx, request) (answer, error) {
	return func(tx store.Tx, in request) (answer, error) {
		p := payment{id: in.id}
		err := tx.QueryRow("SELECT status, amount, behaviour, asked_at FROM sandbox_payments WHERE id = ?", in.id).
			Scan(&p.status, &p.amount, &p.behaviour, &p.askedAt)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return answer{}, err
		}
		before := p
		a, err := act(books{&p, tx}, in)
		if err != nil || p == before {
			return a, err
		}
		_, err = tx.Exec(`INSERT INTO sandbox_payments (id, status, amount, behaviour, asked_at) VALUES (?, ?, ?, ?, ?)
			ON CONFLICT (id) DO UPDATE SET status = excluded.status`, in.id, p.status, p.amount, p.behaviour, p.askedAt)
		return a, err
	}
}
