package postgres

import (
	"bytes"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

// typeMaps decode rows once their connection has gone on to other work. One must not be used by two at a time.
var typeMaps = sync.Pool{New: func() any { return pgtype.NewMap() }}

// rows is a whole result, so that the connection is free while the caller goes through it.
type rows struct {
	fields []pgconn.FieldDescription
	values [][][]byte
}

func (r *rows) read(from pgx.Rows) error {
	for from.Next() {
		values := slices.Clone(from.RawValues())
		for i := range values {
			values[i] = bytes.Clone(values[i])
		}
		if r.values = append(r.values, values); r.fields == nil {
			r.fields = slices.Clone(from.FieldDescriptions())
		}
	}
	return from.Err()
}

func (r *rows) each(err error, yield func(store.Row, error) bool) {
	if err != nil {
		yield(nil, err)
		return
	}
	for _, values := range r.values {
		if !yield(row{r.fields, values}, nil) {
			return
		}
	}
}

type row struct {
	fields []pgconn.FieldDescription
	values [][]byte
}

func firstOf(dest []any) any {
	if len(dest) == 0 {
		return nil
	}
	return dest[0]
}

// Scan also copies the whole row into another, which is how DBTX gets it through a unit of work.
func (r row) Scan(dest ...any) error {
	if whole, ok := firstOf(dest).(*row); ok {
		*whole = r
		return nil
	}
	types := typeMaps.Get().(*pgtype.Map)
	defer typeMaps.Put(types)
	return pgx.ScanRow(types, r.fields, r.values, dest...)
}
