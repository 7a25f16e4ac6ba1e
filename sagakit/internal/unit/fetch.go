package unit

import (
	"context"
	"errors"
	"slices"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// maxFetch is how many records one query reads.
const maxFetch = 256

// fetch is a unit's wait for one record.
type fetch struct {
	record *records.Record
	err    error
}

// fetch reads a record, in one query with those that other units are waiting for.
func (r *Runner) fetch(ref records.Ref) (*records.Record, error) {
	f := &fetch{record: &records.Record{Ref: ref}}
	r.fetches.Do(struct{}{}, f, func(all []*fetch, _ func()) {
		for some := range slices.Chunk(all, maxFetch) {
			r.fetchAll(some)
		}
	})
	return f.record, f.err
}

func (r *Runner) fetchAll(fetches []*fetch) {
	ids := make([]string, len(fetches))
	for i, f := range fetches {
		ids[i] = f.record.ID
	}
	found := make(map[records.Ref]*records.Record, len(ids))
	err := r.reads.View(context.Background(), func(db store.Reader) error {
		all, err := records.WithIDs(db, ids)
		for _, record := range all {
			found[record.Ref] = &record
		}
		return err
	})
	if err != nil && len(fetches) > 1 && !errors.Is(err, store.ErrUnavailable) { // an id that the database cannot take fails only its own unit
		r.fetchAll(fetches[:len(fetches)/2])
		r.fetchAll(fetches[len(fetches)/2:])
		return
	}
	for _, f := range fetches {
		if record := found[f.record.Ref]; record != nil {
			f.record = record
		}
		f.err = err
	}
}
