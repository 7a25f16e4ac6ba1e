package sagakit

import (
	"cmp"
	"context"
	"fmt"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Load returns the saga with that id, or ErrNoSaga.
func (r *Repository[S]) Load(ctx context.Context, id string) (in Instance[S], err error) {
	err = r.engine.store.View(ctx, func(db store.Reader) error {
		record, err := records.Get(db, r.ref(id))
		if err == nil {
			in, err = r.open(record)
		}
		return err
	})
	return in, err
}

// Get is Load inside a unit of work. If the unit then delivers a message to that saga, it commits only if
// the saga was as Get returned it.
func (r *Repository[S]) Get(tx *Tx, id string) (Instance[S], error) {
	record, err := tx.work.Load(r.ref(id), nil)
	if err != nil {
		return Instance[S]{}, err
	}
	return r.open(record)
}

// LoadAll reads up to a few hundred sagas in one query. It leaves out an id that no saga has.
func (r *Repository[S]) LoadAll(db store.Reader, ids []string) (map[string]Instance[S], error) {
	if err := flush(db); err != nil || len(ids) == 0 {
		return nil, err
	}
	found, err := records.GetAll(db, r.saga.name, ids)
	if err != nil {
		return nil, err
	}
	all := make(map[string]Instance[S], len(found))
	for _, record := range found {
		if all[record.ID], err = r.open(record); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Revisions is LoadAll for a caller that only asks whether the sagas have changed.
func (r *Repository[S]) Revisions(db store.Reader, ids []string) (map[string]int64, error) {
	if err := flush(db); err != nil || len(ids) == 0 {
		return nil, err
	}
	found, err := records.Versions(db, r.saga.name, ids)
	revisions := make(map[string]int64, len(found))
	for _, record := range found {
		revisions[record.ID] = record.Version
	}
	return revisions, err
}

// Find returns the ids of up to limit sagas that hold value under key, oldest first.
func (r *Repository[S]) Find(ctx context.Context, key Key[S], value string, limit int) (ids []string, err error) {
	if err := r.saga.checkKey(key); err != nil {
		return nil, err
	}
	err = r.engine.store.View(ctx, func(db store.Reader) error {
		matches, err := records.Matches(db, r.key(Address{key.Name, value}), 0, records.Everyone, limit)
		for _, match := range matches {
			ids = append(ids, match.ID)
		}
		return err
	})
	return ids, err
}

// Held reports whether any saga holds value under key.
func (r *Repository[S]) Held(db store.Reader, key Key[S], value string) (bool, error) {
	if err := cmp.Or(r.saga.checkKey(key), flush(db)); err != nil {
		return false, err
	}
	last, err := records.LastMatch(db, r.key(Address{key.Name, value}))
	return last > 0, err
}

func (r *Repository[S]) open(record records.Record) (Instance[S], error) {
	if record.Version == 0 {
		return Instance[S]{}, fmt.Errorf("%w: %s %q", ErrNoSaga, r.saga.name, record.ID)
	}
	in, err := r.saga.Open([]byte(record.Body))
	in.Revision = record.Version
	return in, err
}
