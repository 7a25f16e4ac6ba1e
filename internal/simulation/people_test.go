package simulation

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/api"
	"github.com/tripsaga/tripsaga/internal/ops"
	"github.com/tripsaga/tripsaga/internal/remote"
	"github.com/tripsaga/tripsaga/internal/testkit/ledger"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/tripstore"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

func (r *run) diceFor(who ...any) ledger.Dice {
	return func(sides int, what string) int { return r.roll(sides, who, what) }
}

// insist repeats a request until the service answers it.
func (r *run) insist(who string, request func(*served) error) error {
	for {
		if s := r.service.Load(); s != nil {
			if err := request(s); !errors.Is(err, store.ErrUnavailable) {
				return err
			}
		}
		time.Sleep(r.upTo(time.Second, "insist", who, now()))
	}
}

func (r *run) awaitRestore(who string) {
	for r.quiet.Load() {
		time.Sleep(r.upTo(5*time.Second, "waits", who, now()))
	}
}

// ask is insist for something that only the database would remember.
func (r *run) ask(who string, request func(*served) error) error {
	r.awaitRestore(who)
	r.asking.Add(1)
	defer r.asking.Add(-1)
	return r.insist(who, request)
}

// post makes a call about a trip, and reports whether it was accepted. The rules may refuse it, but nothing else may fail.
func (r *run) post(base, id, verb, body, key string) (accepted bool) {
	assert.NoError(r.t, r.ask(id, func(s *served) error {
		request := httptest.NewRequest(http.MethodPost, "http://127.0.0.1/v1"+base+"/"+id+"/"+verb, strings.NewReader(body))
		request.Header.Set("Idempotency-Key", key)
		answer := httptest.NewRecorder()
		s.handler().ServeHTTP(answer, request)
		switch accepted = answer.Code == http.StatusAccepted; answer.Code {
		case http.StatusServiceUnavailable:
			return store.ErrUnavailable
		case http.StatusAccepted, http.StatusConflict, http.StatusUnprocessableEntity:
			return nil
		}
		return fmt.Errorf("%s %s: %d %s", verb, body, answer.Code, answer.Body)
	}))
	return accepted
}

func (r *run) get(id string) (t view.Trip) {
	assert.NoError(r.t, r.insist(id, func(s *served) (err error) {
		t, err = s.Trips.Get(r.t.Context(), id)
		return err
	}))
	return t
}

func (r *run) customer(id string) {
	time.Sleep(r.upTo(storm, "arrives", id))
	r.book(id)
	for turn := range 4 {
		time.Sleep(r.upTo([]time.Duration{time.Second, 8 * time.Second}[r.roll(2, "soon", id, turn)], "when", id, turn))
		r.awaitRestore(id)
		t, does := r.get(id), r.roll(12, "does", id, turn)
		if strings.Contains(t.Attention, "comes from a backup") {
			return // it is the operators' now
		}
		switch does {
		case 0:
			if r.post("/trips", id, "cancel", "", "") {
				r.cancelled.Store(id, true)
			}
		case 1, 2, 3, 4:
			r.post("/trips", id, "changes", ledger.RandomChange(r.diceFor(id, turn), t), fmt.Sprint(turn))
		case 5, 6:
			r.bank(t, turn)
		case 7, 8:
			r.operate(t, turn)
		}
	}
}

func (r *run) book(id string) {
	var request api.NewTrip
	assert.NoError(r.t, json.Unmarshal([]byte(ledger.RandomTrip(r.diceFor(id))), &request))
	create, err := request.Command()
	assert.NoError(r.t, err)
	create.TripID, create.Key, create.Fingerprint = id, []byte(id), []byte{1}
	noWait := make(chan struct{})
	close(noWait)
	assert.NoError(r.t, r.ask(id, func(s *served) error {
		_, err := s.Facade.Book(r.t.Context(), noWait, create)
		return err
	}))
}

// bank bounces a refund, or passes on a dispute.
func (r *run) bank(t view.Trip, turn int) {
	if len(t.Transactions) == 0 {
		return
	}
	transaction, tells := t.Transactions[len(t.Transactions)-1], false
	callback := remote.PaymentCallback{Type: "disputed", PaymentID: transaction.ID}
	if transaction.Type == "refund" {
		callback = remote.PaymentCallback{Type: "refund_failed", PaymentID: transaction.PaymentID, RefundID: transaction.ID}
	}
	assert.NoError(r.t, r.ask(t.ID, func(s *served) error {
		if tells = tells || transaction.Status == view.Captured || r.suppliers.Bounce(transaction.PaymentID, transaction.ID); !tells {
			return nil
		}
		read, err := callback.Read(fmt.Sprint(t.ID, turn))
		return cmp.Or(err, s.Callbacks.FromProvider(r.t.Context(), read))
	}))
}

