package format1

import (
	"cmp"
	"encoding/json"
	"time"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/trip"
)

// What format 1 stored.

// oldKinds is the legs by their place.
var oldKinds = [...]trip.Kind{"flight", "hotel", "car"}

type oldTrip struct {
	seq                             int64
	id                              string
	key, fingerprint                []byte
	order                           trip.Order
	customer                        trip.Contact
	endsAt                          int64 // microseconds
	createdAt, updatedAt, settledAt int64

	records  map[string]*record // by owner
	messages []*record
}

// whenBooked dates a line of the ledger as well as format 1 allows.
func (t *oldTrip) whenBooked(e trip.Entry) int64 {
	if e.Type == trip.ChargeEntry {
		return cmp.Or(t.settledAt, t.createdAt)
	}
	return t.updatedAt
}

// record is a row of sagakit_records.
type record struct {
	seq                   int64
	id, owner, flow, kind string
	due                   int64
	body                  string
}

func (r *record) setBody(value any) error {
	body, err := json.Marshal(value)
	r.body = string(body)
	return err
}

type envelope[S any] struct {
	State     S           `json:"state"`
	Deadlines []deadline  `json:"deadlines,omitempty"`
	Keys      [][2]string `json:"keys,omitempty"`
	Ended     bool        `json:"ended,omitempty"`
}

type deadline struct {
	Name string `json:"name"`
	At   int64  `json:"at"`
}

type oldSaga struct {
	Status        trip.Status
	Reason        trip.Reason
	Legs          []oldLeg
	Payment       oldPayment
	Late, Overdue bool
}

type oldLeg struct {
	Code, Status, Reference, Problem string
	Details                          json.RawMessage
	Rejected                         bool
	Fee                              int64
	Seq                              int
}

type oldPayment struct {
	Amount, Refunded          int64
	Currency, Status, Problem string
	Declined, Kept            bool
	Seq                       int
}

// oldJob is the fields of a booking and of a payment.
type oldJob struct {
	Seq, Tries   int
	Sent         bool // a PUT has left
	Unanswered   bool
	Released     bool // the saga was told that nothing is held
	RecheckUntil time.Time

	Request          *booking.Request
	Until            int64
	Heard            string // the supplier's latest word: pending, booked, or cancelled for anything final
	Deletes          int    // above zero while a DELETE is owed
	Closed           bool   // either side has ended it
	Disowned         bool   // the supplier has
	Refused, Missing bool   // the saga was told of a refusal; of a 404 to a read-back

	Token  trip.Token
	Refund int64
	Task   string // the call that is owed: authorize, capture, void or refund
}

// oldEvent is the fields of every event about a booking or a payment.
type oldEvent struct {
	Seq                        int
	Reference, Reason, Problem string
	Fee                        int64

	what   string // its kind, less the part that it is about
	record *record
}
