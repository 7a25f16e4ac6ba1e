package steps

import (
	"fmt"
	"slices"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
)

// A step after the pivot that is refused is tried again after a pause that doubles from firstRetry, maxDoublings times.
const (
	firstRetry   = time.Second
	maxDoublings = 6
)

// State is a step saga's stored state.
type State[D any] struct {
	Data D `json:"data"`
	// Steps holds each step that has begun, by name, so steps can be added while sagas are in flight.
	Steps map[string]Status `json:"steps"`
	// Failure is the first one; it is zero if the saga is going forward or has succeeded.
	Failure   Failure `json:"failure,omitzero"`
	Retries   int     `json:"retries,omitempty"`
	Announced bool    `json:"announced,omitempty"`
	// Undoable names the steps that have begun and have an undo, for a build that does not know them.
	Undoable []string        `json:"undoable,omitempty"`
	Early    []Early         `json:"early,omitempty"`
	Fans     map[string]*Fan `json:"fans,omitempty"`
}

// What stands in a Failure in place of a step.
const (
	Cancelled = "(cancelled)"
	byParent  = "(its parent)"
)

// Failure says which step turned a saga round, and why.
type Failure struct {
	Step   string `json:"step"`
	Reason string `json:"reason"`
}

// Failed reports whether the saga is undoing its steps, or has undone them.
func (s State[D]) Failed() bool { return s.Failure.Step != "" }

// Status is where one step stands.
type Status struct {
	Phase Phase `json:"phase"`
	// Overdue is set on a step that timed out and has not answered since. If it does, it is undone again.
	Overdue bool `json:"overdue,omitempty"`
	// Again is set when that answer came while the first undo was still under way.
	Again bool `json:"again,omitempty"`
}

// Phase is the main part of a Status. It is empty before the step begins.
type Phase string

// The phases of a step.
const (
	Running    Phase = "running"
	Done       Phase = "done"
	Refused    Phase = "refused"
	InDoubt    Phase = "in doubt"
	Undoing    Phase = "undoing"
	RolledBack Phase = "undone"
)

// placed is a step with the index of its stage.
type placed[D any] struct {
	Step[D]
	stage int
}

func (s *State[D]) set(step string, phase Phase) {
	status := s.Steps[step]
	status.Phase = phase
	s.Steps[step] = status
}

func (s *State[D]) fail(step, reason string, phase Phase) {
	s.set(step, phase)
	if !s.Failed() {
		s.Failure = Failure{step, reason}
	}
}

func (s *State[D]) retryLater(c *sagakit.Context, step string) {
	c.SetDeadline(step, c.Now().Add(firstRetry<<s.Retries))
	s.Retries = min(s.Retries+1, maxDoublings)
}

// hear takes in how a step, or its undo, ended. fold, if not nil, has the reply's data.
func (f *Flow[D]) hear(s *State[D], c *sagakit.Context, step placed[D], o outcome, reason string, fold func(*D)) {
	status := s.Steps[step.name]
	awaited := status.Phase == Running && o != reverted && o != strayed
	givenUp := status.Phase == InDoubt || status.Phase == Undoing || status.Phase == RolledBack
	late := status.Overdue && (o == succeeded || o == unknown) || givenUp && o == strayed
	if awaited || o == reverted && status.Phase == Undoing {
		c.ClearDeadline(step.name)
	}
	if (o == succeeded || o == strayed) && fold != nil && (awaited || late) {
		fold(&s.Data)
	}
	switch {
	case awaited && o == succeeded:
		s.set(step.name, Done)
		s.Retries = 0
	case awaited && step.stage > f.pivot, awaited && step.stage == f.pivot && o == unknown:
		s.retryLater(c, step.name)
	case awaited && o == refused:
		s.fail(step.name, reason, Refused)
	case awaited:
		s.fail(step.name, reason, InDoubt)
	case late && status.Phase == Undoing:
		s.Steps[step.name] = Status{Phase: Undoing, Again: true}
	case late, o == reverted && status.Again:
		s.Steps[step.name] = Status{Phase: InDoubt}
	case o == reverted && status.Phase == Undoing:
		s.set(step.name, RolledBack)
	}
}

// cancel turns a saga round, unless its pivot has begun.
func (f *Flow[D]) cancel(s *State[D], c *sagakit.Context, reason string) error {
	if f.pivot < len(f.stages) && !s.Failed() && s.Steps[f.stages[f.pivot][0].name].Phase != "" {
		return fmt.Errorf("it is past the point of no return, the step %s", f.stages[f.pivot][0].name)
	}
	if !s.Failed() {
		s.Failure = Failure{Cancelled, reason}
	}
	f.stopWaiting(s, c)
	f.advance(s, c)
	return nil
}

