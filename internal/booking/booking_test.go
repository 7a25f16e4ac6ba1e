package booking

import (
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/internal/exchange"
	"github.com/tripsaga/tripsaga/internal/exchange/exchangetest"
	"github.com/tripsaga/tripsaga/internal/testkit"
	"github.com/tripsaga/tripsaga/internal/trip"
)

type (
	input    = exchangetest.Input[*Booking]
	verdicts = []exchange.Verdict
)

const unknown exchange.Verdict = ""

var now = exchangetest.Now

func says(verdict exchange.Verdict) Answer { return Answer{Answer: exchange.Answer{Verdict: verdict}} }

func conclude(b *Booking, c *exchange.Clock, tried exchange.Attempt, verdict exchange.Verdict) {
	var err error
	if verdict == unknown {
		err = errors.New("no answer")
	}
	b.conclude(c, tried, says(verdict), err)
}

func callback(verdict exchange.Verdict) input {
	return input{Name: "callback: " + string(verdict), Apply: func(b *Booking, c *exchange.Clock) { b.hear(c, says(verdict)) }}
}

var (
	open    = input{Name: "book", Apply: func(b *Booking, c *exchange.Clock) { b.book(c, Request{Code: "X"}, now.AddDate(1, 0, 0)) }}
	commit  = input{Name: "confirm", Apply: (*Booking).Commit}
	release = input{Name: "cancel", Apply: (*Booking).Release}
	resolve = input{Name: "resolve", Apply: func(b *Booking, c *exchange.Clock) { b.resolve(c, 0, false) }}
)

func machine(book, look, confirm, cancel verdicts, inputs ...input) exchangetest.Machine[Booking, *Booking] {
	get, del := exchangetest.Call{Name: "GET", Answers: look}, exchangetest.Call{Name: "DELETE", Answers: cancel}
	return exchangetest.Machine[Booking, *Booking]{
		Start: open, Inputs: inputs, Conclude: conclude,
		Calls: map[exchange.Step]exchangetest.Call{
			exchange.Ask: {Name: "PUT", Answers: book}, exchange.Confirm: {Name: "confirm", Answers: confirm},
			exchange.Poll: get, exchange.Watch: get, exchange.Search: get, exchange.Undo: del, exchange.Recheck: del,
		},
		Check: func(b *Booking) string {
			if Steps.Next(&b.Exchange) == exchange.Ask && b.Request == nil {
				return "a request is due, and its body has been dropped"
			}
			return ""
		},
	}
}

func TestEveryStateTakesEveryInput(t *testing.T) {
	book := verdicts{unknown, exchange.SaysPending, exchange.SaysHeld, exchange.SaysConfirmed, exchange.SaysRejected, exchange.SaysCancelled, exchange.SaysRefused}
	m := machine(book, append(slices.Clip(book), exchange.SaysNotFound), book,
		verdicts{unknown, exchange.SaysPending, exchange.SaysCancelled, exchange.SaysNotFound, exchange.SaysRefused},
		append(exchangetest.Time[Booking](), open, commit, release, resolve,
			callback(exchange.SaysHeld), callback(exchange.SaysConfirmed), callback(exchange.SaysRejected), callback(exchange.SaysCancelled),
			input{Name: "retry", Apply: (*Booking).Retry},
			input{Name: "notice", Apply: func(b *Booking, c *exchange.Clock) { b.withdraw(c, "") }},
			input{Name: "restore", Apply: func(b *Booking, c *exchange.Clock) { b.Check(c, 1) }},
		)...)
	m.Crashes = true
	graph := exchangetest.Walk(t, m)
	assert.ElementsMatch(t, slices.Collect(maps.Keys(Steps)), slices.Collect(maps.Keys(graph.Known)), "each row of the table is reached")
	t.Log(graph.States, "states")
}

