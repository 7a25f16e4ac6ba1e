package sagakit

import (
	"context"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/tripsaga/tripsaga/sagakit/internal/records"
	"github.com/tripsaga/tripsaga/sagakit/store"
)

// Broker connects engines, and services in other languages, through one topic of any Watermill adapter.
type Broker struct {
	// Publisher must return only once the broker has stored a message. It marks a refusal that is final with Permanent.
	Publisher message.Publisher
	// Subscriber must be a durable consumer that the replicas of one database share, and nobody else. If nothing arrives,
	// the engine subscribes again. It logs what the Subscriber's Trouble() error returns, if it has that method.
	Subscriber message.Subscriber
	Topic      string
	// MaxBytes is the largest message that the broker takes, if that is known.
	MaxBytes int
}

// DatabaseID returns the random name that a store was given when it was created.
func DatabaseID(ctx context.Context, db store.Store) (id string, err error) {
	err = db.View(ctx, func(r store.Reader) error {
		id, err = records.DatabaseID(r)
		return err
	})
	return id, err
}
