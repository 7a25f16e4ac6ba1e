package records

import "github.com/tripsaga/tripsaga/sagakit/store"

// Subscription says that an owner gets a record for each message of a kind. Every engine stores its own under its
// holder's id, and one with no kind for each owner that it has. They outlast the engine.
type Subscription struct{ Owner, Kind string }

// These stand in place of a kind, in a subscription that is only a remark about its owner.
const (
	Served   = ""
	Retired  = ".retired"
	Formerly = ".formerly " // and the earlier name
)

// IsRemark reports whether the subscription is to no message.
func (s Subscription) IsRemark() bool { return s.Kind == Served || s.Kind[0] == '.' }

var subscribe = &store.Statement{
	One: "INSERT INTO sagakit_subscribers (owner, kind, holder) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET holder = holder",
	Many: `INSERT INTO sagakit_subscribers (owner, kind, holder) SELECT * FROM unnest($1::text[], $2::text[], $3::int8[])
		ON CONFLICT (owner, kind, holder) DO UPDATE SET holder = excluded.holder RETURNING owner`,
	Unordered: true,
}

// Subscribe stores an engine's subscriptions.
func Subscribe(tx store.Tx, holder int64, all []Subscription) error {
	writes := make([]store.Write, len(all))
	for i, s := range all {
		writes[i] = subscribe.With("", s.Owner, s.Kind, holder)
	}
	return tx.WriteAll(writes...)
}

// Supersede deletes what stopped engines have left, and holder has replaced: the same subscription, a remark about one
// of its owners, or anything about an owner that it has retired.
func Supersede(tx store.Tx, holder int64) error {
	_, err := tx.Exec(`DELETE FROM sagakit_subscribers WHERE holder <> ? AND holder NOT IN (SELECT holder FROM sagakit_leases)
		AND EXISTS (SELECT 1 FROM sagakit_subscribers AS own WHERE own.holder = ? AND own.owner = sagakit_subscribers.owner
			AND (own.kind IN (sagakit_subscribers.kind, ?) OR sagakit_subscribers.kind LIKE '.%'))`, holder, holder, Retired)
	return err
}

// Subscriber is a stored subscription.
type Subscriber struct {
	Subscription
	Holder int64
	Leased bool
}

// Subscribers lists them all.
func Subscribers(db store.Reader) ([]Subscriber, error) {
	rows := db.Query("SELECT owner, kind, holder, holder IN (SELECT holder FROM sagakit_leases) FROM sagakit_subscribers ORDER BY owner, kind")
	return store.Collect(rows, func(row store.Row) (s Subscriber, err error) {
		err = row.Scan(&s.Owner, &s.Kind, &s.Holder, &s.Leased)
		return s, err
	})
}

// Owners lists those that have a record with a due time. It reads one index entry for each.
func Owners(db store.Reader) ([]string, error) {
	return store.Collect(db.Query(`WITH RECURSIVE owners (name) AS (SELECT min(owner) FROM sagakit_records WHERE due > 0
		UNION ALL SELECT (SELECT min(owner) FROM sagakit_records WHERE due > 0 AND owner > name) FROM owners WHERE name IS NOT NULL)
		SELECT name FROM owners WHERE name IS NOT NULL`), store.Value[string])
}
