package sagatest_test

import (
	"fmt"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

type (
	QuoteWanted struct{ ID string }
	AskForQuote struct{ ID string }
	QuoteGiven  struct{ ID string }
)

func (QuoteWanted) Kind() string { return "QuoteWanted" }
func (AskForQuote) Kind() string { return "AskForQuote" }
func (QuoteGiven) Kind() string  { return "QuoteGiven" }

type Quote struct{ Status string }

// quoting sets no deadline, so it depends on getting an answer.
var quoting = sagakit.MustDefine("quoting",
	sagakit.StartOn(func(m QuoteWanted) string { return m.ID }, func(q *Quote, c *sagakit.Context, m QuoteWanted) {
		q.Status = "asking"
		c.Send(AskForQuote(m))
	}),
	sagakit.On(func(m QuoteGiven) string { return m.ID }, func(q *Quote, c *sagakit.Context, _ QuoteGiven) {
		q.Status = "quoted"
		c.End()
	}),
)

var giveQuote = sagatest.Answers(func(m AskForQuote) []sagakit.Message { return []sagakit.Message{QuoteGiven(m)} })

func ExampleWalk() {
	report, err := sagatest.Walk(quoting, sagatest.Model[Quote]{
		Start:   QuoteWanted{"quote-1"},
		Replies: []sagatest.Reply{giveQuote},
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(report.Problem)
	// Output: the saga can wait forever: it has no deadline, and nothing is sure to arrive
}

func ExampleMermaid() {
	report, err := sagatest.Walk(quoting, sagatest.Model[Quote]{
		Start:   QuoteWanted{"quote-1"},
		Replies: []sagatest.Reply{giveQuote.NeverLost()},
		Label:   func(q Quote) string { return q.Status },
	})
	if err != nil {
		panic(err)
	}
	fmt.Print(sagatest.Mermaid(report))
	// Output:
	// stateDiagram-v2
	//     state "asking" as s1
	//     state "quoted" as s2
	//     [*] --> s1: QuoteWanted
	//     s1 --> s2: QuoteGiven
	//     s2 --> [*]
}