func (r *run) operate(t view.Trip, turn int) {
	for i, action := range r.suppliers.Remedies(r.diceFor(t.ID, turn), t) {
		r.post("/admin/trips", t.ID, action.Verb, action.Body, fmt.Sprint("operator ", turn, i))
	}
}

// meddle makes the clock jump both ways, and withdraws two products.
func (r *run) meddle() {
	for i := range 4 {
		time.Sleep(r.upTo(storm/3, "jump at", i))
		r.skew.Store(int64(r.upTo(maxJump, "jump to", i) - maxJump/2))
	}
	for _, supplier := range []string{"flight", "north"} {
		assert.NoError(r.t, r.ask(supplier, func(s *served) error {
			notice, err := remote.SupplierCallback{Type: "cancelled", Code: "A"}.Read("notice")
			return cmp.Or(err, s.Callbacks.FromSupplier(r.t.Context(), supplier, notice))
		}))
	}
}

// decideLater settles a pending booking, or never, and sometimes changes its mind. Callbacks are lost, doubled and overtaken.
func (r *run) decideLater(call ledger.Call, which string) {
	decide := func(from, to string, within time.Duration) {
		time.Sleep(r.upTo(within, "decides", which, to))
		if !r.suppliers.Decide(call.ID, from, to) {
			return
		}
		for i := range r.roll(3, "copies", which, to) {
			r.background.Go(func() {
				time.Sleep(r.upTo(4*time.Second, "tells", which, to, i))
				assert.NoError(r.t, r.insist(call.ID, func(s *served) error {
					callback, err := remote.SupplierCallback{Type: to, BookingID: call.ID}.Read(call.ID + to)
					return cmp.Or(err, s.Callbacks.FromSupplier(r.t.Context(), call.Supplier, callback))
				}))
			})
		}
	}
	switch mind := r.roll(12, "mind", which); mind {
	case 0:
	case 1:
		decide("pending", "rejected", 3*time.Second)
	default:
		if decide("pending", "booked", 3*time.Second); mind < 5 {
			decide("booked", "cancelled", 15*time.Second)
		}
	}
}

func (r *run) list() []view.Trip {
	page, err := r.service.Load().Trips.List(r.t.Context(), tripstore.Filter{Limit: tripsPerRun + 1})
	assert.NoError(r.t, err)
	slices.SortFunc(page.Trips, func(a, b view.Trip) int { return strings.Compare(a.ID, b.ID) })
	return page.Trips
}

// check audits the world, has an operator clear every flag, and audits it again.
func (r *run) check() []view.Trip {
	trips := r.list()
	assert.Len(r.t, trips, tripsPerRun)
	assert.NoError(r.t, r.suppliers.Audit(trips))
	for _, t := range trips {
		attention := t.Attention
		if strings.Contains(attention, "is disputed") { // a refund that was in doubt then is not asked about again
			attention = strings.ReplaceAll(attention, "the refund is overdue", "")
		}
		assert.NotContains(r.t, attention, "overdue", "every supplier has been answering for minutes: %+v", t)
		_, wasConfirmed := r.confirmedOnce.Load(t.ID)
		assert.False(r.t, wasConfirmed && t.Reason == trip.Timeout, "it was confirmed, and timed out on the backup's word: %+v", t)
	}
	for round := range 4 {
		for _, t := range trips {
			if t.NeedsAttention {
				r.operate(t, 100+round)
			}
		}
		time.Sleep(10 * time.Second)
		trips = r.list()
	}
	assert.NoError(r.t, r.suppliers.Audit(trips))
	for _, t := range trips {
		_, cancelled := r.cancelled.Load(t.ID)
		assert.False(r.t, t.NeedsAttention || cancelled && t.Status == trip.Confirmed, "%+v", t)
	}
	r.checkLedger(trips)
	messages, err := r.service.Load().Desk.Messages(r.t.Context(), "", 500)
	assert.NoError(r.t, err)
	assert.Empty(r.t, slices.DeleteFunc(messages.Messages, func(m ops.Message) bool {
		return strings.HasSuffix(m.Kind, "Withdrawn") && !m.AboutTrip() || strings.Contains(m.Error, "TripAnnounced was meant for a broker")
	}))
	return trips
}

func (r *run) checkLedger(trips []view.Trip) {
	page, err := r.service.Load().Trips.Ledger(r.t.Context(), tripstore.Span{}, "", 1<<20)
	assert.NoError(r.t, err)
	assert.NoError(r.t, ledger.Reconcile(page.Entries, trips))
}
