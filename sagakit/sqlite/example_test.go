package sqlite_test

import (
	"context"
	"fmt"
	"testing/fstest"

	"github.com/tripsaga/tripsaga/sagakit/internal/example"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

func ExampleOpen() {
	path, remove := example.Path()
	defer remove()
	// A program would embed its migrations, which are goose files.
	shop := store.Schema{Name: "shop", FS: fstest.MapFS{
		"001_stock.sql": {Data: []byte("-- +goose Up\nCREATE TABLE stock (item TEXT, units INTEGER);")},
	}}
	db, err := sqlite.Open(context.Background(), path, shop)
	example.PanicOn(err)
	defer db.Close()

	example.PanicOn(db.View(context.Background(), func(db store.Reader) error {
		items, err := store.Value[int](db.QueryRow("SELECT count(*) FROM stock"))
		fmt.Println(items, "items")
		return err
	}))
	// Output: 0 items
}