// The diagram leaves out callbacks and people, and answers that contradict earlier ones.
func TestTheDiagramInTheDocsIsCurrent(t *testing.T) {
	m := machine(
		verdicts{unknown, exchange.SaysPending, exchange.SaysHeld, exchange.SaysConfirmed, exchange.SaysRejected},
		verdicts{exchange.SaysConfirmed, exchange.SaysCancelled, exchange.SaysNotFound},
		verdicts{exchange.SaysPending, exchange.SaysConfirmed},
		verdicts{unknown, exchange.SaysCancelled}, commit, release)
	testkit.Diagram(t, "../../docs/life-cycles.md", "booking", exchangetest.Walk(t, m).Mermaid())
}

// job drives one booking by hand.
type job struct {
	Booking
	due time.Time
	now time.Time
}

func (j *job) do(inputs ...input) *job {
	for _, in := range inputs {
		before := j.Booking
		c := &exchange.Clock{Pace: exchangetest.Pace, Table: Steps, Now: j.now, Due: j.due}
		in.Apply(&j.Booking, c)
		j.Tidy()
		j.News("T-1", &before)
		j.due = c.Due
	}
	return j
}

// answered waits for each call that is due, and ends it with the next verdict.
func (j *job) answered(all ...exchange.Verdict) *job {
	for _, verdict := range all {
		j.now = j.due
		tried := j.Attempt(Steps, j.due, false)
		j.do(input{Apply: func(b *Booking, c *exchange.Clock) { conclude(b, c, tried, verdict) }})
	}
	return j
}

func requested(answers ...exchange.Verdict) *job {
	return (&job{now: now}).do(open).answered(answers...)
}

