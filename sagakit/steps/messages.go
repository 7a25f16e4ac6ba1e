package steps

import (
	"encoding/json"
	"time"

	"github.com/tripsaga/tripsaga/sagakit"
)

// outcome is how a step or its undo ended.
type outcome string

const (
	succeeded outcome = "succeeded"
	refused   outcome = "failed"
	unknown   outcome = "unknown"
	reverted  outcome = "undone"
	// strayed is the return of a function that the engine had left behind. It may have taken effect after its undo.
	strayed outcome = "strayed"
)

// Start begins a saga. Its kind is "<saga>.start".
type Start[D any] struct {
	Saga string `json:"saga"`
	ID   string `json:"id"`
	Data D      `json:"data"`
}

// Invoke asks for a step's function, or its undo, to be called. Its kind is "<saga>.<step>" or "<saga>.<step>.undo".
type Invoke[D any] struct {
	Saga     string    `json:"saga"`
	Step     string    `json:"step"`
	Undo     bool      `json:"undo,omitempty"`
	ID       string    `json:"id"`
	Data     D         `json:"data"`
	Version  int       `json:"v,omitempty"`       // of Data
	Deadline time.Time `json:"deadline,omitzero"` // after which the saga has given up on the step
	// Item counts from 1 in a step that fans out. Data is then that item, and D is json.RawMessage.
	Item int `json:"item,omitempty"`
}

// Result says how such a call ended. Its kind is "<saga>.<step>.<outcome>".
type Result struct {
	Saga    string          `json:"saga"`
	Step    string          `json:"step"`
	ID      string          `json:"id"`
	Item    int             `json:"item,omitempty"`
	Outcome outcome         `json:"outcome"`
	Reason  string          `json:"reason,omitempty"`
	Reply   json.RawMessage `json:"reply,omitempty"`
}

// Ended is published when a saga has run all its steps, or undone them. Its kind is "<saga>.ended".
type Ended[D any] struct {
	Saga    string  `json:"saga"`
	ID      string  `json:"id"`
	Data    D       `json:"data"`
	Failure Failure `json:"failure,omitzero"`
}

func (m Start[D]) Kind() string { return m.Saga + ".start" }
func (m Result) Kind() string   { return m.Saga + "." + m.Step + "." + string(m.Outcome) }
func (m Ended[D]) Kind() string { return m.Saga + ".ended" }

func (m Invoke[D]) Kind() string {
	if m.Undo {
		return m.Saga + "." + m.Step + ".undo"
	}
	return m.Saga + "." + m.Step
}

func (m Result) Note() string   { return m.Reason }
func (m Ended[D]) Note() string { return m.Failure.Reason }

func (m Invoke[D]) result(o outcome, reason string) Result {
	return Result{Saga: m.Saga, Step: m.Step, ID: m.ID, Item: m.Item, Outcome: o, Reason: reason}
}

// Succeeded is the result of a call or an undo that worked, for tests. reply is the JSON of what the function returned, if anything.
func (m Invoke[D]) Succeeded(reply string) Result {
	if m.Undo {
		return m.result(reverted, "")
	}
	r := m.result(succeeded, "")
	if reply != "" {
		r.Reply = []byte(reply)
	}
	return r
}

// Refused is the result of a call that definitely failed.
func (m Invoke[D]) Refused(reason string) Result { return m.result(refused, reason) }

// Unknown is the result of a call that may or may not have taken effect.
func (m Invoke[D]) Unknown(reason string) Result { return m.result(unknown, reason) }

// Outcomes lists every result that the call can have, for the explorer: sagatest.Answers(steps.Invoke[D].Outcomes).NeverLost().
// A flow with an Each step needs the same for Invoke[json.RawMessage].
func (m Invoke[D]) Outcomes() []sagakit.Message {
	if m.Undo {
		return []sagakit.Message{m.Succeeded("")}
	}
	return []sagakit.Message{m.Succeeded(""), m.Refused("refused"), m.Unknown("unknown")}
}

// Failed reports whether the saga undid its steps.
func (m Ended[D]) Failed() bool { return m.Failure.Step != "" }
