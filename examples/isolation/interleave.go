package main

import (
	"context"
	"embed"
	"slices"

	"github.com/tripsaga/tripsaga/examples/internal/demo"
	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

//go:embed schema
var schemas embed.FS

// saga has one step for each operation.
type saga struct {
	name       string
	operations []operation
}

// interleave runs all of the second saga right after the first step of the first. A step of the first
// does the running, so the order owes nothing to timing.
func interleave(title string, first, second saga) demo.Scene {
	var runFirst, runSecond func(context.Context) error
	register := func(engine *sagakit.Engine) {
		meanwhile := steps.Func("meanwhile", func(ctx context.Context, _ string, _ memory) error { return runSecond(ctx) })
		runFirst = registerSaga(engine, first.name, slices.Insert(first.steps(engine), 1, steps.Part[memory](meanwhile)))
		runSecond = registerSaga(engine, second.name, second.steps(engine))
	}
	return demo.Scene{
		Title:   title,
		Schemas: schemas,
		Cast:    []demo.Participant{{Name: "bank", Tables: []string{"account"}, Register: register}},
		Play: func(ctx context.Context, _ *demo.Stage) error {
			if err := runFirst(ctx); err != nil {
				return err
			}
			return runSecond(ctx) // does nothing unless the first saga failed at its first step
		},
	}
}

func registerSaga(engine *sagakit.Engine, name string, parts []steps.Part[memory]) (run func(context.Context) error) {
	runner := steps.MustDefine(name, parts...).Register(engine)
	return func(ctx context.Context) error {
		_, err := runner.Run(ctx, name, memory{})
		return err
	}
}
