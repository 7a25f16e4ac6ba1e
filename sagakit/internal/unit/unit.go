// Package unit runs units of work side by side, and commits them together.
//
// A [Unit] runs on its caller's goroutine. It reads records from memory, or fetches them with those that other units
// are waiting for, and holds its writes back. When it ends it joins the next commit (group.go). A later unit may build
// on what it wrote at once: that unit then follows it, and commits after it or not at all (cache.go).
//
// Only a unit that runs SQL of its own needs a transaction while it runs. It then gets one for itself (session.go).
package unit

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/hooks"
	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Unit is one run of a unit of work. It implements store.Tx.
type Unit struct {
	hooks.List
	Options
	runner *Runner
	ctx    context.Context

	guessed bool
	spoiled error // fails the unit even if its function swallows the error

	seen     map[records.Ref]sighting
	drafts   map[records.Ref]Draft
	held     []write
	bytes    int  // of held
	heldRows bool // held has some of the application's
	wrote    bool

	follows []*Unit
	turn    *turn
	session *session

	batch int64 // the latest that it was put in
	done  chan struct{}
	err   error // set before done is closed
}

// sighting is a record as the unit found it, and as it is now.
type sighting struct{ found, now *records.Record }

// Draft is a change to a record that is kept in its decoded form, so that it can be changed again at no cost.
type Draft interface {
	// Store puts it in the unit. That happens before anything reads the record, and at the latest when the unit ends.
	Store() error
}

// Optimistic reports whether the unit may guess. One that fails after hearing true runs again and hears false.
func (u *Unit) Optimistic() bool {
	u.guessed = !u.Careful
	return u.guessed
}

// Load returns a record, with version 0 if there is none. If memory has nothing, it may take the guess rather than look.
func (u *Unit) Load(ref records.Ref, guess *records.Record) (records.Record, error) {
	if err := u.storeDraft(ref); err != nil {
		return records.Record{}, err
	}
	if s, ok := u.seen[ref]; ok {
		return *s.now, nil
	}
	record, err := u.find(ref, guess)
	if err != nil {
		return records.Record{}, u.spoil(err)
	}
	u.seen[ref] = sighting{record, record}
	return *record, nil
}

func (u *Unit) find(ref records.Ref, guess *records.Record) (*records.Record, error) {
	if record, err := u.recall(ref); record != nil || err != nil {
		return record, err
	}
	if guess != nil && u.Optimistic() {
		return guess, nil
	}
	u.stopClock()
	defer u.RestartClock()
	fetched, found, err := u.runner.fetches.Load(ref)
	if err != nil {
		return nil, err
	} else if !found {
		fetched = &records.Record{Ref: ref}
	}
	if newer, err := u.recall(ref); newer != nil || err != nil {
		return newer, err
	}
	return fetched, nil
}

// Adopt takes a record that the unit has read with a query as loaded. It reports false if another unit is changing it.
func (u *Unit) Adopt(record records.Record) bool {
	if _, ok := u.seen[record.Ref]; ok {
		return true
	}
	if !u.runner.cache.yield(&record) {
		return false
	}
	u.seen[record.Ref] = sighting{&record, &record}
	return true
}

// Put stores the next version of a record that the unit has loaded or adopted, or of one with a name that nothing has had.
func (u *Unit) Put(record records.Record) *records.Record {
	if record.Version == 0 && u.runner.shared {
		record.Version = rand.Int64N(1 << 62) // another replica may still remember a removed record with this name
	}
	record.Version++
	u.change(&record)
	return &record
}

// Remove deletes a record that the unit has loaded or adopted.
func (u *Unit) Remove(ref records.Ref) *records.Record {
	gone := &records.Record{Ref: ref}
	u.change(gone)
	return gone
}

// Latest reports whether what Put or Remove returned is the unit's last word on that record.
func (u *Unit) Latest(record *records.Record) bool { return u.seen[record.Ref].now == record }

func (u *Unit) change(to *records.Record) {
	s, ok := u.seen[to.Ref]
	if !ok {
		none := &records.Record{Ref: to.Ref}
		s = sighting{none, none}
	}
	u.held, u.bytes = append(u.held, write{change: records.Change{From: s.now, To: to}}), u.bytes+len(to.Body)
	u.seen[to.Ref], u.wrote = sighting{s.found, to}, true
}

// Keep has the unit store a draft later.
func (u *Unit) Keep(ref records.Ref, draft Draft) {
	if u.drafts == nil {
		u.drafts = map[records.Ref]Draft{}
	}
	u.drafts[ref] = draft
}

// Kept returns the draft of a record, or nil.
func (u *Unit) Kept(ref records.Ref) Draft { return u.drafts[ref] }

