package queue

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// roster is who listens for what, in any process that uses the store. A message gets a record for each of them, and that
// waits for an engine which has its owner. So builds that differ can run side by side, and lose nothing.
type roster struct {
	own    []records.Subscription
	byKind map[string][]string // of own
	// all is nil until the store has been read.
	all atomic.Pointer[map[string][]string]
}

// Subscribe has a lane get a record for each message of those kinds.
func (q *Queue) Subscribe(owner string, kinds ...string) {
	for _, kind := range kinds {
		q.roster.own = append(q.roster.own, records.Subscription{Owner: owner, Kind: kind})
		q.roster.byKind[kind] = append(q.roster.byKind[kind], owner)
	}
}

// Retire ends an owner's subscriptions, except this engine's own, once no running engine has them.
func (q *Queue) Retire(owner string) {
	if q.scheduler != nil {
		panic("sagakit: Retire comes before Start")
	}
	q.roster.own = append(q.roster.own, records.Subscription{Owner: owner, Kind: records.Retired})
}

// Rename has every engine make no record for owner while it makes one for former, which either build can then take.
func (q *Queue) Rename(former, owner string) {
	q.Retire(former)
	q.roster.own = append(q.roster.own, records.Subscription{Owner: owner, Kind: records.Formerly + former})
}

// Listeners returns the owners that hear a kind. An engine that is not running asks the store each time.
func (tx *Tx) Listeners(kind string) (owners []string, err error) {
	if tx.queue.Running() {
		return tx.queue.Listeners(kind), nil
	}
	err = tx.View(func(db store.Reader) error {
		stored, err := records.Subscribers(db)
		owners = tx.queue.listenersIn(stored)[kind]
		return err
	})
	return owners, err
}

// Listeners knows of other processes' only once the engine has started.
func (q *Queue) Listeners(kind string) []string {
	if all := q.roster.all.Load(); all != nil {
		return (*all)[kind]
	}
	return q.roster.byKind[kind]
}

func (q *Queue) listenersIn(stored []records.Subscriber) map[string][]string {
	all := map[string][]string{}
	for kind, owners := range q.roster.byKind {
		all[kind] = slices.Clone(owners)
	}
	for _, s := range stored {
		if !s.IsRemark() && !q.supersedes(s) && !slices.Contains(all[s.Kind], s.Owner) {
			all[s.Kind] = append(all[s.Kind], s.Owner)
		}
	}
	for _, s := range stored {
		former, renamed := strings.CutPrefix(s.Kind, records.Formerly)
		if !renamed || q.supersedes(s) {
			continue
		}
		for kind, owners := range all {
			if slices.Contains(owners, former) {
				all[kind] = slices.DeleteFunc(owners, func(owner string) bool { return owner == s.Owner })
			}
		}
	}
	return all
}

// supersedes reports whether records.Supersede would delete s. A kind that only a stopped engine hears is kept: that
// may be a newer build which is restarting.
func (q *Queue) supersedes(s records.Subscriber) bool {
	return !s.Leased && s.Holder != q.holder() && slices.ContainsFunc(q.roster.own, func(own records.Subscription) bool {
		return own.Owner == s.Owner && (own.Kind == s.Kind || own.Kind == records.Retired || strings.HasPrefix(s.Kind, "."))
	})
}

// enrol stores this engine's subscriptions. If one is new, it gives the other engines time to learn of it before this one
// asks them for anything.
func (q *Queue) enrol() error {
	for name := range q.lanes {
		q.roster.own = append(q.roster.own, records.Subscription{Owner: name, Kind: records.Served})
	}
	before, err := q.readRoster(q.life)
	if err == nil {
		err = q.keepRoster()
	}
	othersRun := slices.ContainsFunc(before, func(s records.Subscriber) bool { return s.Leased })
	isNew := func(own records.Subscription) bool {
		return own.Kind != records.Retired && !slices.ContainsFunc(before, func(s records.Subscriber) bool { return s.Subscription == own })
	}
	if err == nil && othersRun && slices.ContainsFunc(q.roster.own, isNew) {
		<-time.After(3 * renewEvery)
		err = q.renew()
	}
	return err
}

func (q *Queue) readRoster(ctx context.Context) (stored []records.Subscriber, err error) {
	err = q.claims.View(ctx, func(db store.Reader) error {
		stored, err = records.Subscribers(db)
		return err
	})
	return stored, err
}

// keepRoster reads the others' subscriptions, and writes if this engine's are missing or supersede any.
func (q *Queue) keepRoster() error {
	stored, err := q.readRoster(q.life)
	if err != nil {
		return err
	}
	all, holder := q.listenersIn(stored), q.holder()
	q.roster.all.Store(&all)
	enrolled := slices.ContainsFunc(stored, func(s records.Subscriber) bool { return s.Holder == holder })
	if enrolled && !slices.ContainsFunc(stored, q.supersedes) {
		return nil
	}
	return q.claims.Update(q.life, func(tx store.Tx) error {
		if err := records.Subscribe(tx, holder, q.roster.own); err != nil {
			return err
		}
		return records.Supersede(tx, holder)
	})
}

// Unserved lists the owners that have work or a subscription, and that no running engine has.
func (q *Queue) Unserved(db store.Reader) ([]string, error) {
	owners, err := records.Owners(db)
	if err != nil {
		return nil, err
	}
	stored, err := records.Subscribers(db)
	for _, s := range stored {
		if !s.IsRemark() && !q.supersedes(s) {
			owners = append(owners, s.Owner)
		}
	}
	slices.Sort(owners)
	return slices.DeleteFunc(slices.Compact(owners), func(owner string) bool {
		elsewhere := func(s records.Subscriber) bool { return s.Owner == owner && s.Kind == records.Served && s.Leased }
		return q.lanes[owner] != nil || slices.ContainsFunc(stored, elsewhere)
	}), err
}

func (q *Queue) warnOfUnserved() error {
	return q.claims.View(q.life, func(db store.Reader) error {
		owners, err := q.Unserved(db)
		if len(owners) > 0 {
			q.config.Logger.Warn("nothing that is running has these sagas, handlers or workers; their work is kept until something does", "owners", owners)
		}
		return err
	})
}
