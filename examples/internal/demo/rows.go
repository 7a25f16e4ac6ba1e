package demo

import (
	"context"
	"fmt"
	"strings"

	"github.com/tripsaga/tripsaga/sagakit/store"
)

func (s *Stage) printRows(ctx context.Context) error {
	fmt.Println("rows")
	for _, m := range s.members {
		for _, table := range m.Tables {
			err := m.engine.View(ctx, func(db store.Reader) error {
				rows, err := describeRows(db, table)
				for _, row := range rows {
					fmt.Printf("  %-9s %s: %s\n", m.Name, table, row)
				}
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// describeRows returns each row as column=value pairs, leaving out what is NULL.
func describeRows(db store.Reader, table string) ([]string, error) {
	columns, err := store.Collect(db.Query("SELECT name FROM pragma_table_info(?) ORDER BY cid", table), store.Value[string])
	if err != nil {
		return nil, err
	}
	var pairs []string
	for _, column := range columns {
		pairs = append(pairs, fmt.Sprintf("'%s=' || %[1]s", column))
	}
	query := fmt.Sprintf("SELECT concat_ws(' ', %s) FROM %s ORDER BY rowid", strings.Join(pairs, ", "), table)
	return store.Collect(db.Query(query), store.Value[string])
}
