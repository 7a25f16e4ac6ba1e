package sagatest

import (
	"fmt"

	"github.com/tripsaga/tripsaga/sagakit"
	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
)

// word is a message on its way to one saga, or a command that awaits an answer, or one that is only counted.
type word struct {
	message sagakit.Message
	origin
	to      int        // the index of a peer, or subject
	answers [][]uint16 // of a command
}

// subject stands for the saga that is being explored, where a peer's index could.
const subject = -1

// origin says why a message comes.
type origin struct {
	asked    bool // it is a reply, or comes from another of the sagas
	reliable bool
}

// wordFor numbers a message; fill completes it the first time.
func (m *machine[S]) wordFor(role string, message sagakit.Message, fill func(*word) error) (uint16, error) {
	payload, err := codec.Encode(message)
	if err != nil {
		return 0, err
	}
	key := role + message.Kind() + string(payload)
	if i, ok := m.wordIndex[key]; ok {
		return i, nil
	}
	if len(m.words) > 1<<16-1 {
		return 0, fmt.Errorf("the model has more than %d different messages; leave some out with Model.Untracked", 1<<16-1)
	}
	i, w := uint16(len(m.words)), &word{message: message}
	m.wordIndex[key], m.words = i, append(m.words, w)
	return i, fill(w)
}

// listeners returns the sagas that have a rule for a message.
func (m *machine[S]) listeners(message sagakit.Message) (all []int) {
	if m.saga.Hears(message) {
		all = append(all, subject)
	}
	for i, peer := range m.model.Others {
		if peer.hears(message) {
			all = append(all, i)
		}
	}
	return all
}

// inputs returns a word for each saga that hears a message. It is a mistake if none does.
func (m *machine[S]) inputs(message sagakit.Message, from origin) (words []uint16, err error) {
	listeners := m.listeners(message)
	if listeners == nil {
		listeners = []int{subject} // whose error names the kind
	}
	for _, to := range listeners {
		i, err := m.input(message, from, to)
		if err != nil {
			return nil, err
		}
		words = append(words, i)
	}
	return words, nil
}

func (m *machine[S]) input(message sagakit.Message, from origin, to int) (uint16, error) {
	return m.wordFor(fmt.Sprint(from, to), message, func(w *word) (err error) {
		if w.origin, w.to = from, to; to == subject {
			err = m.checkAddress(message)
		}
		if err == nil {
			w.message, err = throughStore(message)
		}
		return err
	})
}

func (m *machine[S]) checkAddress(message sagakit.Message) error {
	to, err := m.saga.Route(message)
	if err == nil && to.Key == "" && to.Value != m.id {
		err = fmt.Errorf("%s is for the saga %q, but the model starts %q", literal(message), to.Value, m.id)
	}
	return err
}

func (m *machine[S]) command(message sagakit.Message, expected *expectation) (uint16, error) {
	return m.wordFor("command", message, func(w *word) error {
		w.reliable = expected.reliable && len(expected.answers) > 0
		w.answers = [][]uint16{}
		for _, answer := range expected.answers {
			parts, ok := answer.(several)
			if !ok {
				parts = several{answer}
			}
			var inputs []uint16
			for _, part := range parts {
				more, err := m.inputs(part, origin{asked: true, reliable: expected.reliable})
				if err != nil {
					return err
				}
				inputs = append(inputs, more...)
			}
			w.answers = append(w.answers, inputs)
		}
		return nil
	})
}

// post notes what becomes of a step's output: it is answered as the model says, or else goes to the sagas that hear it.
func (m *machine[S]) post(mv *move[S], output sagakit.Message) error {
	if expected := m.model.replyTo(output); expected != nil {
		i, err := m.command(output, expected)
		mv.asks, mv.sends = append(mv.asks, i), append(mv.sends, i)
		return err
	}
	if len(m.model.Others) > 0 && m.listeners(output) != nil {
		words, err := m.inputs(output, origin{asked: true, reliable: true})
		if mv.asks = append(mv.asks, words...); err != nil {
			return err
		}
	}
	if !m.model.tracks(output) {
		return nil
	}
	i, err := m.wordFor("counted", output, func(*word) error { return nil })
	mv.sends = append(mv.sends, i)
	return err
}
