package liteapi

import (
	"cmp"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// decimal is a JSON number as it was written, so that no amount passes through a float. It is empty if there was none.
type decimal string

func (d *decimal) UnmarshalJSON(text []byte) error {
	if string(text) != "null" {
		*d = decimal(strings.Trim(string(text), `"`))
	}
	return nil
}

func (d decimal) in(currency string) (trip.Amount, error) {
	return trip.ReadAmount(string(d), currency)
}

func (d decimal) positive() bool { return strings.Trim(string(d), "0.") != "" && d[0] != '-' }

// stay is one of LiteAPI's bookings. The answer to a cancellation has only its status and its money.
type stay struct {
	ID              string  `json:"bookingId"`
	ClientReference string  `json:"clientReference"`
	Status          string  `json:"status"`
	HotelCode       string  `json:"hotelConfirmationCode"`
	CheckIn         string  `json:"checkin"`
	CheckOut        string  `json:"checkout"`
	Price           decimal `json:"price"`
	Currency        string  `json:"currency"`
	Fee             decimal `json:"cancellation_fee"`
	Refunded        decimal `json:"amountRefunded"`
	Hotel           struct {
		Name string `json:"name"`
	} `json:"hotel"`
	Policies struct {
		Tag   string `json:"refundableTag"`
		Steps []struct {
			From     string  `json:"cancelTime"`
			Amount   decimal `json:"amount"`
			Currency string  `json:"currency"`
			Type     string  `json:"type"`
		} `json:"cancelPolicyInfos"`
	} `json:"cancellationPolicies"`
}

const nonRefundable = "NRFN"

// cancelled takes both spellings, as LiteAPI's own documents use both.
func (b stay) cancelled() bool { return strings.HasPrefix(b.Status, "CANCEL") }

// voucher is a leg's documents.
type voucher struct {
	BookingID string `json:"bookingId"`
	Hotel     string `json:"hotel,omitempty"`
	HotelCode string `json:"hotelConfirmationCode,omitempty"`
	CheckIn   string `json:"checkIn"`
	CheckOut  string `json:"checkOut"`
}

func (b stay) answer() booking.Answer {
	a := booking.Answer{VendorID: b.ID, FeesCurrency: b.Currency}
	a.Reference = remote.Excerpt(cmp.Or(b.HotelCode, b.ID))
	a.Documents, _ = json.Marshal(voucher{b.ID, b.Hotel.Name, b.HotelCode, b.CheckIn, b.CheckOut}) // all of it was read from JSON
	a.StartsAt, a.EndsAt = readTime(b.CheckIn), readTime(b.CheckOut)
	if cost, err := b.Price.in(b.Currency); err == nil {
		a.Cost, a.Fees = cost, b.schedule(cost)
	}
	switch {
	case b.Status == "CONFIRMED":
		a.Verdict = exchange.SaysConfirmed
	case b.cancelled():
		a.Verdict, a.Fee = exchange.SaysCancelled, b.fee()
	default:
		a.Verdict = exchange.SaysPending
	}
	return a
}

// readTime takes the three forms in LiteAPI's documents, all in GMT. It returns zero for any other.
func readTime(text string) time.Time {
	for _, layout := range []string{time.DateOnly, time.DateTime, time.RFC3339} {
		if at, err := time.Parse(layout, text); err == nil && trip.Representable(at.UTC()) {
			return at.UTC()
		}
	}
	return time.Time{}
}

// schedule is nil unless every step can be read.
func (b stay) schedule(cost trip.Amount) trip.Schedule {
	if b.Policies.Tag == nonRefundable {
		return trip.Schedule{{Fee: cost.Amount}}
	}
	var steps []trip.FeeStep
	for _, step := range b.Policies.Steps {
		fee, err := step.Amount.in(cmp.Or(step.Currency, b.Currency))
		from := readTime(step.From)
		if err != nil || fee.Currency != cost.Currency || from.IsZero() || cmp.Or(step.Type, "amount") != "amount" {
			return nil
		}
		steps = append(steps, trip.FeeStep{From: from, Fee: fee.Amount})
	}
	schedule, _ := trip.NewSchedule(steps)
	return schedule
}

// fee is the one that the cancellation named. A booking that is only read back shows it as what was not refunded.
func (b stay) fee() *trip.Fee {
	withCharges := strings.HasSuffix(b.Status, "_WITH_CHARGES")
	named, namedErr := b.Fee.in(b.Currency)
	price, priceErr := b.Price.in(b.Currency)
	back, _ := b.Refunded.in(b.Currency)
	feeInForce, _ := b.schedule(price).At(time.Now())
	switch {
	case namedErr == nil && (named.Amount > 0 || !withCharges):
		return &trip.Fee{Amount: named.Amount, Currency: named.Currency}
	case priceErr == nil && (back.Amount > 0 || withCharges && b.Policies.Tag == nonRefundable): // no refund may also mean none yet
		return &trip.Fee{Amount: max(price.Amount-back.Amount, 0), Currency: price.Currency}
	case b.Fee == "" && !withCharges && feeInForce == 0:
		return &trip.Fee{}
	}
	return &trip.Fee{Unknown: true}
}
