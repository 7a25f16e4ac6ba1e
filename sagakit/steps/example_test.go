package steps_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sqlite"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

func panicOn(err error) {
	if err != nil {
		panic(err)
	}
}

func ExampleDefine() {
	type order struct{ Cents int }
	say := func(what string) func(context.Context, string, order) error {
		return func(_ context.Context, id string, _ order) error {
			fmt.Println(id, what)
			return nil
		}
	}
	charge := func(ctx context.Context, id string, o order) error {
		if o.Cents > 1000 {
			return steps.Refuse(errors.New("over the limit"))
		}
		return say("charged")(ctx, id, o)
	}
	checkout, err := steps.Define("checkout",
		steps.Func("reserve", say("reserved")).Undo(say("released")),
		steps.Func("charge", charge).Pivot(),
		steps.Func("ship", say("shipped")),
	)
	panicOn(err)

	ctx := context.Background()
	dir, err := os.MkdirTemp("", "steps-example-")
	panicOn(err)
	db, err := sqlite.Open(ctx, filepath.Join(dir, "example.db"))
	panicOn(err)
	engine := sagakit.New(db, sagakit.Config{})
	defer func() { panicOn(errors.Join(engine.Stop(ctx), db.Close(), os.RemoveAll(dir))) }()
	orders := checkout.Register(engine)
	panicOn(engine.Start())

	for i, cents := range []int{500, 5000} {
		state, err := orders.Run(ctx, fmt.Sprint("order-", i+1), order{cents})
		panicOn(err)
		if state.Failed() {
			fmt.Printf("failed at %s: %s\n", state.Failure.Step, state.Failure.Reason)
		}
	}
	// Output:
	// order-1 reserved
	// order-1 charged
	// order-1 shipped
	// order-2 reserved
	// order-2 released
	// failed at charge: over the limit
}