func TestWhatA404ToTheUndoMeans(t *testing.T) {
	const released, unknownOutcome, flagged = "released", "repeated", "flagged at once"
	expiring := func(in time.Duration) *job {
		j := requested(exchange.SaysHeld)
		j.ExpiresAt = now.Add(in)
		return j
	}
	for name, c := range map[string]struct {
		job  *job
		want string
	}{
		"never acknowledged":             {requested(unknown), released},
		"after a 202":                    {requested(exchange.SaysPending), unknownOutcome},
		"after a 202 that was forgotten": {requested(exchange.SaysPending, exchange.SaysNotFound), unknownOutcome},
		"after a 202 to the undo":        {requested(unknown).do(release).answered(exchange.SaysPending), unknownOutcome},
		"held":                           {expiring(time.Minute), unknownOutcome},
		"held, and expired":              {expiring(0), released},
		"expired after its confirmation was taken on": {expiring(0).do(commit).answered(exchange.SaysPending), unknownOutcome},
		"booked":                        {requested(exchange.SaysConfirmed), flagged},
		"lost":                          {requested(exchange.SaysConfirmed, exchange.SaysNotFound), flagged},
		"cancelled by the supplier":     {requested(exchange.SaysConfirmed).do(release, callback(exchange.SaysCancelled)), released},
		"cancelled, then a late booked": {requested(exchange.SaysConfirmed).do(release).answered(exchange.SaysCancelled).do(callback(exchange.SaysConfirmed)), released},
		"landed after a first 404":      {requested(unknown).do(release).answered(exchange.SaysNotFound).do(callback(exchange.SaysConfirmed)), flagged},
	} {
		j, got := c.job.do(release).answered(exchange.SaysNotFound), unknownOutcome
		if j.Report().Standing.Released() {
			got = released
		} else if j.Problem != "" {
			got = flagged
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestRechecksGoOnWithGrowingGapsUntilTheirTimeIsUp(t *testing.T) {
	j := requested(unknown).do(release).answered(exchange.SaysNotFound)
	began := j.now
	var gaps []time.Duration
	for !j.due.IsZero() {
		gaps = append(gaps, j.due.Sub(j.now))
		j.answered(exchange.SaysNotFound)
	}
	assert.Equal(t, exchangetest.Pace.RecheckFor, j.now.Sub(began))
	assert.IsIncreasing(t, gaps[:len(gaps)-1])
	assert.Less(t, len(gaps), 25)
	assert.Zero(t, requested(exchange.SaysConfirmed).do(release).answered(exchange.SaysCancelled).due, "with every request answered there is none")
}

func TestARecheckWithNoAnswerIsToldUnlessAPersonHasResolvedTheBooking(t *testing.T) {
	assert.Equal(t, exchange.StandsUnverified, requested(unknown).do(release).answered(exchange.SaysNotFound, unknown).Report().Standing)
	assert.Equal(t, exchange.StandsReleased, requested(unknown).do(release, resolve).answered(unknown).Report().Standing)
}

func TestACallThatIsUnsafeToRepeatWaitsForAPerson(t *testing.T) {
	j := requested(exchange.SaysRefused)
	assert.NotEmpty(t, j.Problem)
	assert.Zero(t, j.due)
	assert.Empty(t, j.do(input{Apply: (*Booking).Retry}).answered(exchange.SaysConfirmed).Problem)
}

func TestAnAnswerThatACallbackHasOvertakenChangesNothing(t *testing.T) {
	j := requested(exchange.SaysConfirmed)
	look := j.Attempt(Steps, j.due, false)
	j.do(input{Apply: func(b *Booking, c *exchange.Clock) {
		b.hear(c, Answer{Facts: Facts{Reference: "NEW"}})
		b.conclude(c, look, Answer{Answer: exchange.Answer{Verdict: exchange.SaysConfirmed}, Facts: Facts{Reference: "OLD"}}, nil)
	}})
	assert.Equal(t, "NEW", j.Reference)

	j = requested(unknown).do(release)
	undo := j.Attempt(Steps, j.due, false)
	j.do(callback(exchange.SaysConfirmed), input{Apply: func(b *Booking, c *exchange.Clock) { conclude(b, c, undo, exchange.SaysNotFound) }})
	assert.Equal(t, exchange.Undo, Steps.Next(&j.Exchange))
}

func TestAFeeCountsOnceAndAPersonsWordStandsUntilTheSupplierNamesAnother(t *testing.T) {
	fee := func(f trip.Fee) input {
		return input{Apply: func(b *Booking, c *exchange.Clock) {
			b.hear(c, Answer{Answer: exchange.Answer{Verdict: exchange.SaysCancelled}, Facts: Facts{Fee: &f}})
		}}
	}
	told := func(j *job) trip.Fee { return *j.Event("T-1", Cancelled).Fee }
	assert.Equal(t, trip.Fee{Amount: 500}, told(requested(exchange.SaysConfirmed).do(fee(trip.Fee{Amount: 500}), fee(trip.Fee{}), fee(trip.Fee{Unknown: true}))))
	assert.Equal(t, trip.Fee{}, told(requested(exchange.SaysConfirmed).do(fee(trip.Fee{Unknown: true}), fee(trip.Fee{}))))

	dollars := trip.Fee{Amount: 900, Currency: "USD"}
	j := requested(exchange.SaysConfirmed).do(fee(dollars), input{Apply: func(b *Booking, c *exchange.Clock) { b.resolve(c, 800, true) }}, fee(dollars))
	assert.Equal(t, trip.Fee{Amount: 800}, told(j))
	assert.Equal(t, trip.Fee{Amount: 950}, told(j.do(fee(trip.Fee{Amount: 950}))))
}

func TestA404AfterBothAFinalWordAndABookedIsRechecked(t *testing.T) {
	j := requested(exchange.SaysPending).do(release).answered(exchange.SaysCancelled).do(callback(exchange.SaysConfirmed)).answered(exchange.SaysNotFound)
	assert.NotZero(t, j.due)
}

func TestALateHeldDoesNotReplaceWhatTheBookingSaid(t *testing.T) {
	saying := func(verdict exchange.Verdict, facts Facts) input {
		return input{Apply: func(b *Booking, c *exchange.Clock) {
			b.hear(c, Answer{Answer: exchange.Answer{Verdict: verdict}, Facts: facts})
		}}
	}
	j := requested().do(saying(exchange.SaysConfirmed, Facts{Reference: "TICKET"}), saying(exchange.SaysHeld, Facts{Reference: "HOLD", Reason: "a gap"}))
	assert.Equal(t, Facts{Reference: "TICKET", Reason: "a gap"}, j.Facts)
}