// stopWaiting gives up on the commands and signals that are awaited. A function is left to finish, since it will.
func (f *Flow[D]) stopWaiting(s *State[D], c *sagakit.Context) {
	for _, step := range slices.Concat(f.stages...) {
		if s.Steps[step.name].Phase == Running && !step.calls() {
			c.ClearDeadline(step.name)
			s.Steps[step.name] = step.givenUp()
		}
	}
}

// givenUp is the status of a step that is no longer waited for.
func (s Step[D]) givenUp() Status {
	if s.awaits() { // it has asked for nothing, so there is nothing to undo
		return Status{Phase: Refused}
	}
	return Status{Phase: InDoubt, Overdue: s.child == nil}
}

func (f *Flow[D]) timeOut(s *State[D], c *sagakit.Context, step placed[D]) {
	switch {
	case s.Steps[step.name].Phase == Undoing:
		f.undo(s, c, step.Step)
	case step.stage >= f.pivot:
		f.begin(s, c, step)
	default:
		s.Steps[step.name] = step.givenUp()
		s.fail(step.name, "timed out", s.Steps[step.name].Phase)
	}
	f.advance(s, c)
}

func (f *Flow[D]) advance(s *State[D], c *sagakit.Context) {
	finished := !s.Failed() && f.proceed(s, c)
	if s.Failed() { // also if a reply that was waiting has just refused a step
		finished = f.retreat(s, c)
	}
	if !finished {
		return
	}
	if !s.Announced {
		s.Announced = true
		c.Publish(Ended[D]{f.name, c.ID(), s.Data, s.Failure})
	}
	c.End()
}

func (s *State[D]) anyIn(stage []Step[D], phase Phase) bool {
	return slices.ContainsFunc(stage, func(step Step[D]) bool { return s.Steps[step.name].Phase == phase })
}

// proceed begins what is next, and reports whether every step is done.
// It goes on from the last stage that has begun, so a step added before that one is skipped.
func (f *Flow[D]) proceed(s *State[D], c *sagakit.Context) bool {
	current := 0
	for i, stage := range f.stages {
		if s.anyIn(stage, Running) || s.anyIn(stage, Done) {
			current = i
		}
	}
	for i := current; i < len(f.stages); i++ {
		for _, step := range f.stages[i] {
			if s.Steps[step.name].Phase == "" && !s.Failed() {
				f.begin(s, c, placed[D]{step, i})
				f.hearEarly(s, c, step.name)
			}
		}
		if s.anyIn(f.stages[i], Running) || s.Failed() {
			return false
		}
	}
	return true
}

// retreat undoes the last stage that has anything to undo, and reports whether none has.
func (f *Flow[D]) retreat(s *State[D], c *sagakit.Context) bool {
	for _, stage := range slices.Backward(f.stages) {
		for _, step := range stage {
			if phase := s.Steps[step.name].Phase; phase == Done || phase == InDoubt {
				f.undo(s, c, step)
			}
		}
		if s.anyIn(stage, Running) || s.anyIn(stage, Undoing) {
			return false
		}
	}
	return true
}

func (f *Flow[D]) begin(s *State[D], c *sagakit.Context, step placed[D]) {
	s.set(step.name, Running)
	if step.hasUndo() && !slices.Contains(s.Undoable, step.name) {
		s.Undoable = append(s.Undoable, step.name)
	}
	if step.items != nil {
		f.beginEach(s, c, step)
		return
	}
	var deadline time.Time
	if step.timeout > 0 && (step.stage < f.pivot || step.command != nil) && (step.calls() || len(step.replies) > 0) {
		deadline = c.Now().Add(step.timeout)
		c.SetDeadline(step.name, deadline)
	}
	switch {
	case step.command != nil:
		c.Send(step.command(c.ID(), s.Data))
	case step.call != nil:
		c.Send(Invoke[D]{Saga: f.name, Step: step.name, ID: c.ID(), Data: s.Data, Version: f.version, Deadline: deadline})
	case !step.awaits():
		s.set(step.name, Done)
	}
}

func (f *Flow[D]) undo(s *State[D], c *sagakit.Context, step Step[D]) {
	s.set(step.name, Undoing)
	if step.items != nil {
		f.undoEach(s, c, step)
		return
	}
	if step.child != nil {
		c.Send(step.revoke(c.ID()))
		return
	}
	if step.undoCall != nil {
		c.Send(Invoke[D]{Saga: f.name, Step: step.name, Undo: true, ID: c.ID(), Data: s.Data, Version: f.version})
		return
	}
	if step.undoCommand != nil {
		c.Send(step.undoCommand(c.ID(), s.Data))
	}
	if step.undoCommand == nil || !step.hasReply(reverted) {
		s.set(step.name, RolledBack)
	} else if step.timeout > 0 {
		c.SetDeadline(step.name, c.Now().Add(step.timeout))
	}
}
