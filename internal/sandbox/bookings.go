package sandbox

import (
	"database/sql"
	"errors"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

const (
	slowDelay     = 2 * time.Second
	flakyFailures = 2
	holdFor       = 10 * time.Minute
)

// Codes lists the beginnings of codes that do not just book.
var Codes = []Behaviour{
	{"FULL", "rejects"}, {"SLOW", "books after 2 s"}, {"SILENT", "stays pending"}, {"FLAKY", "fails twice, then books"},
	{"LATE", "books after the timeout"}, {"NOCANCEL", "refuses to cancel"}, {"SEATS2", "has two places"},
	{"HOLD", "holds, and books when confirmed"}, {"LAPSE", "holds for 2 s, and is never confirmed"}, {"FEE2500", "costs 2500 to cancel"},
}

var (
	seatsCode = regexp.MustCompile(`^SEATS(\d+)`)
	feeCode   = regexp.MustCompile(`^FEE(\d{1,15})`)
)

// booking behaves as the start of its code says.
type booking struct {
	id, code, status string
	puts, askedAt    int64
	soldOut          bool
}

func (b *booking) is(prefix string) bool { return strings.HasPrefix(b.code, prefix) }

func (b *booking) put(in request) answer {
	if in.Code == "" {
		return answer{code: http.StatusUnprocessableEntity, Reason: "a code is required"}
	}
	if b.puts++; b.puts == 1 {
		b.askedAt = in.now.UnixMilli()
	}
	switch {
	case b.status != "":
	case b.is("FLAKY") && b.puts <= flakyFailures:
		return answer{code: http.StatusServiceUnavailable, Reason: "try again"}
	case b.is("FULL") || b.soldOut:
		b.status = "rejected"
	case b.is("SLOW") || b.is("SILENT") || b.is("LATE"):
		b.status = "pending"
	case b.is("HOLD") || b.is("LAPSE"):
		b.status = "held"
	default:
		b.status = "booked"
	}
	return b.get(in)
}

func (b *booking) get(in request) answer {
	if b.status == "pending" && b.is("SLOW") && in.now.Sub(time.UnixMilli(b.askedAt)) >= slowDelay {
		b.status = "booked"
	}
	if b.status == "held" && !in.now.Before(b.expiresAt()) {
		b.status = "cancelled"
	}
	a := answer{code: http.StatusOK, Status: b.status}
	switch b.status {
	case "":
		return notFound
	case "pending":
		a.code = http.StatusAccepted
	case "booked":
		if a.Reference = reference(b.id); b.fee() > 0 {
			a.CancellationFees = []feeStep{{b.fee()}}
		}
	case "held":
		a.Reference, a.ExpiresAt = reference(b.id), b.expiresAt()
	case "rejected":
		a.Reason = "no places are left"
	}
	return a
}

func (b *booking) expiresAt() time.Time {
	if b.is("LAPSE") {
		return time.UnixMilli(b.askedAt).Add(slowDelay).UTC()
	}
	return time.UnixMilli(b.askedAt).Add(holdFor).UTC()
}

func (b *booking) fee() (fee int64) {
	if match := feeCode.FindStringSubmatch(b.code); match != nil {
		fee, _ = strconv.ParseInt(match[1], 10, 64) // the pattern allows only what fits
	}
	return fee
}

func (b *booking) confirm(in request) answer {
	if b.get(in).Status == "held" && !b.is("LAPSE") {
		b.status = "booked"
	}
	return b.get(in)
}

func (b *booking) cancel(request) answer {
	switch {
	case b.status == "":
		return notFound
	case b.is("NOCANCEL"):
		return answer{code: http.StatusConflict, Status: "refused", Reason: "this booking cannot be cancelled"}
	case b.is("LATE") && b.status == "pending":
		b.status = "booked" // the first DELETE shows that the trip has given up
		return answer{code: http.StatusAccepted, Status: "pending"}
	}
	b.status = "cancelled"
	return answer{code: http.StatusOK, Status: b.status, Fee: new(b.fee())}
}

func onBooking(act func(*booking, request) answer) func(store.Tx, request) (answer, error) {
	return func(tx store.Tx, in request) (answer, error) {
		b := booking{id: in.id, code: in.Code}
		err := tx.QueryRow("SELECT code, status, puts, asked_at FROM sandbox_bookings WHERE id = ? AND supplier = ?",
			in.id, in.supplier).Scan(&b.code, &b.status, &b.puts, &b.askedAt)
		if errors.Is(err, sql.ErrNoRows) {
			b.soldOut, err = soldOut(tx, in)
		}
		if err != nil {
			return answer{}, err
		}
		before := b
		a := act(&b, in)
		if b == before {
			return a, nil
		}
		seated := 0
		if b.status == "booked" && seatsCode.MatchString(b.code) {
			seated = 1
		}
		_, err = tx.Exec(`INSERT INTO sandbox_bookings (id, supplier, code, status, puts, asked_at, seated) VALUES (?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT (id, supplier) DO UPDATE SET status = excluded.status, puts = excluded.puts, seated = excluded.seated`,
			in.id, in.supplier, b.code, b.status, b.puts, b.askedAt, seated)
		return a, err
	}
}

func soldOut(tx store.Tx, in request) (bool, error) {
	match := seatsCode.FindStringSubmatch(in.Code)
	if match == nil {
		return false, nil
	}
	// Replicas that count at the same moment must also write the same row, or each would sell the last seat.
	_, err := tx.Exec(`INSERT INTO sandbox_bookings (id, supplier, code, status, puts, asked_at, seated) VALUES (?, ?, '', '', 0, 0, 0)
		ON CONFLICT (id, supplier) DO UPDATE SET puts = 0`, in.Code, in.supplier+" seats")
	if err != nil {
		return false, err
	}
	seats, _ := strconv.ParseInt(match[1], 10, 64) // too many digits give the largest number
	taken, err := store.Value[int64](tx.QueryRow(
		"SELECT count(*) FROM sandbox_bookings WHERE supplier = ? AND code = ? AND seated = 1", in.supplier, in.Code))
	return taken >= seats, err
}
