package sagatest_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/sagatest"
)

// The saga under test is a loan: it fetches a book, and reminds the reader until the book is back.

type Loan struct {
	Title     string
	Reminders int
	unstored  bool `json:"-"`
}

type (
	Borrowed struct{ ID, Title string }
	Returned struct{ ID string }
	Recalled struct{ Title string }
	Remind   struct {
		ID  string
		Nth int
	}
	Closed struct{ ID string }
)

func (Borrowed) Kind() string { return "Borrowed" }
func (Returned) Kind() string { return "Returned" }
func (Recalled) Kind() string { return "Recalled" }
func (Remind) Kind() string   { return "Remind" }
func (Closed) Kind() string   { return "Closed" }

const week = 7 * 24 * time.Hour

func remind(s *Loan, c *sagakit.Context) {
	s.Reminders++
	c.Send(Remind{c.ID(), s.Reminders})
	c.SetDeadline("due", c.Now().Add(week))
}

var loans = sagakit.MustDefine("loan",
	sagakit.StartOn(func(e Borrowed) string { return e.ID }, func(s *Loan, c *sagakit.Context, e Borrowed) {
		s.Title, s.unstored = e.Title, true
		c.SetDeadline("due", c.Now().Add(2*week))
	}),
	sagakit.On(func(e Returned) string { return e.ID }, func(_ *Loan, c *sagakit.Context, _ Returned) {
		c.Publish(Closed{c.ID()})
		c.End()
	}),
	sagakit.OnKey(sagakit.Key[Loan]{Name: "title", Of: func(s *Loan) string { return s.Title }},
		func(e Recalled) string { return e.Title }, func(s *Loan, c *sagakit.Context, _ Recalled) { remind(s, c) }),
	sagakit.OnDeadline("due", remind),
	sagakit.Upgrade(1, func(_ int, old []byte) (Loan, error) { return Loan{Title: strings.Trim(string(old), `"`)}, nil }),
)

var emma = Borrowed{"1", "Emma"}

func TestAConversationThatIsRightPasses(t *testing.T) {
	sagatest.For(t, loans).At(time.Date(2031, 5, 1, 0, 0, 0, 0, time.UTC)).
		When(emma).ThenNothing().ThenState(Loan{Title: "Emma"}).ThenDeadline("due", 2*week).ThenHolds("title", "Emma").
		GivenTimePasses(week).Given(Borrowed{"2", "Emma"}, Borrowed{"3", "Ulysses"}, Returned{"3"}).
		WhenTimePasses(2*week).ThenFired("due", "due", "due").Then(Remind{"1", 1}, Remind{"1", 2}, Remind{"2", 1}).
		When(Recalled{"Emma"}).ThenCommands(sagatest.Any[Remind](), sagatest.Like(func(c Remind) bool { return c.ID == "2" })).ThenEvents().
		When(Returned{"2"}).ThenEvents(Closed{"2"}).ThenEnded().ThenNoDeadline().ThenDoesNotHold("title", "Emma").ThenActive(1).
		Saga("1").ThenNotEnded().ThenStateMatches(func(s Loan) bool { return s.Reminders == 3 }).
		When(Recalled{"Ulysses"}).ThenNoSagaHears()
}

func TestStoredStateOfAnEarlierVersionIsUpgraded(t *testing.T) {
	sagatest.For(t, loans).GivenStored("1", `{"state": "Emma", "deadlines": [{"name": "due", "at": 1}]}`).
		WhenDeadlineFires("due").Then(Remind{"1", 1}).ThenState(Loan{Title: "Emma", Reminders: 1}).ThenHolds("title", "Emma")
}

// recorder is a test that keeps its failures to itself.
type recorder struct {
	failures, logs []string
	cleanups       []func()
}

