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

// firstUserOID is where the ids of what is created in a database begin.
const firstUserOID = 16384

// typeMaps decode rows once their connection has gone on to other work. One must not be used by two at a time.
var typeMaps = sync.Pool{New: func() any { return pgtype.NewMap() }}

// rows is a whole result, so that the connection is free while the caller goes through it.
type rows struct {
	fields []pgconn.FieldDescription
	values [][][]byte
	types  *pgtype.Map // nil for the standard ones
}

// useTypesOf is for a result with a type that the application has registered. The connection must stay in hand.
func (r *rows) useTypesOf(conn *pgx.Conn) {
	isOwn := func(field pgconn.FieldDescription) bool { return field.DataTypeOID >= firstUserOID }
	if slices.ContainsFunc(r.fields, isOwn) {
		r.types = conn.TypeMap()
	}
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
		if !yield(row{r.fields, values, r.types}, nil) {
			return
		}
	}
}

type row struct {
	fields []pgconn.FieldDescription
	values [][]byte
	types  *pgtype.Map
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
	if r.types == nil {
		r.types = typeMaps.Get().(*pgtype.Map)
		defer typeMaps.Put(r.types)
	}
	return pgx.ScanRow(r.types, r.fields, r.values, dest...)
}
