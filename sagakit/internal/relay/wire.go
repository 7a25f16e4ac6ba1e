package relay

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tripsaga/tripsaga/sagakit/internal/fault"
)

const (
	maxWireName = 255
	maxPayload  = 512 << 10
)

// wireMessage is one line of a parcel, which is a broker's message. docs/brokers.md describes the format.
type wireMessage struct {
	ID      string          `json:"id"`
	Kind    string          `json:"kind"`
	Flow    string          `json:"flow,omitempty"`
	Source  string          `json:"source,omitempty"`
	Trace   string          `json:"traceparent,omitempty"`
	Payload json.RawMessage `json:"payload"`
}

func (m wireMessage) check() error {
	names := m.ID + m.Kind + m.Flow
	if m.ID == "" || m.Kind == "" || m.Payload == nil {
		return errors.New("a message needs an id, a kind and a payload")
	}
	if max(len(m.ID), len(m.Kind), len(m.Flow)) > maxWireName || strings.ContainsRune(names, 0) || !utf8.Valid(m.Payload) {
		return fmt.Errorf("id, kind and flow must be at most %d bytes with no NUL, and the payload must be UTF-8", maxWireName)
	}
	return nil
}

// CheckForBroker refuses, for good, a message that a broker could not carry.
func CheckForBroker(id, kind, flow, payload string) error {
	if len(payload) > maxPayload {
		return fault.Permanent(fmt.Errorf("%s is %d bytes, and a broker takes at most %d", kind, len(payload), maxPayload))
	}
	if err := (wireMessage{ID: id, Kind: kind, Flow: flow, Payload: []byte(payload)}).check(); err != nil {
		return fault.Permanent(err)
	}
	return nil
}
