package payment

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/exchange/exchangetest"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
)

type (
	input    = exchangetest.Input[*Transaction]
	machine  = exchangetest.Machine[Transaction, *Transaction]
	verdicts = []exchange.Verdict
)

const unknown exchange.Verdict = ""

func says(verdict exchange.Verdict) Answer { return Answer{Answer: exchange.Answer{Verdict: verdict}} }

func conclude(t *Transaction, c *exchange.Clock, tried exchange.Attempt, verdict exchange.Verdict) {
	var err error
	if verdict == unknown {
		err = errors.New("no answer")
	}
	t.conclude(c, tried, says(verdict), err)
}

func callback(verdict exchange.Verdict) input {
	return input{Name: "callback: " + string(verdict), Apply: func(t *Transaction, c *exchange.Clock) { t.hear(c, says(verdict)) }}
}

func resolved(outcome trip.Outcome) input {
	return input{Name: "resolve: " + string(outcome), Apply: func(t *Transaction, c *exchange.Clock) { t.resolve(c, outcome) }}
}

var (
	capture = input{Name: "capture", Apply: (*Transaction).Commit}
	void    = input{Name: "void", Apply: (*Transaction).Release}
	retry   = input{Name: "retry", Apply: (*Transaction).retry}
)

func charge(authorize, captures, voids verdicts, inputs ...input) machine {
	undo := exchangetest.Call{Name: "void", Answers: voids}
	return machine{
		Start: input{Name: "authorize", Apply: func(t *Transaction, c *exchange.Clock) {
			t.Token = "secret"
			t.Open(c)
		}},
		Inputs: inputs, Conclude: conclude,
		Calls: map[exchange.Step]exchangetest.Call{
			exchange.Ask: {Name: "authorize", Answers: authorize}, exchange.Confirm: {Name: "capture", Answers: captures}, exchange.Undo: undo, exchange.Recheck: undo,
		},
		Check: func(t *Transaction) string {
			switch step := ChargeSteps.Next(&t.Exchange); {
			case (step == exchange.Ask) != (t.Token != ""):
				return "the token is to be kept exactly as long as the authorization may be sent"
			case t.Known == exchange.Confirmed && step != exchange.Rest:
				return "captured money is never voided"
			}
			return ""
		},
	}
}

func TestEveryStateOfAChargeTakesEveryInput(t *testing.T) {
	m := charge(
		verdicts{unknown, exchange.SaysPending, exchange.SaysHeld, exchange.SaysRejected, exchange.SaysRefused},
		verdicts{unknown, exchange.SaysPending, exchange.SaysConfirmed, exchange.SaysDenied, exchange.SaysRefused},
		verdicts{unknown, exchange.SaysPending, exchange.SaysCancelled, exchange.SaysNotFound, exchange.SaysRefused},
		append(exchangetest.Time[Transaction](), capture, void, retry,
			callback(exchange.SaysHeld), callback(exchange.SaysRejected), callback(exchange.SaysCancelled),
			resolved(trip.Captured), resolved(trip.Voided), resolved(trip.Refunded),
			input{Name: "restore", Apply: func(t *Transaction, _ *exchange.Clock) { t.Distrust() }},
		)...)
	m.Crashes = true
	graph := exchangetest.Walk(t, m)
	assert.ElementsMatch(t, slices.Collect(maps.Keys(ChargeSteps)), slices.Collect(maps.Keys(graph.Known)), "each row of the table is reached")
	t.Log(graph.States, "states")
}

func TestEveryStateOfARefundTakesEveryInputAndAFailureBeatsASuccessInAnyOrder(t *testing.T) {
	failure := callback(exchange.SaysRejected)
	m := machine{
		Start: input{Name: "refund", Apply: func(t *Transaction, c *exchange.Clock) {
			t.Refunds, c.Table = "T-p", RefundSteps
			t.Open(c)
		}},
		Inputs: []input{retry, callback(exchange.SaysConfirmed), resolved(trip.Refunded), resolved(trip.Kept), resolved(trip.Lost), {Name: "suspend", Apply: (*Transaction).suspend}, {Name: failure.Name, Apply: func(t *Transaction, c *exchange.Clock) {
			failure.Apply(t, c)
			t.Reference = "has failed"
		}}},
		Calls: map[exchange.Step]exchangetest.Call{
			exchange.Ask: {Name: "refund", Answers: verdicts{unknown, exchange.SaysPending, exchange.SaysConfirmed, exchange.SaysRejected, exchange.SaysRefused}},
		},
		Conclude: conclude, Crashes: true,
		Check: func(t *Transaction) string {
			if t.Reference != "" && (!t.Bounced || RefundSteps.Next(&t.Exchange) != exchange.Rest) {
				return "a refund that has failed stays so, and is not sent again under its id"
			}
			return ""
		},
	}
	assert.Subset(t, slices.Collect(maps.Keys(exchangetest.Walk(t, m).Known)), slices.Collect(maps.Keys(RefundSteps)))
}

// The diagram leaves out callbacks and people.
func TestTheDiagramInTheDocsIsCurrent(t *testing.T) {
	m := charge(
		verdicts{unknown, exchange.SaysPending, exchange.SaysHeld, exchange.SaysRejected},
		verdicts{exchange.SaysPending, exchange.SaysConfirmed}, verdicts{unknown, exchange.SaysCancelled}, capture, void)
	testkit.Diagram(t, "../../docs/life-cycles.md", "charge", exchangetest.Walk(t, m).Mermaid())
}