func (r *recorder) Helper()                   {}
func (r *recorder) Cleanup(f func())          { r.cleanups = append(r.cleanups, f) }
func (r *recorder) Logf(f string, a ...any)   { r.logs = append(r.logs, fmt.Sprintf(f, a...)) }
func (r *recorder) Errorf(f string, a ...any) { r.failures = append(r.failures, fmt.Sprintf(f, a...)) }

func (r *recorder) Fatalf(f string, a ...any) {
	r.Errorf(f, a...)
	runtime.Goexit()
}

func record(test func(t *recorder)) *recorder {
	r, done := &recorder{}, make(chan struct{})
	go func() {
		defer close(done)
		test(r)
	}()
	<-done
	for _, cleanup := range r.cleanups {
		cleanup()
	}
	return r
}

type fixture = *sagatest.Fixture[Loan]

func TestEveryCheckCanFailAndShowsTheConversation(t *testing.T) {
	recall := Recalled{"Emma"}
	for want, test := range map[string]func(fixture){
		"Nth: 7":                      func(f fixture) { f.When(recall).Then(Remind{"1", 7}) },
		"the messages differ":         func(f fixture) { f.When(recall).ThenNothing() },
		"a matching":                  func(f fixture) { f.When(recall).Then(sagatest.Like(func(Remind) bool { return false })) },
		"the commands differ":         func(f fixture) { f.When(Returned{"1"}).ThenCommands(Closed{"1"}) },
		"the events differ":           func(f fixture) { f.When(recall).ThenEvents(Remind{"1", 1}) },
		"but these did: []":           func(f fixture) { f.WhenTimePasses(week).ThenFired("due") },
		"but it is in 336h":           func(f fixture) { f.ThenDeadline("due", week) },
		"but it is not set":           func(f fixture) { f.ThenDeadline("other", week) },
		"expected no deadline due":    func(f fixture) { f.ThenNoDeadline("due") },
		"but it holds [{title Emma}]": func(f fixture) { f.ThenHolds("title", "Ulysses") },
		"expected it not to hold":     func(f fixture) { f.ThenDoesNotHold("title", "Emma") },
		"but there are 1":             func(f fixture) { f.ThenActive(2) },
		"unstored":                    func(f fixture) { f.ThenState(Loan{Title: "Emma", unstored: true}) },
		"the state does not match":    func(f fixture) { f.ThenStateMatches(func(Loan) bool { return false }) },
		"to have ended":               func(f fixture) { f.ThenEnded() },
		"not to have ended":           func(f fixture) { f.When(Returned{"1"}).ThenNotEnded() },
		"but one did":                 func(f fixture) { f.When(recall).ThenNoSagaHears() },
		"say ThenNoSagaHears":         func(f fixture) { f.When(Returned{"9"}).ThenNothing() },
		"no saga was found":           func(f fixture) { f.When(Returned{"9"}).ThenNothing() },
		"has no rule for Closed":      func(f fixture) { f.When(Closed{"1"}) },
		"this When has no Then":       func(f fixture) { f.When(recall) },
		"has no Then":                 func(f fixture) { f.When(recall).When(recall).ThenActive(1) },
		"has no When before it":       func(f fixture) { f.ThenNothing() },
		"the next deadline is not x":  func(f fixture) { f.WhenDeadlineFires("x") },
		`there is no saga "9"`:        func(f fixture) { f.Saga("9") },
	} {
		t.Run(want, func(t *testing.T) {
			r := record(func(t *recorder) { test(sagatest.For(t, loans).Given(emma)) })
			if assert.Len(t, r.failures, 1) {
				assert.Contains(t, r.failures[0], want)
				assert.Contains(t, r.failures[0], `given sagatest_test.Borrowed{ID: "1", Title: "Emma"}`)
			}
		})
	}
}

func BenchmarkFixtureCases(b *testing.B) {
	for b.Loop() {
		sagatest.For(&recorder{}, loans).Given(emma).GivenTimePasses(2 * week).When(Returned{"1"}).Then(Closed{"1"}).ThenEnded()
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "cases/s")
}
