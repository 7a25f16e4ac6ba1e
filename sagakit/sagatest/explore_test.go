package sagatest_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
	"github.com/tripsaga/tripsaga/sagakit/sagatest/testdata/buggy"
)

func walk[S any](t testing.TB, saga *sagakit.Saga[S], model sagatest.Model[S]) sagatest.Report {
	t.Helper()
	report, err := sagatest.Walk(saga, model)
	require.NoError(t, err)
	return report
}

func TestTheShortestFailingRunCanBePastedAndFails(t *testing.T) {
	report := walk(t, buggy.Definition, buggy.Model)
	assert.Equal(t, `the invariant "ships once" is broken`, report.Problem)
	assert.Equal(t, 5, strings.Count(report.Test, "\n"), report.Test)

	assertPastedTestFails(t, report, "buggy.Definition, buggy.Model")
}

func TestTheFailingRunOfAFlowOfStepsCanBePastedToo(t *testing.T) {
	report := walk(t, buggy.Flow.Saga, buggy.FlowModel)
	require.Equal(t, `the invariant "never fails" is broken`, report.Problem)
	assertPastedTestFails(t, report, "buggy.Flow.Saga, buggy.FlowModel")
}

func assertPastedTestFails(t *testing.T, report sagatest.Report, definitionAndModel string) {
	pasted := filepath.Join(t.TempDir(), "pasted_test.go")
	require.NoError(t, os.WriteFile(pasted, fmt.Appendf(nil, `package pasted
		import (
			"testing"
			"github.com/tripsaga/tripsaga/sagakit/sagatest"
			"github.com/tripsaga/tripsaga/sagakit/sagatest/testdata/buggy"
			"github.com/tripsaga/tripsaga/sagakit/steps"
		)
		var definition, model = %s
		var _ steps.Failure
		func TestPasted(t *testing.T) { %s }`, definitionAndModel, report.Test), 0o600))
	out, err := exec.Command("go", "test", "-vet=off", pasted).CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(out), report.Problem)
}

func TestWithoutDuplicatesThatSagaIsSound(t *testing.T) {
	model := buggy.Model
	model.Bounds.Duplicates, model.MayDrop = -1, func(sagakit.Message) bool { return true }
	assert.Equal(t, "saga order: no problem in any of its 5 states", walk(t, buggy.Definition, model).String())
}

type (
	Ask    struct{ N int }
	Answer struct{ N int }
	Poke   struct{}
)

func (Ask) Kind() string    { return "Ask" }
func (Answer) Kind() string { return "Answer" }
func (Poke) Kind() string   { return "Poke" }

func only[M sagakit.Message](M) string { return "1" }

// asking asks n questions at once, and gives each answer to hear.
func asking(n int, hear func(*[]int, *sagakit.Context, Answer), more ...sagakit.Rule[[]int]) *sagakit.Saga[[]int] {
	return sagakit.MustDefine("asking", append(more, sagakit.On(only, hear), sagakit.StartOn(only, func(_ *[]int, c *sagakit.Context, _ Borrowed) {
		for i := range n {
			c.Send(Ask{i})
		}
	}))...)
}

var echo = sagatest.Answers(func(c Ask) []sagakit.Message { return []sagakit.Message{Answer(c)} })

func world(reply sagatest.Reply) sagatest.Model[[]int] {
	return sagatest.Model[[]int]{Start: Borrowed{}, Replies: []sagatest.Reply{reply}, Bounds: sagatest.Bounds{Duplicates: -1}}
}

func collecting(n int) *sagakit.Saga[[]int] {
	return asking(n, func(s *[]int, c *sagakit.Context, e Answer) {
		if *s = append(*s, e.N); len(*s) == n {
			c.End()
		}
	})
}

func TestEveryOrderOfRepliesIsVisited(t *testing.T) {
	report := walk(t, collecting(4), world(echo.NeverLost()))
	assert.Empty(t, report.Problem)
	assert.Equal(t, 1+4+4*3+4*3*2+4*3*2*1, report.States)
}

func TestALostReplyWithNoDeadlineWaitsForever(t *testing.T) {
	report := walk(t, collecting(2), world(echo))
	assert.Contains(t, report.Problem, "it has no deadline")
	assert.Contains(t, report.Test, "ThenCannotWaitForever")
}

func TestARetryLoopWithNoWayOutWaitsForever(t *testing.T) {
	looping := asking(1, func(_ *[]int, c *sagakit.Context, _ Answer) { c.Send(Ask{}) })
	assert.Contains(t, walk(t, looping, world(echo.NeverLost())).Problem, "no run leads from here to an end")
}

func TestAPanicIsAFailingRun(t *testing.T) {
	model := world(echo.NeverLost())
	model.Unasked = []sagakit.Message{Poke{}}
	fragile := asking(1, func(s *[]int, c *sagakit.Context, _ Answer) { c.End() },
		sagakit.On(only, func(s *[]int, _ *sagakit.Context, _ Poke) { (*s)[0]++ }))
	report := walk(t, fragile, model)
	assert.Contains(t, report.Problem, "index out of range")
	assert.Contains(t, report.Test, "When(Poke{})")
}

