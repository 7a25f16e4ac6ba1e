package postgres

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5"
)

// heldWrites gathers a transaction's one-row writes. Those with the same SQL become one statement over arrays,
// which costs the server far less than a statement for each.
type heldWrites struct {
	statements []heldStatement
	lastFor    map[string]int    // row name → how many statements lie before its next write
	forArrays  map[string]string // query → the same over arrays; "" if it has no such form
}

type heldStatement struct {
	query string
	rows  [][]any
}

func (h *heldWrites) add(row, query string, args []any) {
	if h.lastFor == nil {
		h.lastFor, h.forArrays = map[string]int{}, map[string]string{}
	}
	i := h.lastFor[row]
	for i < len(h.statements) && h.statements[i].query != query {
		i++
	}
	if i == len(h.statements) {
		h.statements = append(h.statements, heldStatement{query: query})
	}
	h.statements[i].rows = append(h.statements[i].rows, args)
	h.lastFor[row] = i + 1
}

func (h *heldWrites) reset() {
	h.statements = nil
	clear(h.lastFor)
}

// drain moves the writes into batch, and returns how many rows each of its new statements must change.
func (h *heldWrites) drain(ctx context.Context, conn *pgx.Conn, batch *pgx.Batch) (expected []int64, err error) {
	defer h.reset()
	for _, s := range h.statements {
		overArrays := ""
		if len(s.rows) > 1 {
			if overArrays, err = h.arrayForm(ctx, conn, s.query); err != nil {
				return nil, err
			}
		}
		if overArrays != "" {
			batch.Queue(overArrays, transpose(s.rows)...)
			expected = append(expected, int64(len(s.rows)))
			continue
		}
		for _, args := range s.rows {
			batch.Queue(rebind(s.query), args...)
			expected = append(expected, 1)
		}
	}
	return expected, nil
}

// arrayForms turn a one-row statement into one that joins a table of arguments, which stands at %s.
var arrayForms = []struct {
	shape    *regexp.Regexp
	template string
}{
	{regexp.MustCompile(`(?s)^(INSERT INTO [^()]+\([^()]+\))\s+VALUES \((.+)\)(\s+ON CONFLICT DO NOTHING)?$`), "${1} SELECT ${2} FROM %s${3}"},
	{regexp.MustCompile(`(?s)^(UPDATE \w+\s+SET [^()]+?)\s+WHERE ([^()]+)$`), "${1} FROM %s WHERE ${2}"},
	{regexp.MustCompile(`(?s)^(DELETE FROM \w+)\s+WHERE (.+)$`), "${1} USING %s WHERE ${2}"},
}

func (h *heldWrites) arrayForm(ctx context.Context, conn *pgx.Conn, query string) (string, error) {
	if known, ok := h.forArrays[query]; ok {
		return known, nil
	}
	described, err := conn.Prepare(ctx, "", rebind(query))
	if err != nil {
		return "", err
	}
	h.forArrays[query] = ""
	var arrays, names []string
	for i, oid := range described.ParamOIDs {
		t, known := conn.TypeMap().TypeForOID(oid)
		if !known || strings.HasPrefix(t.Name, "_") {
			return "", nil
		}
		arrays, names = append(arrays, fmt.Sprintf("$%d::%s[]", i+1, t.Name)), append(names, fmt.Sprintf("arg_%d", i+1))
	}
	table := fmt.Sprintf("unnest(%s) AS args (%s)", strings.Join(arrays, ", "), strings.Join(names, ", "))
	body := replacePlaceholders(query, "args.arg_")
	for _, form := range arrayForms {
		upsert := strings.Contains(body, "DO UPDATE")
		if form.shape.MatchString(body) && len(arrays) > 0 && !upsert {
			template := fmt.Sprintf(form.template, strings.ReplaceAll(table, "$", "$$"))
			h.forArrays[query] = form.shape.ReplaceAllString(body, template)
		}
	}
	return h.forArrays[query], nil
}

// transpose turns rows of arguments into one array for each placeholder.
func transpose(rows [][]any) []any {
	columns := make([]any, len(rows[0]))
	for i := range columns {
		var ok bool
		if columns[i], ok = column[string](rows, i); ok {
			continue
		}
		if columns[i], ok = column[int64](rows, i); !ok {
			values := make([]any, len(rows))
			for j, row := range rows {
				values[j] = row[i]
			}
			columns[i] = values
		}
	}
	return columns
}

// column returns a typed array, which pgx encodes without reflection, if every value is a T.
func column[T any](rows [][]any, i int) ([]T, bool) {
	var values []T
	for _, row := range rows {
		value, ok := row[i].(T)
		if !ok {
			return nil, false
		}
		if values == nil {
			values = make([]T, 0, len(rows))
		}
		values = append(values, value)
	}
	return values, true
}
