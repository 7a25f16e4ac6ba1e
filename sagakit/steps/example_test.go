package steps_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/tripsaga/tripsaga/sagakit/internal/example"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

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
	example.PanicOn(err)

	ctx := context.Background()
	engine, stop := example.Engine()
	defer stop()
	orders := checkout.Register(engine)
	example.PanicOn(engine.Start())

	for i, cents := range []int{500, 5000} {
		state, err := orders.Run(ctx, fmt.Sprint("order-", i+1), order{cents})
		example.PanicOn(err)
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

func ExampleEach() {
	book := func(_ context.Context, _, seat string) error {
		if seat == "4C" {
			return steps.Refuse(errors.New("4C is taken"))
		}
		return nil
	}
	free := func(_ context.Context, _, seat string) error {
		fmt.Println("freed", seat)
		return nil
	}
	engine, stop := example.Engine()
	defer stop()
	groups := steps.MustDefine("group", steps.Each("seats", func(seats []string) []string { return seats }, book, free)).Register(engine)
	example.PanicOn(engine.Start())

	state, err := groups.Run(context.Background(), "group-1", []string{"4A", "4C"})
	example.PanicOn(err)
	fmt.Println(state.Failure.Reason)
	// Output:
	// freed 4A
	// 4C is taken
}
