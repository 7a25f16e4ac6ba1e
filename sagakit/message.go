package sagakit

import (
	"crypto/rand"
	"fmt"

	"github.com/oklog/ulid/v2"

	"github.com/tripsaga/tripsaga/sagakit/internal/codec"
)

// Message is a command or an event: a struct that survives a trip through JSON.
type Message interface {
	// Kind is the name that the message is stored and routed under. It is the same for every value of the type,
	// unless its listeners use ForKind.
	Kind() string
}

// Noter is a message with a line to add to its history entry. The history keeps nothing else of its content.
type Noter interface {
	Note() string
}

// Attributed is a message that a person has given. Its history entry names them.
type Attributed interface {
	Actor() string
}

// NewID returns 22 URL-safe characters that sort by time, which keeps indexes on them compact.
// They are the start of a ULID: the millisecond, and 60 random bits.
func NewID() string {
	return ulid.MustNew(ulid.Now(), rand.Reader).String()[:22]
}

func kindOf[M Message]() string {
	var zero M
	return zero.Kind()
}

type decoder func(payload []byte) (Message, error)

func decode[M Message](payload []byte) (Message, error) {
	m, err := codec.Decode[M](payload)
	if err != nil {
		return nil, Permanent(fmt.Errorf("decode %s: %w", kindOf[M](), err))
	}
	return m, nil
}
