package sagakit

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/tripsaga/tripsaga/sagakit/internal/relay"
)

// PublishTx puts events in the outbox as part of the caller's own transaction, on the database that the engines use.
// It needs no engine in this process; a running one passes them on within half a second of the commit. An event that
// starts a saga starts it. For a pgx.Tx there is postgres.PublishTx.
func PublishTx(ctx context.Context, tx *sql.Tx, flow string, events ...Message) error {
	return PublishWith(func(statement string, args ...any) error {
		_, err := tx.ExecContext(ctx, statement, args...)
		return err
	}, flow, events...)
}

// PublishWith is PublishTx for any other driver. exec gets statements whose placeholders are $1, $2 and so on.
func PublishWith(exec func(statement string, args ...any) error, flow string, events ...Message) error {
	flow = cmp.Or(flow, NewID())
	for _, event := range events {
		payload, err := encode(event)
		if err == nil {
			err = relay.PostFromOutside(exec, NewID(), flow, payload, entryFor(EventEntry, event).line(), time.Now())
		}
		if err != nil {
			return err
		}
	}
	return nil
}
