package remote

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/trip"
)

const (
	maxReference = 1024 // small enough to index
	maxDocuments = 256 << 10
)

// BookingFacts is what a supplier may say of a booking, in an answer or a callback.
//
// The optional parts are read one by one, because a supplier may use the same names for something else: one that makes
// no sense is left out and noted in the history. A fee is money, so one that makes no sense fails the whole answer.
type BookingFacts struct {
	Reference        string         `json:"reference,omitempty"`
	Reason           string         `json:"reason,omitempty"`
	Fee              jsontext.Value `json:"fee,omitzero" doc:"What a cancellation cost, in minor units, or the word unknown."`
	Currency         jsontext.Value `json:"currency,omitzero" doc:"The fee's currency, if it is not the trip's."`
	Cost             jsontext.Value `json:"cost,omitzero" doc:"{amount, currency}"`
	CancellationFees jsontext.Value `json:"cancellationFees,omitzero" doc:"[{from, fee}]"`
	StartsAt         jsontext.Value `json:"startsAt,omitzero"`
	EndsAt           jsontext.Value `json:"endsAt,omitzero"`
	ExpiresAt        jsontext.Value `json:"expiresAt,omitzero" doc:"When a hold lapses."`
	Documents        jsontext.Value `json:"documents,omitzero" doc:"Any JSON, such as tickets and vouchers."`
}

func (f *BookingFacts) answer(verdict exchange.Verdict) (a booking.Answer, err error) {
	if err := checkReference(f.Reference); err != nil {
		return a, err
	}
	a.Verdict, a.Reference = verdict, f.Reference
	if verdict == exchange.SaysRejected || verdict == exchange.SaysCancelled {
		a.Fee, err = f.fee()
	}
	if verdict != exchange.SaysPending {
		a.Reason = Excerpt(f.Reason)
	}
	var unread []string
	optional := func(name string, value jsontext.Value, read func(jsontext.Value) error) {
		if given(value) && read(value) != nil {
			unread = append(unread, name)
		}
	}
	optional("cost", f.Cost, func(v jsontext.Value) (err error) { a.Cost, err = readAmount(v); return err })
	optional("cancellationFees", f.CancellationFees, func(v jsontext.Value) (err error) { a.Fees, err = readSchedule(v); return err })
	optional("startsAt", f.StartsAt, func(v jsontext.Value) (err error) { a.StartsAt, err = readTime(v); return err })
	optional("endsAt", f.EndsAt, func(v jsontext.Value) (err error) { a.EndsAt, err = readTime(v); return err })
	optional("expiresAt", f.ExpiresAt, func(v jsontext.Value) (err error) { a.ExpiresAt, err = readTime(v); return err })
	optional("documents", f.Documents, func(v jsontext.Value) (err error) { a.Documents, err = readAnything(v); return err })
	if len(unread) > 0 {
		a.Unread = "left out, as not what the protocol says or too large: " + strings.Join(unread, ", ")
	}
	return a, err
}

func given(value jsontext.Value) bool { return len(value) > 0 && value.Kind() != 'n' }

func checkReference(reference string) error {
	if len(reference) > maxReference || strings.ContainsRune(reference, 0) {
		return fmt.Errorf("reference: expected at most %d bytes and no NUL", maxReference)
	}
	return nil
}

func (f *BookingFacts) fee() (*trip.Fee, error) {
	var fee trip.Fee
	switch {
	case !given(f.Fee):
		return nil, nil
	case string(f.Fee) == `"unknown"`:
		return &trip.Fee{Unknown: true}, nil
	case json.Unmarshal(f.Fee, &fee.Amount, AsTyped) != nil || fee.Amount < 0 || fee.Amount > trip.MaxAmount:
		return nil, errBadFee
	case !given(f.Currency) || string(f.Currency) == `""`:
		return &fee, nil
	}
	if fee.Currency = strings.ToUpper(strings.TrimSpace(readText(f.Currency))); !trip.KnownCurrency(fee.Currency) {
		return &trip.Fee{Unknown: fee.Amount > 0}, nil
	}
	return &fee, nil
}

var (
	errUnusable = errors.New("the value cannot be used")
	errBadFee   = errors.New("fee: expected a whole number of minor units, or the word unknown")
)

func readAmount(value jsontext.Value) (trip.Amount, error) {
	var a trip.Amount
	err := json.Unmarshal(value, &a, AsTyped)
	if a.Currency = strings.ToUpper(strings.TrimSpace(a.Currency)); err != nil || a.Amount < 0 || a.Amount > trip.MaxAmount || !trip.KnownCurrency(a.Currency) {
		return trip.Amount{}, errUnusable
	}
	return a, nil
}

func readSchedule(value jsontext.Value) (trip.Schedule, error) {
	var said []struct {
		From time.Time `json:"from"`
		Fee  *int64    `json:"fee"`
	}
	if err := json.Unmarshal(value, &said, AsTyped); err != nil {
		return nil, err
	}
	steps := []trip.FeeStep{}
	for _, step := range said {
		if step.Fee == nil {
			return nil, errUnusable
		}
		steps = append(steps, trip.FeeStep{From: step.From, Fee: *step.Fee})
	}
	return trip.NewSchedule(steps)
}

func readTime(value jsontext.Value) (time.Time, error) {
	var at time.Time
	if err := json.Unmarshal(value, &at, AsTyped); err != nil || !trip.Representable(at.UTC()) {
		return time.Time{}, errUnusable
	}
	return at.UTC(), nil
}

// readAnything gives the same JSON the same bytes, however it was spaced.
func readAnything(value jsontext.Value) ([]byte, error) {
	if len(value) > maxDocuments {
		return nil, errUnusable
	}
	err := value.Compact()
	return value, err
}