func TestALateReplyCanChangeTheOrderOfDeadlines(t *testing.T) {
	racing := sagakit.MustDefine("racing",
		sagakit.StartOn(only, func(_ *bool, c *sagakit.Context, _ Borrowed) {
			c.Send(Ask{})
			c.SetDeadline("whole", c.Now().Add(time.Hour))
		}),
		sagakit.On(only, func(_ *bool, c *sagakit.Context, _ Answer) { c.SetDeadline("step", c.Now().Add(time.Minute)) }),
		sagakit.OnDeadline("step", func(_ *bool, c *sagakit.Context) { c.End() }),
		sagakit.OnDeadline("whole", func(overtook *bool, c *sagakit.Context) {
			*overtook = c.HasDeadline("step")
			c.End()
		}),
	)
	report := walk(t, racing, sagatest.Model[bool]{Start: Borrowed{}, Replies: []sagatest.Reply{echo}, Invariants: []sagatest.Invariant[bool]{
		{Name: "the step ends first", Holds: func(s sagatest.Step[bool]) bool { return !s.After.State }},
	}})
	assert.Contains(t, report.Test, "GivenTimePasses(3599999e6). // 59m59.999s")
}

func TestABoundThatCutsItShortFailsUnlessItIsAllowed(t *testing.T) {
	reminded := sagatest.Model[Loan]{Start: emma}
	assert.Contains(t, walk(t, loans, reminded).Problem, "the saga never ends")
	reminded.Unasked = []sagakit.Message{Returned{"1"}}
	r := record(func(t *recorder) { sagatest.Explore(t, loans, reminded) })
	assert.Contains(t, r.failures[0], "CUT SHORT: some runs go on after 8 deadlines")
	reminded.Bounds.MayCut = true
	r = record(func(t *recorder) { sagatest.Explore(t, loans, reminded) })
	assert.Empty(t, r.failures)
	assert.Contains(t, r.logs[0], "CUT SHORT")

	model := world(echo.NeverLost())
	model.Bounds.States = 10
	assert.Contains(t, walk(t, collecting(4), model).Cut, "more than 10 states")
}

func TestAMistakeInTheModelIsNamed(t *testing.T) {
	_, err := sagatest.Walk(loans, sagatest.Model[Loan]{Start: emma, Unasked: []sagakit.Message{Returned{"2"}}})
	assert.ErrorContains(t, err, `is for the saga "2", but the model starts "1"`)
}

func BenchmarkExplorerStates(b *testing.B) {
	const questions = 14
	ticking := asking(questions, func(s *[]int, c *sagakit.Context, e Answer) {
		if *s == nil {
			*s = make([]int, questions)
		}
		(*s)[e.N] = 1
	})
	model := world(echo)
	model.MayRest, model.Bounds.Duplicates = func([]int) bool { return true }, 1
	states := 0
	for b.Loop() {
		states += walk(b, ticking, model).States
	}
	b.ReportMetric(float64(states)/b.Elapsed().Seconds(), "states/s")
}

func TestAReplyAfterTheEndIsReportedUnlessItMayBeDropped(t *testing.T) {
	hasty, model := asking(2, func(_ *[]int, c *sagakit.Context, _ Answer) { c.End() }), world(echo.NeverLost())
	report := walk(t, hasty, model)
	assert.Contains(t, report.Problem, "the reply Answer is dropped")
	assert.Contains(t, report.Test, "ThenHeard")
	model.MayDrop = func(sagakit.Message) bool { return true }
	assert.Empty(t, walk(t, hasty, model).Problem)
}

func TestAnInvariantCountsCommandsThatHaveNoAnswers(t *testing.T) {
	model := world(echo.NeverLost())
	model.MayRest = func([]int) bool { return true }
	model.Invariants = []sagatest.Invariant[[]int]{{Name: "one poke", Holds: func(s sagatest.Step[[]int]) bool { return sagatest.Count[Poke](s.Sent) < 2 }}}
	assert.Contains(t, walk(t, asking(2, func(_ *[]int, c *sagakit.Context, _ Answer) { c.Send(Poke{}) }), model).Problem, "one poke")
}

func TestSagasThatTalkToEachOtherAreExploredTogether(t *testing.T) {
	together := func(answer func(*bool, *sagakit.Context, Ask)) sagatest.Report {
		peer := sagakit.MustDefine("answering", sagakit.StartOn(func(c Ask) string { return fmt.Sprint(c.N) }, answer))
		return walk(t, collecting(2), sagatest.Model[[]int]{Start: Borrowed{}, Others: []sagatest.Peer{sagatest.With(peer)}, Bounds: sagatest.Bounds{Duplicates: -1}})
	}
	assert.Empty(t, together(func(_ *bool, c *sagakit.Context, ask Ask) {
		c.Publish(Answer(ask))
		c.End()
	}).Problem)
	assert.NotEmpty(t, together(func(_ *bool, c *sagakit.Context, _ Ask) { c.End() }).Problem, "the first is never answered")
	assert.Contains(t, together(func(_ *bool, c *sagakit.Context, ask Ask) { c.Publish(Answer(ask)) }).Problem, "answering", "the other never ends")
}

func TestGivenTakesEventsThatAreForNoSaga(t *testing.T) {
	sagatest.For(t, collecting(3)).Given(Poke{}, Answer{5}, Answer{6}, Borrowed{}).When(Answer{7}).ThenState([]int{5, 6, 7})
	sagatest.For(t, loans).Given(Returned{"another"}).When(emma).ThenNotEnded()
}