func (u *Unit) storeDraft(ref records.Ref) error {
	draft := u.drafts[ref]
	if draft == nil {
		return nil
	}
	delete(u.drafts, ref)
	return u.spoil(draft.Store())
}

func (u *Unit) storeDrafts() error {
	for ref := range u.drafts {
		if err := u.storeDraft(ref); err != nil {
			return err
		}
	}
	return nil
}

// Hold adds a write to one of the engine's own tables.
func (u *Unit) Hold(w store.Write) {
	u.held, u.wrote = append(u.held, write{Write: w}), true
	for _, arg := range w.Args {
		if text, ok := arg.(string); ok {
			u.bytes += len(text)
		}
	}
}

// WriteAll implements store.Tx, as do the methods that follow.
func (u *Unit) WriteAll(writes ...store.Write) error {
	for _, w := range writes {
		u.Hold(w)
		u.heldRows = true
	}
	return nil
}

func (u *Unit) SetTimeout(limit time.Duration) {
	if u.Timeout = limit; u.session != nil {
		u.session.setTimeout(limit)
	}
	u.RestartClock()
}

func (u *Unit) Exec(query string, args ...any) (changed int64, err error) {
	err = u.inSession(func(tx store.Tx) (err error) {
		changed, err = tx.Exec(query, args...)
		return err
	})
	u.wrote = u.wrote || changed > 0
	return changed, err
}

func (u *Unit) Write(row, query string, args ...any) error {
	err := u.inSession(func(tx store.Tx) error { return tx.Write(row, query, args...) })
	u.wrote = u.wrote || err == nil
	return err
}

func (u *Unit) QueryRow(query string, args ...any) store.Row {
	return store.First(u.Query(query, args...))
}

func (u *Unit) Query(query string, args ...any) iter.Seq2[store.Row, error] {
	return func(yield func(store.Row, error) bool) {
		if err := u.prepare(); err != nil {
			yield(nil, err)
			return
		}
		u.session.query(query, args)(yield)
	}
}

// View runs fn on what has been committed, and on what this unit and those that it follows have written. That takes no
// transaction, unless the unit is holding back one of the statements that change what fn reads, or has yet to load a
// record whose version check would notice if that changed.
func (u *Unit) View(fn func(store.Reader) error, changedBy ...*store.Statement) error {
	matters := func(w write) bool { return len(changedBy) == 0 || slices.Contains(changedBy, w.Statement) }
	if u.session != nil || len(u.seen) == 0 || u.heldRows && slices.ContainsFunc(u.held, matters) {
		return fn(u)
	}
	u.stopClock()
	err := u.awaitFollowed()
	if u.RestartClock(); err != nil {
		return u.spoil(err)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(u.ctx), u.Timeout)
	defer cancel()
	if err = u.runner.db.View(ctx, fn); err != nil && ctx.Err() != nil {
		return fmt.Errorf("%w: its limit is %s", store.ErrTimeout, u.Timeout)
	}
	return err
}

// Flush makes the writes that are held back, so that a query of the engine's tables sees them.
func (u *Unit) Flush() error {
	if err := u.storeDrafts(); err != nil || len(u.held) == 0 {
		return err
	}
	if err := u.begin(); err != nil {
		return err
	}
	writes, _ := merge([]*Unit{u})
	u.held, u.heldRows = nil, false
	return u.spoil(u.session.use(func(tx store.Tx) error { return u.explainMiss(tx.WriteAll(writes...), writes) }))
}

func (u *Unit) inSession(use func(store.Tx) error) error {
	if err := u.prepare(); err != nil {
		return err
	}
	return u.session.use(use)
}

// prepare leaves the engine's rows unwritten if it can, so that a slow statement holds no lock on them.
func (u *Unit) prepare() error {
	if u.heldRows {
		return u.Flush()
	}
	return u.begin()
}

func (u *Unit) begin() (err error) {
	if u.session != nil || u.spoiled != nil {
		return u.spoiled
	}
	u.stopClock()
	defer u.RestartClock()
	if err = u.awaitFollowed(); err == nil {
		u.session, err = openSession(u.ctx, u.Options)
	}
	return u.spoil(err)
}

var errFollowed = fmt.Errorf("%w: a unit of work that this one built on has failed", store.ErrConflict)

func (u *Unit) awaitFollowed() error {
	for _, earlier := range u.follows {
		if <-earlier.done; earlier.err != nil {
			return errFollowed
		}
	}
	return nil
}

func (u *Unit) spoil(err error) error {
	if u.spoiled == nil {
		u.spoiled = err
	}
	return err
}

// stopClock is for while the unit waits for others.
func (u *Unit) stopClock() {
	if u.Clock != nil {
		u.Clock(0)
	}
}

// RestartClock gives the unit's function its whole time again.
func (u *Unit) RestartClock() {
	if u.Clock != nil {
		u.Clock(u.Timeout)
	}
}
