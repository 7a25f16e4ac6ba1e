package store_test

import (
	"context"
	"fmt"

	"github.com/tripsaga/tripsaga/sagakit/internal/example"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

func ExampleCollect() {
	engine, stop := example.Engine()
	defer stop()
	example.PanicOn(engine.View(context.Background(), func(db store.Reader) error {
		placeholders, args := store.List([]int{2, 3, 4})
		query := "SELECT column1 FROM (VALUES (1), (2), (3)) WHERE column1 IN " + placeholders
		found, err := store.Collect(db.Query(query, args...), store.Value[int])
		fmt.Println(found)
		return err
	}))
	// Output: [2 3]
}
