package format1

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tripsaga/tripsaga/internal/booking"
	"github.com/tripsaga/tripsaga/internal/trip"
	"github.com/tripsaga/tripsaga/internal/trip/view"
	"github.com/tripsaga/tripsaga/sagakit"
)

const noticeSuffix = string(booking.Withdrawn)

// waitingEvents returns the events whose kinds begin with title, oldest first.
func (c *conversion) waitingEvents(title string) (events []oldEvent, err error) {
	for _, r := range c.old.messages {
		if what, about := strings.CutPrefix(r.kind, title); about && what != noticeSuffix {
			e := oldEvent{what: what, record: r}
			if err := json.Unmarshal([]byte(r.body), &e); err != nil {
				return nil, err
			}
			events = append(events, e)
		}
	}
	slices.SortFunc(events, func(a, b oldEvent) int { return cmp.Compare(a.Seq, b.Seq) })
	return events, nil
}

// storeMessage replaces a waiting message. One that a broker may still bring back in its old form gets another id,
// so that the old form is dropped as a repeat.
func (c *conversion) storeMessage(r *record, m sagakit.Message) error {
	if r.owner == "sagakit.outbox" {
		r.id += "2"
	}
	c.rewritten = append(c.rewritten, r)
	return r.setBody(m)
}

func (c *conversion) convertOtherMessages() (err error) {
	for _, r := range c.old.messages {
		switch {
		case strings.HasSuffix(r.kind, noticeSuffix):
			var body json.RawMessage
			body, err = convertNotice(r.kind, []byte(r.body))
			r.body, c.rewritten = string(body), append(c.rewritten, r)
		case r.kind == view.Announced{}.Kind():
			err = c.convertAnnouncement(r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// convertNotice may meet a notice that it has converted before.
func convertNotice(kind string, payload []byte) (json.RawMessage, error) {
	var notice booking.Notice
	if err := json.Unmarshal(payload, &notice); err != nil {
		return nil, err
	}
	notice.Supplier = strings.ToLower(strings.TrimSuffix(kind, noticeSuffix))
	notice.Of = trip.Kind(notice.Supplier)
	return json.Marshal(notice)
}

// convertAnnouncement keeps what it said, and adds the legs and the money as they were then.
func (c *conversion) convertAnnouncement(r *record) error {
	var news view.Announced
	if err := json.Unmarshal([]byte(r.body), &news); err != nil {
		return err
	}
	then, now := &news.Data, view.Of(c.old.id, trip.Stored{Trip: c.trip}, c.papers())
	then.Legs, then.Currency, then.Changes, then.Transactions = now.Legs, now.Currency, now.Changes, now.Transactions
	if then.Status == now.Status {
		then.Money = now.Money
		return c.storeMessage(r, news)
	}
	for i, short := range []view.ShortLeg{then.Flight, then.Hotel, then.Car}[:len(then.Legs)] {
		then.Legs[i].Status, then.Legs[i].Reference, then.Legs[i].Fee = short.Status, short.Reference, 0
	}
	if len(then.Transactions) > 0 {
		then.Transactions = then.Transactions[:1]
		if then.Transactions[0].Status = then.Payment.Status; then.Payment.Status == view.Captured {
			then.Money.Charged = then.Payment.Amount
		}
	}
	return c.storeMessage(r, news)
}
