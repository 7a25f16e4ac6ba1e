package buggy

import (
	"context"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
	"github.com/tripsaga/tripsaga/sagakit/steps"
)

type Parcel struct{ Weights []int }

func works(context.Context, string, Parcel) error { return nil }

var Flow = steps.MustDefine("parcel", steps.Func("pack", works), steps.Func("send", works))

// FlowModel hopes that the second step never fails.
var FlowModel = sagatest.Model[steps.State[Parcel]]{
	Start: Flow.Start("1", Parcel{[]int{1, 2}}),
	Replies: []sagatest.Reply{
		sagatest.Answers(func(c steps.Invoke[Parcel]) []sagakit.Message { return c.Outcomes() }).NeverLost(),
	},
	Invariants: []sagatest.Invariant[steps.State[Parcel]]{{Name: "never fails", Holds: func(s sagatest.Step[steps.State[Parcel]]) bool {
		return s.After.State.Failure.Step != "send"
	}}},
}
